//! Writing a module and its tensors side by side.

use std::io::Write;
use std::path::Path;

use ttir_golden::files::{AtomicFile, InputFiles, Key, TensorWriter};
use ttir_golden::{Entry, ValueNames, is_handle};
use ttir_ir::Module;
use ttir_ir::text::{ParseOptions, PrintOptions, UnknownOps, parse_module, print_module};

use crate::goldens::Version;
use crate::{Builder, Error, Result};

/// The name of a saved case's files, without their extensions.
const CASE: &str = "module";

impl Builder {
    /// Writes `module.mlir` and `module.safetensors` in `folder`, which is made if it is missing.
    ///
    /// The tensors are the arguments, results and values of each public function, under the keys that
    /// `ttir run --inputs` and `ttir check --actual` read. A value without a golden is left out, but a
    /// result without one is an error, and then neither file changes. So is replacing a file that
    /// [`load_inputs`](Self::load_inputs) read.
    pub fn save(&mut self, folder: impl AsRef<Path>) -> Result<()> {
        let text = text_of(self.verify()?);
        self.goldens.refresh(&self.module);
        // Printing renumbers the values, and keys must spell them as the file does.
        let options = ParseOptions::default().with_unknown_ops(UnknownOps::AllowInOpenDialects);
        let printed = parse_module(self.module.registry(), &text, &options)?;
        let mut tensors = Vec::new();
        for (entry, printed) in Entry::all(&self.module).iter().zip(Entry::all(&printed)) {
            if entry.is_public() {
                self.list_tensors(entry, &printed, &mut tensors);
            }
        }
        write_case(folder.as_ref(), CASE, &text, &self.input_files.clone(), |writer| {
            tensors.into_iter().try_for_each(|Saved { key, version, is_required }| {
                match self.fetch(version) {
                    Ok(shards) => Ok(writer.add_shards(&key, &shards)?),
                    Err(error) if !is_required && lacks_golden(&error) => Ok(()),
                    Err(error) => Err(error),
                }
            })
        })
    }

    fn list_tensors(&self, entry: &Entry<'_>, printed: &Entry<'_>, list: &mut Vec<Saved>) {
        let (name, function) = (entry.name(), entry.function());
        let Some((body, printed_body)) = function.body().zip(printed.function().body()) else { return };
        let mut add = |key, version, is_required| list.push(Saved { key, version, is_required });
        for (index, argument) in body.arguments().ids().enumerate() {
            add(Key::argument(name, index), argument.into(), !self.skips_goldens);
        }
        if self.skips_goldens {
            return;
        }
        let mut names = ValueNames::new(printed.function());
        for (op, twin) in body.ops().zip(printed_body.ops()) {
            for (index, version) in self.goldens.outputs(op).into_iter().enumerate() {
                let written = || op.operands().ids().position(|operand| operand == version.value);
                let spelled = match version.writer.and_then(|_| written()) {
                    Some(position) => names.write(twin.operand(position)),
                    None => names.name(twin.result(index)),
                };
                if !is_handle(self.module.value(version.value)) {
                    add(Key::value(name, &spelled), version, false);
                }
            }
        }
        for (index, result) in function.return_op().into_iter().flat_map(|op| op.operands().ids()).enumerate()
        {
            add(Key::result(name, index), self.goldens.latest(result), true);
        }
    }
}

struct Saved {
    key: Key,
    version: Version,
    is_required: bool,
}

/// Whether the module gives a value no golden, as opposed to a failure to compute it.
fn lacks_golden(error: &Error) -> bool {
    match error {
        Error::Eval(error) => error.backend_error().is_none(),
        other => matches!(other, Error::Usage(_)),
    }
}

/// Locations are kept, since a device's dumps are named after them.
pub(crate) fn text_of(module: &Module) -> String {
    print_module(module, &PrintOptions::with_debug_info())
}

/// Writes `STEM.mlir` and `STEM.safetensors`. Neither appears before both are written, and the module
/// comes last, so that whoever finds it finds its tensors too.
pub(crate) fn write_case(
    folder: &Path,
    stem: &str,
    text: &str,
    inputs: &InputFiles,
    add_tensors: impl FnOnce(&mut TensorWriter) -> Result<()>,
) -> Result<()> {
    let cannot_write = |path: &Path, cause| Error::Write { path: path.to_owned(), cause };
    std::fs::create_dir_all(folder).map_err(|cause| cannot_write(folder, cause))?;
    let [path, tensors] = ["mlir", "safetensors"].map(|extension| folder.join(format!("{stem}.{extension}")));
    inputs.refuse_as_output(&path)?;
    inputs.refuse_as_output(&tensors)?;
    let mut module = AtomicFile::create(&path)?;
    let written = module.write_all(text.as_bytes());
    written.and_then(|()| module.flush()).map_err(|cause| cannot_write(&path, cause))?;
    let mut tensors = TensorWriter::create(tensors)?;
    add_tensors(&mut tensors)?;
    tensors.finish()?;
    Ok(module.commit()?)
}
