//! Ops that make a tensor from attributes, or draw random numbers.

use ttir_dialect::ops::{Arange, Constant, Dropout, Full, GetDimensionSize, Ones, Rand, Zeros};

use crate::{Chance, DType, Expr, Graph, Number, Scalar, SemanticsTable, Value};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(zeros).exact();
    table.define(ones).exact();
    table.define(full).rounds_once();
    table.define(constant).exact();
    table.define(arange);
    table.define(get_dimension_size).rounds_once();
    table.define(rand).by_chance(|op| Some(Chance::Uniform(op.low(), op.high())));
    table
        .define(dropout)
        .rounds_once()
        .by_chance(|op| (op.prob() != 0.0).then(|| Chance::Drop { share: op.prob(), scale: op.scale() }));
}

/// The result, full of `value`.
pub(super) fn filled(g: &Graph, value: impl Into<Number>) -> Expr<'_> {
    g.full(g.result_shape(0), value, g.result_dtype(0))
}

fn zeros<'g>(g: &'g Graph, _: Zeros<'_>) -> Expr<'g> {
    filled(g, 0)
}

fn ones<'g>(g: &'g Graph, _: Ones<'_>) -> Expr<'g> {
    filled(g, 1)
}

fn full<'g>(g: &'g Graph, op: Full<'_>) -> Expr<'g> {
    match op.fill_value() {
        ttir_dialect::kinds::Number::Float(value) => filled(g, value),
        ttir_dialect::kinds::Number::Int(value) => filled(g, value),
    }
}

/// The tensor shares the attribute's bytes.
fn constant<'g>(g: &'g Graph, op: Constant<'_>) -> Result<Expr<'g>, String> {
    let value = op.context().as_dense(op.value()).ok_or("the module lacks the data of its dense_resource")?;
    Ok(g.value(&Value::from_dense(&value, g.result_shape(0))?))
}

fn arange<'g>(g: &'g Graph, op: Arange<'_>) -> Expr<'g> {
    let positions = g.iota(g.result_shape(0), op.arange_dimension() as usize);
    // Between narrow bounds, a product that wraps is undone by the sum.
    let is_narrow = [op.start(), op.end(), op.step()].iter().all(|&bound| i32::try_from(bound).is_ok());
    (if is_narrow { positions } else { positions.cast(Scalar::I64) }) * op.step() + op.start()
}

fn get_dimension_size<'g>(g: &'g Graph, op: GetDimensionSize<'_>) -> Expr<'g> {
    filled(g, op.operand().ty().dim(op.dimension()))
}

fn rand<'g>(g: &'g Graph, op: Rand<'_>) -> Expr<'g> {
    let fraction = g.random_uniform(g.result_shape(0), op.seed() as u64);
    // `high - low` could overflow.
    let drawn = (1.0 - fraction) * op.low() + fraction * op.high();
    // Rounding must not carry a draw out of `[low, high)`.
    let dtype = Some(g.result_dtype(0)).filter(|dtype| dtype.is_float()).unwrap_or(DType::F32);
    let lowest = -float_below((-op.low()).next_up(), dtype);
    drawn.clamp(lowest, float_below(op.high(), dtype))
}

/// The largest value of the float type `dtype` that is less than `bound`.
fn float_below(bound: f64, dtype: DType) -> f64 {
    let magnitude = Number::F64(bound.abs()).to_bits(dtype);
    let nearest = [magnitude.saturating_sub(1), magnitude, magnitude + 1];
    let values = nearest.map(|bits| Number::from_bits(dtype, bits).to_f64());
    let signed = values.into_iter().flat_map(|value| [value, -value]);
    signed.filter(|&value| value < bound).fold(f64::NEG_INFINITY, f64::max)
}

fn dropout<'g>(g: &'g Graph, op: Dropout<'_>) -> Expr<'g> {
    let x = g.promoted(op.input());
    let kept = if op.scale() == 1.0 { x } else { x * op.scale() };
    if op.prob() == 0.0 {
        return kept;
    }
    let device = if op.use_per_device_seed() { g.device() as u64 } else { 0 };
    g.random_uniform(&x.shape(), device << 32 | op.seed() as u64).lt(op.prob()).select(0, kept)
}
