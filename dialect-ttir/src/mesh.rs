//! The grid of devices that a module runs on.

use std::fmt;
use std::str::FromStr;

use ttir_ir::{Attr, Context, Module, OpError, OpId, OpRef, op_error};

use crate::kinds::{Meshes, NamedMesh};

/// A grid of devices, which are numbered row by row. It reads and prints as `2x4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mesh {
    rows: u16,
    columns: u16,
}

impl Mesh {
    /// The module attribute that declares meshes.
    pub const ATTRIBUTE: &str = "ttcore.meshes";

    /// One device: the mesh of a module that declares none.
    pub const SINGLE: Self = Self { rows: 1, columns: 1 };

    /// A mesh of that size, unless a side is 0 or above 65535.
    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        let side = |size| u16::try_from(size).ok().filter(|&size| size > 0);
        Some(Self { rows: side(rows)?, columns: side(columns)? })
    }

    /// The first mesh of the nearest op around `op`, or `op` itself, that declares any.
    pub fn declared_for(op: OpRef<'_>) -> Result<Option<Self>, OpError> {
        let mut declarations = op.self_and_ancestors().filter_map(|op| op.attr(Self::ATTRIBUTE));
        declarations.find_map(|attr| Self::first_of(op.context(), attr).transpose()).transpose()
    }

    /// Makes this the mesh of the `builtin.module` called `op`.
    pub fn declare(self, module: &mut Module, op: OpId) {
        let shape = [self.rows, self.columns].into_iter().map(i64::from).collect();
        let meshes = Meshes { meshes: vec![NamedMesh { name: "mesh".to_owned(), shape }] };
        let attr = module.context_mut().intern(&meshes).expect("no rule restricts a list of meshes");
        module.set_attr(op, Self::ATTRIBUTE, attr);
    }

    /// The number of rows and of columns: the sizes of cluster axes 0 and 1.
    pub fn shape(self) -> [usize; 2] {
        [self.rows.into(), self.columns.into()]
    }

    /// The number of devices.
    pub fn device_count(self) -> usize {
        self.shape().iter().product()
    }

    /// The groups of devices that differ only along `axis`: the columns for 0, and the rows for 1.
    /// Otherwise all devices form one group.
    pub fn groups(self, axis: Option<usize>) -> Vec<Vec<usize>> {
        let ([_, columns], devices) = (self.shape(), self.device_count());
        match axis {
            Some(0) => (0..columns).map(|first| (first..devices).step_by(columns).collect()).collect(),
            Some(1) => {
                (0..devices).step_by(columns).map(|first| (first..first + columns).collect()).collect()
            }
            _ => vec![(0..devices).collect()],
        }
    }

    fn first_of(context: &Context, attr: Attr) -> Result<Option<Self>, OpError> {
        let malformed =
            || op_error!("needs '{}' in the form #ttcore.meshes<[<\"name\" = 2x4>]>", Self::ATTRIBUTE);
        let Meshes { meshes } = context.read(attr).ok_or_else(malformed)?;
        let Some(NamedMesh { shape, .. }) = meshes.first() else { return Ok(None) };
        let mesh = match shape[..] {
            [rows, columns] => {
                rows.try_into().ok().zip(columns.try_into().ok()).and_then(|(r, c)| Self::new(r, c))
            }
            _ => None,
        };
        mesh.map(Some)
            .ok_or_else(|| bad_shape(&shape.iter().map(i64::to_string).collect::<Vec<_>>().join("x")))
    }
}

impl FromStr for Mesh {
    type Err = OpError;

    fn from_str(text: &str) -> Result<Self, OpError> {
        let side = |size: &str| size.trim().parse().ok();
        let mesh =
            text.split_once(['x', 'X']).and_then(|(rows, columns)| Self::new(side(rows)?, side(columns)?));
        mesh.ok_or_else(|| bad_shape(text.trim()))
    }
}

fn bad_shape(text: &str) -> OpError {
    op_error!("needs a mesh of two sizes from 1 to 65535, such as 2x4, not {text:?}")
}

impl fmt::Display for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

#[cfg(test)]
mod tests {
    use ttir_ir::InsertPoint;

    use super::*;

    #[test]
    fn an_op_gets_the_mesh_of_its_module() {
        let mut module = Module::new(&crate::registry());
        let function = module.create_function(InsertPoint::End(module.body().id()), "f", &[], &[]).unwrap();
        assert_eq!(Mesh::declared_for(module.op(function)), Ok(None));
        let root = module.root().id();
        Mesh::new(2, 4).unwrap().declare(&mut module, root);
        assert_eq!(Mesh::declared_for(module.op(function)).unwrap().unwrap().shape(), [2, 4]);
    }

    #[test]
    fn the_first_of_several_meshes_counts() {
        let read = |text: &str| {
            let mut context = Context::with_registry(&crate::registry());
            let attr = context.parse_attr(text).unwrap();
            Mesh::first_of(&context, attr)
        };
        assert_eq!(read(r#"#ttcore.meshes<[<"a=>" = 1x8>, <"b" = 2x2>]>"#), Ok(Mesh::new(1, 8)));
        assert_eq!(read("#ttcore.meshes<[]>"), Ok(None));
        assert!(read(r#"#ttcore.meshes<[<"a" = 0x8>]>"#).is_err());
        assert!(read(r#"#ttcore.meshes<[<"a" = 2x2x2>]>"#).is_err());
    }
}
