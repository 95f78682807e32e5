//! One view of the four convolutions.

use ttir_ir::{Dims, OpRef, TensorRef, View};

use super::matching::{either_order, is_uniform_float, only_along, output, spread_from};
use crate::ops::{Conv1d, Conv2d, Conv3d, ConvTranspose2d};
use crate::window::Sliding;

/// A plain convolution of floats.
pub(super) struct Convolution<'m> {
    pub(super) op: OpRef<'m>,
    pub(super) input: TensorRef<'m>,
    pub(super) weight: TensorRef<'m>,
    pub(super) bias: Option<TensorRef<'m>>,
    pub(super) sliding: Sliding,
}

impl<'m> Convolution<'m> {
    pub(super) fn of(op: OpRef<'m>) -> Option<Self> {
        let sliding = match op.name() {
            Conv1d::NAME if is_uniform_float(op) => Conv1d::wrap(op).sliding(),
            Conv2d::NAME if is_uniform_float(op) => Conv2d::wrap(op).sliding(),
            Conv3d::NAME if is_uniform_float(op) => Conv3d::wrap(op).sliding(),
            ConvTranspose2d::NAME if is_uniform_float(op) => ConvTranspose2d::wrap(op).sliding(),
            _ => return None,
        };
        let operands = op.operands().tensors();
        Some(Self {
            op,
            input: operands.at(0),
            weight: operands.at(1),
            bias: operands.get(2),
            sliding: sliding.ok()?,
        })
    }

    /// The convolution that makes `value` for one user.
    pub(super) fn behind(value: TensorRef<'m>) -> Option<Self> {
        Self::of(value.defining_op().filter(|_| value.has_one_use())?)
    }

    pub(super) fn is_transposed(&self) -> bool {
        self.op.is::<ConvTranspose2d<'_>>()
    }

    /// Whether it is not transposed, and its padding adds zeros.
    pub(super) fn pads_with_zeros(&self) -> bool {
        !self.is_transposed() && !self.op.cast::<Conv3d<'_>>().is_some_and(Conv3d::replicates_edges)
    }

    /// The shape of a tensor that lines one value up with each channel of the result.
    pub(super) fn channel_shape(&self) -> Dims {
        only_along(output(self.op).shape(), |dim| dim == self.sliding.images.channel_dim())
    }
}

/// The operands of a commutative op as a convolution and one value for each of its channels.
pub(super) fn convolution_and_channels(op: OpRef<'_>) -> Option<(Convolution<'_>, TensorRef<'_>)> {
    is_uniform_float(op).then_some(())?;
    either_order(op, |result, other| {
        let conv = Convolution::behind(result).filter(|_| result.shape() == output(op).shape())?;
        spread_from(other, &conv.channel_shape()).map(|channels| (conv, channels))
    })
}
