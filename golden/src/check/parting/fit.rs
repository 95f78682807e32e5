//! How a value of one module lies in the other, which may have moved its axes or spread it over the devices.

use ttir_ir::OpRef;

use super::super::CheckError;
use super::super::side::fetch;
use super::sketch::{compressed, mixed};
use crate::lazy::count;
use crate::{DType, Evaluator, Tensor, Tiling, Value};

/// The most axes whose orders are tried.
const MOST_AXES: usize = 5;
/// The number of elements by which an order is judged.
const SAMPLES: usize = 256;

/// A change of a tensor's shape.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Move {
    /// The same elements in row-major order, under this shape.
    Reshape(Vec<usize>),
    /// Dimension `i` of the result is the operand's dimension at position `i` of this list.
    Permute(Vec<usize>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Numbers {
    ZeroOrOne,
    Whole,
    Any,
}

/// The numbers that a value has, and those that its type could hold.
#[derive(Clone, Copy)]
pub(super) struct Range {
    used: Numbers,
    possible: Numbers,
}

impl Range {
    pub(super) fn of(evaluator: &Evaluator, op: OpRef<'_>, value: &Value) -> Result<Self, CheckError> {
        let shards = fetch(evaluator, value, op)?;
        let elements = || shards.iter().flat_map(Tensor::values).map(|it| it.to_f64());
        let used = match elements().all(|x| x == 0.0 || x == 1.0) {
            true => Numbers::ZeroOrOne,
            false if elements().all(|x| x.fract() == 0.0) => Numbers::Whole,
            false => Numbers::Any,
        };
        let possible = match value.dtype() {
            DType::Bool => Numbers::ZeroOrOne,
            dtype if dtype.is_float() => Numbers::Any,
            _ => Numbers::Whole,
        };
        Ok(Self { used, possible })
    }

    /// Whether either value could be held in the other's type. A compiler changes types only then.
    pub(super) fn suits(self, other: Self) -> bool {
        self.used <= other.possible && other.used <= self.possible
    }
}

/// The first module's value, as the second would hold it.
pub(super) struct Fit {
    pub(super) value: Value,
    /// What makes the second's shape of the first's. Cutting into tiles is not among it.
    pub(super) forward: Vec<Move>,
    pub(super) backward: Vec<Move>,
    pub(super) is_cut: bool,
}

impl Fit {
    /// The likely ways in which `theirs` stands for `ours`. `op` is one of their module.
    pub(super) fn all(
        evaluator: &Evaluator,
        op: OpRef<'_>,
        [ours, theirs]: [&Value; 2],
    ) -> Result<Vec<Self>, CheckError> {
        let (from, to) = (ours.shape(), theirs.shape());
        if count(from) != count(to) {
            let tiling = Tiling::between(from, to, evaluator.mesh_of(op)?.shape()).ok();
            let tiles = tiling
                .filter(|_| ours.shard_count() == 1)
                .map(|tiling| evaluator.distribute(op, ours, &tiling));
            let cut = |value| Self { value, forward: Vec::new(), backward: Vec::new(), is_cut: true };
            return Ok(tiles.transpose()?.map(cut).into_iter().collect());
        }
        let fit = |order: Option<Vec<usize>>| {
            let moved: Vec<_> =
                order.as_ref().map_or(from.into(), |order| order.iter().map(|&dim| from[dim]).collect());
            let reshape = |shape: &[usize]| (moved != to).then(|| Move::Reshape(shape.into()));
            let inverse = order.as_ref().map(|order| {
                Move::Permute(
                    (0..order.len()).filter_map(|dim| order.iter().position(|&it| it == dim)).collect(),
                )
            });
            let value = evaluator
                .map(ours, ours.dtype(), |x| order.as_ref().map_or(x, |order| x.permute(order)).reshape(to));
            Self {
                value,
                forward: order.map(Move::Permute).into_iter().chain(reshape(to)).collect(),
                backward: reshape(&moved).into_iter().chain(inverse).collect(),
                is_cut: false,
            }
        };
        let order = match from == to {
            true => None,
            false => best_order(&fetch(evaluator, ours, op)?[0], &fetch(evaluator, theirs, op)?[0]),
        };
        Ok(order.map(Some).into_iter().chain([None]).map(fit).collect())
    }
}

/// The order of the axes of `ours` that brings it closest to `theirs`, unless that is its own.
fn best_order(ours: &Tensor, theirs: &Tensor) -> Option<Vec<usize>> {
    let shape = ours.shape();
    let (long, short): (Vec<_>, Vec<_>) = (0..shape.len()).partition(|&dim| shape[dim] != 1);
    if long.len() > MOST_AXES || ours.is_empty() {
        return None;
    }
    let element = |tensor: &Tensor, at: usize| tensor.get(at).map_or(0.0, |it| compressed(it.to_f64()));
    let distance = |order: &Vec<usize>| {
        let gap = |sample: usize| {
            let at = mixed(sample + 1) as usize % theirs.len();
            let step = |(rest, source): (usize, usize), &dim: &usize| {
                (rest / shape[dim], source + rest % shape[dim] * count(&shape[dim + 1..]))
            };
            (element(ours, order.iter().rev().fold((at, 0), step).1) - element(theirs, at)).abs()
        };
        (0..SAMPLES).map(gap).sum::<f64>()
    };
    let best = orders(&long).into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    (distance(&best) < distance(&long)).then(|| [short, best].concat())
}

fn orders(axes: &[usize]) -> Vec<Vec<usize>> {
    let Some((&last, others)) = axes.split_last() else { return vec![Vec::new()] };
    let with_last =
        |order: Vec<usize>| (0..=order.len()).map(move |at| [&order[..at], &[last], &order[at..]].concat());
    orders(others).into_iter().flat_map(with_last).collect()
}
