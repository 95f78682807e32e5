//! Mixtures of experts: choosing experts, sending tokens to their devices, and bringing the results back.

use ttir_ir::{ElementType, OpError, TensorRef, TensorType, ensure, op_error, ops};

use super::collective::{group_size, is_part, mesh_axis, part_of};
use crate::kinds::*;
use crate::shapes::{dims_of, has_shape, holds_integers, product};

/// The side of the tiles in which a device holds an expert's weights.
const TILE: i64 = 32;

ops! {
    /// Builders of the ops of a mixture of experts.
    pub trait ExpertOps in "ttir";

    /// For each row of `input @ weight + bias`: the positions of its `k` largest elements, largest first,
    /// and the softmax over those `k`.
    TopkRouterGpt = topk_router_gpt(input, weight, bias) -> (expert_indices, expert_weights) {
        k: I32, num_experts: I32,
    } [PURE] => shape(routed);

    /// Products with each expert's matrix in `b`, `[1, experts, K, N]`. `sparsity` has an entry for each
    /// product, which is all zeros where that entry is 0. `nnz` is only a hint.
    ///
    /// A sparse `a` is `[A, experts, M, K]`, and gives `[A, experts, M, N]`. A dense one is `[A, B, M, K]`,
    /// meets every expert, and gives `[A, B, 1, experts, M, N]`.
    SparseMatmul = sparse_matmul(a, b, sparsity) {
        is_input_a_sparse: Bool = false, is_input_b_sparse: Bool = true, nnz: Option<I64>,
    } [PURE] => shape(sparse_product);

    /// Gathers tokens and their choices of experts, `[B, S, 1, _]` or `[B, 1, S, _]`, from the `num_devices`
    /// of a group into `[1, B * num_devices, S, _]`. A device gets zeros for a token that chose none of its
    /// experts.
    ///
    /// `expert_mapping` is `[1, 1, experts, devices of the mesh]`, and not 0 where a device holds an expert.
    AllToAllDispatch = all_to_all_dispatch(input_tensor, expert_indices, expert_mapping) -> (dispatched, metadata) {
        num_devices: I64, cluster_axis: I64,
    } [PURE | COLLECTIVE] => shape(dispatched);

    /// As `all_to_all_dispatch`, from `[1, 1, M, _]` to `[1, M * num_devices, _]`, and with the scores too.
    /// Here the first row of `expert_mapping` gives the number of each expert's device.
    AllToAllDispatchMetadata = all_to_all_dispatch_metadata(input_tensor, expert_indices, expert_scores, expert_mapping)
        -> (dispatched, indices, scores) { num_devices: I64, cluster_axis: I64 }
        [PURE | COLLECTIVE] => shape(dispatched_with_scores);

    /// Undoes `all_to_all_dispatch`. Row `[k, b, s]` is row `[local expert, b, s]` of the input on the device
    /// that holds expert `expert_metadata[0, b, s, k]`, or zeros if that device is outside the group.
    ///
    /// A device's local experts are those that it holds, in ascending order. Device `i` of a group gets
    /// part `i` of the rows along `output_shard_dim`.
    AllToAllCombine = all_to_all_combine(input_tensor, expert_metadata, expert_mapping) {
        num_devices: I64, cluster_axis: I64, num_experts_per_tok: I64, output_shard_dim: I64 = 2,
    } [PURE | COLLECTIVE] => shape(combined);

    /// For each token and each of this device's experts: its weight in `topk_tensor` if the token chose it
    /// in `expert_metadata`, or else 0. `reduced` has 1 where any of a run of `reduction_size` tokens did.
    MoeExpertTokenRemap = moe_expert_token_remap(topk_tensor, expert_mapping, expert_metadata) -> (mapping, reduced) {
        reduction_size: I64,
    } [PURE] => shape(remapped);

    /// Row `[k, t]` is token `t` through its `k`th expert: `activation(x @ w0, x @ w1) @ w2`, with a bias after
    /// each product if there are any. The scores are not applied.
    ///
    /// The mapping's first row gives each expert's device, which supplies the token and the parameters
    /// `[layer_id, local expert]`. Device `i` of a group gets part `i` of the tokens. `silu` is
    /// `silu(g) * u`, and `swiglu` is `g * sigmoid(1.702 g) * (u + 1)`, with `g` at most 7 and `u` within ±7.
    MoeCompute = moe_compute(
        tilize_input_tensor, tilize_expert_indices_tensor, tilize_expert_scores_tensor, tilize_expert_mapping_tensor,
        w0, w1, w2, bias_0: optional, bias_1: optional, bias_2: optional,
    ) -> (combine_output) {
        layer_id: Ui32,
        output_height_shard_dim: Ui32,
        intermediate_size: Ui32,
        activation_function: MoeActivationFunction = MoeActivationFunction::Silu,
        cluster_axis: Ui32,
    } [PURE | COLLECTIVE | OPERAND_SEGMENT_SIZES] => suggest(computed), check(compute_fits);

    /// A fused kernel that runs experts on weights that are packed for a chip's cores. It has no defined values.
    MoeGpt = moe_gpt(input_tensor, expert_indices, expert_scores, expert_mapping, w0_w1_tensor, w2_tensor)
        -> (token_counts, activation_records, token_indices, tilize_out, tilize_out_rm) {
        output_height_shard_dim: Ui32 = 4,
        output_width_shard_dim: Ui32 = 3,
        hidden_size: Ui32 = 2880,
        cluster_axis: Option<Ui32>,
    } [PURE] => check(weights_are_packed);

    /// Returns the results of a fused expert kernel to their tokens' devices. It has no defined values.
    SelectiveReduceCombine = selective_reduce_combine(
        dense_input_tensor, dense_activations_tensor, dense_token_maps_tensor, dense_token_counts_tensor,
    ) { hidden_size: Ui32, batch_size: Ui32, seq_size: Ui32, select_experts_k: Ui32, experts: Ui32 }
        [PURE | COLLECTIVE] => check(sizes_are_positive);
}

