//! Lookups and scatters.

use ttir_dialect::kinds::ReduceType;
use ttir_dialect::ops::{Embedding, EmbeddingBackward, Gather, Scatter};
use ttir_ir::{OpError, bail};

use crate::SemanticsTable;
use crate::formulas::{EMBEDDING, EMBEDDING_GRADIENT, GATHER_ALONG, SCATTER_ALONG};
use crate::kernel::Combiner;

pub(super) fn define(table: &mut SemanticsTable) {
    table.bind::<Embedding>(EMBEDDING);
    table.bind::<EmbeddingBackward>(EMBEDDING_GRADIENT);
    table.bind_with::<Gather, _>(GATHER_ALONG, |op| Ok(op.dim()));
    table.bind_with::<Scatter, _>(SCATTER_ALONG, |op| Ok((op.dim(), combiner(op.scatter_reduce_type())?)));
}

pub(in crate::semantics) fn combiner(reduction: ReduceType) -> Result<Option<Combiner>, OpError> {
    Ok(match reduction {
        ReduceType::Invalid => None,
        ReduceType::Sum => Some(Combiner::Sum),
        ReduceType::Prod => Some(Combiner::Product),
        ReduceType::Max => Some(Combiner::Max),
        ReduceType::Min => Some(Combiner::Min),
        other => bail!("the reduce type '{other}' has no meaning for a scatter"),
    })
}
