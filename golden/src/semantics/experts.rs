//! Mixtures of experts. Tokens travel only within a group, and a slot that gets none holds zeros.

use ttir_dialect::kinds::MoeActivationFunction;
use ttir_dialect::ops::{
    AllToAllCombine, AllToAllDispatch, AllToAllDispatchMetadata, MoeCompute, MoeExpertTokenRemap, MoeGpt,
    SelectiveReduceCombine, SparseMatmul, TopkRouterGpt,
};
use ttir_ir::{OpError, OpRef, TensorRef};

use super::cache::{NOWHERE, lies_below, size};
use super::collective::{Exchanged, each, groups_along, in_groups, part, part_size, wrong_mesh};
use crate::kernel::Combiner;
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
fn below_size(mapping: TensorRef<'_>, dim: i64) -> Draw {
    Draw::Distinct(mapping.ty().dim(dim) as usize)
}

/// Which device holds each expert.
#[derive(Clone, Copy)]
enum Mapping<'g> {
    /// `[experts, devices]`.
    OneHot(Expr<'g>),
    /// A device for each expert.
    Numbers(Expr<'g>),
}

impl<'g> Mapping<'g> {
    /// Each device's own copy of a `[1, 1, experts, devices]` mapping.
    fn one_hot(g: &'g Graph, op: OpRef<'_>, mapping: TensorRef<'_>) -> Result<Vec<Self>, OpError> {
        let devices = size(mapping, 3);
        if devices != g.mesh().device_count() {
            return Err(wrong_mesh(g, op, format_args!("it cannot use a mapping for {devices} devices")));
        }
        Ok(g.shards(mapping).iter().map(|table| Self::OneHot(table.flatten(0..3))).collect())
    }

    /// Each device's own copy of a mapping whose rows are alike.
    fn numbers(g: &'g Graph, mapping: TensorRef<'_>) -> Vec<Self> {
        g.shards(mapping).iter().map(|&table| Self::Numbers(rows(table).at(0, 0))).collect()
    }

    /// For each expert, whether `device` holds it.
    fn held_by(self, device: usize) -> Expr<'g> {
        match self {
            Self::OneHot(table) => table.at(1, device).truth(),
            Self::Numbers(devices) => devices.eq(device),
        }
    }

    /// The place of each of `experts` among those that `device` holds, or [`NOWHERE`].
    fn local(self, device: usize, experts: Expr<'g>) -> Expr<'g> {
        let held = self.held_by(device);
        let places = held.select(held.scan(0, Combiner::Sum) - 1, NOWHERE).stored();
        lies_below(experts, held.count()).select(places.take(0, experts), NOWHERE).stored()
    }
}

fn rows(x: Expr<'_>) -> Expr<'_> {
    x.flatten(0..x.rank() - 1)
}

fn topk_router_gpt<'g>(g: &'g Graph, op: TopkRouterGpt<'_>) -> (Expr<'g>, Expr<'g>) {
    let logits =
        (g.operand(op.input()).float().matmul(g.operand(op.weight())) + g.operand(op.bias())).stored();
    let experts = logits.argsort(1, op.k() as usize, true);
    (experts, logits.gather(1, experts).softmax(1))
}

fn sparse_matmul<'g>(g: &'g Graph, op: SparseMatmul<'_>) -> Expr<'g> {
    let (a, shape) = (g.promoted(op.a()), g.result_shape(0));
    let a = if op.is_input_a_sparse() { a } else { a.stored().reshape_dims(2..2, &[1, 1]) };
    let is_computed = g.operand(op.sparsity()).reshape(&[&shape[..shape.len() - 2], &[1, 1]].concat());
    is_computed.select(a.matmul_as(g.promoted(op.b()), g.result_dtype(0)), 0)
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
            format_args!("axis {cluster_axis} has size {members}, but 'num_devices' is {num_devices}"),
        )),
    }
}

/// Operand `index` of a whole group, joined along dimension 1 of result `index`.
fn gathered<'g>(g: &'g Graph, op: OpRef<'_>, groups: &[Vec<usize>], index: usize) -> Exchanged<'g> {
    let mut shape = g.result_shape(index).to_vec();
    shape[1] /= groups[0].len();
    let shards = each(&g.shards(op.operand(index).into()), |x| x.reshape(&shape));
    in_groups(groups, shards, |group| Ok(vec![g.concat(group, 1)]))
}

/// Each device keeps the tokens that chose one of its experts.
fn only_routed<'g>(tokens: Shards<'g>, experts: &Shards<'g>, mappings: &[Mapping<'g>]) -> Shards<'g> {
    let keep = |(device, tokens): (usize, Expr<'g>)| {
        let is_local = mappings[device].local(device, experts.0[device]).ge(0);
        is_local.max(&[tokens.rank() - 1]).select(tokens, 0)
    };
    Shards(tokens.0.into_iter().enumerate().map(keep).collect())
}

fn dispatch<'g>(g: &'g Graph, op: AllToAllDispatch<'_>) -> Result<Vec<Shards<'g>>, OpError> {
    let groups = groups_of(g, *op, op.cluster_axis(), op.num_devices())?;
    let mappings = Mapping::one_hot(g, *op, op.expert_mapping())?;
    let [tokens, experts] = [0, 1].map(|index| gathered(g, *op, &groups, index));
    let experts = experts?;
    Ok(vec![only_routed(tokens?, &experts, &mappings), experts])
}

