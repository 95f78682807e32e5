//! An iteration space, the buffers that it walks through, and how to cut it to fit a device.
//!
//! Every kernel is a [`Space`]. It is halved until each operand's window fits one binding and the
//! kernel finds the piece small enough for one dispatch. A computed index is one more axis: a piece
//! skips the positions whose index lies outside its part of that axis.

use std::cmp::Reverse;
use std::ops::Range;

use ttir_kernels::kernel::Layout;
use ttir_kernels::{BackendError, Buffer};

/// Windows start and end on multiples of this many bytes, the size of the widest access.
pub(crate) const GRANULE: u64 = 16;

/// A box of positions: all of a kernel's, or a piece.
#[derive(Clone, Default)]
pub(crate) struct Space {
    pub(crate) shape: Vec<usize>,
    /// Where this piece begins in the whole.
    pub(crate) start: Vec<usize>,
    pub(crate) groups: Vec<Group>,
    pub(crate) walks: Vec<Walk>,
    pub(crate) operands: Vec<Operand>,
    /// What a position costs beyond one step, which is about a multiplication and an addition.
    pub(crate) extra_steps: usize,
    /// The work of a piece whose shader does not visit every position.
    pub(crate) own_steps: Option<u64>,
}

/// Neighbouring axes, at least one, that a shader counts through with one row-major index.
#[derive(Clone)]
pub(crate) struct Group {
    pub(crate) name: String,
    pub(crate) axes: Range<usize>,
    role: Role,
}

/// How the positions of a group relate to the output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// Each has its own elements.
    Parallel,
    /// They meet in one element, in any order.
    Folded,
    /// They may meet, and must in row-major order.
    Ordered,
    /// They lie in one piece: the group is never cut.
    Whole,
}

/// A number that is linear in the position: an address in an operand, or a coordinate.
#[derive(Clone)]
pub(crate) struct Walk {
    pub(crate) name: String,
    pub(crate) layout: Layout,
    pub(crate) operand: Option<usize>,
    /// Whether it needs 64 bits.
    pub(crate) wide: bool,
}

/// A buffer that a shader binds.
#[derive(Clone)]
pub(crate) struct Operand {
    pub(crate) name: String,
    pub(crate) buffer: Buffer,
    pub(crate) access: Access,
}

/// How a shader reaches an operand `x`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    /// `read_x` gives an element.
    Read,
    /// `read_x` gives four elements of at most 32 bits, from an address that four divides.
    /// `unpack_x` makes them of one `Words_x` of the array `x_words`.
    ReadQuads,
    /// `read_x` and `write_x`, which is safe while others write to the neighbouring elements.
    Write,
    /// `write_x` takes four elements, as `ReadQuads` gives them.
    WriteQuads,
    /// It reads and writes the array `x_words` itself.
    Raw,
}

impl Access {
    pub(crate) fn writes(self) -> bool {
        matches!(self, Self::Write | Self::WriteQuads | Self::Raw)
    }

    /// The elements that are read or written at once.
    pub(crate) fn width(self) -> usize {
        if matches!(self, Self::ReadQuads | Self::WriteQuads) { 4 } else { 1 }
    }
}

impl Operand {
    /// The bytes that one read covers.
    pub(crate) fn access_size(&self) -> usize {
        self.buffer.dtype().size() * self.access.width()
    }
}

impl Space {
    /// Appends a group of axes, along which the walks so far stand still.
    pub(crate) fn group(&mut self, name: impl Into<String>, role: Role, sizes: &[usize]) {
        let first = self.shape.len();
        self.shape.extend(sizes);
        self.start.resize(self.shape.len(), 0);
        self.walks.iter_mut().for_each(|walk| walk.layout.strides.resize(self.shape.len(), 0));
        self.groups.push(Group { name: name.into(), axes: first..self.shape.len(), role });
    }

    /// Adds an operand, and gives its number.
    pub(crate) fn operand(&mut self, name: impl Into<String>, buffer: &Buffer, access: Access) -> usize {
        self.operands.push(Operand { name: name.into(), buffer: buffer.clone(), access });
        self.operands.len() - 1
    }

    /// Adds a walk, which stands still along the axes that `layout` has no strides for.
    pub(crate) fn walk(
        &mut self,
        name: impl Into<String>,
        operand: Option<usize>,
        layout: &Layout,
    ) -> &mut Walk {
        let mut layout = layout.clone();
        layout.strides.resize(self.shape.len(), 0);
        self.walks.push_mut(Walk { name: name.into(), layout, operand, wide: false })
    }

