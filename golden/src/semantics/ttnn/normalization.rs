//! Softmax and the norms. The norms run over the last dimension, and batch norms over dimension 1.

use ttir_ir::{OpError, TensorRef, bail, ensure};
use ttir_ttnn::ops::{
    BatchNormInference, BatchNormTraining, DitRmsNormUnaryFused, GroupNorm, LayerNorm,
    LayerNormPostAllGather, LayerNormPreAllGather, RmsNorm, RmsNormPreAllGather, Softmax,
};

use super::activation;
use super::shape::padded_to;
use crate::formulas::norms::{self, Affine, Moments, running_average};
use crate::{Draw, Expr, Graph, SemanticsTable};

/// Each sum that a device shares is the first column of a tile of this width.
const TILE: usize = 32;

/// Unless it subtracts each row's largest element, the device's exponentials may all vanish, or overflow. That is a
/// matter of precision, so it changes no meaning.
fn softmax<'g>(g: &'g Graph, op: Softmax<'_>) -> Expr<'g> {
    let x = g.operand(op.input()).stored().float();
    let dim = x.axis(op.dimension());
    if op.numeric_stable() || !g.rounds() {
        return x.softmax(dim);
    }
    let (peak, [least, most]) =
        (x.max(&[dim]), [f32::MIN_POSITIVE, f32::MAX].map(|edge| f64::from(edge).ln()));
    (peak.lt(least) | peak.gt(most)).select(f64::NAN, x.softmax(dim))
}

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(softmax);
    table.define(layer_norm);
    table.define(rms_norm);
    table.define(activated_rms_norm);
    table.define(group_norm);
    table.define(batch_norm_inference).draws("running_var", |_| Draw::Positive);
    table.define(batch_norm_training).draws("running_var", |_| Draw::Positive);
    table.define(rms_sums);
    table.define(layer_sums);
    table.define(layer_norm_by_sums).draws("stats", |_| Draw::Positive);
}

/// The parameters as vectors of `width`. The device wants some of them cut into rows, and padded.
fn affine<'g>(
    g: &'g Graph,
    parameters: [Option<TensorRef<'_>>; 2],
    width: usize,
) -> Result<Affine<'g>, OpError> {
    let vector = |x: Expr<'g>| {
        ensure!(x.count() >= width, "it needs {width} elements in each parameter, but has {:?}", x.shape());
        Ok(x.reshape(&[x.count()]).slice(0, 0..width))
    };
    let [weight, bias] = parameters.map(|given| given.map(|it| vector(g.operand(it))).transpose());
    Ok([weight?, bias?])
}

fn width(x: Expr<'_>) -> usize {
    x.shape().last().copied().unwrap_or(1)
}

fn with_residual<'g>(g: &'g Graph, input: TensorRef<'_>, residual: Option<TensorRef<'_>>) -> Expr<'g> {
    let x = g.operand(input).float();
    residual.map_or(x, |residual| x + g.operand(residual))
}

fn layer_norm<'g>(g: &'g Graph, op: LayerNorm<'_>) -> Result<Expr<'g>, OpError> {
    let x = g.operand(op.input());
    Ok(norms::layer_norm(x, x.rank().min(1), op.epsilon(), affine(g, [op.weight(), op.bias()], width(x))?))
}

fn rms_norm<'g>(g: &'g Graph, op: RmsNorm<'_>) -> Result<Expr<'g>, OpError> {
    let x = g.operand(op.input());
    Ok(norms::rms_norm(x, x.rank().min(1), op.epsilon(), affine(g, [op.weight(), op.bias()], width(x))?))
}

fn activated_rms_norm<'g>(g: &'g Graph, op: DitRmsNormUnaryFused<'_>) -> Result<Expr<'g>, OpError> {
    let x = with_residual(g, op.input(), op.residual_input());
    let parameters = affine(g, [op.weight(), op.bias()], width(x))?;
    activation::by_name(norms::rms_norm(x, x.rank().min(1), op.epsilon(), parameters), op.activation())
}

