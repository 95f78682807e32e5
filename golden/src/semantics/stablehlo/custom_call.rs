//! The custom calls that tt-mlir lowers, and GSPMD's.

use std::sync::Arc;

use ttir_ir::{Build, Module, OpError, OpRef, Options, View, bail, ensure};
use ttir_stablehlo::ops::CustomCall;
use ttir_stablehlo::sdy::ManualComputation;

use super::attributes::operands;
use super::gspmd::{full_to_shard, shard_to_full};
use super::translation::{Translation, setting};
use crate::formulas::indexer_scores;
use crate::semantics::meaning::Meaning;
use crate::{Definition, Draw, Expr, Graph, Picks, SemanticsTable};

/// Calls that only tell the compiler something about their operands.
const ANNOTATIONS: [&str; 7] = [
    "Sharding",
    "LayoutConstraint",
    "annotate_device_placement",
    "xla.sdy.FuncResultSharding",
    "tt.sharding_constraint",
    "tt.mark_argument",
    "tt.weight_dtype_override",
];

/// Each call, the op that it becomes, and that op's operand groups where the call has them in another order.
type Row = (&'static str, &'static str, &'static [&'static str]);

const COMPUTING: &[Row] = &[
    ("tt.scaled_dot_product_attention", "ttir.scaled_dot_product_attention", &[]),
    (
        "tt.scaled_dot_product_attention_decode",
        "ttir.scaled_dot_product_attention_decode",
        &["query", "key", "value", "cur_pos_tensor", "attention_mask", "attention_sink"],
    ),
    ("tt.paged_scaled_dot_product_attention_decode", "ttir.paged_scaled_dot_product_attention_decode", &[]),
    ("tt.paged_flash_mla_decode", "ttir.paged_flash_multi_latent_attention_decode", &[]),
    ("tt.chunked_scaled_dot_product_attention", "ttir.chunked_scaled_dot_product_attention", &[]),
    ("tt.sampling", "ttir.sampling", &[]),
    ("tt.sparse_matmul", "ttir.sparse_matmul", &[]),
    ("tt.all_to_all_dispatch", "ttir.all_to_all_dispatch", &[]),
    ("tt.all_to_all_combine", "ttir.all_to_all_combine", &[]),
    ("tt.moe_expert_token_remap", "ttir.moe_expert_token_remap", &[]),
    ("tenstorrent.gelu", "ttir.gelu", &[]),
    ("tenstorrent.rms_norm", "ttir.rms_norm", &[]),
    ("tenstorrent.layer_norm", "ttir.layer_norm", &[]),
    ("tenstorrent.group_norm", "ttir.group_norm", &["input", "weight", "bias"]),
    ("mhlo.erf", "chlo.erf", &[]),
    ("mhlo.tan", "chlo.tan", &[]),
    ("mhlo.asin", "chlo.asin", &[]),
    ("mhlo.acos", "chlo.acos", &[]),
    ("mhlo.asinh", "chlo.asinh", &[]),
    ("mhlo.acosh", "chlo.acosh", &[]),
    ("mhlo.atanh", "chlo.atanh", &[]),
    ("mhlo.sinh", "chlo.sinh", &[]),
    ("mhlo.cosh", "chlo.cosh", &[]),
];

const MOVING: &[Row] = &[
    ("tt.fill_cache", "ttir.fill_cache", &[]),
    ("tt.update_cache", "ttir.update_cache", &[]),
    ("tt.paged_fill_cache", "ttir.paged_fill_cache", &[]),
    ("tt.paged_update_cache", "ttir.paged_update_cache", &[]),
    ("tenstorrent.gather", "ttir.gather", &[]),
    ("tenstorrent.gather_dim", "ttir.gather", &[]),
];

/// No op above has more.
const MOST_OPERANDS: usize = 8;

