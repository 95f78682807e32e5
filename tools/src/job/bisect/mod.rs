//! Finding the first of a compiler's stages whose results differ from the first stage's.

mod compilation;
mod reproducer;
mod search;

use std::collections::BTreeMap;
use std::path::Path;

use ttir_golden::check::Report;
use ttir_golden::files::InputFiles;

use self::compilation::Compilation;
pub use self::compilation::{Bisect, Workers};
pub(crate) use self::reproducer::reproducer_files;
use super::failure::Failure;
use super::modules::find_modules;
use super::options::Options;
use crate::paths::refuse_clashes;
use crate::report::{Bisection, Session, StageRow};
use crate::source::Source;
use crate::stages::{Reading, Stage, Stages, in_compiler_order};

impl Stages {
    /// Adds a module, a log, or a folder of dumps in the compiler's own order.
    pub fn add_path(&mut self, path: &Path) -> Result<(), Failure> {
        if !path.is_dir() {
            self.add(Source::read(path)?);
            return Ok(());
        }
        // tt-xla keeps other modules beside its stages.
        let folder = Some(path.join("irs")).filter(|irs| irs.is_dir()).unwrap_or_else(|| path.into());
        let files = find_modules(&[folder])?.into_iter().map(|found| found.path).collect();
        let files = in_compiler_order(files).ok_or_else(|| {
            Failure::new(format!(
                "the names in '{}' show no order; list its files in the compiler's",
                path.display()
            ))
        })?;
        for (index, file) in files.iter().enumerate() {
            self.add_from_folder(Source::read(file)?, index == 0);
        }
        Ok(())
    }
}

/// One step of [`bisect`], for its [`Workers`]: the report on a `stage` against the `first`, both by number.
pub fn try_stage(
    options: &Options,
    (stages, reading): (&Stages, &Reading<'_>),
    how: &Bisect<'_>,
    [first, stage]: [usize; 2],
) -> Result<Report, Failure> {
    if first.max(stage) >= stages.all().len() {
        return Err(Failure::new(format!("there is no stage {}", first.max(stage))));
    }
    Compilation { options, stages, reading, how }.try_stage(first, stage)
}

/// Compares the `stages` of each program with its first, and finds where the first that differs parts from the
/// one before it. If `reading` names a stage, only that one and the later ones of its program count.
pub fn bisect(
    options: &Options,
    (stages, reading): (&Stages, &Reading<'_>),
    how: &Bisect<'_>,
) -> Result<Session, Failure> {
    options.refuse_chip("`ttir bisect`")?;
    let all = stages.all();
    if all.len() < 2 {
        // A file that is no log may not be a module either, and then that is the cause.
        let unread = all.first().and_then(|_| stages.load(0, reading).err());
        let alone = || Failure::new("nothing was compared: there are fewer than two stages");
        return Err(unread.map_or_else(alone, |(why, source)| Failure::unread(why, source)));
    }
    let written = how.output.map(reproducer_files);
    let mut tensors = InputFiles::default();
    how.inputs.inspect(|inputs| tensors.add(inputs));
    refuse_clashes(written.iter().flatten(), stages.files(), &tensors)?;
    let start = reading.stage.map(|wanted| stages.find(Some(wanted), stages.source(0).name())).transpose()?;
    let mut programs = BTreeMap::<_, Vec<_>>::new();
    for (number, stage) in all.iter().enumerate().skip(start.unwrap_or(0)) {
        if start.is_none_or(|start| all[start].program == stage.program) {
            programs.entry(stage.program).or_default().push((number, stage));
        }
    }
    let row = |(number, stage): (usize, &Stage)| {
        StageRow::untried(&stage.name, stages.source(number).name(), stage.line(), stage.program)
    };
    let (mut bisection, mut files) = (Bisection::new(all.iter().enumerate().map(row).collect()), Vec::new());
    for program in programs.values() {
        files.push(Compilation { options, stages, reading, how }.bisect(program, &mut bisection)?);
    }
    bisection.conclude();
    let mut session = Session::of(Some("each stage"), files);
    session.bisection = Some(bisection);
    Ok(session)
}
