//! The geometry that convolutions and pools share: where an image's dimensions lie, and how a window
//! slides over them.

use ttir_ir::{Dims, OpError, OpRef, TensorType, bail, ensure, op_error};

use crate::kinds::{FlattenedCompat, I32, I32Array, Si32};
use crate::shapes::{product, size};

/// A batch of images, as an op's input holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Images {
    /// The sizes with channels last: the batch, each spatial dimension, and the channels.
    pub sizes: Dims,
    /// The dimension of the input, and of the result, that holds each of `sizes`.
    pub order: Vec<usize>,
    /// Whether the input and the result are `1 x 1 x NHW x C`.
    pub is_flattened: bool,
}

impl Images {
    /// Reads the op's first operand, whose batch, spatial and channel dimensions are `dims`.
    pub(crate) fn of(op: OpRef<'_>, dims: &[i64]) -> Result<Self, OpError> {
        let (input, rank) = (op.operands().tensors().at(0).ty(), dims.len());
        ensure!(input.rank() == rank, "needs rank {rank} for its input, but has {input}");
        let is_permutation = (0..rank as i64).all(|dim| dims.contains(&dim));
        ensure!(is_permutation, "needs a layout that names each of {rank} dimensions, but has {dims:?}");
        let order: Vec<_> = dims.iter().map(|&dim| dim as usize).collect();
        let flattened = op.read::<FlattenedCompat>("flattened_compat_info").filter(|_| rank == 4);
        let sizes = match flattened {
            Some(_) if !order.is_sorted() => bail!("needs channels last when its input is flattened"),
            Some(flattened) => unflattened(input, flattened)?,
            None => order.iter().map(|&dim| input.dim(dim)).collect(),
        };
        Ok(Self { sizes, order, is_flattened: flattened.is_some() })
    }

    /// Images of these sizes, whose channels come last.
    pub fn channels_last(sizes: Dims, is_flattened: bool) -> Self {
        Self { order: (0..sizes.len()).collect(), sizes, is_flattened }
    }

    /// The number of images.
    pub(crate) fn batch(&self) -> i64 {
        self.sizes[0]
    }

    /// The sizes of one image.
    pub(crate) fn spatial(&self) -> &[i64] {
        &self.sizes[1..self.sizes.len() - 1]
    }

    /// The number of channels.
    pub fn channels(&self) -> i64 {
        self.sizes[self.sizes.len() - 1]
    }

    /// The dimension of the input, and of the result, that holds the channels.
    pub(crate) fn channel_dim(&self) -> usize {
        self.order[self.order.len() - 1]
    }

    /// The shape of as many images, in the same layout, with other sizes.
    pub(crate) fn resized(
        &self,
        spatial: impl IntoIterator<Item = i64>,
        channels: i64,
    ) -> Result<Dims, OpError> {
        let pixels = std::iter::once(self.batch()).chain(spatial);
        if self.is_flattened {
            return Ok(Dims::from_slice(&[1, 1, product(pixels)?, channels]));
        }
        let mut shape = self.sizes.clone();
        for (&dim, size) in self.order.iter().zip(pixels.chain([channels])) {
            shape[dim] = size;
        }
        Ok(shape)
    }
}

fn unflattened(input: &TensorType, flattened: FlattenedCompat) -> Result<Dims, OpError> {
    let pixels = [flattened.batch_size, flattened.input_height, flattened.input_width];
    ensure!(pixels.iter().all(|&size| size >= 0), "has negative flattened sizes {pixels:?}");
    let wanted = input.with_shape([1, 1, product(pixels)?, input.dim(3)]);
    ensure!(*input == wanted, "needs {wanted} for an input flattened from {pixels:?}, but has {input}");
    Ok(pixels.into_iter().chain([input.dim(3)]).collect())
}

/// How a window slides along one spatial dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    /// The input's size.
    pub input: i64,
    /// The result's size.
    pub output: i64,
    /// The number of taps in the window.
    pub kernel: i64,
    /// The step from one window to the next.
    pub stride: i64,
    /// The step from one tap to the next.
    pub dilation: i64,
    /// The padding before the input: at the top or the left.
    pub before: i64,
    /// The padding after the input.
    pub after: i64,
}

impl Slide {
    /// The positions from a window's first tap to its last, both included.
    pub(crate) fn span(&self) -> i64 {
        self.dilation * (self.kernel - 1) + 1
    }

