//! `gather` and `scatter` with StableHLO's meaning.
//!
//! Both become arithmetic on a table of positions, which has a row for each index vector and a column for
//! each position of a window, and then one `embedding` or one `scatter` along a line.

use std::ops::RangeInclusive;

use ttir_ir::{Dims, ElementType, OpError, OpRef, TensorType, ValueId, ensure, op_error};

use super::dims::{all_but, order_from, sizes};
use super::old_op::OldOp;
use crate::kinds::{Number, ReduceType};
use crate::passes::support::*;
use crate::prelude::*;
use crate::shapes::{forward_axes, product};

/// What `gather` and `scatter` call the same things.
struct Names {
    mapped: &'static str,
    input_batching: &'static str,
    index_batching: &'static str,
    collapsed: &'static str,
    window: &'static str,
}

const GATHER: Names = Names {
    mapped: "start_index_map",
    input_batching: "operand_batching_dims",
    index_batching: "start_indices_batching_dims",
    collapsed: "collapsed_slice_dims",
    window: "offset_dims",
};

const SCATTER: Names = Names {
    mapped: "scatter_dims_to_operand_dims",
    input_batching: "input_batching_dims",
    index_batching: "scatter_indices_batching_dims",
    collapsed: "inserted_window_dims",
    window: "update_window_dims",
};

/// A batch of windows into an input, and the tensor of their contents: a gather's result or a scatter's updates.
struct Windows {
    /// The index vectors, as the rows of a matrix.
    vectors: ValueId,
    /// The shape of the indices, without the dimension of their vectors.
    batch: Dims,
    /// The input dimension that each component of a vector indexes.
    mapped: Vec<usize>,
    /// Input dimensions that follow a dimension of `batch`, each with that.
    batching: Vec<(usize, usize)>,
    /// The input dimensions that the contents keep.
    kept: Vec<usize>,
    /// Where the contents have the dimensions of `batch`, and then those of `kept`.
    order: Dims,
}

impl Windows {
    fn read(
        op: &mut OldOp<'_>,
        names: &Names,
        input: &TensorType,
        indices: ValueId,
    ) -> Result<Self, OpError> {
        let (index_type, vector_dim) = (type_of(op, indices)?, op.take_int("index_vector_dim")?);
        let index_rank = index_type.rank();
        let vector_dim = usize::try_from(vector_dim).ok().filter(|&dim| dim <= index_rank);
        let vector_dim =
            vector_dim.ok_or_else(|| op_error!("its 'index_vector_dim' lies outside {index_type}"))?;
        let batch_dims = all_but(index_rank, &[vector_dim]);
        let batch = sizes(index_type.shape(), &batch_dims);

        let mut dims = |name, rank| {
            forward_axes(&op.take_ints(name)?, rank)
                .map_err(|why| op_error!("its '{name}' {}", why.message()))
        };
        let (mapped, collapsed) = (dims(names.mapped, input.rank())?, dims(names.collapsed, input.rank())?);
        let (followers, leaders) =
            (dims(names.input_batching, input.rank())?, dims(names.index_batching, index_rank)?);
        let kept = all_but(input.rank(), &[&collapsed[..], &followers].concat());
        let rank = batch.len() + kept.len();
        let window = dims(names.window, rank)?;
        let fits = window.len() == kept.len() && window.is_sorted();
        ensure!(fits, "it needs {} ascending '{}', but has {window:?}", kept.len(), names.window);
        let width = index_type.shape().get(vector_dim).map_or(1, |&size| size);
        ensure!(mapped.len() as i64 == width, "it needs {width} entries in '{}'", names.mapped);

        let pair = |(&dim, leader): (&usize, &usize)| {
            let position = batch_dims.binary_search(leader).ok()?;
            (batch[position] == input.dim(dim) && !mapped.contains(&dim)).then_some((dim, position))
        };
        let batching: Option<Vec<_>> = followers.iter().zip(&leaders).map(pair).collect();
        let batching = batching.filter(|_| followers.len() == leaders.len());
        let batching = batching.ok_or_else(|| op_error!("its batching dimensions do not match"))?;

        let last = (vector_dim < index_rank).then_some(vector_dim);
        let vectors = permute_by(op, indices, &order_from(batch_dims.iter().chain(&last)))?;
        let vectors = reshape_to(op, vectors, &[product(batch.iter().copied())?, width])?;
        let order = order_from(all_but(rank, &window).iter().chain(&window));
        Ok(Self { vectors, batch, mapped, batching, kept, order })
    }

