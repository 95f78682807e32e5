//! An operand that a shader reads a whole tile at a time.

use ttir_kernels::kernel::{Layout, View};
use ttir_kernels::{BackendError, Buffer};

use super::{map, program};
use crate::device::Device;
use crate::space::GRANULE;

/// An operand whose last two axes are each counted in tiles, and within a tile.
pub(super) struct Tiled {
    pub(super) buffer: Buffer,
    batch: Layout,
    strides: [i64; 4],
}

impl Tiled {
    /// `axes` holds the size of the last two axes, and of a tile along each. If one tile spans more than
    /// a binding, the operand is copied, tile by tile.
    pub(super) fn new(
        device: &mut Device,
        View { buffer, layout }: &View,
        batch: &[usize],
        axes: [(usize, usize); 2],
    ) -> Result<Self, BackendError> {
        let [(rows, height), (columns, width)] = axes;
        let (down, across) = (layout.strides[batch.len()], layout.strides[batch.len() + 1]);
        let original = Self {
            buffer: buffer.clone(),
            batch: Layout { offset: layout.offset, strides: layout.strides[..batch.len()].into() },
            strides: [height as i64 * down, down, width as i64 * across, across],
        };
        let reach =
            rows.min(height) as u64 * down.unsigned_abs() + columns.min(width) as u64 * across.unsigned_abs();
        if reach * buffer.dtype().size() as u64 + 2 * GRANULE <= device.limits.binding_bytes {
            return Ok(original);
        }
        // Matrices that are one and the same are copied once.
        let distinct =
            batch.iter().zip(&layout.strides).map(|(&size, &stride)| if stride == 0 { 1 } else { size });
        let distinct: Vec<_> = distinct.collect();
        let shape =
            [&distinct[..], &[rows.div_ceil(height), columns.div_ceil(width), height, width]].concat();
        let dense = Layout::contiguous(&shape).strides;
        let strides = distinct.iter().zip(&dense).map(|(&size, &stride)| if size == 1 { 0 } else { stride });
        let copy = Self {
            buffer: device.allocate(buffer.dtype(), shape.iter().product())?,
            batch: Layout { offset: 0, strides: strides.collect() },
            strides: [0, 2, 1, 3].map(|axis| dense[batch.len() + axis]),
        };
        // Along each axis come the whole tiles, and then what is left: the first tile, how many, and their size.
        let [downs, acrosses] =
            axes.map(|(size, tile)| [[0, size / tile, tile], [size / tile, 1, size % tile]]);
        for (down, across) in downs.into_iter().flat_map(|down| acrosses.map(|across| (down, across))) {
            let shape = [&distinct[..], &down[1..], &across[1..]].concat();
            let [from, to] = [&original, &copy].map(|tiled| {
                let mut layout = tiled.layout(|strides| strides);
                layout.offset += down[0] as i64 * tiled.strides[0] + across[0] as i64 * tiled.strides[2];
                layout
            });
            if !shape.contains(&0) {
                map::store(device, &shape, &program::load(buffer, from), &copy.buffer, &to)?;
            }
        }
        Ok(copy)
    }

    /// The layout over the batch and further axes, whose strides `place` picks from this operand's.
    pub(super) fn layout<const N: usize>(&self, place: fn([i64; 4]) -> [i64; N]) -> Layout {
        let mut layout = self.batch.clone();
        layout.strides.extend(place(self.strides));
        layout
    }
}
