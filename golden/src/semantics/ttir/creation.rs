//! Ops that make a tensor from attributes, or draw random numbers.

use ttir_dialect::kinds;
use ttir_dialect::ops::{Arange, Constant, Dropout, Full, GetDimensionSize, Ones, Rand, Zeros};

use crate::formulas::{FULL, ONES, ZEROS, creation};
use crate::{Chance, Expr, Graph, Number, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.bind::<Zeros>(ZEROS);
    table.bind::<Ones>(ONES);
    table.bind_with::<Full, _>(FULL, |op| Ok(number(op.fill_value())));
    table.bind_with::<GetDimensionSize, _>(FULL, |op| Ok(op.operand().ty().dim(op.dimension()).into()));
    table.constant::<Constant>();
    table.define(arange);
    table.define(rand).by_chance(|op| Some(Chance::Uniform(op.low(), op.high())));
    table
        .define(dropout)
        .rounds_once()
        .by_chance(|op| (op.prob() != 0.0).then(|| Chance::Drop { share: op.prob(), scale: op.scale() }));
}

pub(in crate::semantics) fn number(attribute: kinds::Number) -> Number {
    match attribute {
        kinds::Number::Float(value) => value.into(),
        kinds::Number::Int(value) => value.into(),
    }
}

fn arange<'g>(g: &'g Graph, op: Arange<'_>) -> Expr<'g> {
    creation::arange(g, op.arange_dimension() as usize, [op.start(), op.end(), op.step()])
}

fn rand<'g>(g: &'g Graph, op: Rand<'_>) -> Expr<'g> {
    creation::uniform(g, op.low(), op.high(), op.seed() as u64)
}

fn dropout<'g>(g: &'g Graph, op: Dropout<'_>) -> Expr<'g> {
    creation::dropout(g.promoted(op.input()), op.prob(), op.scale(), || {
        let device = if op.use_per_device_seed() { g.device() as u64 } else { 0 };
        device << 32 | op.seed() as u64
    })
}
