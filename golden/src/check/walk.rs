//! Goes through a function and its callees, and judges each value as it is produced.

use std::collections::{HashMap, HashSet};

use ttir_ir::{OpRef, Traits, ValueId, ValueRef, View};

use super::chips::Chips;
use super::claims::Claims;
use super::indices::stray_index;
use super::judge::{Judge, PACKED};
use super::origin::{Origin, Slot};
use super::ruling::{Ruling, Subject};
use super::side::{Observed, Side, fetch, runs_once, tensor_on};
use super::strays::Lineup;
use super::trail::{Mark, Trail};
use super::{CheckError, Report, Site, Verdict};
use crate::compare::{Arithmetic, Tolerance};
use crate::eval::is_read_as_booleans;
use crate::lazy::count;
use crate::{
    Callee, DType, Entry, EvalError, Evaluator, Execution, Outputs, Places, Rounding, Step, Tensor, Value,
    is_handle,
};

/// Gives the value that a run takes for a constant, which has passed through a float type.
pub(super) type Constants<'a> = dyn Fn(&Value, DType, OpRef<'_>) -> Result<Value, EvalError> + 'a;

/// How one walk runs and judges.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    /// Computes the goldens and the replay. What depends on no argument is rounded as declared in any case,
    /// since a compiler folds it so.
    pub(super) evaluator: &'a Evaluator,
    pub(super) tolerance: Tolerance,
    /// The rounding of a third run, whose distance from the replay shows what rounding can do.
    pub(super) probe: Option<Rounding>,
    /// Those that a dump may be from.
    pub(super) chips: Option<&'a Chips>,
    pub(super) constants: Option<&'a Constants<'a>>,
    pub(super) watches_indices: bool,
    /// Whether a value that overflows counts as an index out of range does.
    pub(super) watches_overflow: bool,
    pub(super) progress: &'a dyn Fn(usize, usize),
}

pub(super) struct Walk<'a, 'm> {
    course: Course<'a>,
    declared: Evaluator,
    /// Computes the replay, if a chip does.
    chip: Option<Evaluator>,
    prober: Option<Evaluator>,
    pub(super) entry: &'a Entry<'m>,
    pub(super) side: &'a mut dyn Side,
    pub(super) judge: Judge<'a, 'm>,
    places: &'a mut Places<'m>,
    claims: Claims,
    /// For the running function and each caller, whether the side's locations speak of this run.
    has_locations: Vec<bool>,
    /// The position of each value that the checked function returns as it is.
    returned: HashMap<ValueId, usize>,
    /// The results that were looked for where they were produced.
    pub(super) sought_results: HashSet<usize>,
    /// A sentence on the first value that was outside its consumer's domain.
    pub(super) stray_index: Option<String>,
    /// If set, it is shown the values, and a location's tensor that fails is not adopted.
    pub(super) lineup: Option<Lineup>,
    pub(super) report: Report,
}

impl<'a, 'm> Walk<'a, 'm> {
    pub(super) fn new(
        course: Course<'a>,
        entry: &'a Entry<'m>,
        side: &'a mut dyn Side,
        places: &'a mut Places<'m>,
    ) -> Result<Self, CheckError> {
        let (Course { evaluator, tolerance, .. }, mut report) = (course, Report::default());
        let returned =
            entry.function().return_op().into_iter().flat_map(|op| op.operands().ids().enumerate().rev());
        Ok(Self {
            course,
            declared: evaluator.clone().with_rounding(Rounding::Declared),
            chip: (course.chips.and_then(|chips| chips.replaying))
                .map(|setup| evaluator.clone().with_rounding(Rounding::Chip(setup))),
            prober: course.probe.map(|rounding| evaluator.clone().with_rounding(rounding)),
            entry,
            judge: Judge {
                evaluator,
                tolerance,
                trail: Trail::default(),
                is_foreign: side.is_foreign(),
                chips: course.chips.inspect(|chips| chips.forget_misses()),
            },
            claims: Claims::plan(entry.function().op(), side, &mut report)?,
            side,
            places,
            has_locations: vec![true],
            returned: returned
                .filter(|(index, _)| !is_read_as_booleans(entry.function(), *index))
                .map(|(index, value)| (value, index))
                .collect(),
            sought_results: HashSet::new(),
            stray_index: None,
            lineup: None,
            report,
        })
    }

