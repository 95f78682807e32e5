//! `ttir check`.

mod modules;
mod sources;
mod terminal;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};
use modules::{Found, Shard};
use sources::Sources;
use ttir_golden::check::{Against, CheckError, Checker, Report};
use ttir_golden::compare::Tolerance;
use ttir_golden::files::TensorSet;
use ttir_golden::{Evaluator, Reference};
use ttir_ir::Registry;

use super::options::{Options, select_functions};
use super::{Failure, notice};
use crate::BackendChoice;
use crate::output::Output;
use crate::report::{Checked, Format, Session};

#[derive(clap::Args)]
pub(super) struct Check {
    /// Modules, folders of .mlir files, or - for standard input
    #[arg(required = true, value_name = "FILE|DIR")]
    paths: Vec<PathBuf>,
    /// A tensor file or a folder with the arguments; those that it lacks are generated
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
    #[arg(long, value_name = "FILE", value_parser = parse_report)]
    report: Vec<(PathBuf, Format)>,
    /// Take every Nth file, from the Ith on
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    limits: Limits,
}

#[derive(clap::Args)]
#[command(
    next_help_heading = "Limits (any of --pcc, --rel-l2, --atol and --rtol replaces all the default ones)"
)]
struct Limits {
    /// Take the looser defaults for hardware that multiplies with few bits, or in block floats
    #[arg(long)]
    low_fidelity: bool,
    /// Judge --against at the tolerance of its narrowest float type, for a pass that lowers precision
    #[arg(long, requires = "against")]
    narrower: bool,
    /// The least correlation
    #[arg(long, value_name = "X", value_parser = |text: &str| parse_limit(text, 1.0))]
    pcc: Option<f64>,
    /// The greatest relative L2 error
    #[arg(long, value_name = "X", value_parser = |text: &str| parse_limit(text, f64::MAX))]
    rel_l2: Option<f64>,
    /// Each element must be within atol + rtol * |golden|
    #[arg(long, value_name = "X", value_parser = |text: &str| parse_limit(text, f64::MAX))]
    atol: Option<f64>,
    /// See --atol
    #[arg(long, value_name = "X", value_parser = |text: &str| parse_limit(text, f64::MAX))]
    rtol: Option<f64>,
}

impl Limits {
    fn tolerance(&self) -> Tolerance {
        let mut tolerance = Tolerance::isolated();
        (tolerance.pcc, tolerance.rel_l2) = (self.pcc, self.rel_l2);
        (tolerance.atol, tolerance.rtol, tolerance.low_fidelity) = (self.atol, self.rtol, self.low_fidelity);
        tolerance
    }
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
        let drafts =
            self.report.iter().map(|(path, _)| Output::create(path).map_err(|why| unwritable(path, why)));
        let drafts = drafts.collect::<Result<Vec<_>, _>>()?;
        let mut session = Session { comparison: self.comparison(options), files: Vec::new() };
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
        for ((path, format), mut draft) in self.report.iter().zip(drafts) {
            draft
                .write_all(session.render(*format).as_bytes())
                .and_then(|()| draft.commit())
                .map_err(|why| unwritable(path, why))?;
        }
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
                format!("backend {} against the reference", format!("{:?}", options.backend).to_lowercase())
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
        let sources = Sources { inputs: inputs.as_ref(), actual: actual.as_ref(), options };
        let progress = |done: usize, total: usize| {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        };

        let job = |evaluator: &Evaluator| -> Result<Report, Failure> {
            entries.iter().try_for_each(|entry| sources.admit(entry, evaluator))?;
            options.save_inputs(&entries, sources.main(&entries[0], evaluator)?)?;
            let reference = options.evaluator(Arc::new(Reference));
            let checker =
                Checker::new(if actual.is_some() || twin.is_some() { evaluator } else { &reference })
                    .with_tolerance(self.limits.tolerance())
                    .with_arguments(|entry| Ok(sources.arguments(entry, evaluator)?.0))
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

    /// The `ttir split` command for the ops of the first failure, if any op is at fault.
    fn reproducer(&self, found: &Found, report: &Report, options: &Options) -> Option<String> {
        /// For a longer span, the whole module is split.
        const MOST_VALUES: usize = 8;
        let span = &report.failures().next().filter(|finding| finding.site.value.starts_with('%'))?.span;
        let mut sites = report.findings.iter().map(|finding| &finding.site).chain(span);
        let is_one_function = sites.all(|site| site.function == span[0].function);
        let values = span.iter().filter(|_| span.len() <= MOST_VALUES).map(|site| match is_one_function {
            true => ("--value", Some(site.value.as_str().into())),
            false => ("--value", Some(format!("{}/{}", site.function, site.value).into())),
        });
        let inputs = self.inputs.as_ref().or(self.actual.as_ref().filter(|_| options.seed.is_none()));
        let flags = [("--inputs", inputs.map(OsString::from))].into_iter().chain(values).chain([
            ("--actual", self.actual.as_ref().map(Into::into)),
            ("--function", self.function.as_ref().map(Into::into)),
            ("--seed", options.seed.map(|seed| seed.to_string().into())),
            ("--mesh", options.mesh.map(|mesh| mesh.to_string().into())),
        ]);
        let flags: String = flags
            .chain(options.specs.given().map(|spec| ("--ops", Some(spec.into()))))
            .filter_map(|(flag, value)| Some(format!(" {flag} {}", terminal::quoted(&value?))))
            .collect();
        Some(format!("ttir split {} -o repro{flags}", terminal::quoted(found.path.as_os_str())))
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

fn unwritable(path: &Path, why: std::io::Error) -> Failure {
    Failure::Message(format!("cannot write '{}': {why}", path.display()))
}

fn parse_report(path: &str) -> Result<(PathBuf, Format), &'static str> {
    Ok((path.into(), Format::of(Path::new(path)).ok_or("expected a name that ends in .json, .xml or .html")?))
}

fn parse_limit(text: &str, most: f64) -> Result<f64, &'static str> {
    let expected =
        if most == 1.0 { "expected a number from 0 to 1" } else { "expected a number that is not negative" };
    text.parse().ok().filter(|limit| (0.0..=most).contains(limit)).ok_or(expected)
}
