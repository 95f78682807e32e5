//! `ttir precision`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::ValueHint;
use clap::builder::{PathBufValueParser, TypedValueParser};
use indicatif::ProgressFinish;
use ttir_golden::files::InputFiles;
use ttir_golden::precision::Target;
use ttir_ir::text::{PrintOptions, print_module};

use super::options::Context;
use super::reports::progress_bar;
use crate::job::{self, Failure};
use crate::output::{Output, notice};
use crate::paths::refuse_clashes;
use crate::report::Format;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("target"))]
pub(super) struct Precision {
    /// The module, or - for standard input
    file: PathBuf,
    /// A tensor file or a folder with arguments, which may be repeated; with --seed, those that it lacks are generated
    #[arg(long, value_name = "PATH")]
    inputs: Vec<PathBuf>,
    /// Pick the smallest formats of the weights that keep each result's relative L2 error within this
    #[arg(long, value_name = "X", group = "target")]
    target_rel_l2: Option<f64>,
    /// Pick the smallest formats of the weights that keep each result's PCC at this or above
    #[arg(long, value_name = "X", group = "target")]
    target_pcc: Option<f64>,
    /// Write the module with the planned formats, as ttcore.weight_dtype
    #[arg(short, long, value_name = "PLANNED", requires = "target")]
    output: Option<PathBuf>,
    /// Write the planned formats as the JSON file that tt-xla's apply_weight_dtype_overrides takes
    #[arg(long, value_name = "FILE", requires = "target")]
    overrides: Option<PathBuf>,
    /// Study this function, which may be private [default: main, or the first public one]
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Write a .json or .html report; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = report_file())]
    report: Vec<(PathBuf, Format)>,
}

impl Precision {
    pub(super) fn execute(&self, context: &Context<'_>, out: &mut dyn Write) -> Result<ExitCode, Failure> {
        let (tensors, reports) = (InputFiles::at(&self.inputs), self.report.iter().map(|(path, _)| path));
        let paths = self.output.iter().chain(&self.overrides).chain(reports);
        let beside = paths.clone().skip(self.output.iter().len()).chain(context.shared_outputs());
        refuse_clashes(paths.clone().chain(context.shared_outputs()), None, &tensors)?;
        refuse_clashes(beside, [&self.file], &tensors)?;
        // A file that cannot be written is better known before a long run than after it.
        let drafts = paths.map(|path| Output::create(path)).collect::<Result<Vec<_>, _>>()?;
        let (loaded, inputs) = (context.load(&self.file)?, context.open_inputs(&self.inputs)?);

        let bar = progress_bar("steps").with_prefix("precision").with_finish(ProgressFinish::AndClear);
        let progress = |task: &str, done: usize, total: usize| {
            bar.update(|state| {
                state.set_len(total as u64);
                state.set_pos(done as u64);
            });
            bar.set_message(task.to_owned());
        };
        let target = self.target_rel_l2.map(Target::RelL2).or(self.target_pcc.map(Target::Pcc));
        let function = self.function.as_deref();
        let how = job::Precision {
            function,
            inputs: inputs.as_ref(),
            target,
            progress: Some(&progress),
            team: None,
        };
        let (report, planned) = job::precision(context.options, loaded.program(), &how)?;
        bar.finish_and_clear();
        tensors.refuse_shrunk()?;

        let mut with_locations = PrintOptions::default();
        with_locations.debug_info = true;
        let module = self.output.iter().map(|_| Some(print_module(planned.as_ref()?, &with_locations)));
        let overrides = self.overrides.iter().map(|_| planned.is_some().then(|| report.overrides_json()));
        let texts =
            module.chain(overrides).chain(self.report.iter().map(|(_, format)| report.render(*format)));
        let mut filled = Vec::new();
        for (mut draft, text) in drafts.into_iter().zip(texts) {
            if let Some(text) = text {
                draft.fill(text)?;
                filled.push(draft);
            }
        }
        let takes_stdout = filled.iter().any(|draft| matches!(draft, Output::Stdout));
        filled.into_iter().try_for_each(Output::commit)?;
        if takes_stdout {
            notice(&report)
        } else {
            write!(out, "{report}")?
        }
        Ok(ExitCode::from(u8::from(report.found().is_met == Some(false))))
    }
}

fn report_file() -> impl TypedValueParser<Value = (PathBuf, Format)> {
    PathBufValueParser::new().try_map(|path| match Format::of(&path) {
        Some(format @ (Format::Json | Format::Html)) => Ok((path, format)),
        _ => Err("expected a name that ends in .json or .html"),
    })
}
