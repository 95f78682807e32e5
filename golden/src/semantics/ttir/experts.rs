//! Mixtures of experts.

use ttir_dialect::kinds::MoeActivationFunction;
use ttir_dialect::ops::{
    AllToAllCombine, AllToAllDispatch, AllToAllDispatchMetadata, MoeCompute, MoeExpertTokenRemap, MoeGpt,
    SelectiveReduceCombine, SparseMatmul, TopkRouterGpt,
};
use ttir_ir::{OpError, OpRef, TensorRef};

use super::cache::size;
use super::collective::groups_along;
use crate::formulas::collective::{WrongMesh, each};
use crate::formulas::experts::{self, Experts, Mapping, clamped_swiglu, gated_silu, rows};
use crate::semantics::mesh::{on_mesh, wrong_mesh};
use crate::{Draw, Expr, Graph, SemanticsTable, Shards, Terms};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(topk_router_gpt).draws("weight", |op| Draw::Weights(size(op.weight(), 0)));
    table
        .define(sparse_matmul)
        .adds(Terms::Sum)
        .draws("b", |op| Draw::Weights(size(op.b(), 2)))
        .draws("sparsity", |_| Draw::Indices(2));
    table
        .define(dispatch)
        .draws("expert_indices", |op| below_size(op.expert_mapping(), -2))
        .draws("expert_mapping", |_| Draw::OneHot);
    table
        .define(dispatch_with_scores)
        .draws("expert_indices", |op| below_size(op.expert_mapping(), -1))
        .draws("expert_mapping", |op| below_size(op.expert_mapping(), -2));
    table
        .define(combine)
        .draws("expert_metadata", |op| below_size(op.expert_mapping(), -2))
        .draws("expert_mapping", |_| Draw::OneHot);
    table
        .define(remap)
        .draws("expert_metadata", |op| below_size(op.expert_mapping(), -2))
        .draws("expert_mapping", |_| Draw::OneHot);
    table
        .define(moe_compute)
        .draws("tilize_expert_indices_tensor", |op| below_size(op.tilize_expert_mapping_tensor(), -1))
        .draws("tilize_expert_mapping_tensor", |op| below_size(op.tilize_expert_mapping_tensor(), -2))
        .draws("w0", |op| Draw::Weights(size(op.w0(), 2)))
        .draws("w1", |op| Draw::Weights(size(op.w1(), 2)))
        .draws("w2", |op| Draw::Weights(size(op.w2(), 2)));
    table.undefined::<MoeGpt>(
        "its weights and results are laid out for a chip's cores, and partly uninitialized",
    );
    table.undefined::<SelectiveReduceCombine>(
        "its operands are a device kernel's buffers, whose layout is not specified",
    );
}

/// Numbers of experts or of devices, as one dimension of a mapping counts them.
pub(in crate::semantics) fn below_size(mapping: TensorRef<'_>, dim: i64) -> Draw {
    Draw::Distinct(mapping.ty().dim(dim) as usize)
}

/// Each device's own copy of a `[1, 1, experts, devices]` mapping.
fn one_hot<'g>(g: &'g Graph, op: OpRef<'_>, mapping: TensorRef<'_>) -> Result<Vec<Mapping<'g>>, OpError> {
    let devices = size(mapping, 3);
    if devices != g.mesh().device_count() {
        return Err(wrong_mesh(g, op, WrongMesh(format!("it cannot use a mapping for {devices} devices"))));
    }
    Ok(g.shards(mapping).iter().map(|table| Mapping::OneHot(table.flatten(0..3))).collect())
}

/// Each device's own copy of a mapping whose rows are alike.
fn numbers<'g>(g: &'g Graph, mapping: TensorRef<'_>) -> Vec<Mapping<'g>> {
    g.shards(mapping).iter().map(|&table| Mapping::Numbers(rows(table).at(0, 0))).collect()
}

/// The groups along `cluster_axis`, which must have `num_devices` each.
fn groups_of(
    g: &Graph,
    op: OpRef<'_>,
    cluster_axis: i64,
    num_devices: i64,
) -> Result<Vec<Vec<usize>>, OpError> {
    let groups = groups_along(g, cluster_axis);
    match groups[0].len() as i64 {
        members if members == num_devices => Ok(groups),
        members => Err(wrong_mesh(
            g,
            op,
            WrongMesh(format!("axis {cluster_axis} has size {members}, but 'num_devices' is {num_devices}")),
        )),
    }
}

