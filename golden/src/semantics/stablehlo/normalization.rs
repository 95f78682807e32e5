//! Batch normalization.

use ttir_stablehlo::ops::{BatchNormGrad, BatchNormInference, BatchNormTraining};

use crate::formulas::norms::{Moments, batch_norm, batch_norm_gradients};
use crate::{Draw, Expr, Graph, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(inference).draws("variance", |_| Draw::Positive);
    table.define(training);
    table.define(gradients).draws("variance", |_| Draw::Positive);
}

fn inference<'g>(g: &'g Graph, op: BatchNormInference<'_>) -> Expr<'g> {
    let [x, scale, offset, mean, variance] =
        [op.operand(), op.scale(), op.offset(), op.mean(), op.variance()].map(|x| g.operand(x));
    batch_norm(x, x.axis(op.feature_index()), Moments { mean, variance }, op.epsilon(), [scale, offset])
}

fn training<'g>(g: &'g Graph, op: BatchNormTraining<'_>) -> (Expr<'g>, Expr<'g>, Expr<'g>) {
    let [x, scale, offset] = [op.operand(), op.scale(), op.offset()].map(|x| g.operand(x));
    let dim = x.axis(op.feature_index());
    let batch = Moments::of_channels(x, dim);
    let [mean, variance] = [batch.mean, batch.variance].map(|moment| moment.reshape(&[x.dim(dim)]));
    (batch_norm(x, dim, batch, op.epsilon(), [scale, offset]), mean, variance)
}

fn gradients<'g>(g: &'g Graph, op: BatchNormGrad<'_>) -> Vec<Expr<'g>> {
    let [x, scale, mean, variance, gradient] =
        [op.operand(), op.scale(), op.mean(), op.variance(), op.grad_output()].map(|x| g.operand(x));
    batch_norm_gradients(
        [x, scale, gradient],
        x.axis(op.feature_index()),
        Moments { mean, variance },
        op.epsilon(),
    )
    .into()
}
