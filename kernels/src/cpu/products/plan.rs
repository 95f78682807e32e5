//! How a product is cut into pieces that fit the caches and keep all threads busy.

use super::lines::Lines;
use super::micro::{BURST, LONG_BURST, TILE_ROWS};
use super::routines::Routines;

/// The words of packed panels that stay in the second-level cache, for each lane of a vector.
const PACKED_WORDS_PER_LANE: usize = 8 << 10;
/// The most lines that are packed at once.
const MAX_COLUMNS: usize = 512;
/// The most sums that a task keeps while it has more to add to them.
const MAX_SUMS: usize = 64 << 10;
/// The most rows of the result for which the operands may swap roles.
pub(super) const MAX_SWAPPED: usize = 128;
/// An operand of more words is unlikely to be in a cache.
const CACHED_WORDS: usize = 64 << 10;
/// The most rows for which a large operand whose columns are neighbours is streamed.
const MAX_STREAMED: usize = 64;
/// Up to this many columns may be multiplied as plain dot products.
const MAX_DOTS: usize = 4;
/// What starting on a matrix costs, in vector operations.
const SETUP_COST: usize = 2 << 10;
/// The vector operations that are worth handing to another thread.
pub(super) const TASK_COST: usize = 1 << 16;

/// `matrices` results, each of `m` rows that hold `n` sums of `k` products for each of `groups`.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub matrices: usize,
    pub groups: usize,
    pub m: usize,
    pub k: usize,
    pub n: usize,
}

/// One operand gives *rows*, which are read where they lie, and the other *columns*, which are packed.
/// Nothing that affects the order of a sum depends on the number of threads.
pub(super) struct Plan {
    /// Whether the right operand gives the rows, so that sums are transposed as they are stored.
    /// A large weight then streams past a few packed activations.
    pub swapped: bool,
    /// Whether there are too few columns to fill vectors, which then run along the summed axis.
    pub dots: bool,
    /// The elements of the summed axis that are multiplied in one pass.
    pub depth: usize,
    /// The words of each row that are multiplied between two prefetches.
    pub burst: usize,
    /// The rows that are multiplied together.
    pub tile_rows: usize,
    /// The rows of a task.
    pub rows: usize,
    /// The columns of a task.
    pub columns: usize,
    /// Roughly the vector operations that one matrix takes.
    pub cost: usize,
}

impl Plan {
    pub(super) fn new(routines: &Routines, size: Size, [a, b]: &[Lines<'_>; 2]) -> Self {
        let words = routines.words(size.k);
        let (direct, direct_dots) = cost(routines, words, (a, size.m), (b, size.n));
        let (swapped, swapped_dots) = cost(routines, words, (b, size.n), (a, size.m));
        let swapped = swapped + (size.m * size.n) as f64 / 2.0;
        let (swapped, dots, cost, rows, columns) = match size.m <= MAX_SWAPPED && swapped < direct {
            true => (true, swapped_dots, swapped, size.n, size.m),
            false => (false, direct_dots, direct, size.m, size.n),
        };
        let (tile_rows, cost) =
            (if dots { routines.lanes } else { TILE_ROWS }, (cost as usize + SETUP_COST) * size.groups);
        let whole = Self { swapped, dots, depth: size.k, burst: BURST, tile_rows, rows, columns, cost };
        match !swapped
            && !dots
            && b.across().is_some()
            && rows <= MAX_STREAMED
            && words * columns > CACHED_WORDS
        {
            true => whole.streamed(routines),
            false => whole.blocked(routines, size),
        }
    }

    /// Cuts the product into wide, shallow passes, which read the columns in the order in which they lie.
    fn streamed(self, routines: &Routines) -> Self {
        const WORDS: usize = 16;
        /// So many bytes come in for each word that longer bursts of prefetches would stall.
        const SHORT_BURST: usize = 4;
        let widest = (self.columns / rayon::current_num_threads()).clamp(MAX_COLUMNS / 2, 4 * MAX_COLUMNS);
        let columns = even_part(self.columns, widest, routines.widest * routines.lanes);
        Self { depth: WORDS * routines.per_word, columns, burst: SHORT_BURST, ..self }
    }

    /// Cuts the product into passes as deep, and then as wide, as the cache allows.
    fn blocked(self, routines: &Routines, size: Size) -> Self {
        let (words, lanes) = (routines.words(size.k), routines.lanes);
        let (budget, panel) = (PACKED_WORDS_PER_LANE * lanes, routines.widest * lanes);
        let narrowest =
            self.columns.next_multiple_of(lanes).min(if self.swapped { MAX_SWAPPED } else { panel });
        let pass = even_part(words, budget / narrowest, lanes);
        let widest = (budget / pass / panel * panel).clamp(narrowest, MAX_COLUMNS);
        let columns =
            if self.columns <= widest { self.columns } else { even_part(self.columns, widest, panel) };

        // A task of several passes packs its columns anew, so those had better be few.
        let per_thread = if pass < words { 2 } else { 16 };
        let tasks = (per_thread * rayon::current_num_threads())
            .min(self.cost.saturating_mul(size.matrices) / TASK_COST);
        let others = size.matrices * size.groups * self.columns.div_ceil(columns);
        let mut tallest = self.rows.div_ceil(tasks.div_ceil(others).max(1));
        if self.swapped || pass < words {
            tallest = tallest.min(MAX_SUMS / columns.next_multiple_of(lanes));
        }
        let rows = even_part(self.rows, tallest, self.tile_rows);
        let burst = if columns >= 4 * panel && rows >= 8 * TILE_ROWS { LONG_BURST } else { BURST };
        Self { depth: pass * routines.per_word, rows, columns, burst, ..self }
    }
}

/// The multiple of `unit` that cuts `total` most evenly into parts of about `limit` at most.
fn even_part(total: usize, limit: usize, unit: usize) -> usize {
    total.div_ceil(total.div_ceil(limit)).next_multiple_of(unit)
}

/// An estimate of the vector operations that these roles take, and whether dot products take fewest.
fn cost(
    routines: &Routines,
    words: usize,
    rows: (&Lines<'_>, usize),
    columns: (&Lines<'_>, usize),
) -> (f64, bool) {
    const ADDING_LANES: f64 = 4.0;
    let gathering = |(lines, count): (&Lines<'_>, usize)| match lines {
        Lines::Matrix(matrix) if matrix.step != 1 => (2 * routines.per_word * words) as f64 * count as f64,
        _ => 0.0,
    };
    // An operand that is too large to be in a cache is waited for while it is packed.
    let packing = if words * columns.1 > CACHED_WORDS { 1.0 } else { 0.4 };
    let (height, width) = (rows.1 as f64, columns.1 as f64);
    let tiles = words as f64 * (height * columns.1.div_ceil(routines.lanes) as f64 + packing * width);
    let dots = height * width * (words.div_ceil(routines.lanes) as f64 + ADDING_LANES) + gathering(columns);
    let use_dots = columns.1 <= MAX_DOTS && dots < tiles;
    (gathering(rows) + if use_dots { dots } else { tiles }, use_dots)
}