fn positive(value: i64, attribute: &str) -> Result<i64, OpError> {
    ensure!(value > 0, "needs a positive '{attribute}', but has {value}");
    Ok(value)
}

fn routed(op: TopkRouterGpt<'_>) -> Result<[TensorType; 2], OpError> {
    routed_types([op.input(), op.weight(), op.bias()], op.k(), op.num_experts())
}

/// The types of a [`TopkRouterGpt`]'s results.
pub fn routed_types(
    [input, weight, bias]: [TensorRef<'_>; 3],
    k: i64,
    experts: i64,
) -> Result<[TensorType; 2], OpError> {
    let [tokens, width] = dims_of(input.ty(), "its input")?;
    ensure!((1..=experts).contains(&k), "cannot choose {k} of {experts} experts");
    has_shape(weight, &[width, experts], "its weight")?;
    has_shape(bias, &[tokens, experts], "its bias")?;
    let weights = input.ty().with_shape([tokens, k]);
    let index = if experts <= 1 << 16 { ElementType::UI16 } else { ElementType::UI32 };
    Ok([weights.with_element(index), weights])
}

fn sparse_product(op: SparseMatmul<'_>) -> Result<TensorType, OpError> {
    let (a, sparsity) = (op.a().ty(), op.sparsity().ty());
    let ([outer, inner, m, k], [_, experts, _, n]) = (dims_of(a, "'a'")?, dims_of(op.b().ty(), "'b'")?);
    has_shape(op.b(), &[1, experts, k, n], "'b'")?;
    ensure!(op.is_input_a_sparse() || op.is_input_b_sparse(), "needs 'a' or 'b' to be sparse");
    op.nnz().map(|nnz| positive(nnz, "nnz")).transpose()?;
    let blocks = if op.is_input_a_sparse() {
        has_shape(op.a(), &[outer, experts, m, k], "a sparse 'a'")?;
        vec![outer, experts]
    } else {
        vec![outer, inner, 1, experts]
    };
    ensure!(
        product(dims_of::<4>(sparsity, "'sparsity'")?)? == product(blocks.iter().copied())?,
        "needs an entry of 'sparsity' for each of {blocks:?} products, but has {sparsity}"
    );
    Ok(a.with_shape(blocks.into_iter().chain([m, n])))
}

/// The numbers of experts and of devices in a one-hot mapping.
fn one_hot_sizes(mapping: TensorRef<'_>) -> Result<[i64; 2], OpError> {
    match *mapping.shape() {
        [1, 1, experts, devices] if experts > 0 && devices > 0 => Ok([experts, devices]),
        _ => Err(op_error!("needs [1, 1, experts, devices] for its mapping, but has {}", mapping.ty())),
    }
}

/// Refuses a `mapping` without a row that gives each expert's device.
pub fn lists_devices(mapping: TensorRef<'_>) -> Result<(), OpError> {
    let has_a_row = mapping.ty().rank() >= 2 && !mapping.shape().contains(&0);
    ensure!(has_a_row, "needs rows of device numbers for its mapping, but has {}", mapping.ty());
    Ok(())
}

/// `choices` must have a row of integers for each row of `tokens`. Gives the length of such a row.
fn choices_per_token(choices: TensorRef<'_>, tokens: &[i64]) -> Result<i64, OpError> {
    holds_integers(choices, "the choices of experts")?;
    match choices.shape().split_last() {
        Some((&count, rows)) if rows == tokens => Ok(count),
        _ => Err(op_error!("needs choices of experts for {tokens:?} tokens, but has {}", choices.ty())),
    }
}

fn group_of(num_devices: i64, cluster_axis: i64) -> Result<i64, OpError> {
    mesh_axis(cluster_axis)?;
    positive(num_devices, "num_devices")
}

fn dispatched(op: AllToAllDispatch<'_>) -> Result<[TensorType; 2], OpError> {
    let devices = group_of(op.num_devices(), op.cluster_axis())?;
    one_hot_sizes(op.expert_mapping())?;
    let gathered = |operand: TensorRef<'_>, role: &str| {
        let [batch, outer, inner, width] = dims_of(operand.ty(), role)?;
        let shape = [1, product([batch, devices])?, product([outer, inner])?, width];
        Ok::<_, OpError>(operand.ty().with_shape(shape))
    };
    let tokens = gathered(op.input_tensor(), "its input")?;
    let choices = gathered(op.expert_indices(), "'expert_indices'")?;
    holds_integers(op.expert_indices(), "'expert_indices'")?;
    ensure!(tokens.shape()[..3] == choices.shape()[..3], "would give tokens {tokens}, but choices {choices}");
    Ok([tokens, choices])
}

