//! `ttir-fusing`: one op in the place of a subgraph. Each file holds one kind of fusion.
//!
//! A large fusion is reached in steps. Attention, for one, matches a `softmax` that other patterns made.

mod activations;
mod attention;
mod attention_scores;
mod attention_weights;
mod conv_parameters;
mod conv_windows;
mod convolution;
mod heads;
mod matching;
mod matmul;
mod product;
mod reductions;
mod repeats;
mod reuse;
mod rms_norm;
mod rotary;
mod rotary_composite;
mod shared_lhs;
mod softmax;
mod topk;

use ttir_ir::pass::{Pass, PassOptions};
use ttir_ir::rewrite::Patterns;

use super::canonicalize::apply_with_folds;

const CONV_SCALES: &str = "ttnn-enable-conv2d-with-multiply-pattern";
const TRANSPOSES: &str = "enable-permute-matmul-fusion";
const SLICES: &str = "enable-permute-slice-after-matmul-fusion";

pub(super) fn pass() -> Pass {
    let summary = "Replaces subgraphs by single ops: activations, softmax, rms_norm, mean, topk, attention and rotary embeddings. \
                   Moves biases into convolutions and matmuls, and joins matmuls that share an operand.";
    Pass::new("ttir-fusing", summary, |module, options| {
        conv_parameters::mark_weights(module);
        apply_with_folds(module, patterns(options))
    })
    .flag(CONV_SCALES, false, "Move constant scales and batch norms into the weights of convolutions.")
    .flag(TRANSPOSES, false, "Turn a transposed operand of a matmul into its transpose attribute.")
    .flag(SLICES, true, "Compute only the rows or columns of a matmul that a slice keeps.")
}

fn patterns(options: &PassOptions) -> Patterns {
    let when = |flag, patterns| if options.flag(flag) { patterns } else { Patterns::new() };
    activations::patterns()
        .and(reductions::patterns())
        .and(repeats::patterns())
        .and(softmax::patterns())
        .and(rms_norm::patterns())
        .and(topk::patterns())
        .and(attention::patterns())
        .and(heads::patterns())
        .and(rotary::patterns())
        .and(conv_parameters::biases())
        .and(when(CONV_SCALES, conv_parameters::scales()))
        .and(conv_windows::patterns())
        .and(when(TRANSPOSES, matmul::transposes()))
        .and(shared_lhs::patterns())
        .and(matmul::biases())
        .and(when(SLICES, matmul::slices()))
}
