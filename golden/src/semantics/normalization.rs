//! Softmax and the norms. A variance is taken around its mean, since `E[x^2] - E[x]^2` cancels.

use ttir_dialect::ops::{BatchNormInference, BatchNormTraining, GroupNorm, LayerNorm, RmsNorm, Softmax};
use ttir_ir::TensorRef;

use crate::kernel::Shape;
use crate::{Draw, Expr, Graph, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(softmax);
    table.define(layer_norm);
    table.define(rms_norm);
    table.define(group_norm);
    table.define(batch_norm_inference).draws("variance", |_| Draw::Positive);
    table.define(batch_norm_training).draws("running_variance", |_| Draw::Positive);
}

fn softmax<'g>(g: &'g Graph, op: Softmax<'_>) -> Expr<'g> {
    let x = g.operand(op.input());
    x.softmax(x.axis(op.dimension()))
}

fn layer_norm<'g>(g: &'g Graph, op: LayerNorm<'_>) -> Expr<'g> {
    let x = g.operand(op.input()).stored().float();
    let y = Moments::of(x, &trailing(x, op.normalized_shape())).standardize(x, op.epsilon());
    affine(y, [op.weight(), op.bias()], |parameter| g.operand(parameter))
}

fn rms_norm<'g>(g: &'g Graph, op: RmsNorm<'_>) -> Expr<'g> {
    let x = g.operand(op.input()).stored().float();
    let y = x * (x.square().mean(&trailing(x, op.normalized_shape())) + op.epsilon()).rsqrt();
    affine(y, [op.weight(), op.bias()], |parameter| g.operand(parameter))
}

fn group_norm<'g>(g: &'g Graph, op: GroupNorm<'_>) -> Expr<'g> {
    let x = g.operand(op.input()).stored().float();
    let (dim, groups) = (x.axis(op.channel_dim()), op.num_groups() as usize);
    let grouped = x.reshape_dims(dim..dim + 1, &[groups, x.dim(dim) / groups]);
    let y = Moments::of(grouped, &all_but(grouped, &[0, dim])).standardize(grouped, op.epsilon());
    affine(y.reshape(&x.shape()), [op.weight(), op.bias()], |parameter| along(x, dim, g.operand(parameter)))
}

fn batch_norm_inference<'g>(g: &'g Graph, op: BatchNormInference<'_>) -> Expr<'g> {
    let x = g.operand(op.operand()).float();
    let per_channel = |parameter| along(x, x.axis(op.dimension()), g.operand(parameter));
    let moments = Moments { mean: per_channel(op.mean()), variance: per_channel(op.variance()) };
    moments.standardize(x, op.epsilon()) * per_channel(op.scale()) + per_channel(op.offset())
}

fn batch_norm_training<'g>(g: &'g Graph, op: BatchNormTraining<'_>) -> (Expr<'g>, Expr<'g>, Expr<'g>) {
    let x = g.operand(op.operand()).stored().float();
    let dim = x.axis(op.dimension());
    let batch = Moments::of(x, &all_but(x, &[dim]));
    let per_channel = |parameter| along(x, dim, g.operand(parameter));
    let y = batch.standardize(x, op.epsilon()) * per_channel(op.scale()) + per_channel(op.offset());
    let updated = |running, batch: Expr<'g>| {
        let running = g.operand(running);
        batch.reshape(&running.shape()) * op.momentum() + running * (1.0 - op.momentum())
    };
    (y, updated(op.running_mean(), batch.mean), updated(op.running_variance(), batch.variance))
}

struct Moments<'g> {
    mean: Expr<'g>,
    variance: Expr<'g>,
}

impl<'g> Moments<'g> {
    fn of(x: Expr<'g>, dims: &[usize]) -> Self {
        let mean = x.mean(dims).stored();
        Self { mean, variance: (x - mean).square().mean(dims) }
    }

    fn standardize(&self, x: Expr<'g>, epsilon: f64) -> Expr<'g> {
        (x - self.mean) * (self.variance + epsilon).rsqrt()
    }
}

/// Multiplies by the weight and adds the bias, where the op has them.
fn affine<'g, 'm>(
    y: Expr<'g>,
    [weight, bias]: [Option<TensorRef<'m>>; 2],
    read: impl Fn(TensorRef<'m>) -> Expr<'g>,
) -> Expr<'g> {
    let y = weight.map_or(y, |weight| y * read(weight));
    bias.map_or(y, |bias| y + read(bias))
}

/// Shapes `values` so that they broadcast against `x`, one for each position along `dim`.
pub(super) fn along<'g>(x: Expr<'g>, dim: usize, values: Expr<'g>) -> Expr<'g> {
    let mut line = Shape::from_elem(1, x.rank());
    line[dim] = values.count();
    values.reshape(&line)
}

fn trailing(x: Expr<'_>, sizes: &[i64]) -> Shape {
    (x.rank() - sizes.len()..x.rank()).collect()
}

fn all_but(x: Expr<'_>, kept: &[usize]) -> Shape {
    (0..x.rank()).filter(|dim| !kept.contains(dim)).collect()
}
