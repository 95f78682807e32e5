//! Ops that select evenly spaced positions.

use ttir_ir::{Dims, OpError, TensorType, ensure, kinds::*, ops};

use crate::shapes::{axis, with_dim};

ops! {
    /// Builders of ops that select evenly spaced positions.
    pub trait SlicingOps in "ttir";

    /// Along each dimension, the positions from its begin on, `step` apart, that come before its end.
    /// A negative begin or end counts from the end of the dimension, and a negative step walks backwards.
    SliceStatic = slice_static(input) { begins: I32List, ends: I32List, step: I32List } [PURE] => infer(sliced);
    /// A `slice_static` whose begins and ends are vectors, and whose steps are 1 unless given. The result's
    /// type fixes how many positions are read, and one outside the input reads the nearest inside.
    SliceDynamic = slice_dynamic(input, begins, ends) { step: Option<I32List> } [PURE] => check(fits_its_input);
    /// A `slice_static` of the single dimension `dim`.
    Index = index(input) { dim: I32, begin: I32, end: I32, step: I32 } [PURE] => infer(indexed);
    /// Runs of `length` positions of `dim`, one every `stride` from `begin` until the dimension ends, which
    /// may cut the last one short. Stride 0 takes a single run.
    IndexSelect = index_select(input) { dim: Si32, begin: Si32, length: Si32, stride: Si32 = 0 } [PURE]
        => shape(selected);
}

/// Evenly spaced positions of one dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SliceRange {
    /// The first position, counted from the start.
    pub start: i64,
    /// The number of positions.
    pub len: i64,
    /// The distance from each to the next, which may be negative.
    pub step: i64,
}

impl SliceRange {
    fn new(input: &TensorType, dim: usize, [begin, end, step]: [i64; 3]) -> Result<Self, OpError> {
        let size = input.dim(dim);
        let [start, stop] = [begin, end].map(|bound| if bound < 0 { bound + size } else { bound });
        // An empty range may lie anywhere.
        if start == stop && step != 0 {
            return Ok(Self { start: 0, len: 0, step });
        }
        ensure!((0..size).contains(&start), "cannot begin at {begin} in dimension {dim}, of size {size}");
        ensure!((0..=size).contains(&stop), "cannot end at {end} in dimension {dim}, of size {size}");
        let distance = (stop - start) * step.signum();
        ensure!(
            step != 0 && distance >= 0,
            "cannot go from {begin} to {end} in steps of {step} in dimension {dim}"
        );
        Ok(Self { start, len: distance.unsigned_abs().div_ceil(step.unsigned_abs()) as i64, step })
    }
}

impl SliceStatic<'_> {
    /// The positions that are kept of each dimension.
    pub fn ranges(self) -> Result<Vec<SliceRange>, OpError> {
        let (input, lists) = (self.input().ty(), [self.begins(), self.ends(), self.step()]);
        let (rank, counts) = (input.rank(), lists.each_ref().map(Dims::len));
        ensure!(rank > 0, "cannot slice a tensor of rank 0");
        ensure!(counts == [rank; 3], "needs {rank} each of begins, ends and steps, but has {counts:?}");
        (0..rank).map(|dim| SliceRange::new(input, dim, lists.each_ref().map(|list| list[dim]))).collect()
    }
}

fn sliced(op: SliceStatic<'_>) -> Result<TensorType, OpError> {
    Ok(op.input().ty().with_shape(op.ranges()?.iter().map(|range| range.len)))
}

impl SliceDynamic<'_> {
    /// The step of each dimension.
    pub fn steps(self) -> Dims {
        self.step().unwrap_or_else(|| Dims::from_elem(1, self.input().ty().rank()))
    }
}

fn fits_its_input(op: SliceDynamic<'_>) -> Result<(), OpError> {
    let (input, result, steps) = (op.input().ty(), op.result_type(0), op.steps());
    let rank = input.rank();
    ensure!(rank > 0, "cannot slice a tensor of rank 0");
    for bounds in [op.begins(), op.ends()] {
        ensure!(
            bounds.shape() == [rank as i64],
            "needs vectors of {rank} begins and ends, but has {}",
            bounds.ty()
        );
    }
    ensure!(steps.len() == rank && !steps.contains(&0), "needs {rank} steps other than 0, but has {steps:?}");
    ensure!(
        result.rank() == rank && result.element() == input.element(),
        "cannot slice {result} from {input}"
    );
    for (dim, step) in steps.into_iter().enumerate() {
        let (len, size) = (result.dim(dim), input.dim(dim));
        let fits = (len - 1).saturating_mul(step.abs()) < size;
        ensure!(fits, "cannot take {len} positions in steps of {step} from dimension {dim}, of size {size}");
    }
    Ok(())
}

impl Index<'_> {
    /// The dimension that is sliced, and the positions that are kept of it.
    pub fn range(self) -> Result<(usize, SliceRange), OpError> {
        let input = self.input().ty();
        let dim = axis(self.dim(), input.rank())?;
        Ok((dim, SliceRange::new(input, dim, [self.begin(), self.end(), self.step()])?))
    }
}

fn indexed(op: Index<'_>) -> Result<TensorType, OpError> {
    let (dim, range) = op.range()?;
    Ok(with_dim(op.input().ty(), dim, range.len))
}

fn selected(op: IndexSelect<'_>) -> Result<TensorType, OpError> {
    let input = op.input().ty();
    let dim = axis(op.dim(), input.rank())?;
    let (size, begin, length) = (input.dim(dim), op.begin(), op.length());
    ensure!((0..=size).contains(&op.stride()), "needs a stride from 0 to {size}, but has {}", op.stride());
    ensure!((0..size).contains(&begin), "cannot begin at {begin} in dimension {dim}, of size {size}");
    let (stride, rest) = (if op.stride() == 0 { size } else { op.stride() }, size - begin);
    ensure!(
        (1..=stride.min(rest)).contains(&length),
        "needs a length from 1 to {}, but has {length}",
        stride.min(rest)
    );
    Ok(with_dim(input, dim, rest / stride * length + (rest % stride).min(length)))
}
