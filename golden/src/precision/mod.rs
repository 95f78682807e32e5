//! Where a module's accuracy goes on a chip, and which formats of its weights keep it. `docs/precision.md` gives the method.
//!
//! ```
//! use ttir_golden::chip::{Chip, Settings};
//! use ttir_golden::precision::{Study, Target, WeightFormat};
//! use ttir_golden::{Entry, Evaluator, Rounding, generate_arguments};
//!
//! let text = r#"!t = tensor<32x32xbf16>
//! func.func @main(%x: !t, %w: !t) -> !t {
//!   %0 = "ttir.matmul"(%x, %w) : (!t, !t) -> !t
//!   return %0 : !t
//! }"#;
//! let module = ttir_ir::text::parse_module(&ttir_golden::registry(), text, &Default::default())?;
//! let main = &Entry::public(&module)[0];
//! let chip = Evaluator::default().with_rounding(Rounding::Chip(Chip::BLACKHOLE.with(Settings::default())));
//! let study = Study::new(&chip).with_target(Some(Target::RelL2(0.05)));
//! let report = study.run(main, generate_arguments(main.function(), 0)?)?;
//! assert_eq!(report.weights[0].planned, Some(WeightFormat::Bfp8));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod distance;
mod frontier;
mod lab;
mod planning;
mod report;
mod sensitivity;
mod shares;
mod team;
#[cfg(test)]
mod tests;
mod walk;
mod weights;

use std::cmp::Ordering;

pub use distance::{Distance, Target};
use lab::Lab;
pub use lab::Progress;
use planning::Planning;
pub use report::{Amplifier, Report, ResultError, Share, Trial, ValueError, Weight};
pub use team::Team;
use ttir_ir::View;
pub use weights::{Marks, WeightFormat};

use crate::{Entry, EvalError, Evaluator, Value};

/// Compares a machine's run of a function with the run that rounds nothing.
#[derive(Clone, Copy)]
pub struct Study<'a> {
    machine: &'a Evaluator,
    target: Option<Target>,
    spare_memory: u64,
    progress: Progress<'a>,
    team: Option<&'a dyn Team>,
}

impl<'a> Study<'a> {
    /// A study of `machine`, whose [rounding](Evaluator::with_rounding) is usually a chip's.
    pub fn new(machine: &'a Evaluator) -> Self {
        Self { machine, target: None, spare_memory: 1 << 30, progress: &|_, _, _| (), team: None }
    }

    /// Also looks for the smallest formats of the weights that meet `target`.
    pub fn with_target(self, target: Option<Target>) -> Self {
        Self { target, ..self }
    }

    /// Keeps up to so many bytes of the ops' errors, 1 GiB by default. Those beyond are estimated each time.
    pub fn with_spare_memory(self, spare_memory: u64) -> Self {
        Self { spare_memory, ..self }
    }

    /// Tells `progress` of each step.
    pub fn with_progress(self, progress: Progress<'a>) -> Self {
        Self { progress, ..self }
    }

    /// Shares the runs with the other members of `team`, who make the same study on the same arguments.
    pub fn with_team(self, team: Option<&'a dyn Team>) -> Self {
        Self { team, ..self }
    }

    /// Studies `entry` on these `arguments`.
    pub fn run(&self, entry: &Entry<'_>, arguments: Vec<Value>) -> Result<Report, EvalError> {
        let function = entry.function();
        let lab = Lab::new(self.machine, function, arguments, self.progress, self.team)?;
        let groups = weights::find(function);
        let errors = sensitivity::measure(&lab, function, &groups)?;
        let planning = self.target.map(|target| Planning::search(&lab, function, (&groups, &errors), target));
        let planning = planning.transpose()?;

        let planned =
            planning.as_ref().map(|planning| planning.marks(&groups).on_copy(function.op().module()));
        let planned = planned.as_ref().map(Entry::all).unwrap_or_default();
        let studied = planned.iter().find(|it| it.function().id() == function.id()).unwrap_or(entry);
        let trace = walk::trace(&lab, studied, self.spare_memory)?;
        let predicted = lab.distance(&trace.results)?;
        let is_met = self.target.map(|target| target.is_met(predicted));
        let plan = planning.as_ref().filter(|_| is_met == Some(true));
        let written = groups.iter().map(|group| group.bytes(group.written)).sum();
        Ok(Report {
            predicted,
            results: lab.describe(function, &trace.results)?,
            as_written: planning.as_ref().map_or(predicted, |planning| planning.as_written),
            target: self.target,
            is_met,
            ops: shares::attribute(&lab, studied.function(), &trace)?,
            amplifiers: trace.amplifiers(predicted),
            values: trace.steps.iter().map(walk::Traced::describe).collect(),
            weights: sensitivity::describe(function, (&groups, &errors), plan.map(|plan| &plan.chosen[..])),
            written_bytes: written,
            planned_bytes: plan.map(|plan| weights::bytes(&groups, &plan.chosen)),
            marks: plan.map(|plan| plan.marks(&groups)),
            plans: planning.map_or(Vec::new(), |planning| planning.trials),
        })
    }
}

/// Orders by a figure, the largest first.
fn largest_first<T>(figure: impl Fn(&T) -> f64) -> impl Fn(&T, &T) -> Ordering {
    move |a, b| figure(b).total_cmp(&figure(a))
}
