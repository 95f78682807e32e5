//! Goes through a function and its callees, and judges each value as it is produced.

use std::collections::{HashMap, HashSet};

use ttir_ir::{ColumnSnapshot, OpRef, Traits, ValueId, ValueRef, View};

use super::callees::Callees;
use super::claims::Claims;
use super::origin::{Mark, Origin, Trail};
use super::runs::{Runs, Slot, Slots};
use super::side::{Observed, Side, Step};
use super::verdict::Judge;
use super::{CheckError, Checker, Report, Rigour, Site};
use crate::{Entry, SEMANTICS, Semantics, ValueNames};

pub(super) struct Walk<'a, 'm> {
    checker: &'a Checker<'a>,
    side: &'a mut dyn Side,
    judge: Judge<'a, 'm>,
    claims: Claims,
    semantics: &'a ColumnSnapshot<Semantics>,
    callees: &'a mut Callees<'m>,
    /// The position of each value that the checked function returns.
    returned: HashMap<ValueId, usize>,
    /// The results that were judged where they were produced.
    judged_results: HashSet<usize>,
    report: Report,
}

/// One run of one function.
struct Frame<'m> {
    entry: Entry<'m>,
    names: ValueNames,
    /// Each value's origin, and how many uses it has left.
    origins: HashMap<ValueId, (Origin<'m>, usize)>,
    is_outermost: bool,
    /// Whether the side's keys speak of this run.
    has_keys: bool,
    /// Whether its locations do.
    has_locations: bool,
}

impl<'m> Frame<'m> {
    fn define(&mut self, value: ValueRef<'m>, origin: Origin<'m>) {
        self.origins.entry(value.id()).or_insert_with(|| (Origin::default(), value.uses().count())).0 =
            origin;
    }

