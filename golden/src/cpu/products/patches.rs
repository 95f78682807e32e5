//! A convolution's operands as lines: for each window, its taps in row-major order, each with its channels.

use std::ops::Range;

use super::lines::{Elements, Lines, Matrix};
use super::routines::Routines;
use crate::kernel::{Layout, Window};

/// The windows over an array of `[batch, depth, height, width, channels]`.
pub(super) struct Patches<'a> {
    elements: Elements<'a>,
    layout: &'a Layout,
    windows: [Window; 3],
    channels: usize,
    /// Whether the taps along the width continue each other's channels in memory.
    seamless: bool,
    /// The stride and step, if the patches are simply the lines of a matrix.
    matrix: Option<(i64, i64)>,
}

impl<'a> Patches<'a> {
    pub(super) fn new(
        elements: Elements<'a>,
        layout: &'a Layout,
        batch: usize,
        windows: [Window; 3],
        channels: usize,
    ) -> Self {
        let (strides, width) = (&layout.strides, windows[2]);
        let seamless = width.input_dilation == 1
            && single_stride([(width.taps, strides[3] * width.dilation as i64), (channels, strides[4])])
                == Some(strides[4]);
        let unpadded = windows.iter().all(|window| {
            window.padding == 0
                && window.input_dilation == 1
                && window.source(window.output - 1, window.taps - 1).is_some()
        });
        let spatial = windows.iter().zip(&strides[1..]);
        let outputs = spatial.clone().map(|(window, stride)| (window.output, stride * window.stride as i64));
        let taps = spatial.map(|(window, stride)| (window.taps, stride * window.dilation as i64));
        let stride = single_stride([(batch, strides[0])].into_iter().chain(outputs));
        let matrix = stride.zip(single_stride(taps.chain([(channels, strides[4])]))).filter(|_| unpadded);
        Self { elements, layout, windows, channels, seamless, matrix }
    }

    /// The index of the array's first element.
    pub(super) fn origin(&self) -> i64 {
        self.layout.offset
    }

    /// The patches that start at position `first` of `axis`.
    pub(super) fn lines(&self, axis: usize, first: usize) -> Lines<'_> {
        let offset = self.origin() + first as i64 * self.layout.strides[axis];
        match self.matrix {
            Some((stride, step)) => Lines::Matrix(Matrix { elements: self.elements, offset, stride, step }),
            None => Lines::Patches(self, offset),
        }
    }

    /// Fills `to` with the factors in `span` of one patch.
    pub(super) fn read(
        &self,
        routines: &Routines,
        offset: i64,
        patch: usize,
        span: &Range<usize>,
        to: &mut [u8],
    ) {
        let ([depth, height, width], strides) = (&self.windows, &self.layout.strides[..5]);
        let (rest, x) = (patch / width.output, patch % width.output);
        let (rest, y) = (rest / height.output, rest % height.output);
        let (image, z) = (rest / depth.output, rest % depth.output);
        let inside = width.source(x, 0).is_some() && width.source(x, width.taps - 1).is_some();
        let (runs, run) = match self.seamless && inside {
            true => (1, width.taps * self.channels),
            false => (width.taps, self.channels),
        };
        let (size, mut position) = (routines.factor_size(), 0);
        let moved =
            |index: Option<i64>, source: Option<usize>, stride| Some(index? + source? as i64 * stride);
        for tap in 0..depth.taps {
            let plane = moved(Some(offset + image as i64 * strides[0]), depth.source(z, tap), strides[1]);
            for tap in 0..height.taps {
                let row = moved(plane, height.source(y, tap), strides[2]);
                for tap in 0..runs {
                    let (start, end) = (span.start.max(position), span.end.min(position + run));
                    if start < end {
                        let to = &mut to[(start - span.start) * size..(end - span.start) * size];
                        match moved(
                            moved(row, width.source(x, tap), strides[3]),
                            Some(start - position),
                            strides[4],
                        ) {
                            Some(first) => self.elements.read(routines, first, strides[4], to),
                            None => to.fill(0),
                        }
                    }
                    position += run;
                }
            }
        }
    }
}

/// The one stride that walks these axes, each a size and a stride, in row-major order, if there is one.
pub(super) fn single_stride(axes: impl IntoIterator<Item = (usize, i64)>) -> Option<i64> {
    let mut axes = axes.into_iter().filter(|&(size, _)| size > 1);
    let outermost = axes.next().map_or(1, |(_, stride)| stride);
    axes.try_fold(outermost, |outer, (size, stride)| (outer == size as i64 * stride).then_some(stride))
}
