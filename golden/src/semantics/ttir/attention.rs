//! Attention, the reshapes around it, and sampling.

use ttir_dialect::kinds::{AttentionMaskType, Bool, F32, Ui32};
use ttir_dialect::ops::{
    ChunkedScaledDotProductAttention, ConcatenateHeads, PagedFlashMultiLatentAttentionDecode,
    PagedScaledDotProductAttentionDecode, Sampling, ScaledDotProductAttention,
    ScaledDotProductAttentionDecode, SdpaBw, SdpaFw, SplitQueryKeyValueAndSplitHeads, training_shape,
};
use ttir_ir::{OpError, OpRef, TensorRef, ensure};

use super::cache::size;
use crate::formulas::attention::{Attention, Band, Memory};
use crate::formulas::experts::rows;
use crate::formulas::sampling::sample;
use crate::formulas::shape::{self, joined_heads};
use crate::{Draw, Expr, Graph, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(prefill);
    table.define(decode).draws("cur_pos_tensor", |op| Draw::Indices(size(op.key(), 2)));
    table
        .define(paged_decode)
        .draws("page_table", |op| Draw::Distinct(size(op.key(), 0)))
        .draws("cur_pos_tensor", |op| Draw::Indices(paged_keys(op.key(), op.page_table())));
    table
        .define(latent_decode)
        .draws("page_table", |op| Draw::Distinct(size(op.key(), 0)))
        .draws("cur_pos_tensor", |op| Draw::Indices(paged_keys(op.key(), op.page_table())));
    table
        .define(chunked)
        .draws("page_table", |op| Draw::Distinct(size(op.key(), 0)))
        .draws("chunk_start_idx", |op| {
            Draw::Indices(paged_keys(op.key(), op.page_table()).saturating_sub(size(op.query(), 2)) + 1)
        });
    table.define(sdpa_fw);
    table.define(sdpa_bw).draws("intermediates", |op| {
        let log_keys = (op.key().ty().dim(-2).max(1) as f64).ln();
        Draw::Between(log_keys, log_keys + 1.0)
    });
    table.define(concatenate_heads).moves_data();
    table.define(split_heads).moves_data();
    table
        .define(sampling)
        .draws("input_indices", |op| Draw::Distinct(op.input_indices().ty().dim(-1) as usize))
        .draws("p", |_| Draw::Positive)
        .draws("temp", |_| Draw::Positive);
}

fn paged_keys(cache: TensorRef<'_>, table: TensorRef<'_>) -> usize {
    size(cache, 2) * size(table, 1)
}

type Attended<'g> = Result<Expr<'g>, OpError>;

fn memories<'g>(g: &'g Graph, caches: [TensorRef<'_>; 2], table: Option<TensorRef<'_>>) -> [Memory<'g>; 2] {
    let pages = table.map(|table| g.operand(table));
    caches.map(|cache| Memory::new(g.operand(cache), pages))
}

pub(in crate::semantics) fn added_mask<'g>(
    g: &'g Graph,
    mask: Option<TensorRef<'_>>,
) -> Result<Option<Expr<'g>>, OpError> {
    ensure!(
        !mask.is_some_and(|mask| mask.element().is_bool()),
        "a mask is added to the scores, so one of booleans has no defined meaning"
    );
    Ok(mask.map(|mask| g.operand(mask).stored()))
}

fn window(op: OpRef<'_>) -> Option<usize> {
    op.read::<Ui32>("sliding_window_size").filter(|&size| size > 0).map(|size| size as usize)
}

fn prefill<'g>(g: &'g Graph, op: ScaledDotProductAttention<'_>) -> Attended<'g> {
    let mut attention =
        Attention::new(g.operand(op.query()), memories(g, [op.key(), op.value()], None), op.scale());
    attention.mask = added_mask(g, op.attention_mask())?;
    attention.sink = op.attention_sink().map(|sink| g.operand(sink));
    attention.band = Band::new(op.is_causal(), window(*op));
    Ok(attention.output())
}

/// Any of the three decode ops, whose other operands and attributes have the same names.
fn one_step<'g>(g: &'g Graph, op: OpRef<'_>, memories: [Memory<'g>; 2]) -> Attended<'g> {
    let optional = |name| op.operand_group(name)?.tensors().first();
    let mask = added_mask(g, optional("attention_mask"))?;
    let positions = optional("cur_pos_tensor").filter(|_| op.read::<Bool>("is_causal") != Some(false));
    let [sink, positions] =
        [optional("attention_sink"), positions].map(|given| given.map(|it| g.operand(it)));
    let query = g.operand(op.operand(0).into());
    Ok(Attention::decode(query, memories, op.read::<F32>("scale"), [mask, sink, positions], window(op)))
}

fn decode<'g>(g: &'g Graph, op: ScaledDotProductAttentionDecode<'_>) -> Attended<'g> {
    one_step(g, *op, memories(g, [op.key(), op.value()], None))
}

fn paged_decode<'g>(g: &'g Graph, op: PagedScaledDotProductAttentionDecode<'_>) -> Attended<'g> {
    one_step(g, *op, memories(g, [op.key(), op.value()], Some(op.page_table())))
}

