//! What a function's results say beyond the verdict on each op: whether all were seen, and none is lost.

use std::collections::HashSet;

use ttir_ir::dialects::Func;
use ttir_ir::{ValueRef, View};

use super::origin::Slot;
use super::ruling::{compare, is_all_nan, measure};
use super::side::{fetch, on_device, tensor_on, truths};
use super::walk::Walk;
use super::{CheckError, Finding, Report, Verdict};
use crate::chip::Setup;
use crate::compare::{Arithmetic, Brief, Comparison, LOST_REL_L2, Tolerance};
use crate::eval::is_read_as_booleans;
use crate::{Evaluator, Outputs, Rounding, Tensor, Value};

/// What a walk has found.
pub(super) struct Ending {
    pub(super) report: Report,
    /// The chip whose values some are.
    chip: Option<Setup>,
    /// If there is one, each result's finding by its step, its golden, and what the other side had.
    results: Vec<(Option<usize>, [Value; 2])>,
}

impl Ending {
    /// The report. If a chip fitted, it parts each result's error into what that chip has by design, and the rest.
    pub(super) fn accounted(
        self,
        evaluator: &Evaluator,
        function: Func<'_>,
        arguments: impl FnOnce() -> Result<Vec<Value>, CheckError>,
    ) -> Result<Report, CheckError> {
        let Self { mut report, chip, results } = self;
        let Some(setup) = chip else { return Ok(report) };
        let chip = evaluator.clone().with_rounding(Rounding::Chip(setup.for_other_ops().estimating()));
        for ((step, [golden, found]), predicted) in results.iter().zip(chip.run(function, arguments()?)?) {
            let Some(finding) = report.findings.iter_mut().rfind(|it| Some(it.step) == *step) else {
                continue;
            };
            let on_device = |value| tensor_on(evaluator, value, finding.device.unwrap_or(0), function.op());
            let [golden, predicted, found] = [on_device(golden)?, on_device(&predicted)?, on_device(found)?];
            finding.by_design =
                Some([measure(&golden, &predicted).rel_l2, measure(&predicted, &found).rel_l2]);
        }
        evaluator.take_disagreements();
        Ok(report)
    }
}