    /// Adds an operand with one walk of the same name.
    pub(crate) fn view(&mut self, name: &str, buffer: &Buffer, access: Access, layout: &Layout) -> &mut Walk {
        let operand = self.operand(name, buffer, access);
        self.walk(name, Some(operand), layout)
    }

    /// Moves an axis of a parallel group to a new group of its own.
    pub(crate) fn single_out(&mut self, axis: usize, name: &str) {
        let size = std::mem::replace(&mut self.shape[axis], 1);
        self.group(name, Role::Parallel, &[size]);
        for Walk { layout, .. } in &mut self.walks {
            layout.strides.swap(axis, self.shape.len() - 1);
        }
    }

    /// Orders the axes of a parallel group so that the walk called `walk` takes its shortest steps along the last.
    pub(crate) fn follow(&mut self, walk: &str, group: &str) {
        let (axes, strides) = (self.axes(group), &self.walk_named(walk).layout.strides);
        let mut order: Vec<_> = (0..self.shape.len()).collect();
        order[axes].sort_by_key(|&axis| Reverse(strides[axis].unsigned_abs()));
        self.shape = order.iter().map(|&axis| self.shape[axis]).collect();
        for Walk { layout, .. } in &mut self.walks {
            layout.strides = order.iter().map(|&axis| layout.strides[axis]).collect();
        }
        self.merge_axes();
    }

    pub(crate) fn walk_named(&self, name: &str) -> &Walk {
        self.walks.iter().find(|walk| walk.name == name).expect("the walk was added")
    }

    /// The operand in which the walk called `walk` is an address.
    pub(crate) fn operand_of(&self, walk: &str) -> usize {
        self.walk_named(walk).operand.expect("the walk is an address")
    }

    /// How a shader reaches the elements on the walk called `walk`.
    pub(crate) fn access(&self, walk: &str) -> Access {
        self.operands[self.operand_of(walk)].access
    }

    /// Whether a group's last axis falls into runs of four positions.
    pub(crate) fn is_in_fours(&self, group: &str) -> bool {
        self.shape[self.axes(group).end - 1].is_multiple_of(4)
    }

    /// Whether a walk meets aligned runs of four consecutive elements along a group's last axis.
    pub(crate) fn has_quads(&self, walk: &str, group: &str) -> bool {
        let (layout, last) = (&self.walk_named(walk).layout, self.axes(group).end - 1);
        let aligned = |axis: usize| axis == last || self.shape[axis] == 1 || layout.strides[axis] % 4 == 0;
        self.operands[self.operand_of(walk)].buffer.dtype().size() <= 4
            && layout.strides[last] == 1
            && self.is_in_fours(group)
            && layout.offset % 4 == 0
            && (0..self.shape.len()).all(aligned)
    }

    /// Has the operand of a walk that [`has_quads`](Self::has_quads) read or written four elements at a time.
    pub(crate) fn use_quads(&mut self, walk: &str) {
        let operand = self.operand_of(walk);
        let access = &mut self.operands[operand].access;
        *access = if access.writes() { Access::WriteQuads } else { Access::ReadQuads };
    }

    /// The axes of the group called `name`.
    pub(crate) fn axes(&self, name: &str) -> Range<usize> {
        self.groups.iter().find(|group| group.name == name).map_or(0..0, |group| group.axes.clone())
    }

    /// The number of positions in the group called `name`.
    pub(crate) fn count(&self, name: &str) -> usize {
        self.shape[self.axes(name)].iter().product()
    }

    /// The work of all positions.
    pub(crate) fn steps(&self) -> u64 {
        let times = |steps: u64, &size: &usize| steps.saturating_mul(size as u64);
        self.own_steps.unwrap_or_else(|| self.shape.iter().fold(1 + self.extra_steps as u64, times))
    }

    /// Whether an earlier piece has already written partial results for this one's outputs.
    pub(crate) fn resumes(&self) -> bool {
        let folded = self.groups.iter().filter(|group| group.role == Role::Folded);
        folded.flat_map(|group| group.axes.clone()).any(|axis| self.start[axis] > 0)
    }

    /// The bytes of its operand that `walk` spans. A convolution's padding lies outside, and is left out.
    pub(crate) fn span(&self, walk: &Walk, buffer: &Buffer) -> Range<u64> {
        let (low, high) = walk.layout.bounds(&self.shape);
        let byte = |at: i64| at.clamp(0, buffer.len() as i64 - 1) as u64 * buffer.dtype().size() as u64;
        byte(low) / GRANULE * GRANULE..(byte(high) / GRANULE + 1) * GRANULE
    }

