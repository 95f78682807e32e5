//! Mixtures of experts. Tokens travel only within a group, and a slot that gets none holds zeros.

use super::collective::{Exchanged, Groups, WrongMesh, each, in_groups, part, part_size};
use super::indexing::{NOWHERE, lies_below};
use crate::kernel::Combiner;
use crate::{Expr, Graph};

/// Which device holds each expert.
#[derive(Clone, Copy)]
pub(crate) enum Mapping<'g> {
    /// `[experts, devices]`.
    OneHot(Expr<'g>),
    /// A device for each expert.
    Numbers(Expr<'g>),
}

impl<'g> Mapping<'g> {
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

pub(crate) fn rows(x: Expr<'_>) -> Expr<'_> {
    x.flatten(0..x.rank() - 1)
}

/// The `k` experts with the largest logits for each token, and their shares.
pub(crate) fn route<'g>([x, weight, bias]: [Expr<'g>; 3], k: usize) -> (Expr<'g>, Expr<'g>) {
    let logits = (x.float().matmul(weight) + bias).stored();
    let experts = logits.argsort(1, k, true);
    (experts, logits.gather(1, experts).softmax(1))
}

/// The products that `sparsity` asks for, and zeros for the others. A dense `a` meets every expert.
pub(crate) fn sparse_matmul<'g>([a, b, sparsity]: [Expr<'g>; 3], is_a_sparse: bool) -> Expr<'g> {
    let (shape, dtype) = (a.graph().result_shape(0), a.graph().result_dtype(0));
    let a = if is_a_sparse { a } else { a.stored().reshape_dims(2..2, &[1, 1]) };
    sparsity.reshape(&[&shape[..shape.len() - 2], &[1, 1]].concat()).select(a.matmul_as(b, dtype), 0)
}

/// Joins each of the `inputs` of a group along dimension 1 of its result. The first are tokens, of which each
/// device keeps those that chose one of its experts, and the second are those choices.
pub(crate) fn dispatch<'g>(
    groups: Groups<'_>,
    inputs: &[Vec<Expr<'g>>],
    mappings: &[Mapping<'g>],
) -> Result<Vec<Vec<Expr<'g>>>, WrongMesh> {
    let gathered = |(index, shards): (usize, &Vec<Expr<'g>>)| {
        let g = shards[0].graph();
        let mut shape = g.result_shape(index).to_vec();
        shape[1] /= groups[0].len();
        in_groups(groups, each(shards, |x| x.reshape(&shape)), |group| Ok(vec![g.concat(group, 1)]))
    };
    let mut results = inputs.iter().enumerate().map(gathered).collect::<Result<Vec<_>, _>>()?;
    for (device, mapping) in mappings.iter().enumerate() {
        let (tokens, is_local) = (results[0][device], mapping.local(device, results[1][device]).ge(0));
        results[0][device] = is_local.max(&[tokens.rank() - 1]).select(tokens, 0);
    }
    Ok(results)
}

/// What `result` gives for each device, from its number, its place in its group, and that group.
fn for_members<'g>(
    g: &'g Graph,
    groups: Groups<'_>,
    result: impl Fn(usize, usize, &[usize]) -> Expr<'g>,
) -> Vec<Expr<'g>> {
    let mut results = vec![None; g.mesh().device_count()];
    for group in groups {
        for (place, &device) in group.iter().enumerate() {
            results[device] = Some(g.scoped(|| [result(device, place, group).cast(g.result_dtype(0))])[0]);
        }
    }
    results.into_iter().flatten().collect()
}

