//! Scan, by halving: the running totals of neighbouring pairs give those at the odd positions, and
//! one more step gives the even ones. The work is linear, and each pass is a Map over whole rows.

use ttir_kernels::kernel::{Binary, Scan};
use ttir_kernels::{BackendError, Buffer};

use super::grid::layout;
use super::map::{map, store};
use super::program::{join, load};
use crate::device::Device;

pub(super) fn scan(
    device: &mut Device,
    Scan { input, row, combiner, .. }: &Scan,
) -> Result<Buffer, BackendError> {
    running_totals(device, input, *row, combiner.binary(input.dtype().scalar()))
}

fn running_totals(
    device: &mut Device,
    input: &Buffer,
    row: usize,
    op: Binary,
) -> Result<Buffer, BackendError> {
    if row == 1 {
        return Ok(input.clone());
    }
    let (rows, pairs, dtype) = (input.len() / row, row / 2, input.dtype());
    let every_other = |first| layout(first, &[row, 2]);
    let joined =
        map(device, &[rows, pairs], &join(op, (input, every_other(0)), (input, every_other(1))), dtype)?;
    let (totals, by_pair) = (running_totals(device, &joined, pairs, op)?, layout(0, &[pairs, 1]));

    let out = device.allocate(dtype, input.len())?;
    store(device, &[rows, 1], &load(input, every_other(0)), &out, &every_other(0))?;
    store(device, &[rows, pairs], &load(&totals, by_pair.clone()), &out, &every_other(1))?;
    if row > 2 {
        let even = join(op, (&totals, by_pair), (input, every_other(2)));
        store(device, &[rows, (row - 1) / 2], &even, &out, &every_other(2))?;
    }
    Ok(out)
}
