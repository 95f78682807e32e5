//! What one run of a function gave.

use std::collections::BTreeMap;

use ttir_ir::View;

use super::interface::{Exit, Interface};
use super::origin::Slot;
use super::ranking::Ranking;
use super::ruling::Subject;
use super::side::{Side, fetch};
use super::walk::{Course, Walk};
use super::{CheckError, Finding};
use crate::{DType, Entry, Places, Tensor, Value};

#[derive(Clone)]
pub(super) struct Outcome {
    pub(super) outputs: BTreeMap<Exit, Output>,
    /// A sentence on the first index that was out of range.
    pub(super) stray_index: Option<String>,
    /// The ops at which devices that should hold equal tensors did not.
    pub(super) disagreements: Vec<Finding>,
}

#[derive(Clone)]
pub(super) struct Output {
    pub(super) subject: Subject,
    /// The declared type, which the tensors may be wider than.
    pub(super) dtype: DType,
    /// One that all devices hold, or one for each.
    pub(super) tensors: Vec<Tensor>,
    /// For each of those that holds picks, what they were picked from.
    pub(super) rankings: Vec<Option<Ranking>>,
    /// Whether any op on the way to it rounds.
    pub(super) is_rounded: bool,
}

struct Nobody;

impl Side for Nobody {}

impl Outcome {
    /// Runs `entry` on `arguments`, and makes its outputs whole by `interface`. The arguments at the positions
    /// `also` are outputs even if it does not write them.
    pub(super) fn of(
        course: Course<'_>,
        (entry, interface): (&Entry<'_>, &Interface),
        arguments: Vec<Value>,
        also: &[usize],
    ) -> Result<Self, CheckError> {
        let (mut side, mut places) = (Nobody, Places::new(std::slice::from_ref(entry)));
        let mut written: BTreeMap<_, _> =
            also.iter().map(|&at| (at, Slot::given(arguments[at].clone()))).collect();
        let mut walk = Walk::new(course, entry, &mut side, &mut places)?;
        let ending = walk.run(arguments)?;
        written.extend(ending.written);

        let (function, mut outputs) = (entry.function().op(), BTreeMap::new());
        let body = function.body().expect("the function has run");
        let returned =
            body.terminator().into_iter().flat_map(|op| op.operands()).zip(ending.results).enumerate();
        let results =
            returned.map(|(at, (declared, slot))| (Exit::Result(at), format!("result{at}"), declared, slot));
        let written = written
            .into_iter()
            .map(|(at, slot)| (Exit::Argument(at), format!("arg{at}"), body.argument(at), slot));
        for (exit, name, declared, mut slot) in results.chain(written) {
            let step = walk.mark_at_exit(&mut slot, declared, name);
            if let Some(whole) = interface.whole(course.evaluator, function, exit, &slot.replay)? {
                (slot.replay, slot.origin.lineage) = (whole, None);
                walk.note_disagreements(step);
            }
            let tensors = fetch(course.evaluator, &slot.replay, walk.judge.trail.get(step).op)?;
            let ranking = |(device, tensor)| match &slot.origin.lineage {
                Some(lineage) => Ranking::of(course.evaluator, lineage, device, tensor),
                None => Ok(None),
            };
            let rankings = tensors.iter().enumerate().map(ranking).collect::<Result<_, _>>()?;
            let (subject, is_rounded) = (Subject::at(&walk.judge.trail, step), slot.origin.roundings > 0);
            let dtype = walk.judge.trail.get(step).dtype();
            outputs.insert(exit, Output { subject, dtype, tensors, rankings, is_rounded });
        }
        Ok(Self { outputs, stray_index: walk.stray_index, disagreements: walk.report.findings })
    }

    /// The positions of the arguments that are outputs.
    pub(super) fn written(&self) -> impl Iterator<Item = usize> {
        self.outputs.keys().filter_map(|exit| if let Exit::Argument(at) = exit { Some(*at) } else { None })
    }
}