/// Brings each device the `outputs` of the `experts` that its part of the tokens, along `dim`, chose.
pub(crate) fn combine<'g>(
    groups: Groups<'_>,
    [outputs, experts]: [&[Expr<'g>]; 2],
    mappings: &[Mapping<'g>],
    dim: usize,
) -> Vec<Expr<'g>> {
    let g = outputs[0].graph();
    let shape = g.result_shape(0);
    for_members(g, groups, |device, place, group| {
        let chosen = part(experts[device], dim, shape[dim], place).transpose(0, 3);
        group.iter().fold(g.full(shape, 0, outputs[0].scalar()), |result, &owner| {
            let (local, rows) =
                (mappings[device].local(owner, chosen), part(outputs[owner], dim, shape[dim], place));
            lies_below(local, rows.dim(0)).select(rows.gather(0, local), result)
        })
    })
}

/// The `scores` of this device's experts where a token chose them, and whether any in each run of tokens did.
pub(crate) fn remap<'g>(
    scores: Expr<'g>,
    experts: Expr<'g>,
    mappings: &[Mapping<'g>],
    run: usize,
) -> (Expr<'g>, Expr<'g>) {
    let g = scores.graph();
    let (device, shape) = (g.device(), g.result_shape(1));
    let (mapping, runs, local_experts) = (mappings[device], shape[2], shape[3]);
    let choices = mapping.local(device, experts).unsqueeze(3);
    let is_chosen = choices.eq(g.positions(&[local_experts, 1])).max(&[4]).squeeze(4);
    let weights = scores.take(3, mapping.held_by(device).argsort(0, local_experts, true));

    let tokens = rows(is_chosen);
    let run = tokens.dim(0).min(run);
    let whole_runs = tokens.pad(&[(0, (runs * run - tokens.dim(0)) as i64), (0, 0)], false);
    (is_chosen.select(weights, 0), whole_runs.reshape(&[runs, run, local_experts]).max(&[1]).reshape(shape))
}

/// The experts of a layer: gated feed-forward networks.
pub(crate) struct Experts<'g> {
    /// For the gate, the way up and the way down, each device's `[experts, inputs, outputs]`.
    pub(crate) weights: [Vec<Expr<'g>>; 3],
    pub(crate) biases: [Option<Vec<Expr<'g>>>; 3],
    /// Joins the gate and the way up.
    pub(crate) activation: for<'e> fn(Expr<'e>, Expr<'e>) -> Expr<'e>,
}

impl<'g> Experts<'g> {
    /// Every expert of a group runs on all of a device's tokens, since a formula cannot branch on values.
    pub(crate) fn compute(
        &self,
        groups: Groups<'_>,
        inputs: [&[Expr<'g>]; 2],
        mappings: &[Mapping<'g>],
    ) -> Exchanged<'g> {
        let [tokens, experts] = inputs.map(|shards| each(shards, |x| rows(x).stored()));
        let g = tokens[0].graph();
        let (count, dtype) = (part_size(tokens[0], 0, groups[0].len())?, g.result_dtype(0));
        Ok(for_members(g, groups, |device, place, group| {
            let chosen = part(experts[device], 0, count, place).matrix_transpose().unsqueeze(2);
            let result = g.full(&[chosen.dim(0), count, tokens[0].dim(1)], 0, dtype);
            for &owner in group.iter().filter(|_| result.count() > 0) {
                let (local, x) =
                    (mappings[device].local(owner, chosen), part(tokens[owner], 0, count, place));
                for expert in (0..self.weights[0][owner].dim(0)).take_while(|_| !g.has_failed()) {
                    g.scoped(|| {
                        let slots = local.eq(expert).select(g.iota(&local.shape(), 0), NOWHERE);
                        let y = self.through(x.float(), owner, expert).cast(dtype).stored();
                        result.scatter(&[0; 3], 0, slots, y.unsqueeze(0), None);
                        []
                    });
                }
            }
            result
        }))
    }

    fn through(&self, x: Expr<'g>, owner: usize, expert: usize) -> Expr<'g> {
        let own = |shards: &[Expr<'g>]| shards[owner].at(0, expert);
        let linear = |x: Expr<'g>, index: usize| {
            self.biases[index]
                .iter()
                .fold(x.matmul(own(&self.weights[index])), |product, bias| product + own(bias))
        };
        linear((self.activation)(linear(x, 0), linear(x, 1)), 2)
    }
}

pub(crate) fn gated_silu<'g>(gate: Expr<'g>, up: Expr<'g>) -> Expr<'g> {
    gate * gate.sigmoid() * up
}

pub(crate) fn clamped_swiglu<'g>(gate: Expr<'g>, up: Expr<'g>) -> Expr<'g> {
    const LIMIT: f64 = 7.0;
    const SLOPE: f64 = 1.702;
    let gate = gate.minimum(LIMIT);
    gate * (gate * SLOPE).sigmoid() * (up.clamp(-LIMIT, LIMIT) + 1)
}
