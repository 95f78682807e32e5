//! `Scan` and `Sort`, a row at a time.

use bytemuck::{Pod, cast_slice_mut};
use rayon::prelude::*;
use ttir_tensor::{Number, Scalar, Storage};

use super::lanes::{Lane, by_lane};
use super::space::GRAIN;
use crate::BackendError;
use crate::kernel::{Combiner, Scan, Sort};

/// Runs `work` on groups of whole rows of the input and of the output. `steps` is the cost of an element.
fn share_rows<T: Sync, R: Send>(
    (input, row): (&[T], usize),
    (out, out_row): (&mut [R], usize),
    steps: usize,
    work: &(dyn Fn(&[T], &mut [R]) + Sync),
) {
    let rows = GRAIN.div_ceil(row * steps);
    if input.len() / row < 2 * rows {
        return work(input, out);
    }
    input
        .par_chunks(rows * row)
        .zip(out.par_chunks_mut(rows * out_row))
        .for_each(|(input, out)| work(input, out));
}

pub(super) fn scan(Scan { input, row, combiner }: &Scan, out: &mut [u8]) -> Result<(), BackendError> {
    let (scalar, elements) = (input.dtype().scalar(), input.memory::<Storage>()?);
    let size = input.dtype().size();
    share_rows((elements.bytes(), row * size), (out, row * size), 2, &|input, out| match scalar {
        // Totals in `f64` keep the error of a long row from growing.
        Scalar::F32 => scan_rows(input, out, *row, *combiner, |x: f32| f64::from(x), |total| total as f32),
        _ => by_lane!(scalar, scan_exactly(input, out, *row, *combiner)),
    });
    Ok(())
}

fn scan_exactly<T: Lane>(input: &[u8], out: &mut [u8], row: usize, combiner: Combiner) {
    scan_rows(input, out, row, combiner, |x: T| x, |total| total);
}

fn scan_rows<T: Pod, Total: Lane>(
    input: &[u8],
    out: &mut [u8],
    row: usize,
    combiner: Combiner,
    widen: impl Fn(T) -> Total,
    narrow: impl Fn(Total) -> T,
) {
    out.copy_from_slice(input);
    for row in cast_slice_mut::<_, T>(out).chunks_exact_mut(row) {
        let mut total = widen(row[0]);
        for element in &mut row[1..] {
            total = match combiner {
                Combiner::Sum => total.plus(widen(*element)),
                Combiner::Product => total.times(widen(*element)),
                Combiner::Max => total.larger(widen(*element)),
                Combiner::Min => total.smaller(widen(*element)),
            };
            *element = narrow(total);
        }
    }
}

pub(super) fn sort(Sort { input, row, keep, descending }: &Sort, out: &mut [u8]) -> Result<(), BackendError> {
    let (dtype, elements) = (input.dtype(), input.memory::<Storage>()?.bytes());
    let row_bytes = row * dtype.size();
    let flip = if *descending { u64::MAX } else { 0 };
    share_rows((elements, row_bytes), (cast_slice_mut::<_, i32>(out), *keep), 16, &|input, out| {
        // A rank above a position: no two entries tie, so any sort is stable.
        let mut entries = Vec::with_capacity(*row);
        for (input, out) in input.chunks_exact(row_bytes).zip(out.chunks_exact_mut(*keep)) {
            let entry = |at| u128::from(rank(Number::read(dtype, input, at)) ^ flip) << 64 | at as u128;
            entries.clear();
            entries.extend((0..*row).map(entry));
            if keep < row {
                entries.select_nth_unstable(*keep);
            }
            entries[..*keep].sort_unstable();
            out.iter_mut().zip(&entries).for_each(|(out, &entry)| *out = entry as i32);
        }
    });
    Ok(())
}

/// An integer that orders values of one type as sorts do.
fn rank(value: Number) -> u64 {
    const SIGN: u64 = 1 << 63;
    match value {
        Number::F32(_) | Number::F64(_) => match value.to_f64() {
            x if x.is_nan() => u64::MAX,
            x if x < 0.0 => !x.to_bits(),
            x => x.to_bits() | SIGN,
        },
        Number::U64(x) => x,
        _ => value.to_i128() as u64 ^ SIGN,
    }
}