    /// Checks the contents' type against the size of a window in each input dimension.
    fn ensure_holds(&self, contents: &TensorType, window: &[i64], input: &TensorType) -> Result<(), OpError> {
        let fits = |dim: usize| {
            (0..=input.dim(dim)).contains(&window[dim]) && (self.kept.contains(&dim) || window[dim] <= 1)
        };
        ensure!((0..input.rank()).all(fits), "its slices of {window:?} do not suit {input}");
        let shape = [self.batch.clone(), sizes(window, &self.kept)].concat();
        let shape = permutation::apply(&shape, &permutation::inverse(&self.order));
        ensure!(contents.shape() == &shape[..], "its slices make up {shape:?}, not {contents}");
        Ok(())
    }

    /// A column of where each window starts in input dimension `dim`, clamped to `bounds`; `None` for 0.
    fn starts(
        &self,
        op: &mut OldOp<'_>,
        dim: usize,
        bounds: RangeInclusive<i64>,
    ) -> Result<Option<ValueId>, OpError> {
        if let Some(&(_, position)) = self.batching.iter().find(|&&(follower, _)| follower == dim) {
            let line = coordinates(op, &self.batch, position)?;
            return reshape_to(op, line, &[product(self.batch.iter().copied())?, 1]).map(Some);
        }
        let Some(component) = self.mapped.iter().position(|&mapped| mapped == dim) else { return Ok(None) };
        let (mut starts, component) = (self.vectors, component as i64);
        if self.mapped.len() > 1 {
            starts = slice_along(op, starts, 1, [component, component + 1, 1])?;
        }
        // The bounds must be exact in the type that is clamped, and an index must not wrap before that.
        let element = type_of(op, starts)?.element();
        if element.is_float() || element.byte_size() < Some(4) {
            starts = cast_to(op, starts, ElementType::I32)?;
        }
        let is_unsigned = [ElementType::UI32, ElementType::UI64].contains(&element);
        let low = if is_unsigned { 0 } else { *bounds.start() };
        let clamped = op.clamp_scalar(starts, Number::Int(low), Number::Int(*bounds.end()))?;
        cast_to(op, clamped, ElementType::I32).map(Some)
    }
}

/// The dimensions that indices select in become the rows of a table, and the others its columns.
pub(super) fn gather(op: &mut OldOp<'_>) -> Result<Vec<ValueId>, OpError> {
    let ([mut x, indices], result) = (op.exact_inputs()?, op.result_type()?);
    let input = type_of(op, x)?;
    let (windows, window) =
        (Windows::read(op, &GATHER, &input, indices)?, op.take_list("slice_sizes", input.rank(), 1)?);
    windows.ensure_holds(&result, &window, &input)?;
    if result.shape().contains(&0) {
        return Ok(vec![op.with(Options::new().output(&result)).zeros(result.shape())?]);
    }
    ensure!(!window.contains(&0), "it cannot fill {result} from empty slices");

    // A slice as long as its dimension starts at 0, whatever its index.
    let moves =
        |dim: &usize| windows.mapped.contains(dim) || windows.batching.iter().any(|pair| pair.0 == *dim);
    let (selected, fixed): (Vec<_>, Vec<_>) =
        (0..input.rank()).partition(|dim| moves(dim) && window[*dim] < input.dim(*dim));
    for &dim in fixed.iter().filter(|&&dim| window[dim] < input.dim(dim)) {
        x = slice_along(op, x, dim, [0, window[dim], 1])?;
    }
    let x = permute_by(op, x, &order_from(selected.iter().chain(&fixed)))?;
    let table =
        reshape_to(op, x, &[product(sizes(input.shape(), &selected))?, product(sizes(&window, &fixed))?])?;

    let mut rows = None;
    for (index, &dim) in selected.iter().enumerate() {
        let starts = windows.starts(op, dim, 0..=input.dim(dim) - window[dim])?;
        let positions = within_windows(op, starts, &sizes(&window, &selected), index)?;
        rows = append_digit(op, rows, input.dim(dim), positions)?;
    }
    let rows = rows.map_or_else(|| repeated(op, &[product(windows.batch.iter().copied())?], 0), Ok)?;
    let found = op.embedding(rows, table)?;

    let kept: Vec<_> = selected.into_iter().chain(fixed).filter(|dim| windows.kept.contains(dim)).collect();
    let found = reshape_to(op, found, &[windows.batch.clone(), sizes(&window, &kept)].concat())?;
    let batch_rank = windows.batch.len();
    let place = |dim| batch_rank + windows.kept.partition_point(|kept| kept < dim);
    let places = (0..batch_rank).chain(kept.iter().map(place)).map(|index| windows.order[index]);
    Ok(vec![permute_by(op, found, &permutation::inverse(&places.collect::<Dims>()))?])
}

