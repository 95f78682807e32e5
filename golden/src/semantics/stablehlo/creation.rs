//! Constants, ranges and random numbers.

use ttir_stablehlo::kinds::RngDistribution;
use ttir_stablehlo::ops::{Constant, DynamicIota, GetDimensionSize, Iota, Rng, RngBitGenerator};
use ttir_stablehlo::{chlo, sdy};

use crate::formulas::creation::{normal, random_bits, uniform_between};
use crate::formulas::{FULL, IOTA, from_bits};
use crate::{Expr, Graph, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.constant::<Constant>();
    table.constant::<chlo::Constant>();
    table.constant::<sdy::Constant>();
    table.bind_with::<Iota, _>(IOTA, |op| Ok(op.iota_dimension() as usize));
    table.bind_with::<DynamicIota, _>(IOTA, |op| Ok(op.iota_dimension() as usize));
    table.bind_with::<GetDimensionSize, _>(FULL, |op| Ok(op.operand().ty().dim(op.dimension()).into()));
    table.define(rng).arbitrary_if(|_| true);
    table.define(rng_bit_generator).arbitrary_if(|_| true).reads_bits();
}

fn rng<'g>(g: &'g Graph, op: Rng<'_>) -> Expr<'g> {
    match op.rng_distribution() {
        RngDistribution::Uniform => uniform_between(g.operand(op.a()), g.operand(op.b())),
        RngDistribution::Normal => normal(g.operand(op.a()), g.operand(op.b())),
    }
}

/// The specification leaves the bits of every algorithm to the implementation.
fn rng_bit_generator<'g>(g: &'g Graph, op: RngBitGenerator<'_>) -> (Expr<'g>, Expr<'g>) {
    let [state, bits] = random_bits(g.operand(op.initial_state()), g.result_shape(1));
    (state, from_bits(bits, g.result_dtype(1)))
}