fn dispatched_with_scores(op: AllToAllDispatchMetadata<'_>) -> Result<[TensorType; 3], OpError> {
    let [tokens @ .., _] = dims_of::<4>(op.input_tensor().ty(), "its input")?;
    choices_per_token(op.expert_indices(), &tokens)?;
    has_shape(op.expert_scores(), op.expert_indices().shape(), "'expert_scores'")?;
    lists_devices(op.expert_mapping())?;
    let rows = product([product(tokens)?, group_of(op.num_devices(), op.cluster_axis())?])?;
    let operands = [op.input_tensor(), op.expert_indices(), op.expert_scores()];
    Ok(operands.map(|operand| operand.ty().with_shape([1, rows, operand.ty().dim(3)])))
}

fn combined(op: AllToAllCombine<'_>) -> Result<TensorType, OpError> {
    let (input, dim) = (op.input_tensor().ty(), op.output_shard_dim());
    let devices = group_of(op.num_devices(), op.cluster_axis())?;
    let [local_experts, batch, positions, width] = dims_of(input, "its input")?;
    ensure!(local_experts > 0, "needs the rows of at least one expert, but has {input}");
    one_hot_sizes(op.expert_mapping())?;
    let (choices, stated) =
        (choices_per_token(op.expert_metadata(), &[1, batch, positions])?, op.num_experts_per_tok());
    ensure!(choices == stated, "has {choices} choices for each token, but 'num_experts_per_tok' is {stated}");
    ensure!(dim == 1 || dim == 2, "needs 1 or 2 for 'output_shard_dim', but has {dim}");
    part_of(&input.with_shape([choices, batch, positions, width]), dim as usize, devices)
}

