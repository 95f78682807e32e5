//! A convolution's operands as lines: for each window, its taps in row-major order, each with its channels.

use std::ops::Range;

use super::filters::Filters;
use super::matrix::{Elements, Matrix};
use super::micro::{Rows, TILE_ROWS, WORD};
use super::routines::Routines;
use crate::kernel::{Layout, Window};

/// The windows over an array of `[batch, depth, height, width, channels]`.
pub(super) struct Patches<'a> {
    elements: Elements<'a>,
    layout: &'a Layout,
    windows: [Window; 3],
    /// For each axis, the output positions whose windows read no zeros.
    inner: [Range<usize>; 3],
    channels: usize,
    taps: Vec<Tap>,
    /// What a row of taps reads in the padding.
    zeros: Vec<u8>,
    /// Whether the taps along the width continue each other's channels in memory.
    seamless: bool,
    /// The stride and step, if the patches are simply the lines of a matrix.
    matrix: Option<(i64, i64)>,
}

struct Tap {
    position: [usize; 3],
    /// The elements from the first tap to this one, where neither reads padding.
    offset: i64,
}

/// One window.
#[derive(Clone, Copy, Default)]
struct Patch {
    /// The index of its image's first element.
    image: i64,
    position: [usize; 3],
    /// The index of its first tap, if no tap reads padding.
    corner: Option<i64>,
}

impl<'a> Patches<'a> {
    pub(super) fn new(
        elements: Elements<'a>,
        layout: &'a Layout,
        batch: usize,
        windows: [Window; 3],
        channels: usize,
    ) -> Self {
        let strides = &layout.strides;
        let outputs =
            [0, 1, 2].map(|axis| (windows[axis].output, strides[axis + 1] * windows[axis].stride as i64));
        let [z, y, x] =
            [0, 1, 2].map(|axis| (windows[axis].taps, strides[axis + 1] * windows[axis].dilation as i64));
        let channel = (channels, strides[4]);
        let inner = windows.each_ref().map(inner);
        let unpadded = windows
            .iter()
            .zip(&inner)
            .all(|(window, inner)| window.padding == 0 && *inner == (0..window.output));
        let stride = single_stride([(batch, strides[0])].into_iter().chain(outputs));
        let taps = (0..z.0 * y.0 * x.0).map(|tap| {
            let position = [tap / x.0 / y.0, tap / x.0 % y.0, tap % x.0];
            Tap {
                position,
                offset: position.iter().zip([z, y, x]).map(|(&at, (_, stride))| at as i64 * stride).sum(),
            }
        });
        Self {
            elements,
            layout,
            windows,
            inner,
            channels,
            taps: taps.collect(),
            zeros: vec![0; x.0 * channels * WORD],
            seamless: single_stride([x, channel]) == Some(strides[4]),
            matrix: stride.zip(single_stride([z, y, x, channel])).filter(|_| unpadded),
        }
    }

    /// The index of the array's first element.
    pub(super) fn origin(&self) -> i64 {
        self.layout.offset
    }

    /// The index of the first element at position `first` of `axis`.
    pub(super) fn origin_at(&self, axis: usize, first: usize) -> i64 {
        self.origin() + first as i64 * self.layout.strides[axis]
    }

