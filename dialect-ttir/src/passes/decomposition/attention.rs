//! The ops around attention.

use ttir_ir::rewrite::{Edit, Rewriter};
use ttir_ir::{Dims, OpError, OpRef, TensorRef, ValueId};

use crate::ops::{SdpaBw, SdpaFw, SplitQueryKeyValueAndSplitHeads, training_shape};
use crate::passes::support::*;
use crate::prelude::*;

/// sdpa_fw or sdpa_bw of another rank = the same on `[1, heads, positions, width]`
pub(super) fn training_at_rank_4(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let trains = op.is::<SdpaFw<'_>>() || op.is::<SdpaBw<'_>>();
    let mut operands =
        (trains && is_plain(op) && op.result_type(0).rank() != 4).then(|| op.operands().to_vec())?;
    let at_rank_4 = |x: TensorRef<'_>| training_shape(x.ty()).ok().map(|shape| Dims::from_slice(&shape));
    // The mask comes last, and broadcasts against scores of rank 4 as it is.
    let reshaped =
        op.operands().tensors().iter().take(operands.len() - op.operand_group("attention_mask")?.len());
    let operand_shapes = reshaped.map(at_rank_4).collect::<Option<Vec<_>>>()?;
    let result_shapes = op.results().tensors().iter().map(at_rank_4).collect::<Option<Vec<_>>>()?;
    Some(move |b: &mut Rewriter<'_>| {
        for (operand, shape) in operands.iter_mut().zip(&operand_shapes) {
            *operand = reshape_to(b, *operand, shape)?;
        }
        let attention = reshaped_root(b, &operands, &result_shapes)?;
        as_results(b, attention)
    })
}

/// split_query_key_value_and_split_heads(x) = permute(reshape(slice(x))), for each of its results
pub(super) fn split_heads(op: SplitQueryKeyValueAndSplitHeads<'_>) -> Option<impl Edit + use<>> {
    let width = is_plain(*op).then(|| op.result_type(0).dim(3))?;
    let heads = [0, 1, 2].map(|index| op.result_type(index).dim(1));
    let (input, kv_input) = (op.input_tensor().id(), op.kv_input_tensor().map(|kv| kv.id()));
    let transposes_key = op.transpose_key();
    Some(move |b: &mut Rewriter<'_>| {
        let mut parts = match kv_input {
            Some(kv) => {
                [by_head(b, input, &heads[..1], width)?, by_head(b, kv, &heads[1..], width)?].concat()
            }
            None => by_head(b, input, &heads, width)?,
        };
        if transposes_key {
            parts[1] = b.permute(parts[1], &[0, 1, 3, 2])?;
        }
        parts.into_iter().enumerate().map(|(index, x)| as_result(b, x, index)).collect::<Result<Vec<_>, _>>()
    })
}

/// Cuts `[batch, positions, columns]` into one `[batch, count, positions, width]` for each count of `heads`.
fn by_head(b: &mut Rewriter<'_>, x: ValueId, heads: &[i64], width: i64) -> Result<Vec<ValueId>, OpError> {
    let (ty, mut parts, mut start) = (type_of(b, x)?, Vec::new(), 0);
    for &count in heads {
        let end = start + count * width;
        parts.push(if heads.len() == 1 { x } else { slice_along(b, x, 2, [start, end, 1])? });
        start = end;
    }
    for (part, &count) in parts.iter_mut().zip(heads) {
        *part = b.reshape(*part, &[ty.dim(0), ty.dim(1), count, width])?;
    }
    parts.into_iter().map(|part| b.permute(part, &[0, 2, 1, 3])).collect()
}
