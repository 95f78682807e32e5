//! Softmax and the norms.

use ttir_dialect::ops::{BatchNormInference, BatchNormTraining, GroupNorm, LayerNorm, RmsNorm, Softmax};
use ttir_ir::TensorRef;

use crate::formulas::SOFTMAX;
use crate::formulas::norms::{self, Affine, Moments, running_average};
use crate::{Draw, Expr, Graph, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.bind_with::<Softmax, _>(SOFTMAX, |op| Ok(op.dimension()));
    table.define(layer_norm);
    table.define(rms_norm);
    table.define(group_norm);
    table.define(batch_norm_inference).draws("variance", |_| Draw::Positive);
    table.define(batch_norm_training).draws("running_variance", |_| Draw::Positive);
}

fn affine<'g>(g: &'g Graph, parameters: [Option<TensorRef<'_>>; 2]) -> Affine<'g> {
    parameters.map(|parameter| parameter.map(|parameter| g.operand(parameter)))
}

fn layer_norm<'g>(g: &'g Graph, op: LayerNorm<'_>) -> Expr<'g> {
    let parameters = affine(g, [op.weight(), op.bias()]);
    norms::layer_norm(g.operand(op.input()), op.normalized_shape().len(), op.epsilon(), parameters)
}

fn rms_norm<'g>(g: &'g Graph, op: RmsNorm<'_>) -> Expr<'g> {
    let parameters = affine(g, [op.weight(), op.bias()]);
    norms::rms_norm(g.operand(op.input()), op.normalized_shape().len(), op.epsilon(), parameters)
}

fn group_norm<'g>(g: &'g Graph, op: GroupNorm<'_>) -> Expr<'g> {
    let (x, parameters) = (g.operand(op.input()), affine(g, [op.weight(), op.bias()]));
    norms::group_norm(x, (x.axis(op.channel_dim()), op.num_groups() as usize), op.epsilon(), parameters)
}

fn batch_norm_inference<'g>(g: &'g Graph, op: BatchNormInference<'_>) -> Expr<'g> {
    let [x, mean, variance, scale, offset] =
        [op.operand(), op.mean(), op.variance(), op.scale(), op.offset()].map(|operand| g.operand(operand));
    norms::batch_norm(x, x.axis(op.dimension()), Moments { mean, variance }, op.epsilon(), [scale, offset])
}

fn batch_norm_training<'g>(g: &'g Graph, op: BatchNormTraining<'_>) -> (Expr<'g>, Expr<'g>, Expr<'g>) {
    let [x, scale, offset] = [op.operand(), op.scale(), op.offset()].map(|operand| g.operand(operand));
    let dim = x.axis(op.dimension());
    let batch = Moments::of_channels(x, dim);
    (
        norms::batch_norm(x, dim, batch, op.epsilon(), [scale, offset]),
        running_average(g.operand(op.running_mean()), batch.mean, op.momentum()),
        running_average(g.operand(op.running_variance()), batch.variance, op.momentum()),
    )
}
