//! The stages of a bisection, as reports list them.

use std::io::{self, Write};

use serde::Serialize;
use ttir_golden::check::Verdict;
use ttir_golden::compare::Brief;

use crate::table::{printable, write_table};

/// One stage of a compilation.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct StageRow {
    pub(crate) name: String,
    pub(crate) file: String,
    /// `None` if it was not tried.
    pub(crate) verdict: Option<Verdict>,
    /// The largest error of an output against the first stage's, without rounding.
    pub(crate) rel_l2: Option<f64>,
    /// The most that rounding costs one of its outputs.
    pub(crate) rounding: Option<f64>,
    /// Why it was not tried, or settles nothing.
    pub(crate) note: Option<String>,
}

/// All stages, in the compiler's order.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Bisection {
    pub(crate) stages: Vec<StageRow>,
    pub(crate) first_bad: Option<usize>,
}

impl Bisection {
    pub(crate) fn new(stages: Vec<StageRow>) -> Self {
        Self { first_bad: stages.iter().position(|stage| stage.verdict == Some(Verdict::Failed)), stages }
    }

    /// The table, and the answer if a stage differs.
    pub(crate) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let row = |(number, stage): (usize, &StageRow)| {
            let verdict = stage.verdict.map_or("", |verdict| ["ok", "UNSURE", "FAILED"][verdict as usize]);
            let [rel_l2, rounding] = [stage.rel_l2, stage.rounding]
                .map(|it| it.map(|it| Brief(it).to_string()).unwrap_or_default());
            let note = stage.note.clone().unwrap_or_default();
            vec![number.to_string(), stage.name.clone(), rel_l2, rounding, verdict.into(), note]
        };
        let header = ["stage", "name", "error", "rounding", "verdict", ""].map(String::from).to_vec();
        write_table(
            out,
            &[header].into_iter().chain(self.stages.iter().enumerate().map(row)).collect::<Vec<_>>(),
        )?;
        writeln!(out)?;
        let Some(bad) = self.first_bad else { return Ok(()) };
        writeln!(
            out,
            "stage {bad}, {}, is the first that is known to differ",
            printable(&self.stages[bad].name)
        )?;
        let before = self.stages[..bad].iter().enumerate().rev();
        let since_good = before.take_while(|(_, stage)| stage.verdict != Some(Verdict::Passed));
        match since_good.filter(|(_, stage)| stage.verdict.is_some()).last() {
            Some((open, _)) => writeln!(out, "the fault lies in one of the stages {open} to {bad}\n"),
            None => writeln!(out),
        }
    }
}
