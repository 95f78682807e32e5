//! The smallest groups of ops at which two functions part. It goes by values alone, so the two may be in
//! different dialects and need no locations.
//!
//! Both run once, and each value leaves a [sketch](sketch). The values that only one run has lead from the fault to
//! the output that differs. Among the first of them, a [search](search) finds the pair that ends the groups.

mod fit;
mod groups;
mod half;
mod search;
mod sketch;
mod trace;

pub use self::fit::Move;
pub use self::groups::{Group, Member, Parting, Port};
use self::half::Half;
use self::search::Search;
use self::sketch::Closeness;
use self::trace::Run;
use super::checker::Checker;
use super::pair::{Party, Twins};
use super::report::FailedDraw;
use super::{Against, CheckError, Report};
use crate::{Entry, Rounding, Scalar};

/// First as close as `f32` keeps values. Then in the same order only, and last as close as `bf16` constants do.
const OF_MEANINGS: [(f64, bool); 3] = [(1e-4, true), (1e-5, false), (1e-2, true)];
/// Where both round as they declare.
const OF_LOSSES: [(f64, bool); 3] = [(2e-2, true), (2e-3, false), (1e-1, true)];

impl Checker<'_> {
    /// Where two `stages` of `reference` may part, the likeliest place first. The first stage is right, and may
    /// be `reference` itself. `report` is that of the check [against](Self::against) the second, which failed.
    ///
    /// Each is a guess until the two groups have been checked on their own.
    pub fn partings<'a, 'm>(
        &'a self,
        reference: &'a Entry<'m>,
        stages: [&'a Entry<'m>; 2],
        report: &Report,
    ) -> Result<impl Iterator<Item = Result<Parting<'m>, CheckError>> + use<'a, 'm>, CheckError> {
        let failure = report.draws.iter().find(|failure| failure.function == reference.name());
        let unfounded = || CheckError::Mismatch(format!("no output of @{} differs", reference.name()));
        let &FailedDraw { draw, exit, is_lost, .. } = failure.ok_or_else(unfounded)?;
        let rounding = if is_lost { Rounding::Declared } else { Rounding::Never(Scalar::F32) };
        let wrong = stages[1].function().module();
        let half = |entry: &'a Entry<'m>| {
            let giver = Self::givers(std::slice::from_ref(reference), wrong).swap_remove(0);
            let twins =
                Twins::new(self, giver.function().module(), entry.function().module(), Against::default());
            let arguments = Box::new(move || {
                let given = self.drawn_arguments(reference, wrong, draw)?;
                twins.pair(&giver, entry)?.arguments_for(Party::Second, given, rounding)
            });
            let evaluator = self.evaluator.clone().with_rounding(rounding);
            Half::of(Run { evaluator, entry, arguments }, exit)
        };
        let halves = [half(stages[0])?, half(stages[1])?];
        let attempt = move |(error, is_loose)| {
            let search = Search::new(&halves, Closeness { error, is_loose });
            search.pair().and_then(|pair| search.parting(pair)).transpose()
        };
        Ok(if is_lost { OF_LOSSES } else { OF_MEANINGS }.into_iter().filter_map(attempt))
    }
}
