//! Rewrites dumps of older versions of TTIR to today's dialect.
//!
//! ```
//! use ttir_dialect::upgrade::parse_upgraded;
//! use ttir_ir::text::ParseOptions;
//!
//! let text = r#"func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
//!   %0 = tensor.empty() : tensor<2xf32>
//!   %1 = "ttir.power"(%x, %x, %0) : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
//!   return %1 : tensor<2xf32>
//! }"#;
//! let module = parse_upgraded(&ttir_dialect::registry(), text.as_bytes(), &ParseOptions::default())?;
//! module.verify()?;
//! assert!(module.to_string().contains(r#""ttir.pow"(%arg0, %arg0)"#));
//! # Ok::<(), ttir_ir::Diagnostic>(())
//! ```

mod attributes;
mod destinations;
mod dialect_name;
mod dims;
mod indexing;
mod old_op;
mod renames;
mod rules;
mod windows;

use std::borrow::Cow;

use ttir_ir::text::{ParseOptions, UnknownOps, parse_module};
use ttir_ir::{Diagnostic, Module, OpId, OpRef, Registry};

use self::old_op::OldOp;
use crate::ops::TensorEmpty;

/// Rewrites the older ops of `module`, which need not verify, and leaves the others alone.
///
/// Values keep their spelled names, and ops their locations and positions. After an error the module is
/// partly rewritten. [`parse_upgraded`] also handles the `tt` dialect, which has to be renamed in the text.
pub fn upgrade(module: &mut Module) -> Result<(), Diagnostic> {
    let ops: Vec<OpId> = module.root().walk().map(OpRef::id).collect();
    for op in ops {
        let Some(rule) = module.is_live(op).then(|| rules::rule_for(module.op(op))).flatten() else {
            continue;
        };
        // A pass that folded an op away left its destination behind.
        if module.op(op).is::<TensorEmpty<'_>>() && module.op(op).is_unused() && module.erase_op(op).is_ok() {
            continue;
        }
        let outcome = OldOp::new(module, op).rewrite(rule);
        outcome.map_err(|why| module.op(op).error(format!("cannot be upgraded: {why}")))?;
    }
    Ok(())
}

/// Parses a module of any age and [upgrades](upgrade) it. It is not verified yet.
pub fn parse_upgraded(
    registry: &Registry,
    text: &[u8],
    options: &ParseOptions,
) -> Result<Module, Diagnostic> {
    let mut module = parse_any_ops(registry, &dialect_name::respell(text), options)?;
    upgrade(&mut module)?;
    let is_refused = |op: &OpRef<'_>| match options.unknown_ops {
        UnknownOps::AllowInOpenDialects => registry.is_in_closed_dialect(op.name()),
        UnknownOps::AllowAll => false,
        _ => true,
    };
    match module.root().walk().filter(|op| op.def().is_none()).find(is_refused) {
        Some(op) => Err(op.error("is neither a registered op nor an older form of one")),
        None => Ok(module),
    }
}

/// Whether [`parse_upgraded`] would find something to rewrite in `text`.
pub fn is_outdated(registry: &Registry, text: &[u8]) -> bool {
    let has_older_op = |module: Module| module.root().walk().any(|op| rules::rule_for(op).is_some());
    let mut options = ParseOptions::default();
    options.is_paste = true;
    matches!(dialect_name::respell(text), Cow::Owned(_))
        || parse_any_ops(registry, text, &options).is_ok_and(has_older_op)
}

/// The first op of a verified module that looks like an older form, which had another meaning: a `linear`
/// whose destination is now read as its bias, say, or a module whose `tt.meshes` is now ignored.
pub fn find_misread_op(module: &Module) -> Option<OpRef<'_>> {
    let signs = ["ttir.empty", "tensor.empty", ttir_ir::OPERAND_SEGMENT_SIZES, "tt.meshes"];
    signs.into_iter().find(|sign| module.context().has_name(sign))?;
    let has_older_mesh = |op: OpRef<'_>| op.regions().len() > 0 && op.attr("tt.meshes").is_some();
    module.root().walk().find(|&op| destinations::count(op) > 0 || has_older_mesh(op))
}

fn parse_any_ops(registry: &Registry, text: &[u8], options: &ParseOptions) -> Result<Module, Diagnostic> {
    parse_module(registry, text, &options.clone().with_unknown_ops(UnknownOps::AllowAll))
}
