//! Ops that map elements to elements.

use ttir_ir::OpRef;
use ttir_stablehlo::ops::*;

use super::attributes::comparison;
use crate::formulas::*;
use crate::{Draw, Expr, Graph, SemanticsTable};

pub(super) const COMPLEX: &str = "complex numbers have no arithmetic here";

pub(super) fn define(table: &mut SemanticsTable) {
    table.bind::<Abs>(ABS);
    table.bind::<Negate>(NEG);
    table.bind::<Sign>(SIGNUM);
    table.bind::<Ceil>(CEIL);
    table.bind::<Floor>(FLOOR);
    table.bind::<RoundNearestAfz>(ROUND_AWAY);
    table.bind::<RoundNearestEven>(ROUND_EVEN);
    table.bind::<Add>(ADD);
    table.bind::<Subtract>(SUBTRACT);
    table.bind::<Multiply>(MULTIPLY);
    table.bind::<Divide>(DIVIDE);
    table.bind::<Remainder>(REMAINDER);
    table.bind::<Power>(POW);
    table.bind::<Maximum>(MAXIMUM);
    table.bind::<Minimum>(MINIMUM);
    table.bind::<Clamp>(CLAMP);
    table.bind::<Sqrt>(SQRT);
    table.bind::<Rsqrt>(RSQRT);
    table.bind::<Cbrt>(CBRT);
    table.bind::<Exponential>(EXP);
    table.bind::<ExponentialMinusOne>(EXPM1);
    table.bind::<Log>(LOG);
    table.bind::<LogPlusOne>(LOG1P);
    table.bind::<Logistic>(SIGMOID);
    table.bind::<Sine>(SIN);
    table.bind::<Cosine>(COS);
    table.bind::<Tan>(TAN);
    table.bind::<Tanh>(TANH);
    table.bind::<Atan2>(ATAN2);
    table.bind::<IsFinite>(IS_FINITE);
    table.bind::<Not>(BITWISE_NOT);
    table.bind::<And>(BITWISE_AND);
    table.bind::<Or>(BITWISE_OR);
    table.bind::<Xor>(BITWISE_XOR);
    table.bind::<ShiftLeft>(SHIFT_LEFT);
    table.bind::<ShiftRightArithmetic>(SHIFT_RIGHT_ARITHMETIC);
    table.bind::<ShiftRightLogical>(SHIFT_RIGHT_LOGICAL);
    table.bind::<Popcnt>(COUNT_ONES);
    table.bind::<CountLeadingZeros>(LEADING_ZEROS);
    table.bind::<Convert>(CONVERT);
    table.bind::<Real>(CONVERT);
    table.bind::<Imag>(ZEROS);
    table.undefined::<Complex>(COMPLEX);
    table
        .bind_with::<Compare, _>(COMPARE, |op| Ok(comparison_of(op)))
        .draws("lhs", loop_bounds)
        .draws("rhs", loop_bounds);
    table.bind_with::<ReducePrecision, _>(REDUCE_PRECISION, |op| {
        Ok([op.exponent_bits() as u32, op.mantissa_bits() as u32])
    });
    table.bind::<Select>(SELECT);
    // JAX wraps a negative index around by a select, through which the consumer's range must reach its source.
    table
        .except::<Select>(|op| op.result_type(0).element().is_int(), |table| table.bind(SELECT).moves_data());
    table.bind::<BitcastConvert>(BITCAST);
    table.except::<BitcastConvert>(
        |op| op.operand().ty().rank() != op.result_type(0).rank(),
        |table| table.define(regrouping).exact().reads_bits(),
    );
}

pub(super) fn comparison_of(op: Compare<'_>) -> Comparison {
    comparison(op.comparison_direction(), op.compare_type())
}

/// The integers that the test of a loop compares are small, or it would go round for very long.
fn loop_bounds(op: Compare<'_>) -> Draw {
    let is_test = |parent: OpRef<'_>| {
        parent.is::<While<'_>>() && parent.body().map(|it| it.id()) == op.block().map(|it| it.id())
    };
    if op.lhs().element().is_int() && op.parent().is_some_and(is_test) {
        Draw::Between(0.0, 8.0)
    } else {
        Draw::Any
    }
}

fn regrouping<'g>(g: &'g Graph, op: BitcastConvert<'_>) -> Expr<'g> {
    regrouped((g.operand(op.operand()), g.operand_dtype(op.operand())), g.result_dtype(0))
}