fn group_norm<'g>(g: &'g Graph, op: GroupNorm<'_>) -> Result<Expr<'g>, OpError> {
    let x = g.operand(op.input());
    let parameters = affine(g, [op.weight(), op.bias()], width(x))?;
    Ok(norms::group_norm(x, (x.axis(-1), op.num_groups() as usize), op.epsilon(), parameters))
}

fn batch_norm<'g>(
    x: Expr<'g>,
    moments: Moments<'g>,
    epsilon: f64,
    parameters: [Option<TensorRef<'_>>; 2],
) -> Result<Expr<'g>, OpError> {
    let g = x.graph();
    let [weight, bias] = affine(g, parameters, x.dim(1))?;
    let or = |given: Option<Expr<'g>>, neutral: f64| given.unwrap_or_else(|| g.full(&[], neutral, g.float()));
    Ok(norms::batch_norm(x, 1, moments, epsilon, [or(weight, 1.0), or(bias, 0.0)]))
}

fn batch_norm_inference<'g>(g: &'g Graph, op: BatchNormInference<'_>) -> Result<Expr<'g>, OpError> {
    let x = g.operand(op.input());
    let [Some(mean), Some(variance)] = affine(g, [op.running_mean(), op.running_var()], x.dim(1))? else {
        bail!("it needs a running mean and a running variance")
    };
    batch_norm(x, Moments { mean, variance }, op.epsilon(), [op.weight(), op.bias()])
}

/// The result, and then the running statistics, which it updates in place.
fn batch_norm_training<'g>(g: &'g Graph, op: BatchNormTraining<'_>) -> Result<Vec<Expr<'g>>, OpError> {
    let x = g.operand(op.input());
    let batch = Moments::of_channels(x, 1);
    let running = [(op.running_mean(), batch.mean), (op.running_var(), batch.variance)];
    let running = running
        .into_iter()
        .filter_map(|(old, new)| Some(running_average(g.operand(old?), new, op.momentum())));
    Ok([batch_norm(x, batch, op.epsilon(), [op.weight(), op.bias()])?].into_iter().chain(running).collect())
}

/// The sum of each row of each of `terms`, as the first column of a tile of zeros.
fn sums<'g>(g: &'g Graph, terms: &[Expr<'g>]) -> Result<Expr<'g>, OpError> {
    let (last, mut tile) = (terms[0].axis(-1), terms[0].shape());
    tile[last] = TILE;
    let tiles = terms.iter().map(|x| padded_to(x.sum(&[last]), &tile));
    Ok(g.concat(&tiles.collect::<Result<Vec<_>, _>>()?, last))
}

fn rms_sums<'g>(g: &'g Graph, op: RmsNormPreAllGather<'_>) -> Result<Expr<'g>, OpError> {
    sums(g, &[with_residual(g, op.input(), op.residual()).square()])
}

fn layer_sums<'g>(g: &'g Graph, op: LayerNormPreAllGather<'_>) -> Result<Expr<'g>, OpError> {
    let x = with_residual(g, op.input(), op.residual_input()).stored();
    sums(g, &[x.square(), x])
}

/// `stats` joins what [`layer_sums`] gave on each device that holds a part of the rows.
fn layer_norm_by_sums<'g>(g: &'g Graph, op: LayerNormPostAllGather<'_>) -> Result<Expr<'g>, OpError> {
    let (x, stats) = (g.operand(op.input()).float(), g.operand(op.stats()).float());
    let (last, devices) = (stats.axis(-1), width(stats) / (2 * TILE));
    ensure!(devices > 0 && width(stats) == devices * 2 * TILE, "it needs two tiles of sums from each device");
    let means = stats.reshape_dims(last..last + 1, &[devices, 2, TILE]).at(last + 2, 0).sum(&[last]);
    let [squares, mean] = [0, 1].map(|tile| means.at(last + 1, tile) / (devices * width(x)));
    let moments = Moments { mean, variance: squares - mean.square() };
    Ok(norms::affine(moments.standardize(x, op.epsilon()), affine(g, [op.weight(), op.bias()], width(x))?))
}
