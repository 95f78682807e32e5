//! Ops, blocks and values. Each hands out the others, so their methods are in files of their own.

use std::sync::Arc;

use pyo3::prelude::*;
use ttir_ir::{BlockId, OpId, ValueId};

use crate::error::error;
use crate::owner::Owner;

/// Declares a handle: a Python class that holds an id and the owner of its module.
macro_rules! handle {
    ($(#[$meta:meta])* $class:ident($id:ty) as $what:literal, $is_live:ident, $get:ident -> $read:ident) => {
        #[pyclass(frozen, eq, hash, from_py_object, module = "ttir")]
        $(#[$meta])*
        #[derive(Clone, PartialEq, Hash)]
        pub(crate) struct $class {
            pub(crate) owner: Arc<Owner>,
            pub(super) id: $id,
        }

        impl $class {
            pub(crate) fn new(owner: &Arc<Owner>, id: impl Into<$id>) -> Self {
                Self { owner: owner.clone(), id: id.into() }
            }

            /// The id, if it is alive and belongs to `module`, which `owner` holds.
            pub(crate) fn id_in(&self, owner: &Owner, module: &ttir_ir::Module) -> PyResult<$id> {
                owner.ensure_is(&self.owner, $what)?;
                if !module.$is_live(self.id) {
                    return Err(error(concat!("the ", $what, " has been erased")));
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
            pub(super) fn edit<T>(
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
            pub(super) fn describe(&self, py: Python<'_>, details: impl FnOnce(ttir_ir::$read<'_>) -> String) -> String {
                let details = self.owner.read(py, |module| {
                    Ok(if module.$is_live(self.id) { details(module.$get(self.id)) } else { "(erased)".into() })
                });
                format!("<ttir.{} {}>", stringify!($class), details.as_deref().unwrap_or("(busy)"))
            }
        }
    };
}

handle! {
    /// An op in a module. Once it has been erased, using it raises `ttir.Error`.
    Operation(OpId) as "op", is_live, op -> OpRef
}

handle! {
    /// A list of ops, with arguments.
    Block(BlockId) as "block", is_block_live, block -> BlockRef
}

handle! {
    /// A result of an op, or an argument of a block. A builder's values have Python's operators.
    #[pyo3(subclass)]
    Value(ValueId) as "value", is_value_live, value -> ValueRef
}
