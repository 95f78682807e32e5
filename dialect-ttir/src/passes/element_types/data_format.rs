//! `ttir-global-data-format-conversion`.

use ttir_ir::pass::{Numerics, Pass};
use ttir_ir::{ElementType, OpRef};

use super::retyping::{Plan, retype};
use crate::kinds::{DataType, Tile};
use crate::ops::{BitcastConvert, Embedding, EmbeddingBackward, Gather, Scatter};

pub(in crate::passes) fn pass() -> Pass {
    let summary = "Computes all floats in one format. Signatures and integers stay, with casts at the edges.";
    Pass::new("ttir-global-data-format-conversion", summary, |module, options| {
        // The one choice that is no builtin type is `bfp_bf8`.
        let format = ElementType::from_name(options.text("target-format")).unwrap_or_else(|| {
            let tile = Tile { shape: [32, 32][..].into(), data_type: DataType::BfpBf8 };
            ElementType::Other(module.context_mut().intern(&tile).expect("no rule restricts a tile"))
        });
        retype(module, |op, _| convert(op, format))
    })
    .choice("target-format", &["bf16", "f32", "bfp_bf8"], "The format to compute in.")
    .with_numerics(Numerics::LowersPrecision)
}

/// A bitcast keeps its types, since they say what the bits mean.
fn convert(op: OpRef<'_>, format: ElementType) -> Option<Plan> {
    let mut plan = Plan::mapping(op, |element| if element.is_float() { format } else { element });
    if let Some(position) = index_operand(op) {
        plan.operands[position] = op.operands().tensors().at(position).element();
    }
    (!op.is::<BitcastConvert<'_>>()).then_some(plan)
}

/// The operand that holds indices. Those may be floats, which a narrower format would move to other rows.
fn index_operand(op: OpRef<'_>) -> Option<usize> {
    let looks_up = op.is::<Embedding<'_>>() || op.is::<EmbeddingBackward<'_>>();
    looks_up.then_some(0).or((op.is::<Gather<'_>>() || op.is::<Scatter<'_>>()).then_some(1))
}
