//! Moves elements between a buffer, where they lie at strides, and a register, where they are packed.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use smallvec::SmallVec;

use super::ahead::{CACHE_LINE, prefetch};
use super::lanes::Lane;
use super::level::Level;
use super::space::{Axes, members};

/// Calls a function that is generic over the unsigned integer of `size` bytes.
macro_rules! by_size {
    ($size:expr, $function:ident($($argument:expr),*)) => {
        match $size {
            1 => $function::<u8>($($argument),*),
            2 => $function::<u16>($($argument),*),
            4 => $function::<u32>($($argument),*),
            _ => $function::<u64>($($argument),*),
        }
    };
}
pub(super) use by_size;

/// One loop of a copy, with its step in the source and in the destination.
#[derive(Clone, Copy)]
struct Run {
    len: usize,
    from: i64,
    to: i64,
}

/// The nested loops, outermost first, that visit a block in a buffer and in a register.
#[derive(Clone, Default)]
pub(super) struct Walk(SmallVec<[Run; 3]>);

impl Walk {
    /// Reads the positions of `extent` that differ along `axes`.
    pub(super) fn reading(extent: &[usize], axes: Axes, strides: &[i64]) -> Self {
        let mut runs = SmallVec::<[Run; 3]>::new();
        let mut packed = 1;
        for axis in members(axes).rev().filter(|&axis| extent[axis] > 1) {
            match runs.last_mut() {
                Some(inner) if inner.from.wrapping_mul(inner.len as i64) == strides[axis] => {
                    inner.len *= extent[axis]
                }
                _ => runs.push(Run { len: extent[axis], from: strides[axis], to: packed }),
            }
            packed *= extent[axis] as i64;
        }
        runs.reverse();
        // A run that is contiguous in the buffer goes next to the one that is so in the register.
        if let [outer @ .., _] = &mut runs[..]
            && let Some(contiguous) = outer.iter().position(|run| run.from == 1)
        {
            outer[contiguous..].rotate_left(1);
        }
        Self(runs)
    }

    /// Writes those positions.
    pub(super) fn writing(extent: &[usize], axes: Axes, strides: &[i64]) -> Self {
        let mut walk = Self::reading(extent, axes, strides);
        walk.0.iter_mut().for_each(|run| std::mem::swap(&mut run.from, &mut run.to));
        walk
    }

    /// Whether the buffer holds the block just as a register would.
    pub(super) fn is_contiguous(&self) -> bool {
        matches!(self.0[..], [] | [Run { from: 1, to: 1, .. }])
    }

    /// Copies elements of `size` bytes, starting with `source[from]` to `out[to]`.
    pub(super) fn copy(&self, size: usize, source: &[u8], from: i64, out: &mut [u8], to: i64) {
        by_size!(size, copy(&self.0, cast_slice(source), from, cast_slice_mut(out), to));
    }

    /// Writes where each element would be read from, as lanes of `size` bytes.
    pub(super) fn positions(&self, level: Level, size: usize, from: i64, out: &mut [u8]) {
        match size {
            4 => ramp(level, &self.0, from, cast_slice_mut(out), |at| at as i32),
            _ => ramp(level, &self.0, from, cast_slice_mut(out), |at| at),
        }
    }
}

fn ramp<T: Lane>(level: Level, runs: &[Run], from: i64, out: &mut [T], lane: impl Fn(i64) -> T + Copy) {
    match runs {
        [] => out[0] = lane(from),
        [run] => {
            let (out, mut next, step) = (&mut out[..run.len], lane(from), lane(run.from));
            level.run(
                #[inline(always)]
                move || {
                    for out in out {
                        (*out, next) = (next, next.plus(step));
                    }
                },
            );
        }
        [run, inner @ ..] => {
            for step in 0..run.len as i64 {
                ramp(level, inner, from + step * run.from, &mut out[(step * run.to) as usize..], lane);
            }
        }
    }
}

fn copy<T: Pod>(runs: &[Run], source: &[T], from: i64, out: &mut [T], to: i64) {
    match *runs {
        [] => out[to as usize] = source[from as usize],
        [run] => copy_run(run, source, from, out, to),
        [across @ Run { from: 1, to: 2.., .. }, along @ Run { from: 2.., to: 1, .. }]
        | [along @ Run { from: 2.., to: 1, .. }, across @ Run { from: 1, to: 2.., .. }] => {
            transpose(across, along, &source[from as usize..], &mut out[to as usize..]);
        }
        [outer, inner] => copy_rows(outer, inner, source, from, out, to),
        [outer, ref inner @ ..] => {
            for step in 0..outer.len as i64 {
                copy(inner, source, from + step * outer.from, out, to + step * outer.to);
            }
        }
    }
}

const ROWS_AHEAD: i64 = 8;

/// Asks for the start of a row, if rows lie too far apart for the processor to see them coming.
#[inline(always)]
fn prefetch_row<T>(elements: &[T], start: i64, stride: i64, len: usize) {
    const FAR: usize = 2048;
    if stride.unsigned_abs() as usize * size_of::<T>() >= FAR {
        let start = elements.as_ptr().wrapping_offset(start as isize).cast::<u8>();
        (0..(len * size_of::<T>()).min(512))
            .step_by(CACHE_LINE)
            .for_each(|byte| prefetch(start.wrapping_add(byte)));
    }
}