impl<'m> Walk<'_, 'm> {
    /// Judges the `results` that are left. Unless the check `is_partial`, one that was never seen is a doubt.
    pub(super) fn conclude(
        mut self,
        outputs: Outputs<Slot<'m>>,
        is_partial: bool,
    ) -> Result<Ending, CheckError> {
        let exit = self
            .entry
            .function()
            .op()
            .body()
            .and_then(|body| body.terminator())
            .expect("the function has run");
        let mut results: Vec<_> = exit.operands().iter().zip(outputs.results).collect();
        for (index, (declared, slot)) in results.iter_mut().enumerate() {
            if !self.sought_results.contains(&index)
                && let Some(observed) = self.side.result(index, *declared, &slot.replay)?
            {
                let observed = match is_read_as_booleans(self.entry.function(), index) {
                    true => {
                        observed.iter().map(|it| it.as_ref().map(|it| truths(it, exit)).transpose()).collect()
                    }
                    false => Ok(observed),
                }?;
                let known = slot.origin.known_at.map(|_| slot.clone());
                self.mark_at_exit(slot, *declared, format!("result{index}"));
                self.settle(slot, &observed, Some(index))?;
                // A dump may hold a result twice, as a value too. An equal copy needs no row.
                let is_copy = |it: &mut Finding| it.verdict == Verdict::Passed && it.isolated.max_abs == 0.0;
                if let Some(known) = known
                    && self.report.findings.pop_if(is_copy).is_some()
                {
                    *slot = known;
                }
            }
        }
        let is_any_guilty = self.report.failures().next().is_some();
        let (mut missing, mut seen) = (Vec::new(), None);
        for (index, (declared, slot)) in results.iter().enumerate() {
            match slot.origin.known_at {
                Some(step) => self.weigh(index, *declared, slot, step, is_any_guilty)?,
                None => {
                    // A dump need not repeat an argument, nor a cache that a known value was read from.
                    let steps = self.report.findings.iter().map(|finding| finding.step);
                    let seen: &HashSet<_> = seen.get_or_insert_with(|| self.judge.trail.reached(steps));
                    if declared.argument_index().is_none()
                        || slot.origin.mark.is_some_and(|it| !seen.contains(&it))
                    {
                        missing.push(index.to_string());
                    }
                }
            }
        }
        let name = self.entry.name();
        if !missing.is_empty() && !is_partial {
            let (plural, missing) = (if missing.len() > 1 { "s" } else { "" }, missing.join(", "));
            self.report.doubts.push(format!(
                "the dump lacks result{plural} {missing} of @{name}; dump every result on every device, \
                 or give --partial to judge only what is there"
            ));
        }
        self.report.doubts.extend(self.stray_index.map(|stray| format!("in @{name}, {stray}")));
        let has_fitted = self.report.findings.iter().any(|finding| finding.chip.is_some());
        let chip =
            self.judge.chips.and_then(|chips| chips.replaying.or(chips.fitted.get())).filter(|_| has_fitted);
        let results = results.into_iter().filter(|_| chip.is_some());
        let results = results.map(|(_, slot)| (slot.origin.known_at, [slot.golden, slot.replay])).collect();
        Ok(Ending { report: self.report, chip, results })
    }

    /// Looks at result `index` as a whole. The finding at `step` is the verdict on its op.
    fn weigh(
        &mut self,
        index: usize,
        declared: ValueRef<'_>,
        slot: &Slot<'_>,
        step: usize,
        is_any_guilty: bool,
    ) -> Result<(), CheckError> {
        let op = declared.defining_op().unwrap_or(self.entry.function().op());
        let goldens = fetch(self.judge.evaluator, &slot.golden, op)?;
        if goldens.iter().all(is_all_nan) {
            self.report.doubts.push(format!(
                "the golden of result {index} of @{} is NaN everywhere; arguments that give numbers would settle it",
                self.entry.name()
            ));
        }
        let position = self.report.findings.iter().rposition(|finding| finding.step == step);
        let position = position.expect("a value is known by a finding");
        self.report.findings[position].result.get_or_insert(index);
        if is_any_guilty || !slot.origin.has_diverged {
            return Ok(());
        }
        let (found, tolerance) = (fetch(self.judge.evaluator, &slot.replay, op)?, self.judge.tolerance);
        // One flipped index or flag is a large error, so such results are lost only with the floats behind them.
        let are_sources_lost = slot.origin.inherited > tolerance.rel_l2.unwrap_or(0.0).max(LOST_REL_L2);
        let devices = goldens.len().max(found.len());
        let lost = (0..devices).find_map(|device| {
            let (golden, found) = (on_device(&goldens, device), on_device(&found, device));
            let loss = match golden.dtype().is_float() {
                true => loss(golden, found, tolerance),
                false => Some(compare(golden, found, &tolerance, None))
                    .filter(|it| are_sources_lost && !it.passed()),
            };
            Some((device, loss?.explain()))
        });
        let Some((device, explanation)) = lost else { return Ok(()) };
        let growth = steepest(&self.report.findings);
        let finding = &mut self.report.findings[position];
        finding.notes.extend(growth);
        if self.judge.is_foreign {
            finding.notes.push("`ttir precision` shows which ops and formats lose it".into());
        }
        (finding.verdict, finding.is_lost, finding.decides) = (Verdict::Failed, true, true);
        (finding.device, finding.accumulated) =
            ((devices > 1).then_some(device), explanation.metrics.clone());
        finding.explanation = Some(explanation);
        Ok(())
    }
}

/// The comparison that shows `found` to be lost, unless the limits that were given admit it.
pub(super) fn loss<'a>(golden: &'a Tensor, found: &'a Tensor, given: Tolerance) -> Option<Comparison<'a>> {
    let comparison = compare(golden, found, &Tolerance::isolated().by(Arithmetic::Unknown), None);
    let is_admitted = || given.is_custom() && compare(golden, found, &given, None).passed();
    (!comparison.passed() && !is_admitted()).then_some(comparison)
}

/// Says at which value the accumulated error is multiplied most.
fn steepest(findings: &[Finding]) -> Option<String> {
    /// An error below this is harmless, however much it has grown.
    const HARMLESS: f64 = 0.005;
    let growth = |finding: &&Finding| finding.accumulated.rel_l2 / finding.inherited.max(HARMLESS);
    let floats =
        findings.iter().filter(|finding| finding.limits.rel_l2.is_some() || finding.limits.pcc.is_some());
    let Finding { site, inherited, accumulated, .. } =
        floats.max_by(|a, b| growth(a).total_cmp(&growth(b)))?;
    Some(format!(
        "the accumulated error grows most at {} = {}, from {} to {}",
        site.value,
        site.op,
        Brief(*inherited),
        Brief(accumulated.rel_l2)
    ))
}
