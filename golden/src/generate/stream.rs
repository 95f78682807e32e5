//! The random values of one argument.

use std::collections::HashMap;
use std::sync::Arc;

use ttir_dialect::Mesh;

use super::Draw;
use crate::lazy::{Engine, count};
use crate::{Backend, Cpu, DType, Expr, Graph, Scalar, Value};

/// What `formula` makes of a stream, once it is needed. It is made on the CPU, whichever backend reads it.
pub(super) fn deferred(
    dtype: DType,
    shape: &[usize],
    seed: u64,
    formula: impl for<'g> Fn(Stream<'g>) -> Expr<'g> + Send + 'static,
) -> Value {
    let own_shape = shape.to_vec();
    Value::deferred(dtype, shape, move || {
        let cpu: Arc<dyn Backend> = Arc::new(Cpu);
        let graph =
            Graph::new(&Engine { backend: cpu.clone(), host: cpu }, Mesh::SINGLE, HashMap::new(), Vec::new());
        let values = formula(Stream { graph: &graph, shape: &own_shape, seed });
        values.lazy().cast(dtype).into_tensor(dtype, graph.launcher())
    })
}

#[derive(Clone, Copy)]
pub(super) struct Stream<'g> {
    pub(super) graph: &'g Graph,
    shape: &'g [usize],
    seed: u64,
}

impl<'g> Stream<'g> {
    /// A stream that is independent of this one.
    pub(super) fn next(&self) -> Self {
        Self { seed: self.seed.wrapping_add(1 << 48), ..*self }
    }

    /// The values of the first draw. A seed must keep giving these in every version.
    pub(super) fn values(&self, draw: Draw, dtype: DType) -> Expr<'g> {
        let is_vector = self.shape.iter().filter(|&&size| size > 1).count() <= 1;
        // An index must not round up out of its range in a float type, nor wrap in an integer type.
        let exact_below = match dtype {
            DType::Bool => 2,
            DType::BF16 => 256,
            DType::F16 => 2048,
            DType::F32 => 1 << 24,
            _ => 1 << (8 * dtype.size().min(4) - 1),
        };
        match draw {
            Draw::Indices(limit) => self.below(limit.min(exact_below)),
            Draw::Distinct(limit) => self.distinct(limit.clamp(1, exact_below)),
            Draw::Exponent => self.values(Draw::Between(2.0, 2.0), dtype),
            Draw::OneHot => self.one_hot(),
            Draw::Between(low, high) if dtype.is_float() => self.between(low, high),
            Draw::Between(low, high) => {
                self.below((high.floor() - low.ceil()) as usize + 1) + low.ceil() as i64
            }
            _ if dtype == DType::Bool => self.below(4).ne(0),
            _ if !dtype.is_float() => self.below(7) + 1,
            Draw::Positive | Draw::Divisor => self.between(0.5, 1.0),
            // A vector is most often a scale, a variance or a bias, which a positive value suits.
            Draw::Any | Draw::Shift if is_vector => self.between(0.5, 1.0),
            Draw::Any | Draw::Shift => self.bell(1.0),
            Draw::Weights(terms) => self.bell(1.0 / (terms.max(1) as f64).sqrt()),
        }
    }

    fn bits(&self) -> Expr<'g> {
        self.graph.random_bits(self.shape, self.seed)
    }

    pub(super) fn below(&self, limit: usize) -> Expr<'g> {
        (self.bits() % limit.clamp(1, i32::MAX as usize)).cast(Scalar::I32)
    }

    pub(super) fn between(&self, low: f64, high: f64) -> Expr<'g> {
        self.graph.random_uniform(self.shape, self.seed) * (high - low) + low
    }

    /// The difference of two uniform draws, with standard deviation `deviation`.
    pub(super) fn bell(&self, deviation: f64) -> Expr<'g> {
        let bits = self.bits();
        let difference = ((bits >> 16) - (bits & 0xFFFF)).cast(Scalar::I32);
        difference * (deviation * 6f64.sqrt() / 65536.0)
    }

    /// Walks `0..limit` in steps that share no factor with it, so that it repeats only after all.
    fn distinct(&self, limit: usize) -> Expr<'g> {
        let gcd = |a, b| {
            std::iter::successors(Some((a, b)), |&(a, b): &(usize, usize)| Some((b, a.checked_rem(b)?)))
                .last()
                .map(|pair| pair.0)
        };
        let step = (limit * 5 / 8..).find(|&step| gcd(step, limit) == Some(1)).unwrap_or(1);
        let start = self.graph.random_bits(&[], self.seed).cast(Scalar::I64);
        (self.graph.positions(self.shape).cast(Scalar::I64) % limit * step + start) % limit
    }

    /// Spreads the ones evenly over the columns.
    fn one_hot(&self) -> Expr<'g> {
        let columns = self.shape.last().map_or(1, |&columns| columns.max(1));
        let rows = self.graph.positions(&[count(self.shape) / columns, 1]);
        (rows % columns).eq(self.graph.positions(&[columns])).reshape(self.shape)
    }
}