    /// The number of windows that fit the padded input.
    pub fn whole_windows(&self) -> Result<i64, OpError> {
        Ok(self.slack()? / self.stride + 1)
    }

    /// Counts a last window that overhangs the padding too, unless it starts beyond the input.
    pub fn started_windows(&self) -> Result<i64, OpError> {
        let last = (self.slack()? + self.stride - 1) / self.stride;
        Ok(last + i64::from(last * self.stride < self.before + self.input))
    }

    /// The size of a transposed convolution's result, which `extra` extends.
    pub fn reached_positions(&self, extra: i64) -> Result<i64, OpError> {
        size(((self.input - 1) * self.stride + self.span() + extra - self.before - self.after).into())
    }

    fn slack(&self) -> Result<i64, OpError> {
        let (span, padded) = (self.span(), self.before + self.input + self.after);
        ensure!(span <= padded, "has a window of {span} positions, but a padded input of {padded}");
        Ok(padded - span)
    }
}

/// The geometry of a convolution or a pool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sliding {
    /// The input.
    pub images: Images,
    /// One entry per spatial dimension.
    pub slides: Vec<Slide>,
}

impl Sliding {
    /// Reads the op's `stride`, `dilation` and `padding`. `output` sizes each result dimension.
    pub(crate) fn of(
        op: OpRef<'_>,
        images: Images,
        kernel: &[i64],
        output: impl Fn(usize, &Slide) -> Result<i64, OpError>,
    ) -> Result<Self, OpError> {
        let axes = kernel.len();
        let stride = per_axis(op, "stride", &[axes], 1)?;
        let dilation = match op.property("dilation") {
            Some(_) => per_axis(op, "dilation", &[axes], 1)?,
            None => Dims::from_elem(1, axes),
        };
        let padding = per_axis(op, "padding", &[axes, 2 * axes], 0)?;
        let (before, after) = (&padding[..axes], &padding[padding.len() - axes..]);
        Self::new(images, [kernel, &stride, &dilation, before, after], output)
    }

    /// From lists with an entry for each spatial dimension, as [`per_axis`] reads them. `output` sizes each result
    /// dimension.
    pub fn new(
        images: Images,
        [kernel, stride, dilation, before, after]: [&[i64]; 5],
        output: impl Fn(usize, &Slide) -> Result<i64, OpError>,
    ) -> Result<Self, OpError> {
        ensure!(kernel.iter().all(|&taps| taps > 0), "needs a kernel with taps, but has {kernel:?}");
        let slide = |axis: usize| {
            let slide = Slide {
                input: images.spatial()[axis],
                output: 0,
                kernel: kernel[axis],
                stride: stride[axis],
                dilation: dilation[axis],
                before: before[axis],
                after: after[axis],
            };
            // With room to spare, so that no sum of a few positions overflows.
            let wide = |count: i64, step: i64| (i128::from(count) + 1) * i128::from(step);
            size(4 * (wide(slide.input, slide.stride) + wide(slide.kernel, slide.dilation)))?;
            Ok(Slide { output: output(axis, &slide)?, ..slide })
        };
        let slides = (0..kernel.len()).map(slide).collect::<Result<_, OpError>>()?;
        Ok(Self { images, slides })
    }

    /// The shape of a result with `channels` channels.
    pub(crate) fn result_shape(&self, channels: i64) -> Result<Dims, OpError> {
        self.images.resized(self.slides.iter().map(|slide| slide.output), channels)
    }
}

/// Reads an attribute that is an array of one of `lengths`, or a number that fills the first length.
pub fn per_axis(op: OpRef<'_>, name: &str, lengths: &[usize], least: i64) -> Result<Dims, OpError> {
    let values = match op.read::<I32>(name).or_else(|| op.read::<Si32>(name)) {
        Some(value) => Dims::from_elem(value, lengths[0]),
        None => op.read::<I32Array>(name).ok_or_else(|| op_error!("needs the attribute '{name}'"))?.into(),
    };
    if !lengths.contains(&values.len()) {
        let lengths = lengths.iter().map(usize::to_string).collect::<Vec<_>>().join(" or ");
        bail!("needs a number or an array of {lengths} for '{name}', but has {values:?}");
    }
    ensure!(
        values.iter().all(|&value| value >= least),
        "needs '{name}' of at least {least}, but has {values:?}"
    );
    Ok(values)
}
