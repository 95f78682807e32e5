//! Picks the smallest formats that meet a target. Errors that add up propose each plan, and a run decides on it.

use ttir_ir::View;
use ttir_ir::dialects::Func;

use super::frontier::Frontier;
use super::lab::Lab;
use super::sensitivity::Errors;
use super::weights::{self, Group};
use super::{Distance, Marks, Target, Trial, WeightFormat};
use crate::EvalError;

/// The plans that are run, beside the widest.
const MOST_TRIALS: usize = 6;
/// A plan is run only if it saves this part of the best one's size.
const LEAST_SAVING: f64 = 0.002;
/// If no plan seems to fit, the next is still run if it is within this factor of the budget.
const DOUBT: f64 = 1.2;

pub(super) struct Planning {
    /// The smallest formats that met the target, or else the widest.
    pub(super) chosen: Vec<WeightFormat>,
    pub(super) as_written: Distance,
    pub(super) trials: Vec<Trial>,
}

/// A plan that was run: the sum of its weights' losses, and the loss that it gave.
type Outcome = (f64, f64);

impl Planning {
    pub(super) fn search(
        lab: &Lab<'_>,
        function: Func<'_>,
        (groups, errors): (&[Group], &[Errors]),
        target: Target,
    ) -> Result<Self, EvalError> {
        let as_written = lab.run_machine(function, "as written")?;
        let chosen: Vec<_> = groups.iter().map(|group| group.widest).collect();
        let mut planning = Self { chosen: chosen.clone(), as_written, trials: Vec::new() };
        let widest = planning.try_out(lab, function, (groups, chosen), target)?;

        let offers = |(group, errors): (&Group, &Errors)| {
            let loss =
                |format| errors.get(&format).filter(|_| format != group.widest).map(|it| target.loss(it.0));
            group.formats().map(|format| (loss(format).unwrap_or(0.0), group.bytes(format))).collect()
        };
        let frontier = Frontier::new(&groups.iter().zip(errors).map(offers).collect::<Vec<_>>());
        let (points, base) = (frontier.points(), target.loss(widest));
        let mut open = 0..if target.is_met(widest) { points.len() } else { 0 };
        let (mut passed, mut failed, mut misses) = ((0.0, base), None, 0);
        for _ in 0..MOST_TRIALS {
            let budget = budget(target.limit(), [(0.0, base), passed], failed, misses);
            let fitting = points[open.clone()].partition_point(|point| point.cost <= budget);
            let index = open.start + fitting.saturating_sub(1);
            let worthwhile = weights::bytes(groups, &planning.chosen) as f64 * (1.0 - LEAST_SAVING);
            if open.is_empty()
                || points[index].cost > DOUBT * budget
                || points[index].bytes as f64 > worthwhile
            {
                break;
            }
            let options = groups.iter().zip(frontier.options(index));
            let formats = options.filter_map(|(group, option)| group.formats().nth(option)).collect();
            let distance = planning.try_out(lab, function, (groups, formats), target)?;
            let outcome = (points[index].cost, target.loss(distance));
            match target.is_met(distance) {
                true => (passed, open.start, misses) = (outcome, index + 1, 0),
                false => (failed, open.end, misses) = (Some(outcome), index, misses + 1),
            }
        }
        // A plan must not be larger than a module that meets the target already.
        if target.is_met(as_written) && groups.iter().all(|group| group.is_uniform) {
            let written: Vec<_> = groups.iter().map(|group| group.written).collect();
            if weights::bytes(groups, &written) < weights::bytes(groups, &planning.chosen) {
                planning.try_out(lab, function, (groups, written), target)?;
            }
        }
        Ok(planning)
    }

    pub(super) fn marks(&self, groups: &[Group]) -> Marks {
        Marks::new(groups, &self.chosen)
    }

    /// Runs the module that has these `formats`, and chooses them if they meet `target`.
    fn try_out(
        &mut self,
        lab: &Lab<'_>,
        function: Func<'_>,
        (groups, formats): (&[Group], Vec<WeightFormat>),
        target: Target,
    ) -> Result<Distance, EvalError> {
        let distance =
            match groups.iter().zip(&formats).all(|(group, &it)| group.is_uniform && group.written == it) {
                true => self.as_written,
                false => {
                    let module = Marks::new(groups, &formats).on_copy(function.op().module());
                    let planned = module.op(function.id()).cast().expect("a copy has the same ops");
                    lab.run_machine(planned, &format!("plan {}", self.trials.len() + 1))?
                }
            };
        self.trials.push(Trial {
            bytes: weights::bytes(groups, &formats),
            distance,
            is_met: target.is_met(distance),
        });
        if target.is_met(distance) {
            self.chosen = formats;
        }
        Ok(distance)
    }
}

/// The cost at which the loss should reach `limit`, by the line through the two nearest outcomes. Each of the last
/// `misses` aims it lower.
fn budget(limit: f64, [widest, passed]: [Outcome; 2], failed: Option<Outcome>, misses: i32) -> f64 {
    /// Chance may hide a small plan's errors, but it will not hide a large one's.
    const LEAST_SLOPE: f64 = 0.25;
    let other = failed.unwrap_or(widest);
    let slope = Some((passed.1 - other.1) / (passed.0 - other.0)).filter(|slope| slope.is_finite());
    let margin = (0.01 * 4f64.powi(misses)).min(0.7);
    passed.0
        + (limit - passed.1).max(0.0) * (1.0 - margin) / slope.map_or(1.0, |slope| slope.max(LEAST_SLOPE))
}
