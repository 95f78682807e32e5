//! Picks the place at which two modules part, by checking each candidate's ops on their own.

use ttir_builder::isolate_parting;
use ttir_golden::check::{Against, Checker, Parting, Report, Verdict};
use ttir_golden::compare::Tolerance;
use ttir_golden::{Entry, Evaluator, Value};
use ttir_ir::Module;

/// No smaller groups are looked for once these have no more ops in all.
const FEW_OPS: usize = 8;

pub(super) struct Found<'m> {
    pub(super) parting: Parting<'m>,
    /// Each group as a module, and the check of those that failed. `None` if they do not run on their own.
    pub(super) isolated: Option<([Module; 2], Report)>,
}

impl Found<'_> {
    pub(super) fn report(&self) -> Option<&Report> {
        self.isolated.as_ref().map(|(_, report)| report)
    }

    /// The less, the better it shows the fault.
    fn rank(&self) -> (bool, bool, usize) {
        let ops = self.parting.groups.iter().map(|group| group.members.len()).sum();
        (self.isolated.is_none(), self.parting.has_unlike_inputs(), ops)
    }
}

/// The best of the `candidates`, but none whose groups turn out to agree.
pub(super) fn find<'m>(
    candidates: impl Iterator<Item = Parting<'m>>,
    evaluator: &Evaluator,
    tolerance: Tolerance,
) -> Option<Found<'m>> {
    let mut best = None::<Found<'m>>;
    for parting in candidates {
        let isolated = isolate_parting(&parting, evaluator).ok().and_then(|modules| {
            let checker = Checker::new(evaluator)
                .with_tolerance(tolerance)
                .with_arguments(|_| Ok(arguments_of(&parting)));
            let report =
                checker.against(&Entry::public(&modules[0]), &modules[1], Against::results_only()).ok()?;
            Some((modules, report))
        });
        if isolated.as_ref().is_none_or(|(_, report)| report.verdict() == Verdict::Failed) {
            best = best.into_iter().chain([Found { parting, isolated }]).min_by_key(Found::rank);
        }
        if best.as_ref().is_some_and(|best| best.rank() <= (false, false, FEW_OPS)) {
            break;
        }
    }
    best
}

pub(super) fn arguments_of(parting: &Parting<'_>) -> Vec<Value> {
    parting
        .inputs
        .iter()
        .map(|shards| Value::per_device(shards).expect("a value's tensors are alike"))
        .collect()
}
