//! The pair of modules that shows a fault, with its inputs.

use std::path::{Path, PathBuf};

use ttir_golden::check::{Parting, Report};
use ttir_golden::{Entry, Evaluator};
use ttir_ir::Module;
use ttir_ir::text::{PrintOptions, write_module};

use super::super::against::Comparison;
use super::super::completed::Completed;
use super::super::failure::Failure;
use super::super::options::write_arguments;
use super::super::parting::arguments_of;
use crate::output::{Output, quoted};

/// The two modules and their inputs.
pub(crate) fn reproducer_files(folder: &Path) -> [PathBuf; 3] {
    ["before.mlir", "after.mlir", "inputs.safetensors"].map(|name| folder.join(name))
}

/// Writes the groups of ops if they could be `isolated`, and else the first stage and the `wrong` one whole. It gives
/// the command that fails on them.
pub(super) fn write(
    folder: &Path,
    isolated: Option<(&Parting<'_>, &[Module; 2])>,
    (comparison, wrong, report): (&Comparison<'_>, &Completed<'_>, &Report),
) -> Result<String, Failure> {
    let (evaluator, first) = (Evaluator::default(), comparison.first.program());
    let (modules, entry, arguments) = match isolated {
        Some((parting, [before, after])) => {
            ([before, after], Entry::public(before).swap_remove(0), arguments_of(parting))
        }
        None => {
            let entry = first.functions(report.failed_function())?.swap_remove(0);
            let draw = report.failed_draw(entry.name());
            let arguments = comparison.checker(&evaluator).drawn_arguments(&entry, &wrong.module, draw)?;
            ([first.module, &*wrong.module], entry, arguments)
        }
    };
    std::fs::create_dir_all(folder)
        .map_err(|why| Failure::new(format!("{}: cannot write: {why}", folder.display())))?;
    let [before, after, inputs] = reproducer_files(folder);
    let mut drafts = [Output::create(&before)?, Output::create(&after)?];
    for (module, draft) in modules.into_iter().zip(&mut drafts) {
        write_module(module, &PrintOptions::with_debug_info(), draft)?;
        draft.fill("\n")?;
    }
    let (function, mesh) = (entry.name().to_owned(), comparison.options.mesh);
    write_arguments(&inputs, &evaluator, [Ok((entry, arguments))])?.finish()?;
    drafts.into_iter().try_for_each(Output::commit)?;

    let [before, after, inputs] = [before, after, inputs].map(|path| quoted(path.as_os_str()));
    let function =
        (Entry::public(modules[0]).len() != 1).then(|| format!(" --function {}", quoted(function.as_ref())));
    let flags: String = function.into_iter().chain(mesh.map(|mesh| format!(" --mesh {mesh}"))).collect();
    Ok(format!("ttir check {before} --against {after} --inputs {inputs}{flags}"))
}
