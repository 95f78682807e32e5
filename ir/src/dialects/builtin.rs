//! `builtin.module`.

use super::unprefixed_key;
use crate::kinds::Str;
use crate::{OpError, bail, ensure, ops};

ops! {
    /// Builders of the `builtin` dialect.
    pub trait BuiltinOps in "builtin";

    /// A container of functions and other ops, and the table of their names.
    ModuleOp = builtin_module as "module" () -> () { sym_name: Option<Str>, sym_visibility: Option<Str> }
        [ISOLATED_FROM_ABOVE | SYMBOL_TABLE | SINGLE_BLOCK | NO_TERMINATOR | NO_REGION_ARGUMENTS | GRAPH_REGIONS]
        => regions(1), check(well_formed);
}

fn well_formed(op: ModuleOp<'_>) -> Result<(), OpError> {
    ensure!(op.body().is_some(), "needs a block");
    if let Some(key) = unprefixed_key(op.context(), op.attributes()) {
        bail!("can only have attributes whose names start with a dialect's, but has '{key}'");
    }
    Ok(())
}
