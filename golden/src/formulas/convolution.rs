//! Convolutions, computed with channels last.

use super::shape::spread_from;
use super::windows::{patches, span};
use crate::kernel::Window;
use crate::{Expr, Scalar};

/// The most dimensions along which the kernel slides.
const KERNEL_DIMS: usize = 3;

pub(crate) struct Convolution<'g> {
    /// `[batch, positions.., inputs]`.
    pub(crate) input: Expr<'g>,
    /// `[outputs, taps.., inputs / groups]`.
    pub(crate) weight: Expr<'g>,
    pub(crate) windows: Vec<Window>,
    pub(crate) groups: usize,
}

/// `[inputs, taps.., outputs / groups]` as `[outputs, taps.., inputs / groups]`.
pub(crate) fn regrouped(weight: Expr<'_>, groups: usize) -> Expr<'_> {
    weight.reshape_dims(0..1, &[groups, weight.dim(0) / groups]).transpose(1, weight.rank()).flatten(0..2)
}

/// `weight` with its taps in reverse order.
pub(crate) fn mirrored(weight: Expr<'_>) -> Expr<'_> {
    (1..weight.rank() - 1).fold(weight, Expr::reverse)
}

impl<'g> Convolution<'g> {
    /// Writes the padding out, by reading beyond the input, where positions are clamped. `after` is the
    /// padding at the end of each dimension.
    pub(crate) fn with_edges_repeated(mut self, after: impl IntoIterator<Item = i64>) -> Self {
        for (axis, (window, after)) in self.windows.iter_mut().zip(after).enumerate() {
            let padded = (window.padding + window.input as i64 + after) as usize;
            if padded > window.input {
                self.input =
                    self.input.take(axis + 1, self.input.graph().positions(&[padded]) - window.padding);
                *window = Window { input: padded, padding: 0, ..*window };
            }
        }
        self
    }

    /// Writes the padding out, of which the vector `before` says how much comes first in each dimension.
    pub(crate) fn padded_by(mut self, before: Expr<'g>) -> Self {
        let g = before.graph();
        for (axis, window) in self.windows.iter_mut().enumerate() {
            let size = window.output.saturating_sub(1) * window.stride + span(window).max(0) as usize;
            let (step, zero) =
                (g.full(&[], window.input_dilation as i64, Scalar::I64), g.full(&[], 0, self.input.scalar()));
            self.input = spread_from(self.input, (axis + 1, size), [before.at(0, axis), step], zero);
            *window = Window { input: size, input_dilation: 1, padding: 0, ..*window };
        }
        self
    }

    /// Cuts the batch into `groups`, each of which meets its own share of the outputs.
    pub(crate) fn with_batch_groups(mut self, groups: usize) -> Self {
        let last = self.input.rank() - 1;
        let grouped = self.input.reshape_dims(0..1, &[groups, self.input.dim(0) / groups]);
        self.input = grouped.move_dim(0, last).flatten(last..last + 2);
        Self { groups: self.groups * groups, ..self }
    }

    /// Spreading pixels through a weight is sliding its mirror image over pixels with zeros between them.
    pub(crate) fn transposed(self) -> Self {
        Self { weight: mirrored(regrouped(self.weight, self.groups)), ..self }.spreading()
    }

    /// The same for a weight that is [`regrouped`] and [`mirrored`] already.
    pub(crate) fn spreading(mut self) -> Self {
        for window in &mut self.windows {
            let padding = span(window) - 1 - window.padding;
            *window = Window { stride: 1, input_dilation: window.stride, padding, ..*window };
        }
        self
    }

    /// `[batch, positions.., outputs]`. If they `are_final`, they are stored in the result's type at once.
    pub(crate) fn sums(self, are_final: bool) -> Expr<'g> {
        if self.windows.len() > KERNEL_DIMS {
            let (batch, first) = (self.input.dim(0), self.windows[0].output);
            return self.without_first_dimension().sums(are_final).reshape_dims(0..1, &[batch, first]);
        }
        let stored_as = are_final.then(|| self.input.graph().result_dtype(0));
        self.input.conv(self.weight, &self.windows, self.groups, stored_as)
    }

    /// The windows of the first dimension become images of their own, and its taps become channels.
    fn without_first_dimension(mut self) -> Self {
        let (first, last) = (self.windows.remove(0), self.input.rank() - 1);
        self.input = patches(self.input, 1, &[first], 0).flatten(last..last + 2).flatten(0..2);
        self.weight = self.weight.move_dim(1, last).flatten(last - 1..last + 1);
        self
    }
}