    fn origin(&self, value: ValueRef<'_>) -> Origin<'m> {
        self.origins.get(&value.id()).map(|(origin, _)| origin.clone()).unwrap_or_default()
    }

    /// Counts a use of `value`. A recipe holds tensors, so it goes with the last use.
    fn consume(&mut self, value: ValueRef<'_>) -> Origin<'m> {
        let origin = self.origin(value);
        if let Some((kept, uses_left)) = self.origins.get_mut(&value.id()) {
            *uses_left -= 1;
            kept.recipe.take_if(|_| *uses_left == 0);
        }
        origin
    }
}

impl<'m> Walk<'_, 'm> {
    pub(super) fn run(
        checker: &Checker<'_>,
        entry: &Entry<'m>,
        side: &mut dyn Side,
        rigour: Rigour,
        callees: &mut Callees<'m>,
    ) -> Result<Report, CheckError> {
        let (function, evaluator, mut report) = (entry.function(), checker.evaluator, Report::default());
        let semantics = &function.op().module().registry().snapshot(&SEMANTICS);
        let claims = Claims::plan(function.op(), side, &mut report)?;
        let prober = rigour.probe.map(|dtype| evaluator.clone().rounding_to(dtype));
        let runs = Runs::start(evaluator, prober.as_ref(), function, (checker.arguments)(entry)?)?;
        let returned = function.return_op().into_iter().flat_map(|op| op.operands().ids().enumerate().rev());
        let returned = returned.map(|(index, value)| (value, index)).collect();
        let judge =
            Judge { evaluator, rigour, trail: Trail::default(), is_foreign: side.is_foreign(), semantics };
        let judged_results = HashSet::new();
        let mut walk =
            Walk { checker, side, judge, claims, semantics, callees, returned, judged_results, report };
        let frame = Frame { is_outermost: true, ..walk.frame(entry.clone(), true) };
        let outputs = walk.function(frame, runs)?;
        walk.report.findings.sort_by_key(|finding| finding.step);
        walk.conclude(entry, outputs)?;
        Ok(walk.report)
    }

    fn frame(&mut self, entry: Entry<'m>, has_locations: bool) -> Frame<'m> {
        let (names, has_keys) = (ValueNames::new(entry.function()), self.side.enter(&entry));
        Frame { entry, names, origins: HashMap::new(), is_outermost: false, has_keys, has_locations }
    }

    fn function(&mut self, mut frame: Frame<'m>, mut runs: Runs<'_, 'm>) -> Result<Slots<'m>, CheckError> {
        let body = frame.entry.function().op().body().expect("an entry has a body");
        let (mut done, total) = (0, body.ops().count() - 1);
        while let Some(op) = runs.golden.next_op() {
            self.op(op, &mut frame, &mut runs)?;
            done += 1;
            if frame.is_outermost {
                (self.checker.progress)(done, total);
            }
        }
        let mut outputs = runs.finish()?;
        let results = body.terminator().into_iter().flat_map(|op| op.operands());
        let values = results.chain(outputs.written.iter().map(|&position| body.argument(position)));
        outputs.slots.iter_mut().zip(values).for_each(|(slot, value)| slot.origin = frame.origin(value));
        Ok(outputs)
    }

    fn op(
        &mut self,
        op: OpRef<'m>,
        frame: &mut Frame<'m>,
        runs: &mut Runs<'_, 'm>,
    ) -> Result<(), CheckError> {
        let origins: Vec<_> = op.operands().iter().map(|operand| frame.consume(operand)).collect();
        let (operands, callee) = (runs.replay.operands(), runs.golden.callee());
        let step = Step { op, operands: &operands, is_call: callee.is_some() };
        let mut outputs = match callee {
            Some(callee) => self.call(op, callee.op(), &origins, frame.has_locations, runs)?,
            None => runs.compute(origins.iter().any(|origin| origin.has_diverged))?,
        };
        let semantics = op.def().and_then(|def| self.semantics.get(def));
        let mut computed = self.side.compute(step)?.into_iter();
        let values = op.results().iter().chain(outputs.written.iter().map(|&position| op.operand(position)));
        for (index, (declared, slot)) in values.zip(&mut outputs.slots).enumerate() {
            let is_result = index < op.results().len();
            let name = if is_result { frame.names.name(declared) } else { frame.names.write(declared) };
            let sources = if step.is_call { std::slice::from_ref(&slot.origin) } else { &origins };
            let site = Site::new(frame.entry.name(), name, op);
            let mark = Mark {
                site,
                op,
                declared,
                sources: sources.iter().filter_map(|origin| origin.mark).collect(),
            };
            if !step.is_call {
                slot.origin = Origin::after(op, semantics, (&operands, &origins), (index, &slot.replay));
            }
            let was_known = step.is_call && slot.origin.mark.is_none();
            let mark = self.judge.trail.push(mark);
            slot.origin.mark = Some(mark);
            self.value((declared, slot), mark, step, frame, computed.next())?;
            slot.origin.mark.take_if(|_| was_known);
            // The terms of a sum are large and rarely asked for, so they are kept only on a second walk.
            slot.origin
                .recipe
                .take_if(|recipe| recipe.leeway.picks.is_none() && self.judge.rigour.probe.is_none());
            frame.define(declared, slot.origin.clone());
        }
        Ok(runs.catch_up(&outputs)?)
    }

    fn call(
        &mut self,
        call: OpRef<'m>,
        callee: OpRef<'m>,
        origins: &[Origin<'m>],
        has_locations: bool,
        runs: &mut Runs<'_, 'm>,
    ) -> Result<Slots<'m>, CheckError> {
        let inner = runs.enter_callee()?;
        let has_locations = has_locations && self.claims.is_last_call(call, callee);
        let entry = self.callees.get(callee);
        let mut frame = self.frame(entry, has_locations);
        let arguments = callee.body().into_iter().flat_map(|body| body.arguments());
        arguments.zip(origins).for_each(|(argument, origin)| frame.define(argument, origin.clone()));
        let outputs = self.function(frame, inner)?;
        runs.leave_callee(&outputs)?;
        Ok(outputs)
    }

    /// Judges a value by whatever the other side has for it, and goes on with that.
    fn value(
        &mut self,
        (declared, slot): (ValueRef<'m>, &mut Slot<'m>),
        mark: usize,
        step: Step<'_>,
        frame: &Frame<'m>,
        mut observed: Option<Observed>,
    ) -> Result<(), CheckError> {
        let is_new = declared.defining_op().is_some_and(|op| op.id() == step.op.id());
        if frame.has_locations && is_new {
            self.claims.offer((declared, slot), step, &self.judge, self.side, &mut self.report)?;
        }
        if frame.has_keys && observed.is_none() {
            let site = &self.judge.trail.get(mark).site;
            observed = self.side.value(&site.function, &site.value, slot.replay.shape())?;
        }
        let result = self.returned.get(&declared.id()).copied().filter(|_| self.is_final(declared, step.op));
        // A result may feed later ops, which are judged better once it is known.
        if let Some(index) =
            result.filter(|_| observed.is_none() && slot.origin.mark.is_some() && self.side.is_foreign())
        {
            observed = self.side.result(index, declared, &slot.replay)?;
            self.judged_results.insert(index);
        }
        let Some(observed) = observed else { return Ok(()) };
        slot.origin.mark = Some(mark);
        let mut finding = self.judge.judge(slot, &observed)?;
        finding.result = result;
        self.judge.adopt(slot, &observed, &finding)?;
        self.report.findings.push(finding);
        Ok(())
    }

    /// Whether no op after `op` may write to `value`.
    fn is_final(&self, value: ValueRef<'_>, op: OpRef<'_>) -> bool {
        let mut later = value.users().filter(|user| !user.has(Traits::TERMINATOR) && op.is_before(*user));
        later.all(|user| {
            user.callee().is_none() && user.written_operands().all(|written| written.id() != value.id())
        })
    }

    /// Judges the results that are left, and what the arguments hold in the end.
    fn conclude(&mut self, entry: &Entry<'m>, mut outputs: Slots<'m>) -> Result<(), CheckError> {
        let body = entry.function().op().body().expect("an entry has a body");
        let exit = body.terminator().expect("the function has run");
        let written = outputs.slots.split_off(outputs.result_count());
        for (index, (declared, slot)) in exit.operands().iter().zip(outputs.slots).enumerate() {
            if !self.judged_results.contains(&index)
                && let Some(observed) = self.side.result(index, declared, &slot.replay)?
            {
                let site = Site::new(entry.name(), format!("result{index}"), exit);
                self.judge_at_exit(
                    Mark { site, op: exit, declared, sources: Vec::new() },
                    slot,
                    &observed,
                    Some(index),
                )?;
            }
        }
        let mut written: HashMap<_, _> = outputs.written.into_iter().zip(written).collect();
        for (index, declared) in body.arguments().iter().enumerate() {
            let Some(observed) = self.side.argument(index, written.contains_key(&index))? else { continue };
            let slot = match written.remove(&index) {
                Some(slot) => slot,
                None => Slot::given((self.checker.arguments)(entry)?.swap_remove(index)),
            };
            let site = Site::new(entry.name(), format!("arg{index}"), exit);
            self.judge_at_exit(
                Mark { site, op: exit, declared, sources: Vec::new() },
                slot,
                &observed,
                None,
            )?;
        }
        Ok(())
    }

    /// The `exit` answers for a value only if no op does.
    fn judge_at_exit(
        &mut self,
        exit: Mark<'m>,
        mut slot: Slot<'m>,
        observed: &Observed,
        result: Option<usize>,
    ) -> Result<(), CheckError> {
        slot.origin.mark.get_or_insert_with(|| self.judge.trail.push(exit));
        let finding = self.judge.judge(&slot, observed)?;
        self.report.findings.push(super::Finding { result, ..finding });
        Ok(())
    }
}
