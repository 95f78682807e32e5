//! Finds neighbouring ops that are cheaper to compute on moved tensors.

use std::collections::{HashMap, VecDeque};
use std::ops::{Add, Sub};

use ttir_ir::{OpId, OpRef, ValueId, ValueRef};

use super::crossing::{Anchor, Crossing};
use super::moves::{Move, is_splat_constant};

/// The most ops in a group, and the most uses of a value that are looked at. It keeps the pass linear.
const MAX_SIZE: usize = 96;

/// Ops of one block that cross together. No move lies between two of them.
pub(super) struct Group(pub(super) Vec<(OpId, Crossing)>);

impl Group {
    pub(super) fn of_one(op: OpRef<'_>, crossing: Crossing) -> Self {
        Self(vec![(op.id(), crossing)])
    }

    /// A group above or below the move `root` whose crossing lowers the [`Cost`], which is why the
    /// pass ends. It never adds to the ops or to the reordered elements.
    pub(super) fn best_around(root: OpRef<'_>) -> Option<Self> {
        let step = Move::of(root)?;
        Search::best(root.operand(0), &step, root)
            .or_else(|| Search::best(root.result(0), &step.inverse(), root))
    }
}

/// What moves cost, the weightiest part first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    ops: i64,
    /// The elements of the moves that change their order.
    reordered: i64,
    /// The elements of all moves.
    moved: i64,
}

impl Cost {
    const CONSTANT: Self = Self { ops: 1, reordered: 0, moved: 0 };

    fn of(step: &Move) -> Self {
        let (ops, reorders) = (i64::from(!step.is_idle()), i64::from(!step.keeps_order()));
        Self { ops, reordered: reorders * step.count(), moved: ops * step.count() }
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            ops: self.ops + other.ops,
            reordered: self.reordered + other.reordered,
            moved: self.moved + other.moved,
        }
    }
}

impl Sub for Cost {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            ops: self.ops - other.ops,
            reordered: self.reordered - other.reordered,
            moved: self.moved - other.moved,
        }
    }
}

/// A group that grows breadth first.
#[derive(Default)]
struct Search<'m> {
    members: Vec<(OpId, Crossing)>,
    /// The move of each member's result.
    made: HashMap<ValueId, Move>,
    /// The move that each use of a value by a member needs.
    read: HashMap<ValueId, Vec<Move>>,
    /// What each value adds to `total`.
    changes: HashMap<ValueId, Cost>,
    /// What crossing all members would do to the function's cost.
    total: Cost,
    candidates: VecDeque<(OpRef<'m>, Anchor, Move)>,
}

impl<'m> Search<'m> {
    /// The best stage in the growth of a group in which `value` makes `step`, if any is a gain.
    fn best(value: ValueRef<'m>, step: &Move, root: OpRef<'m>) -> Option<Group> {
        let (mut search, mut best) = (Self::default(), (Cost::default(), 0));
        search.offer_neighbours(value, step);
        while search.members.len() < MAX_SIZE
            && let Some((op, anchor, step)) = search.candidates.pop_front()
        {
            if op.block() == root.block()
                && !search.has(op)
                && let Some(crossing) = Crossing::of(op, anchor, &step)
                && search.fits(op, &crossing)
            {
                search.admit(op, crossing);
                if search.total.reordered <= 0 && search.total < best.0 {
                    best = (search.total, search.members.len());
                }
            }
        }
        search.members.truncate(best.1);
        (best.1 > 0).then_some(Group(search.members))
    }

    fn has(&self, op: OpRef<'_>) -> bool {
        op.results().ids().next().is_some_and(|result| self.made.contains_key(&result))
    }

