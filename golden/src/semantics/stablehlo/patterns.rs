//! Recognises the regions for which there is a kernel.

use std::collections::HashMap;

use ttir_ir::{Attr, OpRef};
use ttir_stablehlo::ops::{Add, And, Compare, Maximum, Minimum, Multiply, Not, Or, Select, Xor};

use super::elementwise::comparison_of;
use super::region::{Kind, Region};
use crate::formulas::{Comparison, Relation};
use crate::kernel::Combiner;
use crate::{DType, Number};

/// What a sort compares: a node that depends only on the earlier of two elements.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Key {
    pub(super) node: usize,
    pub(super) is_total: bool,
    pub(super) descends: bool,
}

/// A value of a region that takes two candidates, each with a position.
#[derive(Clone, Copy, PartialEq)]
enum Probe {
    Candidate(u64),
    Position(u64),
    Truth(bool),
}

/// The candidate that is unordered.
const NAN: u64 = u64::MAX;

/// A node, but for which of two elements it reads.
#[derive(PartialEq, Eq, Hash)]
enum Form<'m> {
    Input(usize),
    Constant(Number),
    Apply(&'m str, Attr, DType, Vec<usize>),
    Pick(Vec<usize>),
}

impl<'m> Region<'m> {
    fn op(&self, node: usize) -> Option<(OpRef<'m>, &[usize])> {
        let Kind::Apply(op, _) = self.nodes[node].kind else { return None };
        Some((op, &self.nodes[node].operands))
    }

