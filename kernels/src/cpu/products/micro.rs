//! The innermost loops, written once for any [`Simd`]. Each checks its bounds before it starts.
//!
//! Vector code stays out of closures, which would not inherit the caller's instruction set.

use super::simd::{MAX_LANES, Simd};
use crate::cpu::ahead::Ahead;

/// The bytes in a word: an `f32` or two `bf16`.
pub(super) const WORD: usize = 4;
/// The most rows in a [`Tile`].
pub(super) const TILE_ROWS: usize = 6;
/// The rows that [`dots`] reads side by side.
pub(super) const DOT_ROWS: usize = 4;
/// The words of each row that are usually multiplied between two prefetches.
pub(super) const BURST: usize = 32;
/// The same where the products far outweigh what is fetched.
pub(super) const LONG_BURST: usize = 4 * BURST;
/// The words that one turn of a tile's loop multiplies.
const UNROLLED: usize = 4;

/// Runs of words of one length, one for each row of a tile.
pub(super) type Rows<'a> = [&'a [u8]; TILE_ROWS];

/// Runs of words of one length, one for each lane of a vector.
pub(super) type Lanes<'a> = [&'a [u8]; MAX_LANES];

/// A few rows times a panel of a few vectors' width, whose sums all stay in registers.
pub(super) struct Tile<'a> {
    /// The rows, in parts. Those past `height` are valid too, and their sums mean nothing.
    pub segments: &'a [Rows<'a>],
    pub height: usize,
    /// For each word of a row, whole vectors of `width` words; `panel_stride` bytes lead to the next word's.
    pub panel: &'a [u8],
    pub panel_stride: usize,
    pub width: usize,
    /// Room for [`TILE_ROWS`] rows, `sums_stride` elements apart.
    pub sums: &'a mut [f32],
    pub sums_stride: usize,
    /// Whether to add to `sums` instead of replacing them.
    pub accumulate: bool,
    pub ahead: &'a mut [Ahead; 3],
    /// The words of each row that are multiplied between two prefetches.
    pub burst: usize,
}

