//! Ops that read or write slices at a tensor of indices.

use ttir_ir::kinds::*;
use ttir_ir::{DYNAMIC, Dims, OpError, TensorRef, TensorType, bail, ensure, op_error, ops};

use crate::elements::classes::{ANY, INDICES, INTEGER};
use crate::elements::ensure_one_element;
use crate::kinds::*;
use crate::operands::integers_in;
use crate::regions::Body;
use crate::rules::Rules;
use crate::shapes::{
    distinct_axes, ensure_len, ensure_slice_sizes, fits_within, one_shape, shaped, shapes_agree, show,
    signed_axis, sizes_agree, without,
};

ops! {
    /// Builders of gathers and scatters.
    pub trait IndexingOps in "stablehlo" on crate::Stablehlo;

    /// A slice of `slice_sizes` for each index in `start_indices`, which is clamped so that the slice fits.
    Gather = gather(operand, start_indices) {
        dimension_numbers: GatherDimensions, slice_sizes: I64Array, indices_are_sorted: Bool = false,
    } [PURE] => gives(gathered), over(ANY);
    /// `gather` with slice sizes that are a value.
    DynamicGather = dynamic_gather(operand, start_indices, slice_sizes) {
        dimension_numbers: GatherDimensions, indices_are_sorted: Bool = false,
    } [PURE] => gives(gathered_by_value), over(ANY);
    /// The inputs, with each element of `updates` combined into its place by the region. An element whose place
    /// is out of bounds is dropped.
    Scatter = scatter(inputs: variadic, scatter_indices, updates: variadic) -> (results: variadic) {
        scatter_dimension_numbers: ScatterDimensions, indices_are_sorted: Bool = false, unique_indices: Bool = false,
    } [PURE | SINGLE_BLOCK | EQUAL_VARIADIC_OPERANDS] => regions(1), gives(scattered);
    /// The slices at `index` along `dim`. The first `batch_dims` dimensions of both operands run in step.
    TorchIndexSelect = torch_index_select(operand, index) { dim: I64, batch_dims: I64 } [PURE]
        => gives(selected_slices), over(ANY);
}

/// A list of dimensions, and its name.
type Named<'a> = (&'static str, &'a [i64]);

/// The dimension numbers of a gather or a scatter. The third tensor is the result of the one and the updates of
/// the other.
struct Roles<'a> {
    /// Of the third tensor: those that run within a slice.
    window: Named<'a>,
    /// Of the operand: those along which a slice has one element.
    collapsed: Named<'a>,
    operand_batching: Named<'a>,
    index_batching: Named<'a>,
    index_map: Named<'a>,
    index_vector_dim: i64,
}

/// What sound [`Roles`] say.
struct Layout {
    /// The dimensions of the operand that the third tensor lacks.
    dropped: Vec<usize>,
    /// The dimensions of the third tensor that run within a slice.
    window: Vec<usize>,
    /// The sizes of its other dimensions.
    batch: Dims,
}

impl Roles<'_> {
    /// The numbers of constraints are those of `gather`.
    fn check(&self, operand: &[i64], indices: &[i64]) -> Result<Layout, OpError> {
        let Self { window, collapsed, operand_batching, index_batching, index_map, index_vector_dim } = *self;
        let [count, rank] = [window.1.len() + collapsed.1.len() + operand_batching.1.len(), operand.len()];
        let names = || format!("'{}', '{}' and '{}'", window.0, collapsed.0, operand_batching.0);
        ensure!(count == rank, "needs {} to have {rank} dimensions together, but has {count}", names()); // C1
        let vector_dim = usize::try_from(index_vector_dim).ok().filter(|&dim| dim <= indices.len()); // C2
        let vector_dim = vector_dim.ok_or_else(|| {
            op_error!("needs an 'index_vector_dim' from 0 to {}, but has {index_vector_dim}", indices.len())
        })?;
        if let parts @ 0.. = indices.get(vector_dim).copied().unwrap_or(1) {
            ensure_len(index_map.0, index_map.1.len(), parts as usize)?; // C3
        }
        for (name, dims) in [window, collapsed, operand_batching] {
            ensure!(dims.is_sorted(), "needs '{name}' in rising order, but has {dims:?}"); // C4, C7, C10
        }
        let dropped = distinct_axes(&[collapsed, operand_batching], rank)?; // C6, C8, C11
        distinct_axes(&[index_map, operand_batching], rank)?; // C18, C19
        let paired = distinct_axes(&[index_batching], indices.len())?; // C13, C14
        ensure!(!paired.contains(&vector_dim), "cannot have 'index_vector_dim' in '{}'", index_batching.0); // C15
        ensure_len(index_batching.0, paired.len(), operand_batching.1.len())?; // C16
        for (&left, &right) in operand_batching.1.iter().zip(&paired) {
            let agree = sizes_agree(operand[left as usize], indices[right]); // C17
            ensure!(
                agree,
                "pairs dimension {left} of {} with dimension {right} of {}",
                show(operand),
                show(indices)
            );
        }
        let batch = without(indices, &[vector_dim]);
        Ok(Layout { dropped, window: distinct_axes(&[window], batch.len() + window.1.len())?, batch }) // C4, C5
    }
}

