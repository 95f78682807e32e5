//! Ops that make a tensor from no data.

use ttir_ir::{kinds::*, ops};

use crate::kinds::*;
use crate::syntax::Forms;

ops! {
    /// Builders of constants, ranges and random numbers.
    pub trait CreationOps in "stablehlo";

    /// The tensor `value`.
    Constant = constant() -> (output) { value: Elements } [PURE | CONSTANT]
        => constant_form();
    /// Each element is its own position along `iota_dimension`.
    Iota = iota() -> (output) { iota_dimension: I64 } [PURE | CREATION] => format("`dim` `=` $iota_dimension attr-dict `:` type($output)");
    /// Random numbers of the given `shape`: uniform from `a` up to `b`, or normal with mean `a` and deviation `b`.
    Rng = rng(a, b, shape) { rng_distribution: RngDistribution } [NON_CACHEABLE] => format("$a `,` $b `,` $shape `,` `distribution` `=` bare($rng_distribution)
                attr-dict `:` functional-type(operands, results)");
    /// Random bits that follow from `initial_state`, and the state to go on from.
    RngBitGenerator = rng_bit_generator(initial_state) -> (output_state, output) { rng_algorithm: RngAlgorithm }
        [PURE] => format("$initial_state `,` `algorithm` `=` bare($rng_algorithm)
                attr-dict `:` functional-type(operands, results)");
}
