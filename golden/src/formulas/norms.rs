//! Softmax and the norms. A variance is taken around its mean, since `E[x^2] - E[x]^2` cancels.

use super::formula::Formula;
use super::shape::along;
use crate::Expr;
use crate::kernel::Shape;

/// `e^x` over its sum along a dimension.
pub const SOFTMAX: Formula<i64> = Formula::new(|_, x, dim| x[0].softmax(x[0].axis(dim)));

/// A weight and a bias, where there are any.
pub(crate) type Affine<'g> = [Option<Expr<'g>>; 2];

/// Standardizes the last `dims` dimensions.
pub(crate) fn layer_norm<'g>(x: Expr<'g>, dims: usize, epsilon: f64, parameters: Affine<'g>) -> Expr<'g> {
    affine(standardized(x, &trailing(x, dims), epsilon), parameters)
}

/// Divides by the root of the mean square over the last `dims` dimensions.
pub(crate) fn rms_norm<'g>(x: Expr<'g>, dims: usize, epsilon: f64, parameters: Affine<'g>) -> Expr<'g> {
    let dims = trailing(x, dims);
    let x = x.for_totals(&dims).float();
    affine(x * (x.square().row_mean(&dims) + epsilon).rsqrt(), parameters)
}

/// Standardizes each of `groups` of the channels along `dim`, in each item of the batch.
pub(crate) fn group_norm<'g>(
    x: Expr<'g>,
    (dim, groups): (usize, usize),
    epsilon: f64,
    parameters: Affine<'g>,
) -> Expr<'g> {
    let grouped = x.reshape_dims(dim..dim + 1, &[groups, x.dim(dim) / groups]);
    let y = standardized(grouped, &all_but(grouped, &[0, dim]), epsilon);
    affine(y.reshape(&x.shape()), parameters.map(|parameter| parameter.map(|values| along(x, dim, values))))
}

fn standardized<'g>(x: Expr<'g>, dims: &[usize], epsilon: f64) -> Expr<'g> {
    let x = x.for_totals(dims).float();
    // The first mean's own rounding error can be as large as the spread of a nearly constant row.
    let near_zero = x - x.row_mean(dims);
    let mean = near_zero.row_mean(dims);
    Moments { mean, variance: (near_zero - mean).square().row_mean(dims) }.standardize(near_zero, epsilon)
}

/// Standardizes each channel along `dim` by given `moments`, and then scales and offsets it.
pub(crate) fn batch_norm<'g>(
    x: Expr<'g>,
    dim: usize,
    moments: Moments<'g>,
    epsilon: f64,
    [scale, offset]: [Expr<'g>; 2],
) -> Expr<'g> {
    let per_channel = |values| along(x, dim, values);
    let moments = Moments { mean: per_channel(moments.mean), variance: per_channel(moments.variance) };
    moments.standardize(x.float(), epsilon) * per_channel(scale) + per_channel(offset)
}

/// The gradients of the input, the scale and the offset of a [`batch_norm`] by the batch's own `moments`.
pub(crate) fn batch_norm_gradients<'g>(
    [x, scale, gradient]: [Expr<'g>; 3],
    dim: usize,
    moments: Moments<'g>,
    epsilon: f64,
) -> [Expr<'g>; 3] {
    let (others, gradient) = (all_but(x, &[dim]), gradient.stored().float());
    let [scale, mean, variance] = [scale, moments.mean, moments.variance].map(|values| along(x, dim, values));
    let standard = Moments { mean, variance }.standardize(x.stored().float(), epsilon);
    let [of_scale, of_offset] = [gradient * standard, gradient].map(|terms| terms.sum(&others));
    let count = others.iter().map(|&other| x.dim(other)).product::<usize>();
    let of_input =
        (gradient - (of_offset + standard * of_scale) / count) * (scale * (variance + epsilon).rsqrt());
    [of_input, of_scale.reshape(&[x.dim(dim)]), of_offset.reshape(&[x.dim(dim)])]
}

/// Moves a `running` statistic toward that of the `batch`.
pub(crate) fn running_average<'g>(running: Expr<'g>, batch: Expr<'g>, momentum: f64) -> Expr<'g> {
    batch.reshape(&running.shape()) * momentum + running * (1.0 - momentum)
}

#[derive(Clone, Copy)]
pub(crate) struct Moments<'g> {
    pub(crate) mean: Expr<'g>,
    pub(crate) variance: Expr<'g>,
}

impl<'g> Moments<'g> {
    /// Those of each channel along `dim`.
    pub(crate) fn of_channels(x: Expr<'g>, dim: usize) -> Self {
        let (x, dims) = (x.stored().float(), &all_but(x, &[dim]));
        let mean = x.mean(dims).stored();
        Self { mean, variance: (x - mean).square().mean(dims) }
    }

    pub(crate) fn standardize(&self, x: Expr<'g>, epsilon: f64) -> Expr<'g> {
        (x - self.mean) * (self.variance + epsilon).rsqrt()
    }
}

pub(crate) fn affine<'g>(y: Expr<'g>, [weight, bias]: Affine<'g>) -> Expr<'g> {
    let y = weight.map_or(y, |weight| y * weight);
    bias.map_or(y, |bias| y + bias)
}

fn trailing(x: Expr<'_>, count: usize) -> Shape {
    (x.rank() - count..x.rank()).collect()
}

fn all_but(x: Expr<'_>, kept: &[usize]) -> Shape {
    (0..x.rank()).filter(|dim| !kept.contains(dim)).collect()
}
