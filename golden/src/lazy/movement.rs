//! Shape ops, as rewrites of a lazy tensor's layouts.

use std::ops::Range;

use smallvec::SmallVec;

use super::axes::Spans;
use super::{Launcher, Lazy, count};
use crate::kernel::{Layout, Shape};

/// An axis of a rearranged tensor: it walks along an old axis, `step` positions at a time.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    size: usize,
    along: usize,
    /// Zero repeats one position, whatever `along` is.
    step: i64,
}

type Walks = SmallVec<[Walk; 8]>;

impl Lazy {
    /// Walks that leave `axes` as they are.
    pub(super) fn keep(&self, axes: impl IntoIterator<Item = usize>) -> Walks {
        axes.into_iter().map(|along| Walk { size: self.axes[along], along, step: 1 }).collect()
    }

    /// Replaces the axes with `walks`, and leaves them unmerged.
    pub(super) fn walk(&mut self, walks: &[Walk]) {
        for layout in &mut self.program.layouts {
            let stride = |walk: &Walk| match (walk.step, walk.size) {
                (0, _) | (_, 1) => 0,
                (step, _) => step * layout.strides[walk.along],
            };
            layout.strides = walks.iter().map(stride).collect();
        }
        self.axes = walks.iter().map(|walk| walk.size).collect();
    }

    fn rearranged(mut self, shape: &[usize], walks: &[Walk]) -> Self {
        self.walk(walks);
        self.shape = shape.into();
        self.merged()
    }

    /// Moves the origin `start` positions along `axis`.
    fn advance(&mut self, axis: usize, start: usize) {
        for layout in &mut self.program.layouts {
            layout.offset += start as i64 * layout.strides[axis];
        }
    }

    /// The elements in row-major order, as vectors of about `len`, cut along the outermost axis.
    pub(crate) fn pieces(self, len: usize) -> impl ExactSizeIterator<Item = Self> {
        let (rows, row) = (self.axes[0], count(&self.axes[1..]));
        let height = if self.has_totals() { rows } else { len.div_ceil(row) };
        (0..rows).step_by(height).map(move |first| {
            let mut piece = self.clone();
            piece.advance(0, first);
            piece.axes[0] = height.min(rows - first);
            piece.shape = [piece.axes[0] * row][..].into();
            piece.merged()
        })
    }

    /// Splits the axes at the borders of `dims`, storing the tensor first if they cannot be.
    pub(super) fn aligned(mut self, dims: &[usize], launcher: &Launcher) -> (Self, Spans) {
        loop {
            match self.try_align(dims) {
                Some(spans) => return (self, spans),
                None => self = self.stored_in_order(launcher),
            }
        }
    }

    /// Aligns the axes with `dim` alone, so that it can be cut, and gives those that it spans.
    pub(super) fn isolated(self, dim: usize, launcher: &Launcher) -> (Self, Range<usize>) {
        let dims = [count(&self.shape[..dim]), self.shape[dim], count(&self.shape[dim + 1..])];
        let (lazy, spans) = self.settled(launcher).aligned(&dims, launcher);
        (lazy, spans[1].clone())
    }

    /// As [`isolated`](Self::isolated), with `dim` on at most one axis.
    pub(super) fn on_one_axis(self, dim: usize, launcher: &Launcher) -> (Self, Range<usize>) {
        match self.merged().isolated(dim, launcher) {
            (lazy, span) if span.len() > 1 => lazy.stored_in_order(launcher).isolated(dim, launcher),
            found => found,
        }
    }

    /// With the axes of `span` replaced by `walks`.
    fn spliced(self, shape: &[usize], span: Range<usize>, walks: &[Walk]) -> Self {
        let all = [&self.keep(0..span.start), walks, &self.keep(span.end..self.axes.len())].concat();
        self.rearranged(shape, &all)
    }

    pub(crate) fn permuted(self, order: &[usize], launcher: &Launcher) -> Self {
        let rank = self.shape.len();
        assert!(
            order.len() == rank && (0..rank).all(|dim| order.contains(&dim)),
            "{order:?} does not permute {rank} dimensions"
        );
        let shape: Shape = order.iter().map(|&dim| self.shape[dim]).collect();
        if self.is_empty() || order.iter().filter(|&&dim| self.shape[dim] > 1).is_sorted() {
            return self.reshaped(&shape);
        }
        let dims = self.shape.clone();
        let (lazy, spans) = self.aligned(&dims, launcher);
        let walks = lazy.keep(order.iter().flat_map(|&dim| spans[dim].clone()));
        lazy.rearranged(&shape, &walks)
    }

    /// Broadcasts as NumPy does.
    pub(crate) fn broadcast(self, shape: &[usize], launcher: &Launcher) -> Self {
        let fits =
            self.shape.iter().rev().zip(shape.iter().rev()).all(|(&from, &to)| from == to || from == 1);
        assert!(fits && self.shape.len() <= shape.len(), "cannot broadcast {:?} to {shape:?}", self.shape);
        if shape.contains(&0) {
            return Self::zeros(shape, self.scalar());
        }
        if count(shape) == count(&self.shape) {
            return self.reshaped(shape);
        }
        let mut dims = Shape::from_elem(1, shape.len() - self.shape.len());
        dims.extend_from_slice(&self.shape);
        let (lazy, spans) = self.settled(launcher).aligned(&dims, launcher);
        let mut walks = Walks::new();
        for (span, &size) in spans.into_iter().zip(shape) {
            if span.is_empty() {
                walks.push(Walk { size, along: 0, step: 0 });
            }
            walks.extend(lazy.keep(span));
        }
        lazy.rearranged(shape, &walks)
    }

