//! Convolutions, computed with channels last.

use crate::Expr;
use crate::kernel::Window;

pub(crate) struct Convolution<'g> {
    /// `[batch, positions.., inputs]`.
    pub(crate) input: Expr<'g>,
    /// `[outputs, taps.., inputs / groups]`.
    pub(crate) weight: Expr<'g>,
    pub(crate) windows: Vec<Window>,
    pub(crate) groups: usize,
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

    /// Spreading pixels through a weight is sliding its mirror image over pixels with zeros between them.
    pub(crate) fn transposed(mut self) -> Self {
        let grouped = self.weight.reshape_dims(0..1, &[self.groups, self.weight.dim(0) / self.groups]);
        let last = grouped.rank() - 1;
        self.weight = (2..last).fold(grouped.transpose(1, last), Expr::reverse).flatten(0..2);
        for window in &mut self.windows {
            let padding = span(window) - 1 - window.padding;
            *window = Window { stride: 1, input_dilation: window.stride, padding, ..*window };
        }
        self
    }

    /// `[batch, positions.., outputs]`. Sums that are `final` are stored in the result's type at once.
    pub(crate) fn sums(self, are_final: bool) -> Expr<'g> {
        let stored_as = are_final.then(|| self.input.graph().result_dtype(0));
        self.input.conv(self.weight, &self.windows, self.groups, stored_as)
    }
}

/// The positions from a window's first tap to its last, both included.
pub(crate) fn span(window: &Window) -> i64 {
    window.dilation as i64 * (window.taps as i64 - 1) + 1
}
