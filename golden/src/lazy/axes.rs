//! Splitting and merging the axes of an iteration space, which changes no value.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Lazy, count};
use crate::kernel::{Layout, Shape};

/// For each dimension, the axes that it spans. A dimension of size 1 spans none.
pub(super) type Spans = SmallVec<[Range<usize>; 6]>;

/// The fewest axes of which both `a` and `b` merge consecutive ones: `[6, 4]` and `[2, 12]` give
/// `[2, 3, 4]`, and `[2, 3]` and `[3, 2]` have none.
pub(super) fn common_axes(a: &[usize], b: &[usize]) -> Option<Shape> {
    let [mut a, mut b] = [a, b].map(|sizes| sizes.iter().copied().filter(|&size| size > 1));
    let (mut rest_of_a, mut rest_of_b, mut axes) = (a.next(), b.next(), Shape::new());
    while let (Some(x), Some(y)) = (rest_of_a, rest_of_b) {
        let size = x.min(y);
        if x.max(y) % size != 0 {
            return None;
        }
        axes.push(size);
        rest_of_a = if x == size { a.next() } else { Some(x / size) };
        rest_of_b = if y == size { b.next() } else { Some(y / size) };
    }
    Some(axes)
}

/// Which of the `fine` axes make up each of the `coarse` ones.
pub(super) fn spans(coarse: &[usize], fine: &[usize]) -> Spans {
    let mut end = 0;
    let span = |&size: &usize| {
        let start = end;
        while count(&fine[start..end]) < size {
            end += 1;
        }
        start..end
    };
    coarse.iter().map(span).collect()
}

/// Merges neighbours within `range` wherever every layout allows, and drops axes of size 1.
/// Returns where the range now ends.
pub(super) fn merge(axes: &mut Shape, layouts: &mut [Layout], range: Range<usize>) -> usize {
    let mut end = range.end;
    for axis in range.rev() {
        let is_unit = axes[axis] == 1;
        let continues =
            |layout: &Layout| layout.strides[axis] == layout.strides[axis + 1] * axes[axis + 1] as i64;
        if is_unit || (axis + 1 < end && layouts.iter().all(continues)) {
            let size = axes.remove(axis);
            if !is_unit {
                axes[axis] = axes[axis].saturating_mul(size);
            }
            layouts.iter_mut().for_each(|layout| _ = layout.strides.remove(axis));
            end -= 1;
        }
    }
    end
}

impl Lazy {
    /// With as few axes as possible, which is how every tensor is kept.
    pub(super) fn merged(mut self) -> Self {
        let rank = self.axes.len();
        merge(&mut self.axes, &mut self.program.layouts, 0..rank);
        self
    }

    /// Moves to `fine` axes, which must split the present ones.
    pub(super) fn split(&mut self, fine: &[usize]) {
        let spans = spans(&self.axes, fine);
        for layout in &mut self.program.layouts {
            let strides = spans.iter().zip(&layout.strides).flat_map(|(span, &stride)| {
                span.clone().map(move |axis| stride * count(&fine[axis + 1..span.end]) as i64)
            });
            layout.strides = strides.collect();
        }
        self.axes = fine.into();
    }

    /// Splits the axes so that none straddles two of `dims`, if that can be done.
    pub(super) fn try_align(&mut self, dims: &[usize]) -> Option<Spans> {
        let fine = common_axes(&self.axes, dims)?;
        self.split(&fine);
        Some(spans(dims, &fine))
    }

    /// Whether any element differs from its neighbour along `axis`, as far as the layouts tell.
    pub(super) fn varies_along(&self, axis: usize) -> bool {
        self.program.layouts.iter().any(|layout| layout.strides[axis] != 0)
    }

    /// The number of elements, not counting the copies that a broadcast makes.
    pub(super) fn distinct_count(&self) -> usize {
        (0..self.axes.len()).filter(|&axis| self.varies_along(axis)).map(|axis| self.axes[axis]).product()
    }

    /// One element, of rank 0, if all are known to be equal.
    pub(crate) fn uniform_element(&self) -> Option<Self> {
        let mut element = (!self.is_empty() && self.distinct_count() == 1).then(|| self.clone())?;
        element.walk(&[]);
        element.shape.clear();
        Some(element)
    }

    /// The layout that reaches the most elements, whose order a kernel does best to follow.
    pub(super) fn leading_layout(&self) -> Option<&Layout> {
        let reach = |layout: &&Layout| -> usize {
            self.axes
                .iter()
                .zip(&layout.strides)
                .filter(|(_, stride)| **stride != 0)
                .map(|(size, _)| size)
                .product()
        };
        self.program.layouts.iter().rev().max_by_key(reach)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_axes_exist_only_where_sizes_divide() {
        assert_eq!(common_axes(&[6, 4], &[2, 1, 12]).as_deref(), Some(&[2, 3, 4][..]));
        assert_eq!(common_axes(&[2, 3], &[3, 2]), None);
        assert_eq!(common_axes(&[], &[1, 1]).as_deref(), Some(&[][..]));
    }
}
