//! Takes the input of `ttir-opt` from text to text.

use std::io::{self, Write};

use ttir_dialect::upgrade::{is_outdated, parse_upgraded};
use ttir_golden::files::InputFiles;
use ttir_ir::text::{ParseOptions, check_expected, parse_module_releasing, write_module};
use ttir_ir::{Diagnostic, Module, Position, Registry};

use super::checking::Setup;
use super::options::Options;
use super::split::{self, Part};
use super::timing::Timing;
use super::{Outcome, passes};
use crate::job::Failure;
use crate::outdated;
use crate::output::{Output, notice};
use crate::paths::refuse_clashes;
use crate::source::Source;
use crate::stages::{ReadError, Reading};

/// How many diagnostics of one part are shown.
const MOST_SHOWN: usize = 20;

pub(super) fn run(registry: &Registry, options: &Options) -> Outcome {
    let source = options.specs.load(registry).and_then(|()| Source::read(&options.input));
    let Ok(source) = source.inspect_err(|error| notice(error)) else { return Ok(false) };
    let setup = options.checking.open()?;
    let mut job = Job { registry, options, source, setup, timing: Timing::start(), has_passed: true };
    let outcome = job.run();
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
    timing: Timing,
    has_passed: bool,
}

impl Job<'_> {
    fn run(&mut self) -> io::Result<()> {
        let tensors = InputFiles::at(&self.options.checking.inputs);
        tensors.refuse_as_output(&self.options.output).map_err(io::Error::other)?;
        if let Some(saved) = &self.options.checking.save_inputs {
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
        if self.options.verify_diagnostics {
            diagnostics = self.compare_with_expected(part, diagnostics);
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
        let mut module = parsed.map_err(|error| self.refusal(vec![error], part))?;
        let errors = module.verify_all();
        self.timing.lap("Verifier");
        if !errors.is_empty() {
            return Err(self.refusal(errors, part));
        }
        if let Some(warning) = outdated::warning(&module) {
            notice(self.source.render(&warning));
        }
        let Some(setup) = &self.setup else {
            return passes::run(&mut module, self.source.name(), self.options, None, &mut self.timing)
                .map(|()| module)
                .map_err(|error| vec![error]);
        };
        let checked = setup.run(&module, |module, check| {
            passes::run(module, self.source.name(), self.options, Some(check), &mut self.timing)
        });
        let (outcome, warnings) = checked.map_err(|failure| vec![Diagnostic::error(failure.cause())])?;
        warnings.iter().for_each(|warning| notice(self.source.render(warning)));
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
    fn compare_with_expected(&self, part: &Part, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        if diagnostics.len() > 1 {
            let later = diagnostics.split_off(1);
            diagnostics[0].notes.extend(later);
        }
        check_expected(&self.source.text()[part.bytes.clone()], part.first_line, &diagnostics)
    }

    fn report(&mut self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics.iter().take(MOST_SHOWN) {
            notice(self.source.render(diagnostic));
            self.has_passed = false;
        }
        if diagnostics.len() > MOST_SHOWN {
            notice(format_args!(
                "{}: note: {} more errors are not shown",
                self.source.name(),
                diagnostics.len() - MOST_SHOWN
            ));
        }
    }

    /// `mlir-opt` ends with an empty line, except in local scope.
    fn print(&self, module: &Module, output: &mut Output) -> io::Result<()> {
        let options = self.options.print_options();
        write_module(module, &options, output)?;
        if options.local_scope { Ok(()) } else { writeln!(output) }
    }
}