impl Layout {
    /// The shape of the third tensor, for slices of `sizes`.
    fn shape(&self, sizes: &[i64]) -> Dims {
        let mut shape = self.batch.clone();
        self.window
            .iter()
            .zip(without(sizes, &self.dropped))
            .for_each(|(&position, size)| shape.insert(position, size));
        shape
    }
}

fn gathered(op: Gather<'_>) -> Result<TensorType, OpError> {
    gathered_type(op.operand(), op.start_indices(), &op.dimension_numbers(), Some(op.slice_sizes()))
}

fn gathered_by_value(op: DynamicGather<'_>) -> Result<TensorType, OpError> {
    let sizes = integers_in("'slice_sizes'", op.slice_sizes(), op.operand().ty().rank())?;
    gathered_type(op.operand(), op.start_indices(), &op.dimension_numbers(), sizes.as_deref())
}

fn gathered_type(
    operand: TensorRef<'_>,
    indices: TensorRef<'_>,
    numbers: &GatherDimensions,
    sizes: Option<&[i64]>,
) -> Result<TensorType, OpError> {
    INTEGER.check("'start_indices'", indices)?;
    let roles = Roles {
        window: ("offset_dims", &numbers.offset_dims),
        collapsed: ("collapsed_slice_dims", &numbers.collapsed_slice_dims),
        operand_batching: ("operand_batching_dims", &numbers.operand_batching_dims),
        index_batching: ("start_indices_batching_dims", &numbers.start_indices_batching_dims),
        index_map: ("start_index_map", &numbers.start_index_map),
        index_vector_dim: numbers.index_vector_dim,
    };
    let layout = roles.check(operand.shape(), indices.shape())?;
    let Some(sizes) = sizes else {
        return Ok(shaped(operand, layout.shape(&vec![DYNAMIC; operand.ty().rank()])));
    };
    ensure_slice_sizes(sizes, operand.shape())?; // C20, C21
    if let Some(&dim) = layout.dropped.iter().find(|&&dim| sizes[dim] > 1) {
        bail!("drops dimension {dim} of a slice, so its size must be at most 1, but is {}", sizes[dim]); // C9, C12
    }
    Ok(shaped(operand, layout.shape(sizes))) // C22
}

fn scattered(op: Scatter<'_>) -> Result<Vec<TensorType>, OpError> {
    let (shape, updates, numbers) =
        (one_shape(op.inputs())?, one_shape(op.updates())?, op.scatter_dimension_numbers()); // C1, C3
    op.inputs().iter().try_for_each(|input| ANY.check("'inputs'", input))?;
    INDICES.check("'scatter_indices'", op.scatter_indices())?;
    let roles = Roles {
        window: ("update_window_dims", &numbers.update_window_dims),
        collapsed: ("inserted_window_dims", &numbers.inserted_window_dims),
        operand_batching: ("input_batching_dims", &numbers.input_batching_dims),
        index_batching: ("scatter_indices_batching_dims", &numbers.scatter_indices_batching_dims),
        index_map: ("scatter_dims_to_operand_dims", &numbers.scatter_dims_to_operand_dims),
        index_vector_dim: numbers.index_vector_dim,
    };
    let layout = roles.check(&shape, op.scatter_indices().shape())?;
    let largest = layout.shape(&shape);
    let fits = |dim: usize| match layout.window.contains(&dim) {
        true => fits_within(updates[dim], largest[dim]),
        false => sizes_agree(updates[dim], largest[dim]),
    };
    ensure!(
        updates.len() == largest.len() && (0..updates.len()).all(fits), // C4
        "needs updates of shape {}, or smaller along 'update_window_dims', but has {}",
        show(&largest),
        show(&updates)
    );
    op.inputs()
        .iter()
        .zip(op.updates())
        .try_for_each(|(input, update)| ensure_one_element([input, update]))?; // C6
    let elements: Vec<_> = op.inputs().iter().map(TensorRef::element).collect();
    let accumulators = Body::of(*op, 0, "a body")?.accumulators(&elements)?; // C23
    Ok(accumulators.into_iter().map(|element| TensorType::new(shape.clone(), element)).collect()) // C24, C25
}

fn selected_slices(op: TorchIndexSelect<'_>) -> Result<TensorType, OpError> {
    let (shape, index) = (op.operand().shape(), op.index().shape());
    INTEGER.check("'index'", op.index())?;
    let dim = signed_axis("dim", op.dim(), shape.len())?;
    let batch = if op.batch_dims() < 0 { op.batch_dims() + index.len() as i64 } else { op.batch_dims() };
    let batch = usize::try_from(batch).ok().filter(|&batch| batch <= dim.min(index.len()));
    let batch = batch.filter(|&batch| shapes_agree(&shape[..batch], &index[..batch])).ok_or_else(|| {
        op_error!(
            "cannot pair {} dimensions of {} and {} before dimension {dim}",
            op.batch_dims(),
            show(shape),
            show(index)
        )
    })?;
    Ok(shaped(op.operand(), [&shape[..dim], &index[batch..], &shape[dim + 1..]].concat()))
}