    /// `len` positions of `dim`, `step` apart, from `start` on.
    pub(crate) fn sliced(self, dim: usize, start: usize, len: usize, step: i64, launcher: &Launcher) -> Self {
        let mut shape = self.shape.clone();
        let size = std::mem::replace(&mut shape[dim], len);
        if shape.contains(&0) {
            return Self::zeros(&shape, self.scalar());
        }
        let last = start as i128 + (len as i128 - 1) * i128::from(step);
        assert!(start < size && (0..size as i128).contains(&last), "{start}..={last} is outside 0..{size}");
        if len == size && step == 1 {
            return self;
        }
        let (mut lazy, mut span) = self.isolated(dim, launcher);
        let is_whole = |inner: usize| {
            inner == 1 || (step == 1 && start.is_multiple_of(inner) && len.is_multiple_of(inner))
        };
        let inner = |lazy: &Self, span: &Range<usize>, axis: usize| count(&lazy.axes[axis + 1..span.end]);
        // The range must lie within one position of the outer axes, and cover whole ones of the next.
        let moving = span.clone().find(|&axis| {
            let inner = inner(&lazy, &span, axis);
            is_whole(inner) || start / inner != last as usize / inner
        });
        let Some(mut moving) = moving else { return lazy.merged().broadcast(&shape, launcher) };
        if !is_whole(inner(&lazy, &span, moving)) {
            (lazy, span) = lazy.on_one_axis(dim, launcher);
            moving = span.start;
        }
        for axis in span.start..=moving {
            lazy.advance(axis, start / inner(&lazy, &span, axis) % lazy.axes[axis]);
        }
        let mut walks = lazy.keep(moving..span.end);
        walks[0] = Walk { size: len / inner(&lazy, &span, moving), along: moving, step };
        lazy.spliced(&shape, span, &walks)
    }

    /// A tensor of `shape` that reads dimension `d` at `lines[d].0 + sum(position[i] * lines[d].1[i])`.
    pub(crate) fn strided(self, shape: &[usize], lines: &[(i64, Vec<i64>)], launcher: &Launcher) -> Self {
        if shape.contains(&0) {
            return Self::zeros(shape, self.scalar());
        }
        let dims = self.shape.clone();
        let line = |(offset, steps): &(i64, Vec<i64>)| Layout {
            offset: *offset,
            strides: steps.iter().zip(shape).map(|(&step, &size)| if size > 1 { step } else { 0 }).collect(),
        };
        let lines: Vec<_> = lines.iter().map(line).collect();
        let is_inside = |(line, &size): (&Layout, &usize)| {
            line.bounds(shape).0 >= 0 && line.bounds(shape).1 < size as i64
        };
        assert!(
            lines.len() == dims.len() && lines.iter().zip(&dims).all(is_inside),
            "the view leaves {dims:?}"
        );
        let (mut lazy, spans) = match self.settled(launcher).aligned(&dims, launcher) {
            (lazy, spans) if spans.iter().any(|span| span.len() > 1) => {
                lazy.stored_in_order(launcher).aligned(&dims, launcher)
            }
            found => found,
        };
        for layout in &mut lazy.program.layouts {
            let along = |part: &dyn Fn(&Layout) -> i64| -> i64 {
                spans
                    .iter()
                    .zip(&lines)
                    .flat_map(|(span, line)| span.clone().map(|axis| layout.strides[axis] * part(line)))
                    .sum()
            };
            let strides = (0..shape.len()).map(|dim| along(&|line| line.strides[dim])).collect();
            *layout = Layout { offset: layout.offset + along(&|line| line.offset), strides };
        }
        (lazy.shape, lazy.axes) = (shape.into(), shape.into());
        lazy.merged()
    }

    /// Replaces `dim` by `windows` windows that are `stride` apart, and adds a last dimension for
    /// their `taps`, which are `dilation` apart.
    pub(crate) fn windows(
        self,
        dim: usize,
        (windows, stride): (usize, usize),
        (taps, dilation): (usize, usize),
        launcher: &Launcher,
    ) -> Self {
        let mut shape = self.shape.clone();
        let size = std::mem::replace(&mut shape[dim], windows);
        shape.push(taps);
        if shape.contains(&0) {
            return Self::zeros(&shape, self.scalar());
        }
        assert!(
            (windows - 1) * stride + (taps - 1) * dilation < size,
            "the windows reach past {size} positions"
        );
        let (lazy, span) = self.on_one_axis(dim, launcher);
        let walk = |size, step: usize| Walk { size, along: span.start, step: (step * span.len()) as i64 };
        let (before, after) = (lazy.keep(0..span.start), lazy.keep(span.end..lazy.axes.len()));
        let walks = [&before[..], &[walk(windows, stride)], &after, &[walk(taps, dilation)]].concat();
        lazy.rearranged(&shape, &walks)
    }
}
