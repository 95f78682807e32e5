//! The `builtin` and `func` dialects, which every registry holds.

mod builtin;
mod calls;
mod func;

pub use builtin::{BuiltinOps, ModuleOp};
pub(crate) use calls::{callee_results, matches_callee};
pub use func::{Call, Func, FuncOps, Return};

use crate::{Attr, Context, Registry, RegistryError};

pub(crate) fn register(registry: &Registry) -> Result<(), RegistryError> {
    builtin::register(registry)?;
    func::register(registry)?;
    crate::text::register_builtin_syntax(registry)
}

/// The first key of `dictionary` that does not start with a dialect's name and a dot.
fn unprefixed_key(context: &Context, dictionary: Attr) -> Option<&str> {
    context
        .dict_entries(dictionary)
        .iter()
        .map(|entry| context.str(entry.name))
        .find(|key| !key.contains('.'))
}
