//! `ttir-decompose-composites`: spells out ops that are made of simpler ones.
//!
//! A composite op computes in at least `f32` and rounds once, so its parts do too.

mod attention;
mod normalization;
mod parts;
mod repeat;

use ttir_ir::pass::Pass;
use ttir_ir::rewrite::Patterns;

pub(super) fn pass() -> Pass {
    let summary = "Expands rms_norm, layer_norm, softmax and attention into elementwise ops, reductions and \
                   matmuls, and repeat into concats.";
    Pass::new("ttir-decompose-composites", summary, |module, _| {
        let patterns = Patterns::new()
            .add(attention::attention)
            .add(normalization::layer_norm)
            .add(normalization::rms_norm)
            .add(normalization::softmax)
            .add(repeat::repeat);
        patterns.apply_once(module).map(drop)
    })
}