type Call<'t> = Definition<'t, CustomCall<'static>>;

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(unknown);
    for name in ANNOTATIONS {
        target(table, name, |table| table.identity());
    }
    for &(name, op, order) in COMPUTING {
        target(table, name, |table| translated(table, move |call| plainly(call, op, order)));
    }
    for &(name, op, order) in MOVING {
        target(table, name, |table| translated(table, move |call| plainly(call, op, order)).exact());
    }
    target(table, "mhlo.topk", |table| {
        translated(table, |call| plainly(call, "chlo.top_k", &[])).picks(|call| {
            Picks::along(call.inputs().first().and_then(|x| x.tensor_type()?.rank().checked_sub(1)))
        })
    });
    target(table, "tt.flash_mla_prefill", |table| translated(table, latent_prefill));
    target(table, "tt.indexer_score_dsa", |table| table.define(indexer_score));
    target(table, "SPMDFullToShardShape", |table| table.define(full_to_shard).moves_data());
    target(table, "SPMDShardToFullShape", |table| table.define(shard_to_full).moves_data());
}

fn target(
    table: &mut SemanticsTable,
    name: &'static str,
    define: impl FnOnce(&mut SemanticsTable) -> Call<'_>,
) {
    table.except::<CustomCall<'_>>(move |call| call.call_target_name() == name, define);
}

fn unknown(_: &Graph, call: CustomCall<'_>) -> Result<(), OpError> {
    bail!("the meaning of the custom call @{} is not known", call.call_target_name())
}

/// What suits an operand of the call is what suits that argument of its translation.
fn translated(
    table: &mut SemanticsTable,
    translate: impl Fn(OpRef<'_>) -> Result<Module, OpError> + Copy + Send + Sync + 'static,
) -> Call<'_> {
    let draw = move |call: OpRef<'_>, position: usize| {
        let module = translate(call).ok()?;
        Some(Draw::suiting(module.body().first_op()?.body()?.argument(position)))
    };
    (0..MOST_OPERANDS).fold(table.add(Meaning::Translated(Arc::new(translate))), |definition, position| {
        definition.draws_at(position, move |call| draw(call, position).unwrap_or(Draw::Any))
    })
}

fn plainly(call: OpRef<'_>, op: &str, order: &[&str]) -> Result<Module, OpError> {
    let translation = Translation::new(call)?;
    let operands = translation.operands(op, order)?;
    translation.finish(op, &operands)
}

/// Attention whose values are the first `head_dim_v` columns of its keys, unless it has its own.
fn latent_prefill(call: OpRef<'_>) -> Result<Module, OpError> {
    const OP: &str = "ttir.scaled_dot_product_attention";
    let mut translation = Translation::new(call)?;
    let mut operands = translation.operands(OP, &["query", "key", "value", "attention_mask"])?;
    if !operands.iter().any(|operand| operand.0 == "value") {
        let width = setting(call, "head_dim_v").and_then(|width| width.as_int());
        let (Some(width), Some(&keys)) = (width, translation.arguments.get(1)) else {
            bail!("it needs keys and 'head_dim_v'")
        };
        let range = Options::new().attr("dim", 3).attr("begin", 0).attr("end", width).attr("step", 1);
        let mut b = translation.builder();
        let values = b.build_named("ttir.index", &[&[keys]], range)?;
        operands.push(("value".into(), b.module().op(values).result(0).id()));
    }
    translation.finish(OP, &operands)
}

fn indexer_score<'g>(g: &'g Graph, call: CustomCall<'_>) -> Result<Expr<'g>, OpError> {
    let is_cut =
        setting(call.op(), "cluster_axis").is_some() && call.enclosing::<ManualComputation<'_>>().is_some();
    ensure!(!is_cut, "queries that are cut along a 'cluster_axis' are not simulated");
    let &[queries, keys, weights] = &operands(g, call.inputs().tensors())[..] else {
        bail!("it needs three operands")
    };
    let &[users, heads, positions, width] = &queries.shape()[..] else { bail!("it needs queries of rank 4") };
    ensure!(
        matches!(keys.shape()[..], [key_users, 1, _, key_width] if (key_users, key_width) == (users, width))
            && weights.shape()[..] == [users, heads, positions, 1],
        "it needs keys of one head, and a weight for each head of each query"
    );
    let start = setting(call.op(), "chunk_start_idx").and_then(|start| start.as_int());
    Ok(indexer_scores([queries, keys, weights], start.unwrap_or(0)))
}