    /// The patches from the element at `offset` on, if they are simply the lines of a matrix.
    pub(super) fn as_matrix(&self, offset: i64) -> Option<Matrix<'a>> {
        self.matrix.map(|(stride, step)| Matrix { elements: self.elements, offset, stride, step })
    }

    /// The patches as [`Filters`], if each is a whole image that lies as those do.
    pub(super) fn as_filters(&self, routines: &Routines, origin: i64) -> Option<Filters<'a>> {
        let (strides, channels) = (&self.layout.strides, self.channels);
        let is_whole = |window: &Window| *window == whole(window.taps);
        let taps = (0..3).map(|axis| (self.windows[axis].taps, strides[axis + 1]));
        let is_dense = single_stride([(channels, strides[4])].into_iter().chain(taps)) == Some(1);
        let matrix = Matrix { elements: self.elements, offset: origin, stride: strides[0], step: 1 };
        (self.windows.iter().all(is_whole) && is_dense && self.is_in_words(routines)).then_some(Filters {
            matrix,
            channels,
            taps: self.taps.len(),
        })
    }

    fn is_in_words(&self, routines: &Routines) -> bool {
        self.elements.are_factors(routines) && self.channels.is_multiple_of(routines.per_word)
    }

    /// Fills each of `to` with the factors in `span` of a patch, from patch `first` on.
    pub(super) fn read<'t>(
        &self,
        routines: &Routines,
        origin: i64,
        first: usize,
        span: &Range<usize>,
        to: impl IntoIterator<Item = &'t mut [u8]>,
    ) {
        let (step, size) = (self.layout.strides[4], routines.factor_size());
        for (mut to, patch) in to.into_iter().zip(self.patches(origin, first)) {
            for (tap, run) in self.runs(span, self.inner[2].contains(&patch.position[2])) {
                let to = to.split_off_mut(..run.len() * size).expect("there is room for the span");
                match self.index(&patch, tap) {
                    Some(first) => self.elements.read(routines, first + run.start as i64 * step, step, to),
                    None => to.fill(0),
                }
            }
        }
    }

    /// Whether each tap's channels are whole words, in runs that are long enough to be multiplied where they lie.
    pub(super) fn suits_tiles(&self, routines: &Routines) -> bool {
        let words = routines.words(self.channels);
        let has_long_rows =
            self.seamless && self.inner[2].len() >= 2 * TILE_ROWS && words * self.windows[2].taps >= 6;
        self.is_in_words(routines) && self.layout.strides[4] == 1 && (words >= 16 || has_long_rows)
    }

    /// Adds the `span` of each of `patches` to `segments`, a tap at a time and without a copy.
    /// The first patch is repeated to fill a tile.
    pub(super) fn borrow<'s>(
        &'s self,
        origin: i64,
        patches: Range<usize>,
        span: &Range<usize>,
        segments: &mut Vec<Rows<'s>>,
    ) {
        let size = self.elements.dtype.size();
        let mut tile = [Patch::default(); TILE_ROWS];
        let (used, rest) = tile.split_at_mut(patches.len());
        used.iter_mut().zip(self.patches(origin, patches.start)).for_each(|(slot, patch)| *slot = patch);
        rest.fill(used[0]);
        for (tap, run) in self.runs(span, tile.iter().all(|patch| self.inner[2].contains(&patch.position[2])))
        {
            let mut rows = [&self.zeros[..run.len() * size]; TILE_ROWS];
            for (row, patch) in rows.iter_mut().zip(&tile) {
                if let Some(first) = self.index(patch, tap) {
                    *row = &self.elements.bytes[(first as usize + run.start) * size..][..row.len()];
                }
            }
            segments.push(rows);
        }
    }

    /// Cuts `span` into runs that are evenly spaced in memory: taps, or whole rows of them where windows
    /// lie `inside` the width. Gives each run's first tap, and the part of the run.
    #[inline]
    fn runs(&self, span: &Range<usize>, inside: bool) -> impl Iterator<Item = (&Tap, Range<usize>)> {
        let joined = if self.seamless && inside { self.windows[2].taps } else { 1 };
        let (len, mut left) = (joined * self.channels, span.len());
        let (mut tap, mut start) =
            if span.start == 0 { (0, 0) } else { (span.start / len * joined, span.start % len) };
        std::iter::from_fn(move || {
            let run = (left > 0).then(|| (&self.taps[tap], start..len.min(start + left)))?;
            (tap, start, left) = (tap + joined, 0, left - run.1.len());
            Some(run)
        })
    }

    /// The patches from `first` on.
    #[inline]
    fn patches(&self, origin: i64, first: usize) -> impl Iterator<Item = Patch> {
        let ([depth, height, width], strides) = (&self.windows, &self.layout.strides[..4]);
        let (rest, x) = (first / width.output, first % width.output);
        let (rest, y) = (rest / height.output, rest % height.output);
        let (mut image, mut position) =
            (origin + (rest / depth.output) as i64 * strides[0], [rest % depth.output, y, x]);
        std::iter::from_fn(move || {
            let corner = (0..3).try_fold(image, |index, axis| {
                let (window, at) = (&self.windows[axis], position[axis]);
                self.inner[axis]
                    .contains(&at)
                    .then(|| index + ((at * window.stride) as i64 - window.padding) * strides[axis + 1])
            });
            let patch = Patch { image, position, corner };
            let wrapped = (0..3).rev().all(|axis| {
                position[axis] =
                    if position[axis] + 1 < self.windows[axis].output { position[axis] + 1 } else { 0 };
                position[axis] == 0
            });
            image += if wrapped { strides[0] } else { 0 };
            Some(patch)
        })
    }

    /// The index of the first channel that a tap reads, or `None` in the padding.
    #[inline(always)]
    fn index(&self, patch: &Patch, tap: &Tap) -> Option<i64> {
        match patch.corner {
            Some(corner) => Some(corner + tap.offset),
            None => self.index_near_edge(patch, tap),
        }
    }

    fn index_near_edge(&self, patch: &Patch, tap: &Tap) -> Option<i64> {
        (0..3).try_fold(patch.image, |index, axis| {
            let source = self.windows[axis].source(patch.position[axis], tap.position[axis])?;
            Some(index + source as i64 * self.layout.strides[axis + 1])
        })
    }
}

/// The window of which an image of `taps` pixels, such as a filter, is the only patch.
pub(super) fn whole(taps: usize) -> Window {
    Window { input: taps, taps, ..Window::UNIT }
}

/// The output positions whose windows read no zeros.
fn inner(window: &Window) -> Range<usize> {
    // Counts the windows that start before `edge`, which is measured from the start of the input.
    let before =
        |edge: i64| usize::try_from(edge + window.padding).map_or(0, |edge| edge.div_ceil(window.stride));
    let reach = (window.taps - 1) * window.dilation;
    match window.input_dilation {
        1 => before(0)..before(window.input as i64 - reach as i64).min(window.output),
        _ => 0..0,
    }
}

/// The one stride that walks these axes, each a size and a stride, in row-major order, if there is one.
pub(super) fn single_stride(axes: impl IntoIterator<Item = (usize, i64)>) -> Option<i64> {
    let mut axes = axes.into_iter().filter(|&(size, _)| size > 1);
    let outermost = axes.next().map_or(1, |(_, stride)| stride);
    axes.try_fold(outermost, |outer, (size, stride)| (outer == size as i64 * stride).then_some(stride))
}
