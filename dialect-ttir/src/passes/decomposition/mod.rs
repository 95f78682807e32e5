//! `ttir-to-ttir-decomposition`: rewrites what a backend lacks in terms of what it has.

mod attention;
mod creation;
mod layout;
mod products;
mod quantization;
mod reductions;
mod selection;

use ttir_ir::pass::Pass;
use ttir_ir::rewrite::Patterns;
use ttir_ir::{Dims, TensorType};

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
    Patterns::new().add(products::dot_general).add(reductions::reduce_and).add(reductions::reduce_or)
}

fn for_the_host() -> Patterns {
    Patterns::new().add(attention::split_heads)
}

fn for_devices() -> Patterns {
    Patterns::new()
        .add(attention::training_at_rank_4)
        .add(creation::arange)
        .add(creation::dimension_size)
        .add(creation::max_pool_of_full)
        .add(creation::avg_pool_of_full)
        .add(layout::convolution)
        .add(layout::batch_norm)
        .add(quantization::unroll)
        .add(reductions::argmax)
        .add(reductions::prod)
        .add(selection::index)
        .add(selection::index_select)
        .add(selection::negative_pad)
        .add(selection::reverse)
}

/// The order that lists each of `groups` of dimensions in turn.
fn order_of(groups: &[&[usize]]) -> Dims {
    groups.concat().into_iter().map(|dim| dim as i64).collect()
}

/// The dimensions of `ty` that are not among `dims`, in ascending order.
fn other_dims(ty: &TensorType, dims: &[usize]) -> Vec<usize> {
    (0..ty.rank()).filter(|dim| !dims.contains(dim)).collect()
}

/// The size of one dimension that merges `dims` of `ty`.
fn merged_size(ty: &TensorType, dims: &[usize]) -> Option<i64> {
    crate::shapes::product(dims.iter().map(|&dim| ty.dim(dim))).ok()
}