    fn comparison(&self, node: usize) -> Option<(Comparison, [usize; 2])> {
        let (op, operands) = self.op(node)?;
        Some((comparison_of(op.cast::<Compare<'_>>()?), operands.try_into().ok()?))
    }

    /// For each result, the combiner of its own two arguments, or `None` if it is just the second.
    pub(super) fn updates(&self) -> Option<Vec<Option<Combiner>>> {
        let update = |(old, &result): (usize, &usize)| {
            let new = self.results.len() + old;
            if result == new {
                return Some(None);
            }
            let (op, _) =
                self.op(result).filter(|(_, operands)| *operands == [old, new] || *operands == [new, old])?;
            let is_logic = self.nodes[result].dtype == DType::Bool;
            let combiners = [
                (op.is::<Add<'_>>(), Combiner::Sum),
                (op.is::<Multiply<'_>>(), Combiner::Product),
                (op.is::<Maximum<'_>>() || is_logic && op.is::<Or<'_>>(), Combiner::Max),
                (op.is::<Minimum<'_>>() || is_logic && op.is::<And<'_>>(), Combiner::Min),
            ];
            combiners.into_iter().find(|(applies, _)| *applies).map(|(_, combiner)| Some(combiner))
        };
        self.results.iter().enumerate().map(update).collect()
    }

    pub(super) fn combiners(&self) -> Option<Vec<Combiner>> {
        self.updates()?.into_iter().collect()
    }

    /// `Max` if the region holds where its first argument is at least its second, and `Min` for at most.
    pub(super) fn preference(&self) -> Option<Combiner> {
        match self.comparison(self.results[0])? {
            (Comparison { relation: Relation::Ge, is_total: false }, [0, 1]) => Some(Combiner::Max),
            (Comparison { relation: Relation::Le, is_total: false }, [0, 1]) => Some(Combiner::Min),
            _ => None,
        }
    }

    /// Whether the region keeps the larger or else the smaller of two candidates, with its position, and of
    /// equal ones the lower position. Frameworks spell this in several ways. But a region that only compares and
    /// selects sees nothing but the order of its arguments, so trying each order proves it.
    pub(super) fn keeps_largest(&self) -> Option<bool> {
        let keeps = |candidates: [u64; 2], positions: [u64; 2], side: usize| {
            let wanted = [Probe::Candidate(candidates[side]), Probe::Position(positions[side])];
            self.probe(candidates, positions).is_some_and(|results| results == wanted)
        };
        let always_keeps = |winner: u64| {
            [[0, 1], [1, 0]].into_iter().all(|positions| {
                let is_decided =
                    |other| keeps([winner, other], positions, 0) && keeps([other, winner], positions, 1);
                // Where a NaN wins from one side only, the order of the reduction decides, and that is free.
                let nan_may_win = keeps([NAN, 0], positions, 0) || keeps([0, NAN], positions, 1);
                is_decided(1 - winner) && keeps([0, 0], positions, positions[0] as usize) && nan_may_win
            })
        };
        [true, false]
            .into_iter()
            .find(|&is_largest| self.results.len() == 2 && always_keeps(is_largest.into()))
    }

    fn probe(&self, candidates: [u64; 2], positions: [u64; 2]) -> Option<Vec<Probe>> {
        use Probe::{Candidate, Position, Truth};
        let mut values = [0, 1].map(|side| [Candidate(candidates[side]), Position(positions[side])]).concat();
        for node in values.len()..self.nodes.len() {
            let (op, operands) = self.op(node)?;
            let relation = self.comparison(node).filter(|(it, _)| !it.is_total).map(|(it, _)| it.relation);
            let (is_max, is_min) = (op.is::<Maximum<'_>>(), op.is::<Minimum<'_>>());
            let extreme = |a: u64, b: u64| if is_max || a.max(b) == NAN { a.max(b) } else { a.min(b) };
            values.push(match (relation, &operands.iter().map(|&at| values[at]).collect::<Vec<_>>()[..]) {
                (Some(relation), &[Candidate(a), Candidate(b)] | &[Position(a), Position(b)]) => {
                    Truth(holds(relation, a, b))
                }
                (_, &[Candidate(a), Candidate(b)]) if is_max || is_min => Candidate(extreme(a, b)),
                (_, &[Position(a), Position(b)]) if is_max || is_min => Position(extreme(a, b)),
                (_, &[Truth(picks), a, b]) if op.is::<Select<'_>>() => {
                    if picks {
                        a
                    } else {
                        b
                    }
                }
                (_, &[Truth(a), Truth(b)]) if op.is::<And<'_>>() => Truth(a & b),
                (_, &[Truth(a), Truth(b)]) if op.is::<Or<'_>>() => Truth(a | b),
                (_, &[Truth(a), Truth(b)]) if op.is::<Xor<'_>>() => Truth(a ^ b),
                (_, &[Truth(a)]) if op.is::<Not<'_>>() => Truth(!a),
                _ => return None,
            });
        }
        Some(self.results.iter().map(|&result| values[result]).collect())
    }

    /// The keys of a comparator that has the form `a < b or (a == b and ..)`, where each `a` is some function of
    /// one element and `b` is that of the other.
    pub(super) fn keys(&self) -> Option<Vec<Key>> {
        let forms = self.forms();
        let key = |node: usize| {
            let (Comparison { relation, is_total }, [a, b]) = self.comparison(node)?;
            let (node, is_swapped) = match (forms[a], forms[b]) {
                ((a_form, [true, false]), (b_form, [false, true])) if a_form == b_form => (a, false),
                ((a_form, [false, true]), (b_form, [true, false])) if a_form == b_form => (b, true),
                _ => return None,
            };
            Some((
                relation,
                Key {
                    node,
                    is_total,
                    descends: is_swapped != matches!(relation, Relation::Gt | Relation::Ge),
                },
            ))
        };
        let (mut keys, mut rest) = (Vec::new(), self.results[0]);
        while let Some((_, &[decides, ties])) = self.op(rest).filter(|(op, _)| op.is::<Or<'_>>()) {
            let (_, &[equal, next]) = self.op(ties).filter(|(op, _)| op.is::<And<'_>>())? else {
                return None;
            };
            let ((Relation::Lt | Relation::Gt, first), (Relation::Eq, tied)) = (key(decides)?, key(equal)?)
            else {
                return None;
            };
            if (forms[first.node].0, first.is_total) != (forms[tied.node].0, tied.is_total) {
                return None;
            }
            keys.push(first);
            rest = next;
        }
        keys.push(key(rest).filter(|(relation, _)| !matches!(relation, Relation::Eq | Relation::Ne))?.1);
        Some(keys)
    }

    /// For each node of a comparator, the number of its [`Form`], and which of the two elements it reads.
    fn forms(&self) -> Vec<(usize, [bool; 2])> {
        let (mut numbers, mut forms) = (HashMap::new(), Vec::<(usize, [bool; 2])>::new());
        for (index, node) in self.nodes.iter().enumerate() {
            let operands = node.operands.iter().map(|&at| forms[at].0).collect();
            let mut reads = [0, 1].map(|side| node.operands.iter().any(|&at| forms[at].1[side]));
            let form = match node.kind {
                Kind::Argument => {
                    reads[index % 2] = true;
                    Form::Input(index / 2)
                }
                Kind::Constant(value) => Form::Constant(value),
                Kind::Apply(op, _) => Form::Apply(op.name(), op.properties(), node.dtype, operands),
                Kind::Pick => Form::Pick(operands),
            };
            forms.push((*numbers.entry(form).or_insert(index), reads));
        }
        forms
    }
}

fn holds(relation: Relation, a: u64, b: u64) -> bool {
    match relation {
        _ if a == NAN || b == NAN => relation == Relation::Ne,
        Relation::Eq => a == b,
        Relation::Ne => a != b,
        Relation::Lt => a < b,
        Relation::Le => a <= b,
        Relation::Gt => a > b,
        Relation::Ge => a >= b,
    }
}
