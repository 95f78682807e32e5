//! Seeded arguments that suit the ops that consume them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use ttir_dialect::Mesh;
use ttir_ir::dialects::Func;
use ttir_ir::{ColumnSnapshot, Module, OpRef, Use, ValueRef, View};

use crate::lazy::{Engine, count};
use crate::{
    Backend, BackendError, Cpu, DType, EvalError, Expr, Graph, SEMANTICS, Scalar, Semantics, Tensor, Value,
    stored_type,
};

/// The kind of values that suit an operand.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Draw {
    /// Whatever suits the operand's type and shape.
    Any,
    /// Floats around 0, scaled so that a sum of this many products keeps the size of its other factor.
    Weights(usize),
    /// Floats from 0.5 to 1, or small positive integers: variances, scales and divisors.
    Positive,
    /// Values from the first bound to the second; for an integer type, both included.
    Between(f64, f64),
    /// Whole numbers below this one.
    Indices(usize),
    /// Whole numbers below this one that differ, as far as there are enough: page tables, experts.
    Distinct(usize),
    /// Rows of zeros with a single one.
    OneHot,
}

impl Draw {
    /// What suits the ops that consume `value` now.
    pub fn suiting(value: ValueRef<'_>) -> Self {
        Wishes::new(value.module()).for_value(value)
    }

    /// Of two wishes for one value, the one that does more harm if it is not met.
    fn stricter(self, other: Self) -> Self {
        let rank = |draw| match draw {
            Self::Any => (0, 0),
            Self::Weights(terms) => (1, terms),
            Self::Positive => (2, 0),
            Self::Between(..) | Self::OneHot => (3, 0),
            Self::Indices(limit) | Self::Distinct(limit) => (4, usize::MAX - limit),
        };
        if rank(other) > rank(self) { other } else { self }
    }
}

/// Makes up the arguments of a function: indices in range, variances positive, weights scaled by their
/// fan-in. They depend only on the seed, the argument's position, its type and its consumers, and are
/// the same on every machine and backend. Each is made when it is first needed.
pub fn generate_arguments(function: Func<'_>, seed: u64) -> Result<Vec<Value>, EvalError> {
    let op = function.op();
    let arguments = op.body().ok_or_else(|| EvalError::at(op, "it is only a declaration"))?.arguments();
    let wishes = Wishes::new(op.module());
    let generate = |argument| generate_argument(argument, wishes.for_value(argument), seed);
    arguments.iter().map(generate).collect::<Result<_, _>>().map_err(|why| EvalError::at(op, why))
}

/// Makes up one argument, as [`generate_arguments`] does with the draw that [suits](Draw::suiting) it.
/// The error says why its type has no values.
pub fn generate_argument(argument: ValueRef<'_>, draw: Draw, seed: u64) -> Result<Value, String> {
    let (dtype, shape) = stored_type(argument)?;
    let seed = seed.rotate_left(32) ^ argument.argument_index().unwrap_or(0) as u64;
    Ok(Value::deferred(dtype, &shape.clone(), move || draw_tensor(draw, dtype, &shape, seed)))
}

struct Wishes {
    semantics: ColumnSnapshot<Semantics>,
}

impl Wishes {
    fn new(module: &Module) -> Self {
        Self { semantics: module.registry().snapshot(&SEMANTICS) }
    }

    /// What suits all consumers of `value`, looking through calls and ops that only move data.
    fn for_value(&self, value: ValueRef<'_>) -> Draw {
        /// Many arguments may flow into one long chain, which should not be walked for each.
        const MOST_VISITS: usize = 256;
        let (mut draw, mut pending, mut seen) = (Draw::Any, vec![value], HashSet::new());
        while let Some(value) = pending.pop().filter(|_| seen.len() < MOST_VISITS) {
            if !seen.insert(value.id()) {
                continue;
            }
            for operand in value.uses() {
                let user = operand.user();
                let Some(semantics) = user.def().and_then(|def| self.semantics.get(def)) else { continue };
                match wish(semantics, user, value) {
                    Some(wish) => draw = draw.stricter(wish),
                    None if semantics.moves_data => pending.extend(user.results()),
                    None => pending.extend(callee_argument(operand)),
                }
            }
        }
        draw
    }
}

fn wish(semantics: &Semantics, user: OpRef<'_>, value: ValueRef<'_>) -> Option<Draw> {
    let holds_value =
        |group: &str| user.operand_group(group).is_some_and(|group| group.ids().any(|id| id == value.id()));
    // Hints rely on the op's rules, which are not checked where any of its shapes is dynamic.
    let wishes = semantics.draws.iter().filter(|(group, _)| holds_value(group) && !user.has_dynamic_shape());
    wishes.map(|(_, draw)| draw(user)).reduce(Draw::stricter).filter(|&draw| draw != Draw::Any)
}

fn callee_argument(operand: Use<'_>) -> Option<ValueRef<'_>> {
    operand.user().callee()?.body()?.arguments().get(operand.operand_index())
}

fn draw_tensor(draw: Draw, dtype: DType, shape: &[usize], seed: u64) -> Result<Tensor, BackendError> {
    let cpu: Arc<dyn Backend> = Arc::new(Cpu);
    let graph =
        Graph::new(&Engine { backend: cpu.clone(), host: cpu }, Mesh::SINGLE, HashMap::new(), Vec::new());
    let values = Stream { graph: &graph, shape, seed }.values(draw, dtype);
    values.lazy().cast(dtype).into_tensor(dtype, graph.launcher())
}

struct Stream<'g> {
    graph: &'g Graph,
    shape: &'g [usize],
    seed: u64,
}

impl<'g> Stream<'g> {
    fn values(&self, draw: Draw, dtype: DType) -> Expr<'g> {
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
            Draw::OneHot => self.one_hot(),
            Draw::Between(low, high) if dtype.is_float() => self.between(low, high),
            Draw::Between(low, high) => {
                self.below((high.floor() - low.ceil()) as usize + 1) + low.ceil() as i64
            }
            _ if dtype == DType::Bool => self.below(4).ne(0),
            _ if !dtype.is_float() => self.below(7) + 1,
            Draw::Positive => self.between(0.5, 1.0),
            // A vector is most often a scale, a variance or a bias, which a positive value suits.
            Draw::Any if is_vector => self.between(0.5, 1.0),
            Draw::Any => self.bell(1.0),
            Draw::Weights(terms) => self.bell(1.0 / (terms.max(1) as f64).sqrt()),
        }
    }

    fn bits(&self) -> Expr<'g> {
        self.graph.random_bits(self.shape, self.seed)
    }

    fn below(&self, limit: usize) -> Expr<'g> {
        (self.bits() % limit.clamp(1, i32::MAX as usize)).cast(Scalar::I32)
    }

    fn between(&self, low: f64, high: f64) -> Expr<'g> {
        self.graph.random_uniform(self.shape, self.seed) * (high - low) + low
    }

    /// The difference of two uniform draws, with standard deviation `deviation`.
    fn bell(&self, deviation: f64) -> Expr<'g> {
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
