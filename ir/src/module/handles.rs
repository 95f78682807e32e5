//! The handles that read a module. Each hands out the others, so their methods are in files of their own.

use super::Module;
use super::storage::{BlockId, OpId, RegionId, ValueId};
use crate::Context;

/// Gives a borrowing handle its `id`, `module` and `context`, and makes it compare by id.
macro_rules! read_handle {
    ($handle:ident, $id:ty) => {
        impl<'m> $handle<'m> {
            /// The plain id, which does not borrow the module.
            pub fn id(self) -> $id {
                self.id
            }

            /// The module that holds it.
            pub fn module(self) -> &'m Module {
                self.module
            }

            /// The module's context.
            pub fn context(self) -> &'m Context {
                self.module.context()
            }
        }

        impl PartialEq for $handle<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.id == other.id && std::ptr::eq(self.module, other.module)
            }
        }

        impl Eq for $handle<'_> {}

        impl From<$handle<'_>> for $id {
            fn from(handle: $handle<'_>) -> Self {
                handle.id
            }
        }

        impl std::fmt::Debug for $handle<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Debug::fmt(&self.id, f)
            }
        }
    };
}

/// An op, with the module that holds it.
#[derive(Clone, Copy)]
pub struct OpRef<'m> {
    pub(super) module: &'m Module,
    pub(super) id: OpId,
}
read_handle!(OpRef, OpId);

/// A value, with the module that holds it.
#[derive(Clone, Copy)]
pub struct ValueRef<'m> {
    pub(super) module: &'m Module,
    pub(super) id: ValueId,
}
read_handle!(ValueRef, ValueId);

/// A block, with the module that holds it.
#[derive(Clone, Copy)]
pub struct BlockRef<'m> {
    pub(super) module: &'m Module,
    pub(super) id: BlockId,
}
read_handle!(BlockRef, BlockId);

/// A region, with the module that holds it.
#[derive(Clone, Copy)]
pub struct RegionRef<'m> {
    pub(super) module: &'m Module,
    pub(super) id: RegionId,
}
read_handle!(RegionRef, RegionId);