/// The input becomes a line, with one more position that takes the updates that fall outside it.
pub(super) fn scatter(op: &mut OldOp<'_>) -> Result<Vec<ValueId>, OpError> {
    ensure!(overwrites(op.op()), "its region does more than yield the update");
    let [x, indices, updates] = op.exact_inputs()?;
    let (input, contents) = (type_of(op, x)?, type_of(op, updates)?);
    let windows = Windows::read(op, &SCATTER, &input, indices)?;
    ensure!(contents.rank() == windows.order.len(), "it needs rank {} for its updates", windows.order.len());
    let mut window = Dims::from_elem(1, input.rank());
    for (&dim, &place) in windows.kept.iter().zip(&windows.order[windows.batch.len()..]) {
        window[dim] = contents.dim(place);
    }
    windows.ensure_holds(&contents, &window, &input)?;

    let len = product(input.shape().iter().copied())?;
    let (mut targets, mut masks) = (None, Vec::new());
    for (dim, &size) in input.shape().iter().enumerate() {
        let starts = windows.starts(op, dim, -window[dim]..=size)?;
        let mut positions = within_windows(op, starts, &window, dim)?;
        if let Some(wanted) = positions.filter(|_| windows.mapped.contains(&dim)) {
            let inside = op.clamp_scalar(wanted, Number::Int(0), Number::Int(size - 1))?;
            masks.push(op.eq(inside, wanted)?);
            positions = Some(inside);
        }
        targets = append_digit(op, targets, size, positions)?;
    }
    let mut targets = targets.map_or_else(|| repeated(op, &[1, 1], 0), Ok)?;
    for is_inside in masks {
        let spare = repeated(op, &[1, 1], len)?;
        targets = op.where_(is_inside, targets, spare)?;
    }
    let table = [product(windows.batch.iter().copied())?, product(window)?];
    let (targets, updates) = (broadcast_to(op, targets, &table)?, permute_by(op, updates, &windows.order)?);
    let count = [product(table)?];
    let (targets, updates, line) =
        (reshape_to(op, targets, &count)?, reshape_to(op, updates, &count)?, reshape_to(op, x, &[len])?);
    let line = op.pad(line, &[0, 1], 0.0)?;
    let line = op.scatter(line, targets, updates, 0, ReduceType::Invalid)?;
    let line = slice_along(op, line, 0, [0, len, 1])?;
    Ok(vec![reshape_to(op, line, input.shape())?])
}

/// The earliest scatters had a region that combined the old value with the update.
fn overwrites(op: OpRef<'_>) -> bool {
    op.body().is_none_or(|body| {
        let yielded =
            body.first_op().filter(|only| only.next().is_none()).and_then(|only| only.operands().first());
        yielded.is_some_and(|value| body.arguments().ids().nth(1) == Some(value.id()))
    })
}

/// `starts` plus a row of the coordinates along `dim` of a window's positions. `None` stands for 0.
fn within_windows(
    op: &mut OldOp<'_>,
    starts: Option<ValueId>,
    window: &[i64],
    dim: usize,
) -> Result<Option<ValueId>, OpError> {
    if window[dim] == 1 {
        return Ok(starts);
    }
    let line = coordinates(op, window, dim)?;
    let row = reshape_to(op, line, &[1, product(window.iter().copied())?])?;
    starts.map_or(Ok(row), |starts| op.add(starts, row)).map(Some)
}

/// `number * base + digit`. `None` stands for 0.
fn append_digit(
    op: &mut OldOp<'_>,
    number: Option<ValueId>,
    base: i64,
    digit: Option<ValueId>,
) -> Result<Option<ValueId>, OpError> {
    let Some(number) = number else { return Ok(digit) };
    let base = repeated(op, &[1, 1], base)?;
    let shifted = op.multiply(number, base)?;
    digit.map_or(Ok(shifted), |digit| op.add(shifted, digit)).map(Some)
}

/// The coordinate along `dim` of each position of `shape`, in a tensor of as many elements.
fn coordinates(op: &mut OldOp<'_>, shape: &[i64], dim: usize) -> Result<ValueId, OpError> {
    let merged =
        [product(shape[..dim].iter().copied())?, shape[dim], product(shape[dim + 1..].iter().copied())?];
    op.with(Options::new().output(TensorType::new(merged, ElementType::I32))).arange(0, shape[dim], 1, 1)
}

fn repeated(op: &mut OldOp<'_>, shape: &[i64], value: i64) -> Result<ValueId, OpError> {
    op.full(shape, Number::Int(value))
}
