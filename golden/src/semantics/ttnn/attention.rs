//! The kinds of attention that TTIR lacks.

use ttir_ir::{OpError, ensure};
use ttir_ttnn::ops::{FlashMlaPrefill, IndexerScoreDsa};

use crate::formulas::attention::{Attention, Band, Memory};
use crate::formulas::indexer_scores;
use crate::semantics::ttir::attention::added_mask;
use crate::{Expr, Graph, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(latent_prefill);
    table.define(indexer_score);
}

fn latent_prefill<'g>(g: &'g Graph, op: FlashMlaPrefill<'_>) -> Result<Expr<'g>, OpError> {
    let keys = g.operand(op.key()).stored();
    let values = op.value().map_or(keys, |value| g.operand(value)).slice(3, 0..op.head_dim_v() as usize);
    let memories = [keys, values].map(|data| Memory::new(data, None));
    let mut attention = Attention::new(g.operand(op.query()), memories, op.scale());
    attention.mask = added_mask(g, op.attention_mask())?;
    attention.band = Band::new(op.is_causal(), None);
    Ok(attention.output())
}

/// Each device holds the queries that follow those of the one before it.
fn indexer_score<'g>(g: &'g Graph, op: IndexerScoreDsa<'_>) -> Result<Expr<'g>, OpError> {
    let operands = [op.query(), op.key(), op.weights()].map(|operand| g.operand(operand));
    let columns = g.mesh().shape()[1];
    let place = match op.cluster_axis() {
        None => g.device(),
        Some(0) => g.device() / columns,
        Some(axis) => {
            ensure!(axis == 1, "a mesh has no axis {axis}");
            g.device() % columns
        }
    };
    Ok(indexer_scores(operands, op.chunk_start_idx() + (place * operands[0].dim(2)) as i64))
}
