//! The innermost loops, written once for any [`Simd`]. Each checks its bounds before it starts.
//!
//! Closures are avoided here: they would not inherit the caller's instruction set.

use super::simd::{MAX_LANES, Simd, prefetch};

/// The bytes in a word: an `f32` or two `bf16`.
pub(super) const WORD: usize = 4;
/// The most rows in a [`Tile`].
pub(super) const TILE_ROWS: usize = 6;
/// The words of each row that are multiplied between two prefetches.
pub(super) const BURST: usize = 16;

/// Memory that will soon be read: [`TILE_ROWS`] lines, `stride` bytes apart, that move by `advance`
/// bytes with each [`BURST`]. Fetching them meanwhile hides the time that a large operand takes to arrive.
#[derive(Clone, Copy)]
pub(super) struct Ahead {
    pub first: *const u8,
    pub stride: isize,
    pub advance: isize,
}

impl Ahead {
    #[inline(always)]
    fn fetch(&mut self) {
        for line in 0..TILE_ROWS as isize {
            prefetch(self.first.wrapping_offset(line.wrapping_mul(self.stride)));
        }
        self.first = self.first.wrapping_offset(self.advance);
    }
}

/// A few rows times a panel of a few vectors' width, whose sums all stay in registers.
pub(super) struct Tile<'a> {
    /// Runs of words of one length. Those past `height` are valid too, and their sums mean nothing.
    pub rows: &'a [&'a [u8]; TILE_ROWS],
    pub height: usize,
    /// For each word of a row, `vectors` vectors; `panel_stride` bytes lead to the next word's.
    pub panel: &'a [u8],
    pub panel_stride: usize,
    pub vectors: usize,
    /// Room for [`TILE_ROWS`] rows, `sums_stride` elements apart.
    pub sums: &'a mut [f32],
    pub sums_stride: usize,
    /// Whether to add to `sums` instead of replacing them.
    pub accumulate: bool,
    pub ahead: Option<Ahead>,
}

/// Computes a tile that is at most `WIDEST` vectors wide.
///
/// # Safety
/// The CPU must have the instructions of `S`.
#[inline(always)]
pub(super) unsafe fn tile<S: Simd, const WIDEST: usize>(tile: Tile<'_>) {
    // SAFETY: passed on to the caller.
    unsafe {
        match tile.vectors {
            1 => tile_of_width::<S, 1>(tile),
            2 => tile_of_width::<S, 2>(tile),
            3 if const { WIDEST > 3 } => tile_of_width::<S, 3>(tile),
            _ => tile_of_width::<S, WIDEST>(tile),
        }
    }
}

#[inline(always)]
unsafe fn tile_of_width<S: Simd, const WIDTH: usize>(tile: Tile<'_>) {
    // SAFETY: passed on to the caller.
    unsafe {
        match tile.height {
            ..=2 => tile_of_size::<S, 2, WIDTH>(tile),
            3..=4 => tile_of_size::<S, 4, WIDTH>(tile),
            _ => tile_of_size::<S, TILE_ROWS, WIDTH>(tile),
        }
    }
}

#[inline(always)]
unsafe fn tile_of_size<S: Simd, const HEIGHT: usize, const WIDTH: usize>(tile: Tile<'_>) {
    let Tile { rows, panel, panel_stride, sums, sums_stride, accumulate, mut ahead, .. } = tile;
    let words = common_words(rows);
    assert!(words > 0 && (words - 1) * panel_stride + WIDTH * S::LANES * WORD <= panel.len());
    assert!((HEIGHT - 1) * sums_stride + WIDTH * S::LANES <= sums.len());
    // SAFETY: each row has `words` words, and the assertions cover the last vector of `panel` and of `sums`.
    unsafe {
        let mut totals = [[S::splat(0.0); WIDTH]; HEIGHT];
        let mut word = 0;
        while word < words {
            if let Some(ahead) = &mut ahead {
                ahead.fetch();
            }
            let end = words.min(word + BURST);
            while word < end {
                let columns = panel.as_ptr().add(word * panel_stride);
                for (totals, row) in totals.iter_mut().zip(rows) {
                    let factor = S::splat(row.as_ptr().cast::<f32>().add(word).read_unaligned());
                    for (vector, total) in totals.iter_mut().enumerate() {
                        *total =
                            S::multiply_add(*total, factor, S::load(columns.add(vector * S::LANES * WORD)));
                    }
                }
                word += 1;
            }
        }
        for (row, totals) in totals.iter().enumerate() {
            for (vector, &total) in totals.iter().enumerate() {
                let to = sums.as_mut_ptr().add(row * sums_stride + vector * S::LANES).cast();
                S::store(to, if accumulate { S::add(S::load(to), total) } else { total });
            }
        }
    }
}

