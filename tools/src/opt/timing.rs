//! `--mlir-timing`.

use std::fmt;
use std::time::{Duration, Instant};

/// The wall time of each step, added up over the parts of a split file.
pub(super) struct Timing {
    last_lap: Instant,
    steps: Vec<(&'static str, Duration)>,
}

impl Timing {
    pub(super) fn start() -> Self {
        Self { last_lap: Instant::now(), steps: Vec::new() }
    }

    /// Counts the time since the last lap for `step`.
    pub(super) fn lap(&mut self, step: &'static str) {
        let elapsed = std::mem::replace(&mut self.last_lap, Instant::now()).elapsed();
        match self.steps.iter_mut().find(|(name, _)| *name == step) {
            Some((_, total)) => *total += elapsed,
            None => self.steps.push((step, elapsed)),
        }
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rule, total) =
            (format!("==={}===", "-".repeat(73)), self.steps.iter().map(|step| step.1).sum::<Duration>());
        writeln!(f, "{rule}\n{:25}... Execution time report ...\n{rule}", "")?;
        writeln!(
            f,
            "  Total Execution Time: {:.4} seconds\n\n  ----Wall Time----  ----Name----",
            total.as_secs_f64()
        )?;
        self.steps.iter().chain(&[("Total", total)]).try_for_each(|(name, time)| {
            writeln!(
                f,
                "  {:8.4} ({:5.1}%)  {name}",
                time.as_secs_f64(),
                100.0 * time.div_duration_f64(total)
            )
        })
    }
}
