//! Ops that make a tensor from no data.

use ttir_ir::kinds::*;
use ttir_ir::text::limits::MAX_RANK;
use ttir_ir::{OpError, TensorType, bail, ensure, ops};

use crate::elements::classes::{ANY_OR_PER_AXIS, FLOAT, INTEGER_OR_FLOAT, NUMBER, PLAIN};
use crate::elements::ensure_one_element;
use crate::kinds::*;
use crate::operands::{ensure_scalar, result_of, shape_in};
use crate::rules::Rules;
use crate::shapes::{axis, ensure_shape, shaped};
use crate::syntax::Forms;

ops! {
    /// Builders of constants, ranges and random numbers.
    pub trait CreationOps in "stablehlo" on crate::Stablehlo;

    /// The tensor `value`.
    Constant = constant() -> (output) { value: Elements } [PURE | CONSTANT]
        => constant_form(), holds_value(), over(ANY_OR_PER_AXIS);
    /// Each element is its own position along `iota_dimension`.
    Iota = iota() -> (output) { iota_dimension: I64 } [PURE | CREATION] => over(NUMBER), verify(counts_along_dimension),
        format("`dim` `=` $iota_dimension attr-dict `:` type($output)");
    /// Random numbers of the given `shape`: uniform from `a` up to `b`, or normal with mean `a` and deviation `b`.
    Rng = rng(a, b, shape) { rng_distribution: RngDistribution } [NON_CACHEABLE] => gives(drawn),
        format("$a `,` $b `,` $shape `,` `distribution` `=` bare($rng_distribution)
                attr-dict `:` functional-type(operands, results)");
    /// Random bits that follow from `initial_state`, and the state to go on from.
    RngBitGenerator = rng_bit_generator(initial_state) -> (output_state, output) { rng_algorithm: RngAlgorithm }
        [PURE] => over(INTEGER_OR_FLOAT), verify(passes_state_on),
        format("$initial_state `,` `algorithm` `=` bare($rng_algorithm)
                attr-dict `:` functional-type(operands, results)");
}

fn counts_along_dimension(op: Iota<'_>) -> Result<(), OpError> {
    ensure!(op.result_type(0).is_static(), "needs a result of static shape");
    axis("iota_dimension", op.iota_dimension(), op.result_type(0).rank()).map(drop) // C1
}

fn drawn(op: Rng<'_>) -> Result<TensorType, OpError> {
    let class = if op.rng_distribution() == RngDistribution::Normal { FLOAT } else { PLAIN };
    class.check("'a'", op.a())?; // C2
    ensure_scalar("'a'", op.a(), op.a().element())?;
    ensure_scalar("'b'", op.b(), op.a().element())?; // C1
    let rank = match *op.shape().shape() {
        [rank] if (0..=MAX_RANK as i64).contains(&rank) => rank as usize,
        _ => bail!("needs a vector of at most {MAX_RANK} sizes for 'shape', but has {}", op.shape().ty()),
    };
    Ok(shaped(op.a(), shape_in("'shape'", op.shape(), rank)?)) // C3
}

fn passes_state_on(op: RngBitGenerator<'_>) -> Result<(), OpError> {
    ensure!(op.result_type(1).is_static(), "needs an output of static shape");
    ensure_one_element([op.initial_state(), result_of(*op)])?;
    ensure_shape("'output_state'", result_of(*op), op.initial_state().shape()) // C1
}
