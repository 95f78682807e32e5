//! How one op is computed on moved tensors: `move(f(x, y)) = f'(move_x(x), move_y(y))`.

use ttir_ir::kinds::Bool;
use ttir_ir::{AttrValue, Dims, OpRef, Traits};

use super::moves::{Move, has_movable_tensors};
use super::strides;
use crate::ops::*;
use crate::passes::support::{is_reduction, permutation};

/// Devices compute on tensors of higher rank only by reshaping them again.
const MAX_RANK: usize = 5;

/// The tensor of an op whose move is given.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Anchor {
    Operand(usize),
    Result,
}

/// The move of each tensor of an op, and the attributes that change with them.
pub(super) struct Crossing {
    pub(super) operands: Vec<Move>,
    pub(super) result: Move,
    pub(super) attributes: Vec<(&'static str, AttrValue)>,
}

impl Crossing {
    /// The crossing of `op` in which `anchor` makes `step`.
    pub(super) fn of(op: OpRef<'_>, anchor: Anchor, step: &Move) -> Option<Self> {
        let is_candidate = op.def()?.dialect() == "ttir"
            && op.results().len() == 1
            && step.from.len().max(step.to.len()) <= MAX_RANK
            && has_movable_tensors(op);
        let crossing = is_candidate.then(|| by_kind(op, anchor, step))??;
        let given = match anchor {
            Anchor::Operand(index) => &crossing.operands[index],
            Anchor::Result => &crossing.result,
        };
        (given.from == step.from && given.is_same_as(step)).then_some(crossing)
    }

    fn with(mut self, name: &'static str, value: impl Into<AttrValue>) -> Self {
        self.attributes.push((name, value.into()));
        self
    }
}

fn by_kind(op: OpRef<'_>, anchor: Anchor, step: &Move) -> Option<Crossing> {
    if op.has(Traits::PURE | Traits::ELEMENTWISE) || op.is::<ClampTensor<'_>>() {
        elementwise(op, step)
    } else if let Some(op) = op.cast::<Broadcast<'_>>() {
        broadcast(op, step)
    } else if let Some(op) = op.cast::<SliceStatic<'_>>() {
        slice(op, step)
    } else if let Some(op) = op.cast::<Concat<'_>>() {
        along(*op, "dim", op.dim(), step)
    } else if let Some(op) = op.cast::<Softmax<'_>>() {
        along(*op, "dimension", op.dimension(), step)
    } else if is_reduction(op) {
        reduction(op, anchor, step)
    } else if matches!(anchor, Anchor::Result | Anchor::Operand(0)) {
        norm(op, step)
    } else {
        None
    }
}

fn operand_shapes<'m>(op: OpRef<'m>) -> impl Iterator<Item = &'m [i64]> {
    op.operands().tensors().iter().map(|operand| operand.shape())
}

/// The move of a tensor of `shape` that is broadcast to one that makes `step`.
fn before_broadcast(shape: &[i64], step: &Move) -> Option<Move> {
    let mut full_rank = Dims::from_elem(1, step.from.len().checked_sub(shape.len())?);
    full_rank.extend_from_slice(shape);
    if let Some(order) = step.order() {
        let permute = Move::permute(&full_rank, order);
        let as_reshape = || permute.keeps_order().then(|| Move::reshape(shape, &permute.to));
        return if shape.len() == order.len() { Some(permute) } else { as_reshape() };
    }
    let strides = strides::row_major(&full_rank).into_iter().zip(&full_rank);
    let strides: Dims = strides.map(|(stride, &size)| if size == 1 { 0 } else { stride }).collect();
    let strides = strides::reshaped(&step.from, &strides, &step.to)?.into_iter().zip(&step.to);
    let target: Dims = strides.map(|(stride, &size)| if stride == 0 { 1 } else { size }).collect();
    Some(Move::reshape(shape, &target))
}

fn elementwise(op: OpRef<'_>, step: &Move) -> Option<Crossing> {
    let full = op.result_type(0).shape();
    (full == &step.from[..]).then_some(())?;
    let has_full_operand = operand_shapes(op).any(|shape| shape == full);
    let operand = |shape: &[i64]| {
        let own = before_broadcast(shape, step)?;
        // Broadcasting adds leading dimensions by itself.
        let can_stay = has_full_operand && shape != full && own.keeps_order() && own.to.ends_with(shape);
        Some(if can_stay { Move::idle(shape) } else { own })
    };
    let operands = operand_shapes(op).map(operand).collect::<Option<_>>()?;
    Some(Crossing { operands, result: step.clone(), attributes: Vec::new() })
}

fn broadcast(op: Broadcast<'_>, step: &Move) -> Option<Crossing> {
    (op.result_type(0).shape() == &step.from[..]).then_some(())?;
    let input = before_broadcast(op.input().shape(), step)?;
    let factors: Dims = step.to.iter().zip(&input.to).map(|(result, input)| result / input).collect();
    let attributes = vec![("broadcast_dimensions", factors.into())];
    Some(Crossing { operands: vec![input], result: step.clone(), attributes })
}

/// A move that keeps whole the dimensions that an op works along, and so suits any sizes of them.
struct Pinned<'s> {
    step: &'s Move,
    dims: Vec<usize>,
    /// Where each of `dims` goes.
    places: Vec<usize>,
}

impl<'s> Pinned<'s> {
    /// `dims` ascend.
    fn new(step: &'s Move, dims: Vec<usize>) -> Option<Self> {
        let places = match step.order().map(permutation::inverse) {
            Some(place_of) => dims.iter().map(|&dim| place_of[dim] as usize).collect(),
            None => strides::surviving_dims(&step.from, &dims, &step.to)?,
        };
        Some(Self { step, dims, places })
    }

