//! Ops that combine or order elements by a region on scalars.

use ttir_ir::kinds::*;
use ttir_ir::text::OP_SYNTAX;
use ttir_ir::{Dims, OpError, OpRef, TensorRef, TensorType, Type, ensure, ops};

use crate::elements::classes::ANY;
use crate::elements::ensure_one_element;
use crate::operands::operand_types;
use crate::regions::Body;
use crate::rules::Rules;
use crate::shapes::{distinct_axes, ensure_len, ensure_shape, one_shape, signed_axis, without};
use crate::syntax::reduce;
use crate::window::{WindowAttrs, WindowDim, window_counts};

ops! {
    /// Builders of reductions, sorts and maps.
    pub trait ReductionOps in "stablehlo" on crate::Stablehlo;

    /// Folds the inputs along `dimensions` with the region, from `init_values`. The region takes the
    /// values so far and then the next elements.
    Reduce = reduce(inputs: variadic, init_values: variadic) -> (results: variadic) { dimensions: I64Array }
        [PURE | SINGLE_BLOCK | EQUAL_VARIADIC_OPERANDS]
        => regions(1), gives(reduced), over(ANY), column(&OP_SYNTAX, reduce::syntax());
    /// Folds each position of a sliding window as `reduce` does. Padding and holes hold `init_values`.
    ReduceWindow = reduce_window(inputs: variadic, init_values: variadic) -> (results: variadic) {
        window_dimensions: I64Array,
        window_strides: Option<I64Array>,
        base_dilations: Option<I64Array>,
        window_dilations: Option<I64Array>,
        padding: Option<I64Elements>,
    } [PURE | SINGLE_BLOCK | EQUAL_VARIADIC_OPERANDS] => regions(1), gives(reduced_windows), over(ANY);
    /// In each window, the first region picks an element of the operand, and the second combines that window's
    /// element of `source` into its place. It is the gradient of max pooling.
    SelectAndScatter = select_and_scatter(operand, source, init_value) {
        window_dimensions: Option<I64Array>, window_strides: Option<I64Array>, padding: Option<I64Elements>,
    } [PURE | SINGLE_BLOCK] => regions(2), gives(scattered_to_selected), over(ANY);
    /// Sorts the inputs together along `dimension`. The region takes two elements of each input in turn, and says
    /// whether the first goes before the second.
    Sort = sort(inputs: variadic) -> (results: variadic) { dimension: I64 = -1, is_stable: Bool = false }
        [PURE | SINGLE_BLOCK] => regions(1), gives(sorted), over(ANY);
    /// Applies the region to the elements at each position. `dimensions` lists all dimensions.
    Map = map(inputs: variadic) { dimensions: I64Array } [PURE | SINGLE_BLOCK] => regions(1), gives(mapped), over(ANY);
}

impl ReduceWindow<'_> {
    /// The window along each dimension. It is an error only for an op that does not verify.
    pub fn window(self) -> Result<Vec<WindowDim>, OpError> {
        let attrs = WindowAttrs {
            sizes: self.window_dimensions(),
            strides: self.window_strides(),
            padding: self.padding(),
            base_dilations: ("base_dilations", self.base_dilations()),
            window_dilations: ("window_dilations", self.window_dilations()),
            reversal: None,
        };
        attrs.resolve()
    }
}

impl SelectAndScatter<'_> {
    /// The window along each dimension. It is an error only for an op that does not verify.
    pub fn window(self) -> Result<Vec<WindowDim>, OpError> {
        let sizes = self.window_dimensions().unwrap_or_default();
        WindowAttrs { sizes, strides: self.window_strides(), padding: self.padding(), ..Default::default() }
            .resolve()
    }
}

/// The number of positions of a window that has a size for each dimension of `shape`.
fn positions(window: &[WindowDim], shape: &[i64]) -> Result<Dims, OpError> {
    ensure_len("window_dimensions", window.len(), shape.len())?;
    ensure!(window.iter().all(|dim| dim.size > 0), "needs 'window_dimensions' above 0");
    window_counts(window, shape)
}

/// Tensors of `shape`, in the types in which region `index` folds `inputs` from `starts`.
fn folded(
    op: OpRef<'_>,
    index: usize,
    [inputs, starts]: [&[TensorRef<'_>]; 2],
    shape: &[i64],
) -> Result<Vec<TensorType>, OpError> {
    starts.iter().try_for_each(|&start| ensure_shape("an initial value", start, &[]))?;
    let body = Body::of(op, index, "a body")?;
    let accumulators = |tensors: &[TensorRef<'_>]| {
        body.accumulators(&tensors.iter().map(|it| it.element()).collect::<Vec<_>>())
    };
    accumulators(starts)?;
    Ok(accumulators(inputs)?
        .into_iter()
        .map(|element| TensorType::new(shape.iter().copied(), element))
        .collect())
}

fn reduced(op: Reduce<'_>) -> Result<Vec<TensorType>, OpError> {
    let shape = one_shape(op.inputs())?; // C1, C3
    let dims = distinct_axes(&[("dimensions", op.dimensions())], shape.len())?; // C4, C5
    let [inputs, starts] = [op.inputs(), op.init_values()].map(Vec::from_iter);
    folded(*op, 0, [&inputs, &starts], &without(&shape, &dims)) // C6 to C8
}

fn reduced_windows(op: ReduceWindow<'_>) -> Result<Vec<TensorType>, OpError> {
    let shape = positions(&op.window()?, &one_shape(op.inputs())?)?; // C1, C2, C4 to C12
    let [inputs, starts] = [op.inputs(), op.init_values()].map(Vec::from_iter);
    folded(*op, 0, [&inputs, &starts], &shape) // C13 to C16
}

fn scattered_to_selected(op: SelectAndScatter<'_>) -> Result<Vec<TensorType>, OpError> {
    let operand = op.operand();
    ensure_one_element([operand, op.source()])?; // C1
    ensure_shape("'source'", op.source(), &positions(&op.window()?, operand.shape())?)?; // C2, C4 to C8
    let select = Body::of(*op, 0, "a selector")?;
    select.ensure_takes_scalars([operand.element(); 2])?; // C9
    select.ensure_gives_boolean()?;
    folded(*op, 1, [&[op.source()], &[op.init_value()]], operand.shape()) // C10 to C12
}

fn sorted(op: Sort<'_>) -> Result<Vec<Type>, OpError> {
    signed_axis("dimension", op.dimension(), one_shape(op.inputs())?.len())?; // C1, C3, C4
    let comparator = Body::of(*op, 0, "a comparator")?;
    comparator.ensure_takes_scalars(op.inputs().iter().flat_map(|input| [input.element(); 2]))?; // C5
    comparator.ensure_gives_boolean()?;
    operand_types(*op) // C2
}

fn mapped(op: Map<'_>) -> Result<TensorType, OpError> {
    let (shape, dims) = (one_shape(op.inputs())?, op.dimensions()); // C1, C2
    ensure!(
        dims.iter().copied().eq(0..shape.len() as i64),
        "needs all dimensions in order for 'dimensions', but has {dims:?}"
    ); // C3
    let body = Body::of(*op, 0, "a body")?;
    body.ensure_takes_scalars(op.inputs().iter().map(TensorRef::element))?; // C4
    Ok(TensorType::new(shape, body.scalar_results(1)?[0]))
}