fn latent_decode<'g>(g: &'g Graph, op: PagedFlashMultiLatentAttentionDecode<'_>) -> Attended<'g> {
    let (keys, pages) = (g.operand(op.key()).stored(), g.operand(op.page_table()));
    let values = op.value().map_or(keys, |value| g.operand(value)).slice(3, 0..op.head_dim_v() as usize);
    one_step(g, *op, [keys, values].map(|cache| Memory::new(cache, Some(pages))))
}

fn chunked<'g>(g: &'g Graph, op: ChunkedScaledDotProductAttention<'_>) -> Expr<'g> {
    let memories = memories(g, [op.key(), op.value()], Some(op.page_table()));
    let mut attention = Attention::new(g.operand(op.query()), memories, op.scale());
    attention.band = Band { start: Some(g.operand(op.chunk_start_idx())), ..Band::causal(None) };
    attention.output()
}

fn by_head<'g>(g: &'g Graph, operand: TensorRef<'_>) -> Attended<'g> {
    Ok(g.operand(operand).reshape(&training_shape(operand.ty())?.map(|size| size as usize)))
}

fn training<'g>(
    g: &'g Graph,
    [query, key, value]: [TensorRef<'_>; 3],
    (mask_type, mask): (AttentionMaskType, Option<TensorRef<'_>>),
    dropout: f64,
) -> Result<Attention<'g>, OpError> {
    ensure!(dropout == 0.0, "with dropout it has no defined values");
    let memories = [by_head(g, key)?, by_head(g, value)?].map(|data| Memory::new(data, None));
    let mut attention = Attention::new(by_head(g, query)?, memories, None);
    attention.mask = added_mask(g, mask)?;
    if mask_type == AttentionMaskType::Causal {
        attention.band = Band::causal(None);
    }
    Ok(attention)
}

fn sdpa_fw<'g>(g: &'g Graph, op: SdpaFw<'_>) -> Result<Vec<Expr<'g>>, OpError> {
    let mask = (op.mask_type(), op.attention_mask());
    let attention = training(g, [op.query(), op.key(), op.value()], mask, op.dropout_probability())?;
    if !op.return_intermediates() {
        return Ok(vec![attention.output().reshape(g.result_shape(0))]);
    }
    let ((output, log_sum), shape) = (attention.output_and_log_sum(), g.result_shape(1));
    let column = log_sum.reshape(&shape[..shape.len() - 1]).unsqueeze(shape.len() - 1);
    Ok(vec![output.reshape(g.result_shape(0)), column.broadcast(shape)])
}

fn sdpa_bw<'g>(g: &'g Graph, op: SdpaBw<'_>) -> Result<Vec<Expr<'g>>, OpError> {
    let mask = (op.mask_type(), op.attention_mask());
    let attention = training(g, [op.query(), op.key(), op.value()], mask, op.dropout_probability())?;
    let log_sum = by_head(g, op.intermediates())?.slice(3, 0..1);
    let gradients =
        attention.gradients(by_head(g, op.grad_output())?, by_head(g, op.attn_output())?, log_sum);
    Ok(gradients
        .iter()
        .enumerate()
        .map(|(index, gradient)| gradient.reshape(g.result_shape(index)))
        .collect())
}

fn concatenate_heads<'g>(g: &'g Graph, op: ConcatenateHeads<'_>) -> Expr<'g> {
    joined_heads(g.operand(op.input()))
}

fn split_heads<'g>(g: &'g Graph, op: SplitQueryKeyValueAndSplitHeads<'_>) -> (Expr<'g>, Expr<'g>, Expr<'g>) {
    let (heads, key_heads, width) = (g.result_shape(0)[1], g.result_shape(2)[1], g.result_shape(0)[3]);
    let cut = |x, first, count| shape::heads(x, first, count, width);
    let input = g.operand(op.input_tensor());
    let (rest, first) = op.kv_input_tensor().map_or((input, heads), |rest| (g.operand(rest), 0));
    let key = cut(rest, first, key_heads);
    let key = if op.transpose_key() { key.matrix_transpose() } else { key };
    (cut(input, 0, heads), key, cut(rest, first + key_heads, key_heads))
}

fn sampling<'g>(g: &'g Graph, op: Sampling<'_>) -> Expr<'g> {
    let [logits, tokens] = [op.input_values(), op.input_indices()].map(|operand| rows(g.operand(operand)));
    let settings = [op.k(), op.p(), op.temp()].map(|per_row| g.operand(per_row));
    sample(logits, tokens, settings, op.seed().unwrap_or(0) as u64).reshape(g.result_shape(0))
}

#[cfg(test)]
mod tests {
    use ttir_ir::text::{ParseOptions, parse_module};

    use crate::{Entry, Evaluator, generate_arguments};

    #[test]
    fn an_empty_output_takes_no_time_however_many_queries_there_are() {
        let text = r#"!t = tensor<2147483647x0xf32>
            func.func @f(%x: !t) -> !t { %0 = "ttir.sdpa_fw"(%x, %x, %x) : (!t, !t, !t) -> !t return %0 : !t }"#;
        let module = parse_module(&crate::registry(), text, &ParseOptions::default()).unwrap();
        let function = Entry::all(&module)[0].function();
        let results = Evaluator::default().run(function, generate_arguments(function, 0).unwrap()).unwrap();
        assert_eq!(results[0].shape(), [2147483647, 0]);
    }
}