    /// The move of a tensor that differs from the moved one only in the pinned dimensions.
    fn resized(&self, shape: &[i64]) -> Move {
        if let Some(order) = self.step.order() {
            return Move::permute(shape, order);
        }
        let mut target = self.step.to.clone();
        self.dims.iter().zip(&self.places).for_each(|(&dim, &place)| target[place] = shape[dim]);
        Move::reshape(shape, &target)
    }

    fn crossing(&self, op: OpRef<'_>) -> Crossing {
        let operands = operand_shapes(op).map(|shape| self.resized(shape)).collect();
        Crossing { operands, result: self.resized(op.result_type(0).shape()), attributes: Vec::new() }
    }
}

/// An op that works along the one dimension that its attribute `name` holds.
fn along(op: OpRef<'_>, name: &'static str, dim: i64, step: &Move) -> Option<Crossing> {
    let pinned = Pinned::new(step, vec![op.result_type(0).axis(dim)?])?;
    Some(pinned.crossing(op).with(name, pinned.places[0] as i64))
}

fn slice(op: SliceStatic<'_>, step: &Move) -> Option<Crossing> {
    let (shape, ranges) = (op.input().shape(), op.ranges().ok()?);
    let is_cut = |&dim: &usize| ranges[dim] != SliceRange { start: 0, len: shape[dim], step: 1 };
    let pinned = Pinned::new(step, (0..shape.len()).filter(is_cut).collect())?;
    let whole = Some(pinned.resized(shape).to).filter(|whole| !whole.is_empty())?;
    let placed = |old: Dims, mut new: Dims| {
        pinned.dims.iter().zip(&pinned.places).for_each(|(&dim, &place)| new[place] = old[dim]);
        new
    };
    let crossing = pinned.crossing(*op).with("begins", placed(op.begins(), Dims::from_elem(0, whole.len())));
    let crossing = crossing.with("step", placed(op.step(), Dims::from_elem(1, whole.len())));
    Some(crossing.with("ends", placed(op.ends(), whole)))
}

/// A norm over the last dimensions, which must stay last. Its weight and its bias do not move.
fn norm(op: OpRef<'_>, step: &Move) -> Option<Crossing> {
    let count = match op.cast::<RmsNorm<'_>>() {
        Some(op) => op.normalized_shape().len(),
        None if op.is::<DistributedRmsNorm<'_>>() || op.is::<DistributedLayerNorm<'_>>() => 1,
        None => op.cast::<LayerNorm<'_>>()?.normalized_shape().len(),
    };
    let last_of = |shape: &[i64]| Some((shape.len().checked_sub(count)?..shape.len()).collect::<Vec<_>>());
    (Pinned::new(step, last_of(&step.from)?)?.places == last_of(&step.to)?).then_some(())?;
    let mut operands: Vec<_> = operand_shapes(op).map(Move::idle).collect();
    operands[0] = step.clone();
    if op.operand_group("residual").is_some_and(|residual| !residual.is_empty()) {
        *operands.last_mut().filter(|residual| residual.from == step.from)? = step.clone();
    }
    Some(Crossing { operands, result: step.clone(), attributes: Vec::new() })
}

fn reduction(op: OpRef<'_>, anchor: Anchor, step: &Move) -> Option<Crossing> {
    let (shape, dims) = (op.operands().tensors().at(0).shape(), reduced_dims(op).ok()?);
    let (old_result, keeps_dims) = (op.result_type(0).shape(), op.read::<Bool>("keep_dim")?);
    let kept: Vec<_> = (0..shape.len()).filter(|dim| !dims.contains(dim)).collect();
    let step = &match anchor {
        Anchor::Result if !keeps_dims => among(shape, &kept, step.order()?),
        _ => step.clone(),
    };
    let (input, mut places) = if kept.is_empty() && anchor != Anchor::Result && step.order().is_none() {
        (step.clone(), (0..step.to.len()).collect())
    } else {
        let pinned = Pinned::new(step, dims)?;
        (pinned.resized(shape), pinned.places)
    };
    // A position counts through the reduced dimensions in their order.
    (!places.is_empty() && (places.is_sorted() || !op.is::<Argmax<'_>>())).then_some(())?;
    places.sort_unstable();
    let remaining = (0..input.to.len()).filter(|dim| keeps_dims || !places.contains(dim));
    let result = match input.order() {
        Some(order) if keeps_dims => Move::permute(old_result, order),
        Some(order) => {
            let rank_among_kept = |dim| kept.partition_point(|&other| other < order[dim] as usize) as i64;
            Move::permute(old_result, &remaining.map(rank_among_kept).collect::<Dims>())
        }
        None => {
            let size = |dim| if places.contains(&dim) { 1 } else { input.to[dim] };
            Move::reshape(old_result, &remaining.map(size).collect::<Dims>())
        }
    };
    let dims: Dims = places.iter().map(|&dim| dim as i64).collect();
    Some(Crossing { operands: vec![input], result, attributes: vec![("dim_arg", dims.into())] })
}

/// The permute of `shape` that reorders `dims` among themselves by `order`.
fn among(shape: &[i64], dims: &[usize], order: &[i64]) -> Move {
    let mut whole = permutation::identity(shape.len());
    dims.iter().zip(order).for_each(|(&dim, &source)| whole[dim] = dims[source as usize] as i64);
    Move::permute(shape, &whole)
}
