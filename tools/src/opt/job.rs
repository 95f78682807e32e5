//! Takes the input of `ttir-opt` from text to text.

use std::io::{self, Write};

use ttir_dialect::upgrade::{is_outdated, parse_upgraded};
use ttir_golden::files::InputFiles;
use ttir_ir::text::{ParseOptions, check_expected, parse_module_releasing, write_module};
use ttir_ir::{Diagnostic, Module, Position, Registry, Severity};

use super::checking::Setup;
use super::options::Options;
use super::passes::Passing;
use super::split::{self, Part};
use super::timing::Timing;
use super::{Outcome, round_trip};
use crate::job::Failure;
use crate::outdated;
use crate::output::{Output, notice};
use crate::paths::refuse_clashes;
use crate::profile::Profile;
use crate::source::Source;
use crate::stages::{ReadError, Reading};

/// How many diagnostics of one part are shown.
const MOST_SHOWN: usize = 20;

pub(super) fn run(registry: &Registry, options: &Options) -> Outcome {
    let source = options.specs.load(registry).and_then(|()| Source::read(&options.input));
    let Ok(source) = source.inspect_err(|error| notice(error)) else { return Ok(false) };
    let setup = options.checking.open()?;
    let profile = options.checking.profile.as_deref().map(Profile::start).transpose()?;
    if options.running.dump_pass_pipeline {
        let pipeline = &options.running.pipeline;
        _ = writeln!(io::stderr(), "Pass Manager with {} passes:\n{pipeline}\n", pipeline.steps.len());
    }
    let passing = Passing::new(options, source.name());
    let mut job =
        Job { registry, options, source, setup, passing, timing: Timing::start(), has_passed: true };
    let outcome = job.run().and_then(|()| profile.map_or(Ok(()), Profile::commit));
    if options.running.mlir_timing {
        notice(&job.timing);
    }
    Ok(outcome.map(|()| job.has_passed)?)
}

struct Job<'a> {
    registry: &'a Registry,
    options: &'a Options,
    source: Source,
    setup: Option<Setup>,
    passing: Passing<'a>,
    timing: Timing,
    has_passed: bool,
}