    /// Runs the function, and gives what it returned and wrote.
    pub(super) fn run(&mut self, arguments: Vec<Value>) -> Result<Outputs<Slot<'m>>, CheckError> {
        let function = self.entry.function();
        for (index, argument) in arguments.iter().enumerate() {
            self.line_up(None, &format!("%arg{index}"), argument, function.op())?;
        }
        let mut execution =
            self.course.evaluator.start(function, arguments.into_iter().map(Slot::given).collect())?;
        let (mut done, total) = (0, function.body().map_or(0, |body| body.ops().count() - 1));
        self.places.start(self.entry);
        loop {
            let outputs = match execution.step()? {
                Step::Op(op, operands) => self.op(op, operands, &execution)?,
                Step::Enter(op) => {
                    let is_last = match Callee::of(op) {
                        Some(callee) => self.claims.is_last_call(op, *callee.function()),
                        None => runs_once(op),
                    };
                    self.has_locations.push(self.has_locations.last() == Some(&true) && is_last);
                    self.places.enter(op);
                    continue;
                }
                Step::Leave(op, outputs) => self.leave(op, outputs)?,
                Step::Finish(mut outputs) => {
                    self.report.findings.sort_by_key(|finding| finding.step);
                    outputs.values_mut().try_for_each(|slot| self.meet_constant(slot, function.op()))?;
                    return Ok(outputs);
                }
            };
            execution.resume(outputs)?;
            if self.places.depth() == 0 {
                done += 1;
                (self.course.progress)(done, total);
            }
        }
    }

    fn op(
        &mut self,
        op: OpRef<'m>,
        mut operands: Vec<Slot<'m>>,
        execution: &Execution<'_, 'm, Slot<'m>>,
    ) -> Result<Outputs<Slot<'m>>, CheckError> {
        let is_constant = operands.iter().all(|slot| slot.origin.is_constant);
        if !is_constant {
            operands.iter_mut().try_for_each(|slot| self.meet_constant(slot, op))?;
        }
        let evaluator = if is_constant { &self.declared } else { self.course.evaluator };
        let run = |evaluator, pick: for<'s> fn(&'s Slot<'m>) -> &'s Value| {
            execution.compute_with(evaluator, op, operands.iter().map(pick).cloned().collect())
        };
        let flat = |outputs: Outputs| outputs.values().cloned().collect::<Vec<_>>();
        let chip = self.chip.as_ref().filter(|_| !is_constant);
        let mut outputs = run(chip.unwrap_or(evaluator), |slot| &slot.replay)?.map(Slot::given);
        let is_on_chip = chip.is_some();
        if is_on_chip || operands.iter().any(|slot| slot.origin.has_diverged) {
            let goldens = flat(run(evaluator, |slot| &slot.golden)?);
            outputs.values_mut().zip(goldens).for_each(|(slot, golden)| slot.golden = golden);
        }
        if let Some(prober) = &self.prober {
            let probes = flat(run(prober, |slot| slot.probe.as_ref().unwrap_or(&slot.replay))?);
            outputs.values_mut().zip(probes).for_each(|(slot, probe)| slot.probe = Some(probe));
        }
        let semantics = execution.semantics(op).expect("the op has run");
        let replayed: Vec<_> = operands.iter().map(|slot| slot.replay.clone()).collect();
        let stray = match self.course.watches_indices {
            true => stray_index(evaluator, op, &semantics.leeway, &replayed)?,
            false => None,
        };
        let mut computed = self.side.compute(op, &replayed)?.into_iter();
        let sources: Vec<_> = operands.iter().filter_map(|slot| slot.origin.mark).collect();
        let named = self.places.outputs(op, &outputs.written);
        for (index, ((declared, name), slot)) in named.into_iter().zip(outputs.values_mut()).enumerate() {
            slot.origin =
                Origin::after(op, semantics, &operands, (index, &slot.replay), self.judge.chips.is_some());
            slot.origin.has_diverged |= is_on_chip;
            if self.course.watches_overflow && semantics.leeway.arithmetic == Arithmetic::Approximate {
                let is_infinite = |tensor: &Tensor| tensor.values().any(|it| it.to_f64().is_infinite());
                if fetch(self.course.evaluator, &slot.replay, op)?.iter().any(is_infinite) {
                    let why =
                        || format!("{name} = {} overflows; smaller arguments would settle it", op.name());
                    self.stray_index.get_or_insert_with(why);
                }
            }
            if let Some(stray) = &stray {
                self.stray_index.get_or_insert_with(|| format!("{name} = {}: {stray}", op.name()));
                slot.origin.doubt = Some(stray.as_str().into());
            } else if self.judge.is_foreign && semantics.leeway.chance(op).is_some() {
                let doubt = format!("it depends on the random numbers of {name}; that value would settle it");
                slot.origin.doubt = Some(doubt.into());
            }
            let is_arbitrary = self.judge.is_foreign && semantics.leeway.allows_anything(op);
            let site = Site::new(self.places.function(), name, op);
            let mark = Mark { site, op, declared, sources: sources.clone(), is_arbitrary };
            self.value(mark, slot, &replayed, computed.next())?;
        }
        Ok(outputs)
    }

    /// A call or a region gives its values new names, under which they may be known too.
    fn leave(
        &mut self,
        op: OpRef<'m>,
        mut outputs: Outputs<Slot<'m>>,
    ) -> Result<Outputs<Slot<'m>>, CheckError> {
        self.has_locations.pop();
        self.places.leave();
        let named = self.places.outputs(op, &outputs.written);
        for ((declared, name), slot) in named.into_iter().zip(outputs.values_mut()) {
            let (site, inner) = (Site::new(self.places.function(), name, op), slot.origin.mark);
            let mark = Mark { site, op, declared, sources: inner.into_iter().collect(), is_arbitrary: false };
            self.value(mark, slot, &[], None)?;
            slot.origin.mark.take_if(|_| inner.is_none());
        }
        Ok(outputs)
    }

    /// Hands a float constant to the course, where it meets values that depend on arguments.
    fn meet_constant(&self, slot: &mut Slot<'m>, op: OpRef<'_>) -> Result<(), EvalError> {
        if let Some(constants) = self.course.constants
            && let Some(through) = slot.origin.through.filter(|_| slot.origin.is_constant)
            && slot.replay.dtype().is_float()
        {
            slot.replay = constants(&slot.replay, through, op)?;
        }
        Ok(())
    }

    /// Judges a value by whatever the other side has for it, and goes on with that.
    fn value(
        &mut self,
        mark: Mark<'m>,
        slot: &mut Slot<'m>,
        operands: &[Value],
        mut observed: Option<Observed>,
    ) -> Result<(), CheckError> {
        let Mark { op, declared, .. } = mark;
        if is_handle(declared) {
            return Ok(());
        }
        let is_packed = self.judge.is_foreign && slot.origin.is_packed();
        let name = self.lineup.as_ref().map(|_| mark.site.value.clone()).unwrap_or_default();
        let mark = self.judge.trail.push(mark);
        slot.origin.mark = Some(mark);
        self.note_disagreements(mark);
        self.line_up(Some(mark), &name, &slot.replay, op)?;
        let is_new = declared.defining_op().is_some_and(|defining| defining.id() == op.id());
        if self.has_locations.last() == Some(&true) && is_new && !is_packed {
            let findings = (&mut self.report, self.lineup.is_none());
            self.claims.offer((declared, slot), (op, operands), &self.judge, self.side, findings)?;
        }
        if self.places.has_keys() && observed.is_none() {
            let site = &self.judge.trail.get(mark).site;
            observed = self.side.value(&site.function, &site.value, slot.replay.shape())?;
        }
        let result = self.returned.get(&declared.id()).copied().filter(|_| is_final(declared, op));
        // A result may feed later ops, which are judged better once it is known.
        if let Some(index) =
            result.filter(|_| observed.is_none() && slot.origin.mark.is_some() && self.judge.is_foreign)
        {
            observed = self.side.result(index, declared, &slot.replay)?;
            self.sought_results.insert(index);
        }
        let Some(observed) = observed else { return Ok(()) };
        slot.origin.mark = Some(mark);
        if is_packed && result.is_none() && self.judge.judge(slot, &observed)?.verdict != Verdict::Passed {
            let site = &self.judge.trail.get(mark).site;
            self.report.ambiguous.push(format!("{}/{}: {PACKED}", site.function, site.value));
            return Ok(());
        }
        self.settle(slot, &observed, result)
    }

    fn line_up(
        &mut self,
        mark: Option<usize>,
        name: &str,
        value: &Value,
        op: OpRef<'_>,
    ) -> Result<(), EvalError> {
        if let Some(lineup) = self.lineup.as_mut().filter(|lineup| lineup.wants(count(value.shape()))) {
            lineup.add(mark, name.into(), &tensor_on(self.course.evaluator, value, 0, op)?);
        }
        Ok(())
    }

    /// Fails the op at `mark` if it joined tiles whose replicas differ.
    pub(super) fn note_disagreements(&mut self, mark: usize) {
        for error in self.course.evaluator.take_disagreements() {
            let subject = Subject::at(&self.judge.trail, mark).alone();
            self.report.findings.push(Ruling::without_figures(error.message.clone()).about(subject, None));
        }
    }

    /// Judges a marked value, which may be a `result`, and goes on with what was `observed`.
    pub(super) fn settle(
        &mut self,
        slot: &mut Slot<'m>,
        observed: &Observed,
        result: Option<usize>,
    ) -> Result<(), CheckError> {
        if slot.origin.has_diverged {
            // It is read now, and each later op's golden would compute it again.
            let op = self.judge.trail.get(slot.origin.mark.expect("the value is marked")).op;
            let stored = self.course.evaluator.store(slot.golden.clone());
            slot.golden = stored.map_err(|error| EvalError::backend(op, error))?;
        }
        let finding = super::Finding { result, ..self.judge.judge(slot, observed)? };
        self.judge.adopt(slot, observed, &finding)?;
        self.report.findings.push(finding);
        Ok(())
    }

    /// Gives a value that the function returns or has written a mark. The return answers for it only if no op does.
    pub(super) fn mark_at_exit(
        &mut self,
        slot: &mut Slot<'m>,
        declared: ValueRef<'m>,
        name: String,
    ) -> usize {
        let op =
            self.entry.function().body().and_then(|body| body.terminator()).expect("the function has run");
        let site = Site::new(self.entry.name(), name, op);
        let exit = Mark { site, op, declared, sources: Vec::new(), is_arbitrary: false };
        *slot.origin.mark.get_or_insert_with(|| self.judge.trail.push(exit))
    }
}

/// Whether no op after `op` may write to `value`.
fn is_final(value: ValueRef<'_>, op: OpRef<'_>) -> bool {
    let is_earlier =
        |user: &OpRef<'_>| user.parent().map(OpRef::id) == op.parent().map(OpRef::id) && !op.is_before(*user);
    let mut later = value.users().filter(|user| !user.has(Traits::TERMINATOR) && !is_earlier(user));
    later.all(|user| {
        Callee::of(user).is_none() && user.written_operands().all(|written| written.id() != value.id())
    })
}
