//! The stages of a bisection, as reports list them.

use std::collections::HashMap;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use ttir_golden::check::Verdict;
use ttir_golden::compare::Brief;

use super::groups::Groups;
use super::wording::verdict_word;
use crate::table::{printable, write_table};

/// Of more stages than this, the terminal shows only those that were tried.
const MOST_ROWS: usize = 24;
/// What rounding to `f32` costs is not worth a search.
const NEGLIGIBLE_ROUNDING: f64 = 1e-5;

/// One stage of a compilation.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct StageRow {
    name: String,
    file: String,
    line: Option<usize>,
    /// Counts the programs that were compiled.
    program: usize,
    /// `None` if it was not tried.
    pub(crate) verdict: Option<Verdict>,
    /// The largest error of an output against the first stage's, without rounding.
    pub(crate) rel_l2: Option<f64>,
    /// The most that rounding costs one of its outputs.
    pub(crate) rounding: Option<f64>,
    /// Why it was not tried, or settles nothing.
    pub(crate) note: Option<String>,
}

/// All stages, in the compiler's order, and what they showed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Bisection {
    pub(crate) stages: Vec<StageRow>,
    pub(crate) first_bad: Option<usize>,
    /// For each program, the first stage and the latest that was compared with it, or the first that differs.
    pub(crate) compared: Vec<Option<[usize; 2]>>,
    /// The answer, a sentence at a time.
    summary: Vec<String>,
    pub(crate) groups: Option<Groups>,
    /// The command that fails on the files that were written.
    pub(crate) reproducer: Option<String>,
}

/// Whether rounding costs a stage much more than an earlier one.
pub(crate) fn gives_up_precision(before: f64, after: f64) -> bool {
    after > 2.0 * before + NEGLIGIBLE_ROUNDING
}

impl StageRow {
    pub(crate) fn untried(name: &str, file: &str, line: Option<usize>, program: usize) -> Self {
        let (name, file) = (name.into(), file.into());
        Self { name, file, line, program, verdict: None, rel_l2: None, rounding: None, note: None }
    }
}

impl Bisection {
    pub(crate) fn new(stages: Vec<StageRow>) -> Self {
        Self {
            stages,
            first_bad: None,
            compared: Vec::new(),
            summary: Vec::new(),
            groups: None,
            reproducer: None,
        }
    }

    /// Says which stages differ or give up precision, once all rows are filled in.
    pub(crate) fn conclude(&mut self) {
        /// What is known of a program since its last stage that is right.
        #[derive(Default)]
        struct Since {
            rounding: Option<f64>,
            /// The first stage that may have changed anything, and the first that was tried in vain.
            changed: Option<usize>,
            unsure: Option<usize>,
            has_failed: bool,
        }
        let (mut programs, mut summary) = (HashMap::<_, Since>::new(), Vec::new());
        for (number, stage) in self.stages.iter().enumerate() {
            let (since, title) = (programs.entry(stage.program).or_default(), self.title(number));
            match stage.verdict {
                _ if since.has_failed => {}
                Some(Verdict::Passed) => {
                    let costs =
                        since.rounding.zip(stage.rounding).filter(|it| gives_up_precision(it.0, it.1));
                    let who = since
                        .changed
                        .map_or(format!("{title},"), |from| format!("one of the stages {from} to {number}"));
                    summary.extend(costs.map(|(before, after)| {
                        format!(
                            "{who} gives up precision: rounding costs {}, and {} before",
                            Brief(after),
                            Brief(before)
                        )
                    }));
                    *since = Since { rounding: stage.rounding, ..Since::default() };
                }
                Some(Verdict::Failed) => {
                    summary.push(format!("{title}, is the first that is known to differ"));
                    summary.extend(
                        since
                            .unsure
                            .map(|from| format!("the fault lies in one of the stages {from} to {number}")),
                    );
                    since.has_failed = true;
                }
                Some(Verdict::Inconclusive) => {
                    _ = (since.changed.get_or_insert(number), since.unsure.get_or_insert(number))
                }
                None => since.changed = since.changed.or(stage.note.is_none().then_some(number)),
            }
        }
        self.summary.splice(..0, summary);
    }

    /// Adds a sentence about a stage to the answer.
    pub(crate) fn remark(&mut self, stage: usize, predicate: &str) {
        self.summary.push(format!("{}, {}", self.title(stage), printable(predicate)));
    }

    /// What was compared of a program, as in ` (shlo to ttir)`.
    pub(super) fn span(&self, program: usize) -> String {
        let ends = self.compared.get(program).copied().flatten();
        let names = ends.map(|ends| ends.map(|stage| printable(&self.stages[stage].name)));
        names.map_or(" (no two stages were compared)".into(), |[from, to]| format!(" ({from} to {to})"))
    }

    fn title(&self, stage: usize) -> String {
        format!("stage {stage}, {}", printable(&self.stages[stage].name))
    }

    /// The table, the answer, and the ops at which the stages part.
    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let has_programs = self.stages.iter().any(|stage| stage.program > 0);
        let row = |(number, stage): (usize, &StageRow)| {
            let [rel_l2, rounding] = [stage.rel_l2, stage.rounding]
                .map(|it| it.map(|it| Brief(it).to_string()).unwrap_or_default());
            let (verdict, note) =
                (stage.verdict.map_or("", verdict_word), stage.note.clone().unwrap_or_default());
            [
                stage.program.to_string(),
                number.to_string(),
                stage.name.clone(),
                rel_l2,
                rounding,
                verdict.into(),
                note,
            ]
        };
        let header = ["program", "stage", "name", "error", "rounding", "verdict", ""].map(String::from);
        let is_shown =
            |(_, stage): &(usize, &StageRow)| self.stages.len() <= MOST_ROWS || stage.verdict.is_some();
        let rows = [header].into_iter().chain(self.stages.iter().enumerate().filter(is_shown).map(row));
        let rows: Vec<_> = rows.map(|row| row[usize::from(!has_programs)..].to_vec()).collect();
        write_table(out, &rows)?;
        if rows.len() <= self.stages.len() {
            writeln!(
                out,
                "({} stages were not tried; --report lists them all)",
                self.stages.len() + 1 - rows.len()
            )?;
        }
        writeln!(out)?;
        if !self.summary.is_empty() {
            writeln!(out, "{}\n", self.summary.join("\n"))?;
        }
        if let Some(groups) = &self.groups {
            groups.write(out, |stage| self.title(stage), |stage| &self.stages[stage].file)?;
        }
        self.reproducer
            .iter()
            .try_for_each(|command| writeln!(out, "To see the difference again:\n  {command}\n"))
    }
}