fn topk_router_gpt<'g>(g: &'g Graph, op: TopkRouterGpt<'_>) -> (Expr<'g>, Expr<'g>) {
    experts::route([op.input(), op.weight(), op.bias()].map(|operand| g.operand(operand)), op.k() as usize)
}

fn sparse_matmul<'g>(g: &'g Graph, op: SparseMatmul<'_>) -> Expr<'g> {
    let operands = [g.promoted(op.a()), g.promoted(op.b()), g.operand(op.sparsity())];
    experts::sparse_matmul(operands, op.is_input_a_sparse())
}

type Dispatched<'g> = Result<Vec<Shards<'g>>, OpError>;

fn dispatch<'g>(g: &'g Graph, op: AllToAllDispatch<'_>) -> Dispatched<'g> {
    let groups = groups_of(g, *op, op.cluster_axis(), op.num_devices())?;
    dispatched(g, *op, &groups, &one_hot(g, *op, op.expert_mapping())?)
}

fn dispatch_with_scores<'g>(g: &'g Graph, op: AllToAllDispatchMetadata<'_>) -> Dispatched<'g> {
    let groups = groups_of(g, *op, op.cluster_axis(), op.num_devices())?;
    dispatched(g, *op, &groups, &numbers(g, op.expert_mapping()))
}

/// Each result comes from the operand at its position.
fn dispatched<'g>(
    g: &'g Graph,
    op: OpRef<'_>,
    groups: &[Vec<usize>],
    mappings: &[Mapping<'g>],
) -> Dispatched<'g> {
    let inputs: Vec<_> = (0..op.results().len()).map(|index| g.shards(op.operand(index).into())).collect();
    let results = experts::dispatch(groups, &inputs, mappings).map_err(|why| wrong_mesh(g, op, why))?;
    Ok(results.into_iter().map(Shards).collect())
}

fn combine<'g>(g: &'g Graph, op: AllToAllCombine<'_>) -> Result<Shards<'g>, OpError> {
    let groups = groups_of(g, *op, op.cluster_axis(), op.num_devices())?;
    let mappings = one_hot(g, *op, op.expert_mapping())?;
    let (outputs, chosen) = (g.shards(op.input_tensor()), g.shards(op.expert_metadata()));
    Ok(Shards(experts::combine(&groups, [&outputs, &chosen], &mappings, op.output_shard_dim() as usize)))
}

fn remap<'g>(g: &'g Graph, op: MoeExpertTokenRemap<'_>) -> Result<(Expr<'g>, Expr<'g>), OpError> {
    let (scores, chosen) = (g.operand(op.topk_tensor()), g.operand(op.expert_metadata()));
    Ok(experts::remap(scores, chosen, &one_hot(g, *op, op.expert_mapping())?, op.reduction_size() as usize))
}

fn moe_compute<'g>(g: &'g Graph, op: MoeCompute<'_>) -> Result<Shards<'g>, OpError> {
    let biases = [op.bias_0(), op.bias_1(), op.bias_2()].map(|bias| bias.map(|bias| g.shards(bias)));
    through_experts(g, op, [op.w0(), op.w1(), op.w2()].map(|weight| g.shards(weight)), biases)
}

/// The result of `op` with these parameters of all layers, in place of its operands for them.
pub(in crate::semantics) fn through_experts<'g>(
    g: &'g Graph,
    op: MoeCompute<'_>,
    weights: [Vec<Expr<'g>>; 3],
    biases: [Option<Vec<Expr<'g>>>; 3],
) -> Result<Shards<'g>, OpError> {
    let of_layer = |shards: Vec<Expr<'g>>| each(&shards, |layers| layers.at(0, op.layer_id() as usize));
    let experts = Experts {
        weights: weights.map(of_layer),
        biases: biases.map(|bias| bias.map(of_layer)),
        activation: match op.activation_function() {
            MoeActivationFunction::Silu => gated_silu,
            MoeActivationFunction::Swiglu => clamped_swiglu,
        },
    };
    let (tokens, chosen) = (g.shards(op.tilize_input_tensor()), g.shards(op.tilize_expert_indices_tensor()));
    let mappings = numbers(g, op.tilize_expert_mapping_tensor());
    on_mesh(g, *op, experts.compute(&groups_along(g, op.cluster_axis()), [&tokens, &chosen], &mappings))
}
