//! One op in a module of its own.

use std::path::Path;

use ttir_dialect::Mesh;
use ttir_golden::files::Key;
use ttir_golden::{Evaluator, Tensor};
use ttir_ir::{Mapping, Module, OpId, OpRef, ValueId};

use crate::save::{text_of, write_case};
use crate::sharding::presharded;
use crate::{Builder, Config, Result};

/// One op, alone in the function `main` of a verified module.
///
/// The arguments are the op's distinct operands. The results are the op's, and then what it wrote in place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// Its position among all ops that run, counted from 0. Calls do not count, but the ops inside them do.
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

/// A finished builder with a copy of `op`, which takes `operands` and returns its results and `written`.
pub(super) fn isolate(
    op: OpRef<'_>,
    operands: &[ValueId],
    written: &[ValueId],
    evaluator: &Evaluator,
) -> Result<Builder> {
    let (source, mesh) = (op.module(), evaluator.mesh_of(op)?);
    let config = Config::new().registry(source.registry()).evaluator(evaluator.clone());
    let mut b = Builder::with_config(config)?;
    // The declaration itself is copied, since it names the mesh.
    let declarers = op.self_and_ancestors().filter(|&op| matches!(Mesh::declared_for(op), Ok(Some(_))));
    if let Some(declaration) = declarers.last().and_then(|op| op.attr(Mesh::ATTRIBUTE)) {
        let (root, copy) = (b.module.root().id(), b.context_mut().import_attr(source.context(), declaration));
        b.module.set_attr(root, Mesh::ATTRIBUTE, copy);
    }

    let mut mapping = Mapping::new();
    for &operand in operands {
        let ty = b.context_mut().import_type(source.context(), source.value(operand).type_id());
        mapping.insert(operand, b.input(ty)?);
        if mesh != Mesh::SINGLE {
            let attributes = b.new_arguments.get_mut(&b.function).and_then(|all| all.last_mut());
            let attributes = attributes.expect("an input was just added");
            *attributes = presharded(b.module.context_mut(), *attributes, ty)?;
        }
    }
    let copy = b.module.import_op(op, &mut mapping)?;
    b.module.insert_op(copy, b.cursor.point)?;
    b.goldens.note_op(b.module.op(copy));
    let results = op.results().ids().chain(written.iter().copied());
    b.finish(&results.filter_map(|value| mapping.get(value)).collect::<Vec<_>>())?;
    Ok(b)
}
