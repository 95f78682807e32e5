//! Tests whether passes change the results of a case.

use ttir_golden::check::{Against, CheckError, Checker};
use ttir_golden::{BackendError, Entry, Evaluator};
use ttir_ir::Module;
use ttir_ir::pass::{Numerics, Pipeline};

use super::{Case, ReduceError, ShellCommand, Verdict};
use crate::source::Source;
use crate::stages::Reading;
use crate::stages::refuse_unpaired;

/// Something that transforms a module, and should keep its results.
#[derive(Clone)]
#[non_exhaustive]
pub enum Compiler {
    /// Passes that run in this process.
    Passes(Pipeline),
    /// A tool that prints the transformed module.
    Command(ShellCommand),
}

impl Compiler {
    /// A case is interesting if a public function gives other results on its [inputs](Case::with_inputs)
    /// after this has compiled it. One that this refuses is not.
    pub fn miscompiles(&self, case: &Case<'_>, evaluator: &Evaluator) -> Result<Verdict, ReduceError> {
        let entries = Entry::public(case.module());
        if entries.is_empty() {
            return Ok(Verdict::Dull("the module has no public function".into()));
        }
        let compiled = match self.compile(case)? {
            Ok(compiled) => compiled,
            Err(why) => return Ok(Verdict::Dull(why)),
        };
        if let Err(stages) = refuse_unpaired(&entries, "the compiler's output", &compiled) {
            return Ok(Verdict::Dull(stages.to_string()));
        }
        let checker = Checker::new(evaluator).with_arguments(|entry| {
            let missing = || CheckError::Mismatch(format!("@{} cannot be evaluated", entry.name()));
            case.arguments(entry.function()).ok_or_else(missing)
        });
        let (how, mut obstacle) = (self.rigour(), None);
        for entry in entries {
            match checker.against(&[entry], &compiled, how).map(|report| report.failures().next().cloned()) {
                Ok(Some(finding)) => return Ok(Verdict::Interesting(format!("the passes change {finding}"))),
                Ok(None) => {}
                Err(CheckError::Eval(ref error) | CheckError::OtherModule(ref error))
                    if let Some(fault @ BackendError::Device(_)) = error.backend_error() =>
                {
                    return Err(ReduceError::Device(fault.clone()));
                }
                Err(error) => _ = obstacle.get_or_insert(error),
            }
        }
        Ok(Verdict::Dull(obstacle.map_or("the passes change no result".into(), |error| error.to_string())))
    }

    /// The compiled module, or why there is none.
    pub(crate) fn compile(&self, case: &Case<'_>) -> Result<Result<Module, String>, ReduceError> {
        Ok(match self {
            Self::Passes(pipeline) => {
                let mut module = case.module().clone();
                pipeline.run(&mut module).map(|()| module).map_err(|why| format!("the passes fail: {why}"))
            }
            Self::Command(command) => command.run(case)?.and_then(|text| {
                let source = Source::from_text("<output>", text);
                let module = Reading::new(case.module().registry()).module(&source);
                let module = module.map_err(|error| error.render(&source));
                module.map_err(|why| format!("the command prints no valid module:\n{why}"))
            }),
        })
    }

    /// Only of our own passes is it known whether they should keep the precision.
    pub(crate) fn rigour(&self) -> Against {
        let keeps =
            |pipeline: &Pipeline| pipeline.steps.iter().all(|step| step.pass().numerics() == Numerics::Kept);
        Against::results_only().keeping_precision(matches!(self, Self::Passes(pipeline) if keeps(pipeline)))
    }
}
