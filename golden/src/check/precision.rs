//! What two functions of one meaning make of it, when each rounds as it declares.

use super::ending::loss;
use super::outcome::{Outcome, Output};
use super::ruling::{Ruling, compare, measure, oddities};
use super::side::on_device;
use super::trial::{Findings, Trial};
use super::{CheckError, Verdict};
use crate::compare::{Brief, Tolerance};
use crate::{DType, Rounding, Tensor, TensorError};

/// The second function is to blame only if rounding costs it this many times what it costs the first.
const MUCH_WORSE: f64 = 8.0;
/// Fewer elements may cancel by chance, and then show a large error for any rounding.
const FEWEST_TELLING: usize = 16;

impl Trial<'_> {
    /// Adds to `findings` what rounding costs each side, and fails an output that only the second one loses.
    /// `exact` is the first one's outcome without rounding.
    pub(super) fn weigh_precision(&self, exact: &Outcome, findings: &mut Findings) -> Result<(), CheckError> {
        let [first, second] = self.outcomes(Rounding::Declared, [None, None])?;
        for (exit, finding) in findings {
            let (output, declared) =
                (&exact.outputs[exit], [&first, &second].map(|it| &it.outputs[exit].tensors));
            let mut costs = [0.0f64; 2];
            for device in 0..declared[0].len().max(declared[1].len()) {
                let tensors = declared.map(|tensors| on_device(tensors, device));
                if device == finding.device.unwrap_or(0) {
                    finding.accumulated = measure(tensors[0], tensors[1]);
                }
                let (own, lost) = self.costs(output, device, tensors).map_err(|why| self.error(why))?;
                costs = [costs[0].max(own[0]), costs[1].max(own[1])];
                if let Some(lost) =
                    lost.filter(|_| finding.verdict != Verdict::Failed && exact.stray_index.is_none())
                {
                    let lost = lost.about(output.subject.clone(), finding.device.map(|_| device));
                    (finding.verdict, finding.is_lost, finding.explanation) =
                        (Verdict::Failed, true, lost.explanation);
                    (finding.notes, finding.span, finding.device) = (lost.notes, lost.span, lost.device);
                }
            }
            finding.rounding = Some(costs);
        }
        Ok(())
    }

    /// The relative L2 error of each side, and the ruling if the second's is too much.
    fn costs(
        &self,
        output: &Output,
        device: usize,
        declared: [&Tensor; 2],
    ) -> Result<([f64; 2], Option<Ruling>), TensorError> {
        let exact = on_device(&output.tensors, device);
        let ranking = on_device(&output.rankings, device).as_ref().filter(|ranking| ranking.has_positions);
        let telling = |tensor: &Tensor| match ranking.and_then(|ranking| ranking.pointed(tensor)) {
            Some(scores) => Ok(scores),
            None => self.within_domain(exact, tensor),
        };
        let (exact, first, second) = (telling(exact)?, telling(declared[0])?, telling(declared[1])?);
        let tolerance = Tolerance::accumulated().through(declared[0].dtype());
        let own = || compare(&exact, &second, &tolerance, None);
        let ours = measure(&exact, &first);
        let theirs = if second == first { ours.clone() } else { measure(&exact, &second) };
        let costs = [ours.rel_l2, theirs.rel_l2];
        let is_worse = oddities(&ours) == 0 && (costs[1] > MUCH_WORSE * costs[0] || oddities(&theirs) > 0);
        let is_chance =
            exact.len() < FEWEST_TELLING && costs[0] > 0.0 && costs[1] < MUCH_WORSE * MUCH_WORSE * costs[0];
        let lost = match exact.dtype() {
            _ if !is_worse || is_chance && oddities(&theirs) == 0 => None,
            // On large enough floats, any narrower type loses some results.
            _ if self.is_wild && output.is_rounded => None,
            // Nothing rounds on the first one's way to these, so they are token ids, counts or the like.
            dtype if !dtype.is_float() && !output.is_rounded => Some(own()),
            DType::Bool => None,
            _ => loss(&exact, &second, self.pair.checker.tolerance).or_else(|| {
                let limit = tolerance.limits(first.dtype(), first.dtype()).rel_l2;
                let is_lowered = ranking.is_none() && limit.is_some_and(|limit| costs[1] > limit);
                (self.pair.keeps_precision && !self.is_wild && is_lowered).then(own)
            }),
        };
        let note = || {
            format!(
                "the other module means the same, but rounding costs it {} and this one {}",
                Brief(costs[1]),
                Brief(costs[0])
            )
        };
        Ok((costs, lost.map(|lost| Ruling::of(&lost).noting(note()))))
    }
}