/// The number of words that every line has.
#[inline(always)]
fn common_words(lines: &[&[u8]]) -> usize {
    lines.iter().map(|line| line.len()).min().unwrap_or(0) / WORD
}

/// The dot product of each row with `column`. All are a whole number of vectors long.
///
/// # Safety
/// The CPU must have the instructions of `S`.
#[inline(always)]
pub(super) unsafe fn dots<S: Simd>(
    rows: &[&[u8]; TILE_ROWS],
    column: &[u8],
    mut ahead: Option<Ahead>,
) -> [f32; TILE_ROWS] {
    let words = common_words(rows);
    assert!(words.is_multiple_of(S::LANES) && words * WORD == column.len());
    // SAFETY: every line has `words` words, which whole vectors cover exactly.
    unsafe {
        let mut totals = [S::splat(0.0); TILE_ROWS];
        for word in (0..words).step_by(S::LANES) {
            if let Some(ahead) = &mut ahead
                && word % BURST == 0
            {
                ahead.fetch();
            }
            let factors = S::load(column.as_ptr().add(word * WORD));
            for (total, row) in totals.iter_mut().zip(rows) {
                *total = S::multiply_add(*total, factors, S::load(row.as_ptr().add(word * WORD)));
            }
        }
        let mut sums = [0.0; TILE_ROWS];
        for (sum, total) in sums.iter_mut().zip(totals) {
            *sum = S::total(total);
        }
        sums
    }
}

/// Writes word `w` of each of a vector's worth of `lines`, as one vector, to `to[w * stride..]`.
///
/// # Safety
/// The CPU must have the instructions of `S`.
#[inline(always)]
pub(super) unsafe fn transpose<S: Simd>(lines: &[&[u8]; MAX_LANES], to: &mut [u8], stride: usize) {
    let lines = &lines[..S::LANES];
    let words = common_words(lines);
    if words < S::LANES {
        for word in 0..words {
            for (to, line) in to[word * stride..].chunks_exact_mut(WORD).zip(lines) {
                to.copy_from_slice(&line[word * WORD..][..WORD]);
            }
        }
        return;
    }
    assert!((words - 1) * stride + S::LANES * WORD <= to.len());
    for first in (0..words).step_by(S::LANES) {
        // The last square may overlap the one before it.
        let first = first.min(words - S::LANES);
        // SAFETY: the square ends within `words`, and the assertion covers the last word's vector.
        unsafe {
            let mut square = [S::splat(0.0); MAX_LANES];
            for (vector, line) in square.iter_mut().zip(lines) {
                *vector = S::load(line.as_ptr().add(first * WORD));
            }
            // A perfect shuffle moves one bit of the line's number into the lane's.
            for _ in 0..S::LANES.ilog2() {
                let old = square;
                for pair in 0..S::LANES / 2 {
                    [square[2 * pair], square[2 * pair + 1]] = S::zip(old[pair], old[pair + S::LANES / 2]);
                }
            }
            for (word, &vector) in square[..S::LANES].iter().enumerate() {
                S::store(to.as_mut_ptr().add((first + word) * stride), vector);
            }
        }
    }
}

/// Makes a word of each two `bf16` at the same position.
#[inline(always)]
pub(super) fn pair(low: &[u16], high: &[u16], to: &mut [u32]) {
    for ((to, &low), &high) in to.iter_mut().zip(low).zip(high) {
        *to = u32::from(low) | u32::from(high) << 16;
    }
}

/// Converts `bf16` to `f32`.
#[inline(always)]
pub(super) fn widen(from: &[u16], to: &mut [u32]) {
    for (to, &from) in to.iter_mut().zip(from) {
        *to = u32::from(from) << 16;
    }
}

/// Rounds `f32` to `bf16`, ties to even.
#[inline(always)]
pub(super) fn narrow(from: &[f32], to: &mut [[u8; 2]]) {
    for (to, from) in to.iter_mut().zip(from) {
        let bits = from.to_bits();
        let rounded =
            if from.is_nan() { bits | 0x40_0000 } else { bits.wrapping_add(0x7FFF + (bits >> 16 & 1)) };
        *to = ((rounded >> 16) as u16).to_le_bytes();
    }
}
