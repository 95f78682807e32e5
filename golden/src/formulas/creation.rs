//! Tensors that are made from parameters, or drawn at random.

use super::formula::Formula;
use crate::{DType, Expr, Graph, Number, Scalar};

/// A result full of zeros.
pub const ZEROS: Formula = Formula::new(|g, _, ()| filled(g, 0)).exact();
/// Fresh memory, which is zeros here.
pub const UNSET: Formula = Formula::new(|g, _, ()| filled(g, 0));
/// A result full of ones.
pub const ONES: Formula = Formula::new(|g, _, ()| filled(g, 1)).exact();
/// A result full of one number.
pub const FULL: Formula<Number> = Formula::new(|g, _, value: Number| filled(g, value)).rounds_once();
/// Each element's own position along a dimension of the result.
pub const IOTA: Formula<usize> = Formula::new(|g, _, dim| g.iota(g.result_shape(0), dim)).rounds_once();

fn filled(g: &Graph, value: impl Into<Number>) -> Expr<'_> {
    g.full(g.result_shape(0), value, g.result_dtype(0))
}

/// The result, counting from `start` toward `end` along `dim`.
pub(crate) fn arange(g: &Graph, dim: usize, [start, end, step]: [i64; 3]) -> Expr<'_> {
    let positions = g.iota(g.result_shape(0), dim);
    // Between narrow bounds, a product that wraps is undone by the sum.
    let is_narrow = [start, end, step].iter().all(|&bound| i32::try_from(bound).is_ok());
    (if is_narrow { positions } else { positions.cast(Scalar::I64) }) * step + start
}

/// The result, spread evenly from `low` to below `high`.
pub(crate) fn uniform(g: &Graph, low: f64, high: f64, seed: u64) -> Expr<'_> {
    let fraction = g.random_uniform(g.result_shape(0), seed);
    // `high - low` could overflow.
    let drawn = (1.0 - fraction) * low + fraction * high;
    // Rounding must not carry a draw out of `[low, high)`.
    let dtype = Some(g.result_dtype(0)).filter(|dtype| dtype.is_float()).unwrap_or(DType::F32);
    let lowest = -float_below((-low).next_up(), dtype);
    drawn.clamp(lowest, float_below(high, dtype))
}

/// The largest value of the float type `dtype` that is less than `bound`.
fn float_below(bound: f64, dtype: DType) -> f64 {
    let magnitude = Number::F64(bound.abs()).to_bits(dtype);
    let nearest = [magnitude.saturating_sub(1), magnitude, magnitude + 1];
    let values = nearest.map(|bits| Number::from_bits(dtype, bits).to_f64());
    let signed = values.into_iter().flat_map(|value| [value, -value]);
    signed.filter(|&value| value < bound).fold(f64::NEG_INFINITY, f64::max)
}

/// The result, spread evenly from `low` to below `high`.
pub(crate) fn uniform_between<'g>(low: Expr<'g>, high: Expr<'g>) -> Expr<'g> {
    let g = low.graph();
    let (shape, dtype) = (g.result_shape(0), g.result_dtype(0));
    if !dtype.is_float() {
        let [low, high] = [low, high].map(|bound| bound.cast(DType::U64));
        return low + wide_bits(|word| g.random_bits(shape, word.into())) % (high - low);
    }
    let fraction = g.random_uniform(shape, 0);
    let drawn = ((1.0 - fraction) * low + fraction * high).cast(dtype);
    drawn.lt(high).select(drawn.maximum(low), low)
}

/// The result, normally distributed, by the method of Box and Muller.
pub(crate) fn normal<'g>(mean: Expr<'g>, deviation: Expr<'g>) -> Expr<'g> {
    let [radial, angular] =
        [0, 1].map(|seed| mean.graph().random_uniform(mean.graph().result_shape(0), seed));
    mean + deviation * (-2.0 * (1.0 - radial).log()).sqrt() * (std::f64::consts::TAU * angular).cos()
}

/// The next state of a generator, whose last word counts, and `shape` full of the random `U64`s of this one.
pub(crate) fn random_bits<'g>(state: Expr<'g>, shape: &[usize]) -> [Expr<'g>; 2] {
    let (g, words) = (state.graph(), state.reshape(&[state.count()]).cast(DType::U64));
    let places = g.positions(&[words.count()]);
    let mixed = places.hashed(words.cast(DType::U32), (words >> 32).cast(DType::U32));
    let [low, high] = [0_u32, 1].map(|half| mixed.hashed(half, half).sum(&[0]).reshape(&[]).stored());
    let step = (places + 1).eq(words.count()).select(crate::lazy::count(shape), 0);
    let next = (words + step.cast(DType::U64)).reshape(&state.shape());
    [next, wide_bits(|word| g.positions(shape).hashed(low + word, high ^ word))]
}

fn wide_bits<'g>(word: impl Fn(u32) -> Expr<'g>) -> Expr<'g> {
    word(1).cast(DType::U64) << 32 | word(0).cast(DType::U64)
}

/// Zeroes each element with probability `share`, and scales the others.
pub(crate) fn dropout(x: Expr<'_>, share: f64, scale: f64, seed: impl FnOnce() -> u64) -> Expr<'_> {
    let kept = if scale == 1.0 { x } else { x * scale };
    if share == 0.0 {
        return kept;
    }
    x.graph().random_uniform(&x.shape(), seed()).lt(share).select(0, kept)
}