impl Job<'_> {
    fn run(&mut self) -> io::Result<()> {
        let tensors = InputFiles::at(&self.options.checking.inputs);
        tensors.refuse_as_output(&self.options.output).map_err(io::Error::other)?;
        for saved in self.options.checking.save_inputs.iter().chain(&self.options.checking.profile) {
            let refuse = |failure: Failure| io::Error::other(failure.cause().to_owned());
            refuse_clashes([saved, &self.options.output], None, &tensors).map_err(refuse)?;
            refuse_clashes([saved], [&self.options.input], &tensors).map_err(refuse)?;
        }
        let mut output = Output::create(&self.options.output)?;
        let parts = split::parts(&self.source.text(), self.options.split_input_file.as_deref());
        for (index, part) in parts.iter().enumerate() {
            let is_last = index + 1 == parts.len();
            let module = self.process(part, is_last);
            if let Some(module) = &module {
                self.print(module, &mut output)?;
                self.timing.lap("Output");
            }
            if is_last {
                std::mem::forget(module);
            } else if !self.options.output_split_marker.is_empty() {
                writeln!(output, "{}", self.options.output_split_marker)?;
            }
        }
        tensors.refuse_shrunk().map_err(io::Error::other)?;
        if self.has_passed { output.commit() } else { Ok(()) }
    }

    /// Reports what is wrong with `part`, and gives its module unless that has an error.
    fn process(&mut self, part: &Part, is_last: bool) -> Option<Module> {
        let parsed = self.parse(part);
        self.timing.lap("Parser");
        if is_last && !self.options.verify_diagnostics {
            self.source.release();
        }
        let (module, mut diagnostics) = match self.transform(parsed, part) {
            Ok(module) => (Some(module), Vec::new()),
            Err(diagnostics) => (None, diagnostics),
        };
        let mut warnings = std::mem::take(&mut self.passing.warnings);
        warnings.retain(|warning| self.options.shows(warning.severity));
        if self.options.verify_diagnostics {
            diagnostics = self.compare_with_expected(part, warnings, diagnostics);
        } else {
            self.report(&warnings);
        }
        self.report(&diagnostics);
        module
    }

    fn parse(&self, part: &Part) -> Result<Module, Diagnostic> {
        if self.options.stage.is_some() {
            return self.read_log(None);
        }
        let mut options = ParseOptions::new(self.source.name()).with_unknown_ops(self.options.unknown_ops());
        options.first_line = part.first_line;
        let whole = self.source.text();
        let text = &whole[part.bytes.clone()];
        let parsed = match self.options.upgrade {
            true => parse_upgraded(self.registry, text, &options),
            false => parse_module_releasing(self.registry, text, &options, &|passed| whole.page_out(passed)),
        };
        // Only what does not parse is searched for a log's module, which spares a large file a second reading.
        let may_be_log = text.len() == whole.len() && !self.options.verify_diagnostics;
        parsed.or_else(|error| if may_be_log { self.read_log(error.position) } else { Err(error) })
    }

    /// Reads the input as a log or a paste. As a module, it went wrong at `position`.
    fn read_log(&self, position: Option<Position>) -> Result<Module, Diagnostic> {
        let reading = Reading {
            stage: self.options.stage.as_deref(),
            upgrades: self.options.upgrade,
            unknown_ops: self.options.unknown_ops(),
            verifies: false,
            ..Reading::new(self.registry)
        };
        reading.module(&self.source).map_err(|refusal| match refusal {
            ReadError::Invalid { error, .. } => *error,
            ReadError::Stages(several) => Diagnostic::error(several.to_string()).at(position),
        })
    }

    /// Everything between parsing and printing.
    fn transform(
        &mut self,
        parsed: Result<Module, Diagnostic>,
        part: &Part,
    ) -> Result<Module, Vec<Diagnostic>> {
        let module = parsed.map_err(|error| self.refusal(vec![error], part))?;
        let errors = module.verify_all();
        self.timing.lap("Verifier");
        if !errors.is_empty() {
            return Err(self.refusal(errors, part));
        }
        self.report(outdated::warning(&module).as_slice());
        self.check_round_trip(&module)?;
        let module = self.run_passes(module)?;
        if !self.options.running.pipeline.steps.is_empty() {
            self.check_round_trip(&module)?;
        }
        Ok(module)
    }

    fn check_round_trip(&self, module: &Module) -> Result<(), Vec<Diagnostic>> {
        if !self.options.verify_roundtrip {
            return Ok(());
        }
        round_trip::check(module, self.options.unknown_ops()).map_err(|error| vec![error])
    }

    fn run_passes(&mut self, mut module: Module) -> Result<Module, Vec<Diagnostic>> {
        let Some(setup) = &self.setup else {
            return self
                .passing
                .run(&mut module, None, &mut self.timing)
                .map(|()| module)
                .map_err(|error| vec![error]);
        };
        let checked =
            setup.run(&module, |module, check| self.passing.run(module, Some(check), &mut self.timing));
        let (outcome, warnings) = checked.map_err(|failure| vec![Diagnostic::error(failure.cause())])?;
        warnings.iter().for_each(|warning| self.show(warning));
        outcome.map_err(|error| vec![error])
    }

    fn refusal(&self, mut errors: Vec<Diagnostic>, part: &Part) -> Vec<Diagnostic> {
        let text = self.source.text();
        if !self.options.upgrade
            && text.get(part.bytes.clone()).is_some_and(|it| is_outdated(self.registry, it))
        {
            outdated::suggest_upgrade(&mut errors[0]);
        }
        errors
    }

    /// `mlir-opt` stops at its first error, so later ones are optional, as notes are.
    fn compare_with_expected(
        &self,
        part: &Part,
        warnings: Vec<Diagnostic>,
        mut errors: Vec<Diagnostic>,
    ) -> Vec<Diagnostic> {
        if errors.len() > 1 {
            let later = errors.split_off(1);
            errors[0].notes.extend(later);
        }
        let diagnostics = [warnings, errors].concat();
        check_expected(&self.source.text()[part.bytes.clone()], part.first_line, &diagnostics)
    }

    fn report(&mut self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics.iter().take(MOST_SHOWN) {
            self.show(diagnostic);
            self.has_passed &= diagnostic.severity != Severity::Error;
        }
        if diagnostics.len() > MOST_SHOWN {
            notice(format_args!(
                "{}: note: {} more {}s are not shown",
                self.source.name(),
                diagnostics.len() - MOST_SHOWN,
                diagnostics[0].severity
            ));
        }
    }

    fn show(&self, diagnostic: &Diagnostic) {
        if self.options.shows(diagnostic.severity) {
            let mut shown = diagnostic.clone();
            shown.notes.retain(|_| !self.options.mlir_disable_diagnostic_notes);
            notice(self.source.render(&shown));
        }
    }

    /// `mlir-opt` ends with an empty line, except in local scope.
    fn print(&self, module: &Module, output: &mut Output) -> io::Result<()> {
        let options = self.options.print_options();
        write_module(module, &options, output)?;
        if options.local_scope { Ok(()) } else { writeln!(output) }
    }
}