fn copy_rows<T: Pod>(outer: Run, inner: Run, source: &[T], from: i64, out: &mut [T], to: i64) {
    // Starting a run costs as much as several elements do.
    let (outer, inner) = if inner.len < 6 && outer.len > inner.len { (inner, outer) } else { (outer, inner) };
    for step in 0..outer.len as i64 {
        if step + ROWS_AHEAD < outer.len as i64 {
            prefetch_row(source, from + (step + ROWS_AHEAD) * outer.from, outer.from, inner.len);
            prefetch_row(out, to + (step + ROWS_AHEAD) * outer.to, outer.to, inner.len);
        }
        copy_run(inner, source, from + step * outer.from, out, to + step * outer.to);
    }
}

#[inline(always)]
fn copy_run<T: Pod>(run: Run, source: &[T], from: i64, out: &mut [T], to: i64) {
    let read = |step: i64| source[(from + step * run.from) as usize];
    if run.to != 1 {
        return (0..run.len as i64).for_each(|step| out[(to + step * run.to) as usize] = read(step));
    }
    let out = &mut out[to as usize..][..run.len];
    match run.from {
        0 => out.fill(read(0)),
        1 => out.copy_from_slice(&source[from as usize..][..run.len]),
        _ => out.iter_mut().zip(0..).for_each(|(out, step)| *out = read(step)),
    }
}

/// `across` is contiguous in the source, and `along` in the destination.
fn transpose<T: Pod>(across: Run, along: Run, source: &[T], out: &mut [T]) {
    let side = size_of::<Vector>() / size_of::<T>();
    let (height, width) = (along.len - along.len % side, across.len - across.len % side);
    let (source_stride, out_stride) = (along.from as usize, across.to as usize);
    for row in (0..height).step_by(side) {
        for ahead in (row..row + side).map(|row| row as i64 + ROWS_AHEAD) {
            prefetch_row(source, ahead * along.from, along.from, across.len);
        }
        for column in (0..width).step_by(side) {
            let (source, out) =
                (&source[row * source_stride + column..], &mut out[column * out_stride + row..]);
            transpose_square(source, source_stride, out, out_stride);
        }
    }
    if width < across.len {
        let rest = Run { len: across.len - width, ..across };
        copy_rows(rest, along, source, width as i64, out, (width * out_stride) as i64);
    }
    if height < along.len {
        let (across, rest) = (Run { len: width, ..across }, Run { len: along.len - height, ..along });
        copy_rows(across, rest, source, (height * source_stride) as i64, out, height as i64);
    }
}

/// The widest vector that every processor has.
type Vector = [u8; 16];

/// Transposes as many rows as a vector has elements, by perfect shuffles.
#[inline(always)]
fn transpose_square<T: Pod>(source: &[T], source_stride: usize, out: &mut [T], out_stride: usize) {
    let side = size_of::<Vector>() / size_of::<T>();
    let mut rows = [Vector::default(); size_of::<Vector>()];
    for (index, row) in rows[..side].iter_mut().enumerate() {
        row.copy_from_slice(cast_slice(&source[index * source_stride..][..side]));
    }
    for _ in 0..side.ilog2() {
        let before = rows;
        for index in 0..side / 2 {
            [rows[2 * index], rows[2 * index + 1]] = interleave::<T>(before[index], before[index + side / 2]);
        }
    }
    for (index, row) in rows[..side].iter().enumerate() {
        cast_slice_mut(&mut out[index * out_stride..][..side]).copy_from_slice(row);
    }
}

/// The elements of `a` and `b` in turn.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn interleave<T>(a: Vector, b: Vector) -> [Vector; 2] {
    use std::arch::x86_64::*;
    let (a, b) = (bytemuck::cast(a), bytemuck::cast(b));
    // SAFETY: these need only SSE2, which is part of x86-64.
    bytemuck::cast(unsafe {
        match size_of::<T>() {
            1 => [_mm_unpacklo_epi8(a, b), _mm_unpackhi_epi8(a, b)],
            2 => [_mm_unpacklo_epi16(a, b), _mm_unpackhi_epi16(a, b)],
            4 => [_mm_unpacklo_epi32(a, b), _mm_unpackhi_epi32(a, b)],
            _ => [_mm_unpacklo_epi64(a, b), _mm_unpackhi_epi64(a, b)],
        }
    })
}

#[cfg(not(target_arch = "x86_64"))]
use portable_interleave as interleave;

#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
fn portable_interleave<T>(a: Vector, b: Vector) -> [Vector; 2] {
    let size = size_of::<T>();
    let byte = |at: usize| [a, b][at / size % 2][at / size / 2 * size + at % size];
    bytemuck::cast::<[u8; 32], _>(std::array::from_fn(byte))
}

/// Fills `out` with equally long runs of `source`, which start at `starts` and step by `stride`.
pub(super) fn gather<T: Pod>(source: &[u8], starts: &[i64], stride: i64, out: &mut [u8]) {
    let (source, out) = (cast_slice::<_, T>(source), cast_slice_mut::<_, T>(out));
    match out.len() / starts.len() {
        1 => out.iter_mut().zip(starts).for_each(|(out, &start)| *out = source[start as usize]),
        len => {
            for (out, &start) in out.chunks_exact_mut(len).zip(starts) {
                copy_run(Run { len, from: stride, to: 1 }, source, start, out, 0);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_to_interleave_agree() {
        fn check<T>() {
            let [a, b] = [0, 16].map(|first| std::array::from_fn(|at| first + at as u8));
            assert_eq!(interleave::<T>(a, b), portable_interleave::<T>(a, b));
        }
        for size in [1, 2, 4, 8] {
            by_size!(size, check());
        }
    }
}
