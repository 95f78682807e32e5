//! Ops that map elements to elements. Each works on its operands' values, whatever their types.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, PI};

use ttir_dialect::ops::*;

use crate::{DType, Draw, Expr, Graph, Scalar, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    arithmetic(table);
    functions(table);
    activations(table);
    predicates(table);
    bits(table);
    table
        .elementwise::<Where>(|operands, result| {
            operands[0].0.select(operands[1].0.promoted_for(result), operands[2].0.promoted_for(result))
        })
        .exact();
    table.elementwise::<Typecast>(|operands, _| operands[0].0).moves_data();
}

fn arithmetic(table: &mut SemanticsTable) {
    table.unary::<Abs>(|x| x.abs()).exact();
    table.unary::<Neg>(|x| -x).exact();
    table.unary::<Sign>(|x| x.gt(0) - x.lt(0)).exact();
    table.unary::<Square>(|x| x.square()).rounds_once();
    table.unary::<Floor>(|x| x.floor()).exact();
    table.unary::<Ceil>(|x| x.ceil()).exact();
    table.unary::<Trunc>(|x| x.trunc()).exact();
    table.unary::<Frac>(|x| x - x.trunc()).rounds_once();
    table.unary::<Reciprocal>(|x| x.recip()).rounds_once().draws("input", |_| Draw::Divisor);
    table.binary::<Add>(|a, b| a + b).rounds_once();
    table.binary::<Subtract>(|a, b| a - b).rounds_once();
    table.binary::<Multiply>(|a, b| a * b).rounds_once();
    table.binary::<Div>(|a, b| a / b).rounds_once().draws("rhs", |_| Draw::Divisor);
    table.binary::<Remainder>(remainder).draws("rhs", |_| Draw::Divisor);
    table.binary::<Maximum>(|a, b| a.maximum(b)).exact();
    table.binary::<Minimum>(|a, b| a.minimum(b)).exact();
    table.binary::<Pow>(|a, b| a.pow(b)).draws("rhs", |_| Draw::Exponent);
    table
        .elementwise::<ClampTensor>(|operands, result| {
            operands[0].0.promoted_for(result).clamp(operands[1].0, operands[2].0)
        })
        .exact();
    table.define(clamp_scalar).rounds_once();
}

fn functions(table: &mut SemanticsTable) {
    table.unary::<Sqrt>(|x| x.sqrt()).rounds_once().draws("input", |_| Draw::Positive);
    table.unary::<Rsqrt>(|x| x.rsqrt()).rounds_once().draws("input", |_| Draw::Positive);
    table.unary::<Cbrt>(|x| with_sign_of(x, x.float().abs().pow(1.0 / 3.0)));
    table.unary::<Exp>(|x| x.exp());
    table.unary::<Exp2>(|x| x.exp2());
    table.unary::<Expm1>(|x| x.expm1());
    table.unary::<Log>(|x| x.log()).draws("input", |_| Draw::Positive);
    table.unary::<Log1p>(|x| x.log1p()).draws("input", |_| Draw::Positive);
    table.unary::<Sin>(|x| x.sin());
    table.unary::<Cos>(|x| x.cos());
    table.unary::<Tan>(|x| x.sin() / x.cos());
    table.unary::<Asin>(|x| x.atan2(other_leg(x))).draws("input", |_| Draw::Between(-1.0, 1.0));
    table.unary::<Acos>(|x| other_leg(x).atan2(x)).draws("input", |_| Draw::Between(-1.0, 1.0));
    table.unary::<Atan>(|x| x.atan2(1));
    table.binary::<Atan2>(|y, x| y.atan2(x));
    table.unary::<Tanh>(|x| x.tanh());
    table.unary::<Asinh>(asinh);
    table.unary::<Erf>(|x| x.erf());
    table.unary::<Erfc>(|x| x.erfc());
}

fn activations(table: &mut SemanticsTable) {
    table.unary::<Relu>(|x| x.maximum(0)).exact();
    table.unary::<Relu6>(|x| x.clamp(0, 6)).exact();
    table.unary::<Sigmoid>(|x| x.sigmoid());
    table.unary::<Hardsigmoid>(|x| (x.float() + 3).clamp(0, 6) / 6);
    table.unary::<Silu>(|x| x * x.sigmoid());
    table.unary::<Softsign>(|x| x / (x.float().abs() + 1));
    table.unary::<Mish>(|x| x * x.exp().log1p().tanh());
    table.unary::<Gelu>(|x| x * normal_cdf(x));
    table.define(gelu_bw);
    table.define(leaky_relu).rounds_once();
    table.define(selu);
}

/// These look at their operands as they are: widening an integer to a float result could round it.
fn predicates(table: &mut SemanticsTable) {
    table.elementwise::<Eq>(|x, _| x[0].0.eq(x[1].0)).exact();
    table.elementwise::<Ne>(|x, _| x[0].0.ne(x[1].0)).exact();
    table.elementwise::<Lt>(|x, _| x[0].0.lt(x[1].0)).exact();
    table.elementwise::<Le>(|x, _| x[0].0.le(x[1].0)).exact();
    table.elementwise::<Gt>(|x, _| x[0].0.gt(x[1].0)).exact();
    table.elementwise::<Ge>(|x, _| x[0].0.ge(x[1].0)).exact();
    table.elementwise::<LogicalNot>(|x, _| !x[0].0.truth()).exact();
    table.elementwise::<LogicalAnd>(|x, _| x[0].0.truth() & x[1].0.truth()).exact();
    table.elementwise::<LogicalOr>(|x, _| x[0].0.truth() | x[1].0.truth()).exact();
    table.elementwise::<LogicalXor>(|x, _| x[0].0.truth() ^ x[1].0.truth()).exact();
    table.unary::<Isfinite>(|x| x.float().abs().lt(f64::INFINITY)).exact();
    table.unary::<Signbit>(signbit).exact();
}

