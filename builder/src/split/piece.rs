//! One op in a module of its own.

use std::path::Path;

use ttir_golden::Tensor;
use ttir_golden::files::Key;
use ttir_ir::{Module, OpId};

use crate::save::{text_of, write_case};
use crate::{Builder, Result};

/// One op, alone in the function `main` of a verified module.
///
/// The arguments are the op's distinct operands. The results are the op's, and then what it wrote in place.
/// Its device, the constants that its regions use and the symbols that it names come with it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// Its position among all ops that run, counted from 0. Calls, branches and loops do not count, but the
    /// ops inside them do.
    pub index: usize,
    /// The op in the module that was split.
    pub source: OpId,
    /// The op's full name.
    pub op_name: String,
    /// The function that holds the op, as the keys of tensor files spell it.
    pub function: String,
    /// What they call each expected result, as in `%7` or `%cache.1`.
    pub values: Vec<String>,
    /// For each argument, one tensor that all devices hold, or one for each.
    pub inputs: Vec<Vec<Tensor>>,
    /// The same for each expected result.
    pub outputs: Vec<Vec<Tensor>>,
    /// A builder that holds the module, with the inputs as its arguments' goldens.
    pub builder: Builder,
}

impl Piece {
    /// The module.
    pub fn module(&self) -> &Module {
        self.builder.module()
    }

    /// `NNNN-OP`, where `OP` is the op's name without `ttir.`, in characters that any file system takes.
    pub fn file_stem(&self) -> String {
        const LONGEST: usize = 100;
        let name = self.op_name.strip_prefix("ttir.").unwrap_or(&self.op_name);
        let safe = name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).take(LONGEST);
        format!("{:04}-{}", self.index, safe.collect::<String>())
    }

    /// Writes `STEM.mlir` and `STEM.safetensors` in `folder`, which is made if it is missing.
    /// Neither may be a file that the split [spares](crate::Split::sparing).
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<()> {
        write_case(
            folder.as_ref(),
            &self.file_stem(),
            &text_of(self.module()),
            &self.builder.input_files,
            |writer| {
                for (index, shards) in self.inputs.iter().enumerate() {
                    writer.add_shards(&Key::argument("main", index), shards)?;
                }
                for (index, shards) in self.outputs.iter().enumerate() {
                    writer.add_shards(&Key::result("main", index), shards)?;
                }
                Ok(())
            },
        )
    }
}
