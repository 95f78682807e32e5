//! Modules and their parts, as Python sees them.

mod attribute;
mod block;
mod constants;
pub(crate) mod convert;
mod edit;
mod insertion;
mod module;
mod operands;
mod operation;
mod types;
mod value;

use pyo3::prelude::*;

pub(crate) use self::attribute::Attribute;
pub(crate) use self::block::Block;
pub(crate) use self::insertion::InsertionPoint;
pub(crate) use self::module::Module;
pub(crate) use self::operation::{Operation, attributes_of};
pub(crate) use self::types::Type;
pub(crate) use self::value::Value;

pub(crate) fn add_to(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Attribute>()?;
    module.add_class::<Block>()?;
    module.add_class::<InsertionPoint>()?;
    module.add_class::<Module>()?;
    module.add_class::<Operation>()?;
    module.add_class::<Type>()?;
    module.add_class::<Value>()
}

/// Declares a handle: a Python class that holds an id and the owner of its module.
macro_rules! handle {
    ($(#[$meta:meta])* $class:ident($id:ty) as $what:literal, $is_live:ident, $get:ident -> $read:ident) => {
        $(#[$meta])*
        #[pyclass(frozen, eq, hash, from_py_object, module = "ttir")]
        #[derive(Clone, PartialEq, Hash)]
        pub(crate) struct $class {
            pub(crate) owner: std::sync::Arc<crate::owner::Owner>,
            id: $id,
        }

        impl $class {
            pub(crate) fn new(owner: &std::sync::Arc<crate::owner::Owner>, id: impl Into<$id>) -> Self {
                Self { owner: owner.clone(), id: id.into() }
            }

            /// The id, if it is alive and belongs to `module`, which `owner` holds.
            pub(crate) fn id_in(&self, owner: &crate::owner::Owner, module: &ttir_ir::Module) -> PyResult<$id> {
                owner.ensure_is(&self.owner, $what)?;
                if !module.$is_live(self.id) {
                    return Err(crate::error::error(concat!("the ", $what, " has been erased")));
                }
                Ok(self.id)
            }

            /// Takes a turn to read it.
            pub(crate) fn read<T>(
                &self,
                py: Python<'_>,
                work: impl FnOnce(ttir_ir::$read<'_>) -> PyResult<T>,
            ) -> PyResult<T> {
                self.owner.read(py, |module| work(module.$get(self.id_in(&self.owner, module)?)))
            }

            /// Takes a turn to change it.
            fn edit<T>(
                &self,
                py: Python<'_>,
                work: impl FnOnce(&mut ttir_ir::Module, $id) -> PyResult<T>,
            ) -> PyResult<T> {
                self.owner.edit(py, |module| {
                    let id = self.id_in(&self.owner, module)?;
                    work(module, id)
                })
            }

            /// A `repr` never fails, since debuggers call it on whatever they meet.
            fn describe(&self, py: Python<'_>, details: impl FnOnce(ttir_ir::$read<'_>) -> String) -> String {
                let details = self.owner.read(py, |module| {
                    Ok(if module.$is_live(self.id) { details(module.$get(self.id)) } else { "(erased)".into() })
                });
                format!("<ttir.{} {}>", stringify!($class), details.as_deref().unwrap_or("(busy)"))
            }
        }
    };
}
use handle;