fn remapped(op: MoeExpertTokenRemap<'_>) -> Result<[TensorType; 2], OpError> {
    let (weights, [experts, devices]) = (op.topk_tensor().ty(), one_hot_sizes(op.expert_mapping())?);
    let [tokens @ .., columns] = dims_of::<4>(weights, "'topk_tensor'")?;
    ensure!(columns == experts, "needs a weight for each of {experts} experts, but has {weights}");
    choices_per_token(op.expert_metadata(), &tokens)?;
    let run = positive(op.reduction_size(), "reduction_size")?;
    let runs = (product(tokens)? as u64).div_ceil(run as u64) as i64;
    let local = part_of(weights, 3, devices)?;
    let reduced = weights.with_shape([1, 1, runs, local.dim(3)]);
    Ok([local, reduced])
}

/// The result of `moe_compute` before it is cut among the devices of a group.
fn all_expert_rows(op: MoeCompute<'_>) -> Result<TensorType, OpError> {
    let (input, choices) = (op.tilize_input_tensor().ty(), op.tilize_expert_indices_tensor());
    let Some((&width, tokens)) = input.shape().split_last() else {
        return Err(op_error!("needs rows of tokens, but has {input}"));
    };
    parameters_fit(op, width)?;
    let count = choices_per_token(choices, tokens)?;
    has_shape(op.tilize_expert_scores_tensor(), choices.shape(), "its scores")?;
    lists_devices(op.tilize_expert_mapping_tensor())?;
    Ok(input.with_shape([count, product(tokens.iter().copied())?, width]))
}

fn parameters_fit(op: MoeCompute<'_>, width: i64) -> Result<(), OpError> {
    let ([layers, experts, ..], hidden) = (dims_of::<4>(op.w0().ty(), "'w0'")?, op.intermediate_size());
    ensure!(
        hidden > 0 && hidden % TILE == 0,
        "needs a positive multiple of {TILE} for 'intermediate_size', but has {hidden}"
    );
    ensure!(op.layer_id() < layers, "names layer {}, but has weights for {layers}", op.layer_id());
    let products = [
        (op.w0(), op.bias_0(), width, hidden),
        (op.w1(), op.bias_1(), width, hidden),
        (op.w2(), op.bias_2(), hidden, width),
    ];
    for (index, (weight, bias, inputs, outputs)) in products.into_iter().enumerate() {
        has_shape(weight, &[layers, experts, inputs, outputs], &format!("'w{index}'"))?;
        ensure!(bias.is_some() == op.bias_0().is_some(), "needs all three biases, or none");
        bias.map_or(Ok(()), |bias| has_shape(bias, &[layers, experts, outputs], &format!("'bias_{index}'")))?;
    }
    Ok(())
}

fn computed(op: MoeCompute<'_>) -> Result<TensorType, OpError> {
    part_of(&all_expert_rows(op)?, 1, group_size(*op, Some(op.cluster_axis()))?)
}

fn compute_fits(op: MoeCompute<'_>) -> Result<(), OpError> {
    mesh_axis(op.cluster_axis())?;
    positive(op.output_height_shard_dim(), "output_height_shard_dim")?;
    is_part(TensorRef::from(op.result(0)).ty(), &all_expert_rows(op)?, 1)
}

fn weights_are_packed(op: MoeGpt<'_>) -> Result<(), OpError> {
    op.cluster_axis().map(mesh_axis).transpose()?;
    [(op.w0_w1_tensor(), "'w0_w1_tensor'"), (op.w2_tensor(), "'w2_tensor'")].into_iter().try_for_each(
        |(weight, role)| {
            let [.., columns] = dims_of::<6>(weight.ty(), role)?;
            ensure!(columns == 4 * TILE, "needs rows of {} for {role}, but has {}", 4 * TILE, weight.ty());
            Ok(())
        },
    )
}

fn sizes_are_positive(op: SelectiveReduceCombine<'_>) -> Result<(), OpError> {
    let sizes = [
        (op.hidden_size(), "hidden_size"),
        (op.batch_size(), "batch_size"),
        (op.seq_size(), "seq_size"),
        (op.select_experts_k(), "select_experts_k"),
        (op.experts(), "experts"),
    ];
    sizes.into_iter().try_for_each(|(size, attribute)| positive(size, attribute).map(drop))
}