fn dispatch_with_scores<'g>(
    g: &'g Graph,
    op: AllToAllDispatchMetadata<'_>,
) -> Result<Vec<Shards<'g>>, OpError> {
    let groups = groups_of(g, *op, op.cluster_axis(), op.num_devices())?;
    let [tokens, experts, scores] = [0, 1, 2].map(|index| gathered(g, *op, &groups, index));
    let experts = experts?;
    Ok(vec![only_routed(tokens?, &experts, &Mapping::numbers(g, op.expert_mapping())), experts, scores?])
}

/// What `result` gives for each device, from its number, its place in its group, and that group.
fn for_members<'g>(
    g: &'g Graph,
    groups: &[Vec<usize>],
    result: impl Fn(usize, usize, &[usize]) -> Expr<'g>,
) -> Shards<'g> {
    let mut results = vec![None; g.mesh().device_count()];
    for group in groups {
        for (place, &device) in group.iter().enumerate() {
            results[device] = Some(g.scoped(|| [result(device, place, group).cast(g.result_dtype(0))])[0]);
        }
    }
    Shards(results.into_iter().flatten().collect())
}

fn combine<'g>(g: &'g Graph, op: AllToAllCombine<'_>) -> Exchanged<'g> {
    let groups = groups_of(g, *op, op.cluster_axis(), op.num_devices())?;
    let mappings = Mapping::one_hot(g, *op, op.expert_mapping())?;
    let (outputs, experts) = (g.shards(op.input_tensor()), g.shards(op.expert_metadata()));
    let (dim, shape) = (op.output_shard_dim() as usize, g.result_shape(0));
    Ok(for_members(g, &groups, |device, place, group| {
        let chosen = part(experts[device], dim, shape[dim], place).transpose(0, 3);
        group.iter().fold(g.full(shape, 0, g.operand_dtype(op.input_tensor())), |result, &owner| {
            let (local, rows) =
                (mappings[device].local(owner, chosen), part(outputs[owner], dim, shape[dim], place));
            lies_below(local, rows.dim(0)).select(rows.gather(0, local), result)
        })
    }))
}

fn remap<'g>(g: &'g Graph, op: MoeExpertTokenRemap<'_>) -> Result<(Expr<'g>, Expr<'g>), OpError> {
    let (device, shape) = (g.device(), g.result_shape(1));
    let (mapping, runs, local_experts) =
        (Mapping::one_hot(g, *op, op.expert_mapping())?[device], shape[2], shape[3]);
    let choices = mapping.local(device, g.operand(op.expert_metadata())).unsqueeze(3);
    let is_chosen = choices.eq(g.positions(&[local_experts, 1])).max(&[4]).squeeze(4);
    let weights =
        g.operand(op.topk_tensor()).take(3, mapping.held_by(device).argsort(0, local_experts, true));

    let tokens = rows(is_chosen);
    let run = tokens.dim(0).min(op.reduction_size() as usize);
    let whole_runs = tokens.pad(&[(0, (runs * run - tokens.dim(0)) as i64), (0, 0)], false);
    Ok((
        is_chosen.select(weights, 0),
        whole_runs.reshape(&[runs, run, local_experts]).max(&[1]).reshape(shape),
    ))
}

/// Every expert of a group runs on all of a device's tokens, since a formula cannot branch on values.
fn moe_compute<'g>(g: &'g Graph, op: MoeCompute<'_>) -> Exchanged<'g> {
    let (groups, dtype) = (groups_along(g, op.cluster_axis()), g.result_dtype(0));
    let mappings = Mapping::numbers(g, op.tilize_expert_mapping_tensor());
    let [tokens, experts] = [op.tilize_input_tensor(), op.tilize_expert_indices_tensor()]
        .map(|operand| each(&g.shards(operand), |x| rows(x).stored()));
    let count = part_size(*op, tokens[0], 0, groups[0].len())?;
    Ok(for_members(g, &groups, |device, place, group| {
        let chosen = part(experts[device], 0, count, place).matrix_transpose().unsqueeze(2);
        let result = g.full(&[chosen.dim(0), count, tokens[0].dim(1)], 0, dtype);
        for &owner in group.iter().filter(|_| result.count() > 0) {
            let (local, x) = (mappings[device].local(owner, chosen), part(tokens[owner], 0, count, place));
            for expert in (0..size(op.w0(), 1)).take_while(|_| !g.has_failed()) {
                g.scoped(|| {
                    let slots = local.eq(expert).select(g.iota(&local.shape(), 0), NOWHERE);
                    let y = through_expert(op, x.float(), owner, expert).cast(dtype).stored();
                    result.scatter(&[0; 3], 0, slots, y.unsqueeze(0), None);
                    []
                });
            }
        }
        result
    }))
}

fn through_expert<'g>(op: MoeCompute<'_>, x: Expr<'g>, owner: usize, expert: usize) -> Expr<'g> {
    const SWIGLU_LIMIT: f64 = 7.0;
    const SWIGLU_SLOPE: f64 = 1.702;
    let own = |parameter| x.graph().shards(parameter)[owner].at(0, op.layer_id() as usize).at(0, expert);
    let linear = |x: Expr<'g>, weight, bias: Option<_>| {
        bias.into_iter().fold(x.matmul(own(weight)), |product, bias| product + own(bias))
    };
    let (gate, up) = (linear(x, op.w0(), op.bias_0()), linear(x, op.w1(), op.bias_1()));
    let hidden = match op.activation_function() {
        MoeActivationFunction::Silu => gate * gate.sigmoid() * up,
        MoeActivationFunction::Swiglu => {
            let gate = gate.minimum(SWIGLU_LIMIT);
            gate * (gate * SWIGLU_SLOPE).sigmoid() * (up.clamp(-SWIGLU_LIMIT, SWIGLU_LIMIT) + 1)
        }
    };
    linear(hidden, op.w2(), op.bias_2())
}