/// Computes a tile that is at most `WIDEST` vectors wide.
///
/// # Safety
/// The CPU must have the instructions of `S`.
#[inline(always)]
pub(super) unsafe fn tile<S: Simd, const WIDEST: usize>(tile: Tile<'_>) {
    // SAFETY: passed on to the caller.
    unsafe {
        match tile.width / S::LANES {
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
    let Tile { segments, panel, panel_stride, sums, sums_stride, accumulate, ahead, burst, .. } = tile;
    assert!((HEIGHT - 1) * sums_stride + WIDTH * S::LANES <= sums.len());
    // SAFETY: each row has `words` words, and the assertions cover the last vector of `panel` and of `sums`.
    unsafe {
        let (mut totals, mut done) = ([[S::splat(0.0); WIDTH]; HEIGHT], 0);
        for rows in segments {
            let (words, mut word) = (common_words(rows), 0);
            assert!(words > 0 && (done + words - 1) * panel_stride + WIDTH * S::LANES * WORD <= panel.len());
            let panel = panel.as_ptr().add(done * panel_stride);
            while word < words {
                fetch(ahead);
                let end = words.min(word + burst);
                // Only whole tiles take enough of the time to repay the larger code.
                while const { HEIGHT == TILE_ROWS && WIDTH > 1 } && word + UNROLLED <= end {
                    for word in word..word + UNROLLED {
                        multiply_word::<S, HEIGHT, WIDTH>(
                            &mut totals,
                            rows,
                            word,
                            panel.add(word * panel_stride),
                        );
                    }
                    word += UNROLLED;
                }
                while word < end {
                    multiply_word::<S, HEIGHT, WIDTH>(
                        &mut totals,
                        rows,
                        word,
                        panel.add(word * panel_stride),
                    );
                    word += 1;
                }
            }
            done += words;
        }
        for (row, totals) in totals.iter().enumerate() {
            for (vector, &total) in totals.iter().enumerate() {
                let to = sums.as_mut_ptr().add(row * sums_stride + vector * S::LANES).cast();
                S::store(to, if accumulate { S::add(S::load(to), total) } else { total });
            }
        }
    }
}

/// Adds the products of one word of each row with the vectors at `columns`.
///
/// # Safety
/// The CPU must have the instructions of `S`, each row that word, and `columns` `WIDTH` vectors.
#[inline(always)]
unsafe fn multiply_word<S: Simd, const HEIGHT: usize, const WIDTH: usize>(
    totals: &mut [[S::Vector; WIDTH]; HEIGHT],
    rows: &Rows<'_>,
    word: usize,
    columns: *const u8,
) {
    for (totals, row) in totals.iter_mut().zip(rows) {
        // SAFETY: passed on to the caller.
        unsafe {
            let factor = S::splat(row.as_ptr().cast::<f32>().add(word).read_unaligned());
            for (vector, total) in totals.iter_mut().enumerate() {
                *total = S::multiply_add(*total, factor, S::load(columns.add(vector * S::LANES * WORD)));
            }
        }
    }
}

#[inline(always)]
fn fetch([first, second, third]: &mut [Ahead; 3]) {
    first.fetch();
    second.fetch();
    third.fetch();
}

/// The number of words that every line has.
#[inline(always)]
fn common_words(lines: &[&[u8]]) -> usize {
    let mut shortest = usize::MAX;
    for line in lines {
        shortest = shortest.min(line.len());
    }
    shortest / WORD
}

/// The dot product of each of a vector's worth of `rows` with `column`. All are whole vectors long.
///
/// # Safety
/// The CPU must have the instructions of `S`.
#[inline(always)]
pub(super) unsafe fn dots<S: Simd>(
    rows: &Lanes<'_>,
    column: &[u8],
    ahead: &mut [Ahead; 3],
) -> [f32; MAX_LANES] {
    let (rows, words) = (&rows[..S::LANES], column.len() / WORD);
    assert!(words.is_multiple_of(S::LANES) && words <= common_words(rows));
    // SAFETY: every line has `words` words, which whole vectors cover exactly, and `sums` holds any vector.
    unsafe {
        let mut totals = [S::splat(0.0); MAX_LANES];
        for (totals, rows) in totals.as_chunks_mut().0.iter_mut().zip(rows.as_chunks::<DOT_ROWS>().0) {
            let mut partial = [S::splat(0.0); DOT_ROWS];
            for word in (0..words).step_by(S::LANES) {
                if word % BURST == 0 {
                    fetch(ahead);
                }
                let factors = S::load(column.as_ptr().add(word * WORD));
                for (total, row) in partial.iter_mut().zip(rows) {
                    *total = S::multiply_add(*total, factors, S::load(row.as_ptr().add(word * WORD)));
                }
            }
            *totals = partial;
        }
        // Each round halves both the vectors and the lanes that a row's sum is spread over.
        for round in 0..S::LANES.ilog2() {
            let half = S::LANES >> (round + 1);
            for row in 0..half {
                let [low, high] = S::zip(totals[row], totals[row + half]);
                totals[row] = S::add(low, high);
            }
        }
        let mut sums = [0.0; MAX_LANES];
        S::store(sums.as_mut_ptr().cast(), totals[0]);
        sums
    }
}

/// Writes word `w` of each of a vector's worth of `lines`, as one vector, to `to[w * stride..]`.
///
/// # Safety
/// The CPU must have the instructions of `S`.
#[inline(always)]
pub(super) unsafe fn transpose<S: Simd>(lines: &Lanes<'_>, to: &mut [u8], stride: usize) {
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

/// Fills the start of each row of `panel`, which is `width` words wide, with `len` pairs of `bf16`: the
/// next two of `count` runs of `from`, which start at `first` and lie `step` apart. A last odd run pairs with zeros.
#[inline(always)]
pub(super) fn pair(
    from: &[u16],
    [first, step]: [i64; 2],
    [count, len]: [usize; 2],
    panel: &mut [u32],
    width: usize,
) {
    for (word, to) in panel.chunks_exact_mut(width).enumerate() {
        let low = first + 2 * word as i64 * step;
        let high =
            if 2 * word + 1 < count { &from[(low + step) as usize..][..len] } else { &[0; 4 * MAX_LANES] };
        for ((to, &low), &high) in to.iter_mut().zip(&from[low as usize..][..len]).zip(high) {
            *to = u32::from(low) | u32::from(high) << 16;
        }
    }
}

/// Sets `sums` to the sum of the products of `inputs` and `weights`, which are both rows of its length.
#[inline(always)]
pub(super) fn sum_rows(inputs: &[f32], weights: &[f32], sums: &mut [f32]) {
    let (len, mut first) = (sums.len(), 0);
    for sums in sums.as_chunks_mut::<MAX_LANES>().0 {
        let (mut totals, mut at) = ([0.0; MAX_LANES], first);
        while at < inputs.len() {
            let (inputs, weights) = (&inputs[at..][..MAX_LANES], &weights[at..][..MAX_LANES]);
            for lane in 0..MAX_LANES {
                totals[lane] += inputs[lane] * weights[lane];
            }
            at += len;
        }
        (*sums, first) = (totals, first + MAX_LANES);
    }
    for (column, sum) in sums.iter_mut().enumerate().skip(first) {
        *sum = (column..inputs.len()).step_by(len).fold(0.0, |sum, at| sum + inputs[at] * weights[at]);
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
