//! Mixtures of experts.
//!
//! How a device packs their weights depends on its cores. Here they follow one another, and zeros fill the rest.

use ttir_ir::{OpError, TensorRef, View, bail, ensure};
use ttir_ttnn::ops::{MoeCompute, PrepareMoeComputeW0W1Weights, PrepareMoeComputeW2Weights, TopkRouterGpt};

use super::shape::padded_to;
use crate::formulas::collective::each;
use crate::formulas::experts::route;
use crate::lazy::count;
use crate::semantics::ttir::cache::size;
use crate::semantics::ttir::experts::{below_size, through_experts};
use crate::{Draw, Expr, Graph, SemanticsTable, Shards};

pub(super) fn define(table: &mut SemanticsTable) {
    table
        .define(router)
        .draws("weight", |op| Draw::Weights(size(op.weight(), 0)))
        .specified_within(|op| [size(op.input(), 0), op.k() as usize].into_iter().collect());
    table
        .define(prepare_way_up)
        .exact()
        .draws("w0", |op| Draw::Weights(op.hidden_size() as usize))
        .draws("w1", |op| Draw::Weights(op.hidden_size() as usize))
        .packed();
    table
        .define(prepare_way_down)
        .exact()
        .draws("w2", |op| Draw::Weights(op.intermediate_size() as usize))
        .packed();
    table
        .define(moe_compute)
        .draws("tilize_expert_indices_tensor", |op| below_size(op.tilize_expert_mapping_tensor(), -1))
        .draws("tilize_expert_mapping_tensor", |op| below_size(op.tilize_expert_mapping_tensor(), -2))
        .draws("matmul_w0_w1_tensor", |op| Draw::Weights(op.tilize_input_tensor().ty().dim(-1) as usize))
        .draws("matmul_w2_tensor", |op| Draw::Weights(op.intermediate_size() as usize));
}

fn router<'g>(g: &'g Graph, op: TopkRouterGpt<'_>) -> Result<(Expr<'g>, Expr<'g>), OpError> {
    let (experts, shares) =
        route([op.input(), op.weight(), op.bias()].map(|it| g.operand(it)), op.k() as usize);
    Ok((padded_to(experts, g.result_shape(0))?, padded_to(shares, g.result_shape(1))?))
}

fn prepare_way_up<'g>(g: &'g Graph, op: PrepareMoeComputeW0W1Weights<'_>) -> Result<Expr<'g>, OpError> {
    packed(g, &[Some(op.w0()), Some(op.w1()), op.bias_0(), op.bias_1()])
}

fn prepare_way_down<'g>(g: &'g Graph, op: PrepareMoeComputeW2Weights<'_>) -> Result<Expr<'g>, OpError> {
    packed(g, &[Some(op.w2()), op.bias_2()])
}

fn packed<'g>(g: &'g Graph, parts: &[Option<TensorRef<'_>>]) -> Result<Expr<'g>, OpError> {
    let parts: Vec<_> =
        parts.iter().flatten().map(|&part| g.operand(part)).map(|x| x.reshape(&[x.count()])).collect();
    let (all, shape) = (g.concat(&parts, 0), g.result_shape(0));
    let Some(rest) = count(shape).checked_sub(all.count()) else {
        bail!("its result is too small for {} weights", all.count())
    };
    Ok(all.pad(&[(0, rest as i64)], 0).reshape(shape))
}

/// For each of `sizes`, each device's `[layers, experts, rows, columns]` from `packed`, whose dimensions 1 and 2
/// count the layers and the experts.
fn unpacked<'g>(
    g: &'g Graph,
    packed: TensorRef<'_>,
    sizes: &[[usize; 2]],
) -> Result<Vec<Vec<Expr<'g>>>, OpError> {
    ensure!(packed.ty().rank() > 2, "its packed weights have no dimensions for layers and experts");
    let (shards, mut end) = (g.shards(packed), 0);
    let part = |&[rows, columns]: &[usize; 2]| {
        let (shape, start) = ([size(packed, 1), size(packed, 2), rows, columns], end);
        end = shape.into_iter().fold(1, usize::saturating_mul).saturating_add(start);
        ensure!(end <= shards[0].count(), "its packed weights are too small for experts of {shape:?}");
        Ok(each(&shards, |x| x.reshape(&[x.count()]).slice(0, start..end).reshape(&shape)))
    };
    sizes.iter().map(part).collect()
}

fn moe_compute<'g>(g: &'g Graph, op: MoeCompute<'_>) -> Result<Shards<'g>, OpError> {
    let (hidden, inner) = (op.tilize_input_tensor().ty().dim(-1) as usize, op.intermediate_size() as usize);
    let (up, down) =
        ([[hidden, inner], [hidden, inner], [1, inner], [1, inner]], [[inner, hidden], [1, hidden]]);
    let parts = if op.has_bias() { 2 } else { 1 };
    let mut up = unpacked(g, op.matmul_w0_w1_tensor(), &up[..2 * parts])?.into_iter();
    let mut down = unpacked(g, op.matmul_w2_tensor(), &down[..parts])?.into_iter();
    let layers = size(op.matmul_w0_w1_tensor(), 1).min(size(op.matmul_w2_tensor(), 1));
    ensure!((op.layer_id() as usize) < layers, "its weights have no layer {}", op.layer_id());
    let weights = [up.next(), up.next(), down.next()].map(Option::unwrap_or_default);
    through_experts(g, View::wrap(*op), weights, [up.next(), up.next(), down.next()])
}