    /// Offers the ops that would spare `value` its move: the one that makes it and, if that is a
    /// member or a move, those that use it.
    fn offer_neighbours(&mut self, value: ValueRef<'m>, step: &Move) {
        let Some(producer) = value.defining_op().filter(|_| !step.is_idle()) else { return };
        if self.has(producer) || step.merged_into(value).is_some() {
            let uses = value.uses().take(MAX_SIZE);
            self.candidates
                .extend(uses.map(|it| (it.user(), Anchor::Operand(it.operand_index()), step.clone())));
        } else {
            self.candidates.push_back((producer, Anchor::Result, step.clone()));
        }
    }

    /// Whether `op` and the members agree on the moves of the values between them.
    fn fits(&self, op: OpRef<'_>, crossing: &Crossing) -> bool {
        let is_move = |op: &OpRef<'_>| Move::of(*op).is_some();
        let operand_fits = |(operand, step): (ValueRef<'_>, &Move)| {
            let source = operand.defining_op().filter(is_move).map(|it| it.operand(0).id());
            self.made.get(&operand.id()).is_none_or(|made| made.is_same_as(step))
                && source.is_none_or(|source| !self.made.contains_key(&source))
        };
        let result = op.result(0);
        op.operands().len() <= MAX_SIZE
            && result.uses().nth(MAX_SIZE).is_none()
            && op.operands().iter().zip(&crossing.operands).all(operand_fits)
            && self.read.get(&result.id()).into_iter().flatten().all(|step| step.is_same_as(&crossing.result))
            && result.users().filter(is_move).all(|user| !self.read.contains_key(&user.result(0).id()))
    }

    fn admit(&mut self, op: OpRef<'m>, crossing: Crossing) {
        self.made.insert(op.result(0).id(), crossing.result.clone());
        for (operand, step) in op.operands().iter().zip(&crossing.operands) {
            let reads = self.read.entry(operand.id()).or_default();
            reads.push(step.clone());
            if reads.len() == 1 && !self.made.contains_key(&operand.id()) {
                self.offer_neighbours(operand, step);
            }
        }
        self.offer_neighbours(op.result(0), &crossing.result);
        self.members.push((op.id(), crossing));
        for value in op.operands().iter().chain(op.results()) {
            let change = match self.made.get(&value.id()) {
                Some(step) => self.change_after(value, step),
                None => self.change_before(value),
            };
            self.total = self.total + change - self.changes.insert(value.id(), change).unwrap_or_default();
        }
    }

    /// The change in cost behind a member's result: moves merge with the way back, and other users need it.
    fn change_after(&self, result: ValueRef<'_>, step: &Move) -> Cost {
        let (back, mut change, mut restoring) = (step.inverse(), Cost::default(), Cost::default());
        for user in result.users().filter(|&user| !self.has(user)) {
            match Move::of(user).and_then(|old| Some((back.then(&old)?, old))) {
                Some((new, old)) => change = change + Cost::of(&new) - Cost::of(&old),
                None => restoring = Cost::of(&back),
            }
        }
        change + restoring
    }

    /// The change in cost in front of the members that read `input`: each distinct move is built, and a
    /// move or a constant that all users bypass goes.
    fn change_before(&self, input: ValueRef<'_>) -> Cost {
        let (reads, is_constant) = (&self.read[&input.id()], is_splat_constant(input));
        let (mut change, mut is_bypassed) = (Cost::default(), input.uses().nth(reads.len()).is_none());
        for (index, step) in reads.iter().enumerate() {
            let merged = step.merged_into(input).map(|(_, merged)| merged);
            is_bypassed &= !step.is_idle() && (is_constant || merged.is_some());
            if !step.is_idle() && !reads[..index].iter().any(|earlier| earlier.is_same_as(step)) {
                change = change
                    + if is_constant { Cost::CONSTANT } else { Cost::of(merged.as_ref().unwrap_or(step)) };
            }
        }
        match input.defining_op().filter(|_| is_bypassed) {
            Some(producer) => change - Move::of(producer).map_or(Cost::CONSTANT, |old| Cost::of(&old)),
            None => change,
        }
    }
}
