//! `ttir check`.

mod limits;
mod modules;
mod reproducer;
mod terminal;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::ValueHint;
use clap::builder::{PathBufValueParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use limits::Limits;
use modules::{Found, Shard};
use ttir_golden::check::{Against, CheckError, Checker, Report};
use ttir_golden::files::TensorSet;
use ttir_golden::{Evaluator, Reference};
use ttir_ir::Registry;

use super::options::{Options, select_functions};
use super::paths::refuse_clashes;
use super::{Failure, notice};
use crate::BackendChoice;
use crate::output::Output;
use crate::report::{Checked, Format, Session};

#[derive(clap::Args)]
pub(super) struct Check {
    /// Modules, folders of .mlir files, or - for standard input
    #[arg(required = true, value_name = "FILE|DIR")]
    paths: Vec<PathBuf>,
    /// A tensor file or a folder with the arguments; with --seed, those that it lacks are generated
    #[arg(long, value_name = "PATH")]
    inputs: Option<PathBuf>,
    /// Check the tensors that a device or another runtime dumped, in place of the backend
    #[arg(long, value_name = "PATH", conflicts_with = "against")]
    actual: Option<PathBuf>,
    /// Check another module with the same arguments and results, or a folder of such, in place of the backend
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Check only this function, which may be private
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Write a .json, JUnit .xml or .html report; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = report_file())]
    report: Vec<(PathBuf, Format)>,
    /// Take every Nth file, from the Ith on
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    limits: Limits,
}

impl Check {
    pub(super) fn execute(
        &self,
        registry: &Registry,
        options: &Options,
        out: &mut dyn Write,
    ) -> Result<ExitCode, Failure> {
        let modules = modules::find(&self.paths, self.shard)?;
        if modules.len() > 1 && options.save_inputs.is_some() {
            return Err(Failure::Message(
                "--save-inputs takes the arguments of one module, not of several".into(),
            ));
        }
        // A report that cannot be written is better known before a long run than after it.
        let reports = self.report.iter().map(|(path, _)| path);
        let kept = modules.iter().map(|module| &module.path).chain(&self.actual).chain(&self.against);
        refuse_clashes(reports.clone().chain(&options.save_inputs), kept)?;
        let mut drafts = reports.map(|path| Output::create(path)).collect::<Result<Vec<_>, _>>()?;
        let mut session = Session::new(self.comparison(options));
        let mut printed = Ok(());
        for (position, module) in modules.iter().enumerate() {
            let bar = progress_bar(position, modules.len(), &module.path);
            let outcome = self.check(module, registry, options, &bar).map_err(|failure| failure.to_string());
            bar.finish_and_clear();
            let reproducer =
                outcome.as_ref().ok().and_then(|report| self.reproducer(module, report, options));
            let checked = Checked { file: module.path.display().to_string(), outcome, reproducer };
            printed = printed.and_then(|()| print(out, &checked, modules.len() == 1));
            session.files.push(checked);
        }
        for ((_, format), draft) in self.report.iter().zip(&mut drafts) {
            draft.fill(session.render(*format))?;
        }
        drafts.into_iter().try_for_each(Output::commit)?;
        printed?;
        conclude(out, &session)
    }

    fn comparison(&self, options: &Options) -> String {
        match self.actual.as_ref().or(self.against.as_ref()) {
            Some(path) => format!("{} against the goldens", path.display()),
            None => {
                if options.backend == BackendChoice::Reference {
                    notice(
                        "note: the reference backend is compared with itself, which shows only that the module runs",
                    );
                }
                format!("backend {} against the reference", options.backend)
            }
        }
    }

    fn check(
        &self,
        found: &Found,
        registry: &Registry,
        options: &Options,
        bar: &ProgressBar,
    ) -> Result<Report, Failure> {
        let (source, module) = options.load(&found.path, registry)?;
        let entries = select_functions(&module, self.function.as_deref())?;
        let [inputs, actual] =
            [&self.inputs, &self.actual].map(|path| path.as_ref().map(TensorSet::open).transpose());
        let (inputs, actual) = (inputs?, actual?);
        let twin = self
            .against
            .as_ref()
            .map(|path| if path.is_dir() { path.join(&found.relative) } else { path.clone() });
        let twin = twin.map(|path| options.load(&path, registry)).transpose()?;
        let sources = options.sources(inputs.as_ref()).with_dump(actual.as_ref());
        let progress = |done: usize, total: usize| {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        };

        let job = |evaluator: &Evaluator| -> Result<Report, Failure> {
            entries.iter().try_for_each(|entry| options.arguments(entry, evaluator, sources).map(drop))?;
            options.save_inputs(&entries, sources)?;
            let reference = options.evaluator(Arc::new(Reference));
            let checker =
                Checker::new(if actual.is_some() || twin.is_some() { evaluator } else { &reference })
                    .with_tolerance(self.limits.tolerance())
                    .with_inputs(sources)
                    .with_progress(&progress);
            match (&actual, &twin) {
                (Some(dump), _) => Ok(checker.dump(&entries, dump)?),
                (_, Some((twin_source, twin))) => {
                    let how = Against::default().with_narrower(self.limits.narrower);
                    checker.against(&entries, twin, how).map_err(|error| match error {
                        CheckError::OtherModule(error) => Failure::from(error).located(twin_source),
                        error => error.into(),
                    })
                }
                _ => Ok(checker.backend(&entries, evaluator)?),
            }
        };
        options.with_evaluator(|evaluator| job(evaluator).map_err(|failure| failure.located(&source)))
    }
}

fn print(out: &mut dyn Write, checked: &Checked, is_alone: bool) -> std::io::Result<()> {
    match &checked.outcome {
        Err(why) if is_alone || why.contains(&checked.file) => notice(why),
        Err(why) => notice(format_args!("{}: {why}", checked.file)),
        Ok(_) => terminal::write_outcome(out, checked, is_alone)?,
    }
    out.flush()
}

fn conclude(out: &mut dyn Write, session: &Session) -> Result<ExitCode, Failure> {
    let passed = session.files.iter().filter(|checked| checked.passed()).count();
    let errors = session.files.iter().filter(|checked| checked.outcome.is_err()).count();
    let total = session.files.len();
    if total > 1 {
        writeln!(
            out,
            "\n{total} modules: {passed} passed, {} failed, {errors} could not be checked",
            total - passed - errors
        )?;
    }
    Ok(ExitCode::from(if errors > 0 { 2 } else { u8::from(passed < total) }))
}

/// It draws only on a terminal.
fn progress_bar(position: usize, modules: usize, path: &Path) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{bar:24}] {pos}/{len} ops  {wide_msg}")
        .expect("the template is valid");
    let bar = ProgressBar::new(0).with_style(style.progress_chars("=> "));
    bar.with_prefix(format!("{}/{modules}", position + 1))
        .with_message(super::table::printable(&path.to_string_lossy()))
}

/// Reads the name of a report, and the format that it asks for.
fn report_file() -> impl TypedValueParser<Value = (PathBuf, Format)> {
    PathBufValueParser::new().try_map(|path| {
        let format = Format::of(&path).ok_or("expected a name that ends in .json, .xml or .html");
        format.map(|format| (path, format))
    })
}