    /// The bytes of an operand that its walks span, as disjoint ranges in ascending order.
    pub(crate) fn spans(&self, operand: usize) -> Vec<Range<u64>> {
        let buffer = &self.operands[operand].buffer;
        let mut spans: Vec<_> = self.walks_in(operand).map(|walk| self.span(walk, buffer)).collect();
        spans.sort_by_key(|span| span.start);
        spans.dedup_by(|next, last| {
            let touches = next.start <= last.end;
            if touches {
                last.end = last.end.max(next.end);
            }
            touches
        });
        spans
    }

    fn walks_in(&self, operand: usize) -> impl Iterator<Item = &Walk> {
        self.walks.iter().filter(move |walk| walk.operand == Some(operand))
    }

    /// The pieces, in the order in which they must run. In each, no operand spans over `window`
    /// bytes, and `too_long`, which names a group that must shrink, finds nothing.
    pub(crate) fn cut(
        mut self,
        window: u64,
        too_long: impl Fn(&Self) -> Option<&'static str>,
    ) -> Result<Vec<Self>, BackendError> {
        self.merge_axes();
        let (mut pieces, mut pending) = (Vec::new(), vec![self]);
        while let Some(piece) = pending.pop() {
            let too_wide = |&operand: &usize| {
                piece.spans(operand).iter().map(|span| span.end - span.start).sum::<u64>() > window
            };
            let axis = if let Some(operand) = (0..piece.operands.len()).find(too_wide) {
                piece.widest_axis(operand)
            } else if let Some(group) = too_long(&piece) {
                piece.outermost(piece.axes(group))
            } else {
                pieces.push(piece);
                continue;
            };
            let unfit = || BackendError::Unsupported("a single element exceeds the GPU's limits".into());
            pending.extend(piece.halves(axis.ok_or_else(unfit)?).into_iter().rev());
        }
        Ok(pieces)
    }

    fn outermost(&self, mut axes: Range<usize>) -> Option<usize> {
        axes.find(|&axis| self.shape[axis] > 1)
    }

    /// The axis to halve so that an operand's window shrinks most.
    fn widest_axis(&self, operand: usize) -> Option<usize> {
        let reach = |axis: usize| {
            let strides = self.walks_in(operand).map(|walk| walk.layout.strides[axis].unsigned_abs());
            strides.sum::<u64>() * (self.shape[axis] as u64 - 1)
        };
        let groups = self.groups.iter().filter(|group| group.role != Role::Whole);
        let widest = groups
            .flat_map(|group| group.axes.clone())
            .filter(|&axis| reach(axis) > 0)
            .max_by_key(|&axis| reach(axis))?;
        match self.groups.iter().find(|group| group.axes.contains(&widest)) {
            Some(group) if group.role == Role::Ordered => self.outermost(group.axes.clone()),
            _ => Some(widest),
        }
    }

    /// Cuts at a round number, so that both halves stay aligned for vector loads and tiles.
    fn halves(mut self, axis: usize) -> [Self; 2] {
        let half = self.shape[axis] / 2;
        let first = half.next_multiple_of(1 << half.ilog2().min(7));
        let mut second = self.clone();
        self.shape[axis] = first;
        second.shape[axis] -= first;
        second.start[axis] += first;
        for Walk { layout, .. } in &mut second.walks {
            layout.offset += first as i64 * layout.strides[axis];
        }
        [self, second]
    }

    /// Leaves each group as few axes as its walks allow: fewer divisions, and fewer pipelines.
    fn merge_axes(&mut self) {
        let mut axes: Vec<(usize, Vec<i64>)> = Vec::new();
        for group in &mut self.groups {
            let first = axes.len();
            for axis in group.axes.clone().filter(|&axis| self.shape[axis] > 1) {
                let size = self.shape[axis];
                let strides: Vec<_> = self.walks.iter().map(|walk| walk.layout.strides[axis]).collect();
                let whole = strides.iter().map(|stride| stride.wrapping_mul(size as i64));
                match axes[first..].last_mut() {
                    Some(outer) if whole.eq(outer.1.iter().copied()) => *outer = (outer.0 * size, strides),
                    _ => axes.push((size, strides)),
                }
            }
            if axes.len() == first {
                axes.push((1, vec![0; self.walks.len()]));
            }
            group.axes = first..axes.len();
        }
        self.shape = axes.iter().map(|axis| axis.0).collect();
        self.start = vec![0; axes.len()];
        for (index, walk) in self.walks.iter_mut().enumerate() {
            walk.layout.strides = axes.iter().map(|axis| axis.1[index]).collect();
        }
    }
}
