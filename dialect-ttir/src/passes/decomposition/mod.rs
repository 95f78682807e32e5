//! `ttir-to-ttir-decomposition`: rewrites what a backend lacks in terms of what it has.

mod attention;
mod creation;
mod dims;
mod layout;
mod products;
mod quantization;
mod reductions;
mod selection;
mod training;

use ttir_ir::pass::Pass;
use ttir_ir::rewrite::Patterns;

pub(super) fn pass() -> Pass {
    let summary = "Rewrites the ops and forms that a backend lacks: dot_general as matmul, index ops as slices, \
                   boolean reductions as arithmetic, convolutions with channels last, and more.";
    Pass::new("ttir-to-ttir-decomposition", summary, |module, options| {
        let own = if options.text("config") == "cpu-fallback" { for_the_host() } else { for_devices() };
        for_every_backend().and(own).apply(module).map(drop)
    })
    .choice(
        "config",
        &["ttnn", "ttmetal", "cpu-fallback"],
        "The backend. `cpu-fallback` lacks fewer ops.",
    )
}

fn for_every_backend() -> Patterns {
    Patterns::new()
        .add(attention::training_at_rank_4)
        .add(creation::arange)
        .add(creation::max_pool_of_full)
        .add(creation::avg_pool_of_full)
        .add(layout::batch_norm)
        .add(products::dot_general)
        .add(reductions::argmax)
        .add(reductions::prod)
        .add(reductions::reduce_and)
        .add(reductions::reduce_or)
        .add(selection::negative_pad)
        .add(training::adamw_at_rank_4)
}

fn for_the_host() -> Patterns {
    Patterns::new().add(attention::split_heads)
}

fn for_devices() -> Patterns {
    Patterns::new()
        .add(creation::dimension_size)
        .add(layout::convolution)
        .add(quantization::unroll)
        .add(selection::index)
        .add(selection::index_select)
        .add(selection::reverse)
}