fn bits(table: &mut SemanticsTable) {
    table.elementwise::<BitwiseNot>(|x, result| !integer(x[0].0, result));
    table.elementwise::<BitwiseAnd>(|x, result| integer(x[0].0, result) & x[1].0);
    table.elementwise::<BitwiseOr>(|x, result| integer(x[0].0, result) | x[1].0);
    table.elementwise::<BitwiseXor>(|x, result| integer(x[0].0, result) ^ x[1].0);
    table
        .elementwise::<LogicalLeftShift>(|x, result| {
            within_width(x[1].0, x[0].1).select(integer(x[0].0, result) << x[1].0, 0)
        })
        .draws("rhs", |_| Draw::Shift);
    table
        .elementwise::<LogicalRightShift>(|x, _| {
            within_width(x[1].0, x[0].1).select(unsigned(x[0]) >> x[1].0, 0)
        })
        .draws("rhs", |_| Draw::Shift);
    table
        .elementwise::<RightShift>(|x, _| {
            let ((x, dtype), amount) = (x[0], x[1].0);
            within_width(amount, dtype).select(x >> amount, -x.lt(0))
        })
        .draws("rhs", |_| Draw::Shift);
    table.elementwise::<BitcastConvert>(|x, result| x[0].0.bitcast(x[0].1, result)).exact().reads_bits();
}

/// The remainder has the divisor's sign.
fn remainder<'g>(a: Expr<'g>, b: Expr<'g>) -> Expr<'g> {
    let truncated = a % b;
    (truncated.ne(0) & (truncated.lt(0) ^ b.lt(0))).select(truncated + b, truncated)
}

/// On integers, a float bound is cut toward zero.
fn clamp_scalar<'g>(g: &'g Graph, op: ClampScalar<'_>) -> Expr<'g> {
    let x = g.promoted(op.input());
    let scalar = if x.scalar() == Scalar::Bool { Scalar::I32 } else { x.scalar() };
    let [low, high] = [op.min(), op.max()].map(|bound| g.full(&[], bound.to_f64(), scalar));
    x.clamp(low, high)
}

fn with_sign_of<'g>(x: Expr<'g>, magnitude: Expr<'g>) -> Expr<'g> {
    x.lt(0).select(-magnitude, magnitude)
}

/// `sqrt(1 - x^2)`, without cancellation near 1.
fn other_leg(x: Expr<'_>) -> Expr<'_> {
    ((1.0 - x) * (1.0 + x)).sqrt()
}

fn asinh(x: Expr<'_>) -> Expr<'_> {
    /// From here on, 1 is lost beside `x^2` even in `f64`; further on, the square would overflow.
    const LARGE: f64 = 1e9;
    let size = x.float().abs();
    let moderate = (size + size.square() / (1.0 + (1.0 + size.square()).sqrt())).log1p();
    with_sign_of(x, size.gt(LARGE).select(size.log() + LN_2, moderate))
}

/// Through `erfc`, which does not cancel in the negative tail.
fn normal_cdf(x: Expr<'_>) -> Expr<'_> {
    0.5 * (x * -FRAC_1_SQRT_2).erfc()
}

fn gelu_bw<'g>(g: &'g Graph, op: GeluBw<'_>) -> Expr<'g> {
    const CUBIC: f64 = 0.044715;
    let x = g.operand(op.rhs()).float();
    let slope = if op.approximate() == "tanh" {
        let scale = (2.0 / PI).sqrt();
        let tanh = (scale * x * (1.0 + CUBIC * x.square())).tanh();
        0.5 * (1.0 + tanh + x * (1.0 - tanh.square()) * scale * (1.0 + 3.0 * CUBIC * x.square()))
    } else {
        normal_cdf(x) + x * (-0.5 * x.square()).exp() / (2.0 * PI).sqrt()
    };
    g.operand(op.lhs()) * slope
}

fn leaky_relu<'g>(g: &'g Graph, op: LeakyRelu<'_>) -> Expr<'g> {
    let x = g.operand(op.input()).float();
    x.gt(0).select(x, x * op.parameter())
}

fn selu<'g>(g: &'g Graph, op: Selu<'_>) -> Expr<'g> {
    let x = g.operand(op.input()).float();
    x.gt(0).select(x, x.expm1() * op.alpha()) * op.scale()
}

fn signbit(x: Expr<'_>) -> Expr<'_> {
    match x.scalar() {
        Scalar::F32 => x.bitcast(DType::F32, DType::I32).lt(0),
        Scalar::F64 => x.bitcast(DType::F64, DType::I64).lt(0),
        _ => x.lt(0),
    }
}

/// `x`, widened to hold an integer result. Its bits must not pass through a float one.
fn integer(x: Expr<'_>, result: DType) -> Expr<'_> {
    if result.is_float() { x } else { x.promoted_for(result) }
}

/// The bits of an element, with zeros above them.
fn unsigned((x, dtype): (Expr<'_>, DType)) -> Expr<'_> {
    x.cast([DType::U8, DType::U16, DType::U32, DType::U64][dtype.size().ilog2() as usize])
}

fn within_width(amount: Expr<'_>, dtype: DType) -> Expr<'_> {
    amount.ge(0) & amount.lt(8 * dtype.size())
}
