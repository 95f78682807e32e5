//! The one formula behind every attention op. It works through the scores a tile at a time, unless
//! the backend has a kernel that never stores them.
//!
//! Tensors are seen as `[users, key heads, query heads for each, positions, width]`, so the query heads
//! that share a key head are rows of one product, and no key is repeated.
//!
//! A value that none of a user's queries sees is ignored, so a cache may hold anything there. Any other counts for
//! every query, as in a plain product: if it is not finite, its weight of 0 makes NaN.

use std::array;
use std::ops::Range;

use crate::kernel::{AttentionSize, Combiner};
use crate::lazy::count;
use crate::{DType, Expr, Scalar};

/// The elements that a tile aims to hold at most. It always has one query, with all its keys.
const TILE_ELEMENTS: usize = 1 << 21;

/// The queries of a tile that leaves out the keys that they cannot see. Fewer leave out more.
const BAND_QUERIES: usize = 128;

/// The most elements of a paged cache that are copied out for one kernel.
const MOST_UNPAGED: usize = 1 << 26;

/// Keys or values: `[users, heads, positions, width]` or, with a page table, `[blocks, heads, block size, width]`.
#[derive(Clone, Copy)]
pub(crate) struct Memory<'g> {
    data: Expr<'g>,
    pages: Option<Expr<'g>>,
}

impl<'g> Memory<'g> {
    pub(crate) fn new(data: Expr<'g>, pages: Option<Expr<'g>>) -> Self {
        Self { data: data.stored(), pages: pages.map(Expr::stored) }
    }

    pub(crate) fn positions(self) -> usize {
        self.data.dim(2) * self.pages.map_or(1, |pages| pages.dim(1))
    }

    /// The elements that are copied to read one position of one head.
    fn copied_width(self) -> usize {
        self.pages.map_or(0, |_| self.data.dim(3))
    }

    /// `[users, heads, keys, width]` for a tile.
    fn read(self, tile: &Tile) -> Expr<'g> {
        let [users, heads, ..] = tile.rows.clone();
        let data = self.data.slice(1, heads);
        let by_user = match self.pages {
            Some(pages) => data.take(0, pages.slice(0, users)).transpose(1, 2).flatten(2..4),
            None => data.slice(0, users),
        };
        by_user.slice(2, tile.keys.clone()).float()
    }
}

/// Query `i` is at position `start + i`, and sees the keys from `before` it to `after` it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Band<'g> {
    /// One for all users, or one for each. Without it, 0.
    pub(crate) start: Option<Expr<'g>>,
    pub(crate) before: Option<usize>,
    pub(crate) after: Option<usize>,
}

impl Band<'_> {
    /// Each query sees no later key, and at most `window` keys.
    pub(crate) fn causal(window: Option<usize>) -> Self {
        Self { start: None, before: window.map(|window| window - 1), after: Some(0) }
    }

    /// Each query sees at most `window` keys: the latest if `is_causal`, and otherwise those around it.
    pub(crate) fn new(is_causal: bool, window: Option<usize>) -> Self {
        let half = window.map(|window| window / 2);
        if is_causal { Self::causal(window) } else { Self { start: None, before: half, after: half } }
    }

    /// A range of the `keys` outside which `queries` see nothing, whatever the operands hold.
    fn reach(self, queries: &Range<usize>, keys: usize) -> Range<usize> {
        if self.start.is_some() {
            return 0..keys;
        }
        let end = self.after.map_or(keys, |after| keys.min(queries.end + after));
        self.before.map_or(0, |before| end.min(queries.start.saturating_sub(before)))..end
    }
}

/// Some queries, with the keys that they may see.
struct Tile {
    /// Users, key heads, query heads for each, and positions.
    rows: [Range<usize>; 4],
    keys: Range<usize>,
}

impl Tile {
    fn shape(&self, width: usize) -> [usize; 5] {
        array::from_fn(|dim| self.rows.get(dim).map_or(width, Range::len))
    }

    fn start(&self) -> [usize; 5] {
        array::from_fn(|dim| self.rows.get(dim).map_or(0, |range| range.start))
    }

    /// This tile's part of a tensor that has a row for each query.
    fn of<'g>(&self, x: Expr<'g>) -> Expr<'g> {
        self.rows.iter().enumerate().fold(x, |x, (dim, range)| x.slice(dim, range.clone()))
    }

    /// Multiplies this tile's rows by a matrix for each user and key head.
    fn product<'g>(&self, rows: Expr<'g>, matrices: Expr<'g>) -> Expr<'g> {
        rows.flatten(2..4).matmul(matrices).reshape(&self.shape(matrices.dim(3)))
    }
}

/// `softmax(scale * query @ keys^T + mask) @ values`.
pub(crate) struct Attention<'g> {
    /// `[users, heads, positions, width]`.
    query: Expr<'g>,
    keys: Memory<'g>,
    values: Memory<'g>,
    pub(crate) scale: f64,
    /// Broadcasts to `[users, heads, queries, keys]`.
    pub(crate) mask: Option<Expr<'g>>,
    /// One more score, without a value. Broadcasts to `[users, heads, queries, 1]`.
    pub(crate) sink: Option<Expr<'g>>,
    pub(crate) band: Band<'g>,
}

impl<'g> Attention<'g> {
    /// Every query sees every key.
    pub(crate) fn new(query: Expr<'g>, [keys, values]: [Memory<'g>; 2], scale: Option<f64>) -> Self {
        let scale = scale.unwrap_or_else(|| (query.dim(3).max(1) as f64).sqrt().recip());
        Self { query: query.stored(), keys, values, scale, mask: None, sink: None, band: Band::default() }
    }

    /// One step of decoding, for a `[1, users, heads, width]` query at `positions`, or else at the last key.
    /// Its `mask` and its `sink` are scaled as the scores are. A mask that ends early hides the other keys.
    pub(crate) fn decode(
        query: Expr<'g>,
        memories: [Memory<'g>; 2],
        scale: Option<f64>,
        [mask, sink, positions]: [Option<Expr<'g>>; 3],
        window: Option<usize>,
    ) -> Expr<'g> {
        let mut attention = Self::new(query.move_dim(0, 2), memories, scale);
        let (scale, heads) = (attention.scale, attention.query.dim(1));
        attention.mask = mask.map(|mask| {
            let mask = mask.reshape_dims(0..0, &[1; 4][mask.rank()..]).transpose(1, 2) * scale;
            let hidden = if mask.dim(3) == 1 { 0 } else { attention.key_count().saturating_sub(mask.dim(3)) };
            mask.pad(&[(0, 0), (0, 0), (0, 0), (0, hidden as i64)], f64::NEG_INFINITY)
        });
        attention.sink =
            sink.map(|sink| sink.reshape(&[heads, 1, sink.count() / heads]).slice(2, 0..1) * scale);
        if positions.is_some() || window.is_some() {
            let last_key = query.graph().full(&[1], attention.key_count() as i64 - 1, Scalar::I64);
            attention.band = Band { start: Some(positions.unwrap_or(last_key)), ..Band::causal(window) };
        }
        attention.output().move_dim(2, 0)
    }

    fn key_count(&self) -> usize {
        self.keys.positions()
    }

    /// The op's first result, `[users, heads, queries, value width]`.
    pub(crate) fn output(&self) -> Expr<'g> {
        match self.values.data.dim(3) {
            0 => self.blank_rows(0, self.query.graph().result_dtype(0)).flatten(1..3),
            _ => self.with_unseen_nans(self.in_one_kernel().unwrap_or_else(|| self.forward(None))),
        }
    }

    /// The [`output`](Self::output), and the log-sum-exp of each query's scores.
    pub(crate) fn output_and_log_sum(&self) -> (Expr<'g>, Expr<'g>) {
        let log_sum = self.blank_rows(1, self.query.graph().float().dtype());
        (self.with_unseen_nans(self.forward(Some(log_sum))), log_sum.flatten(1..3))
    }

    /// Tiles skip some of the values that a query does not see, and which ones depends on the backend. This makes
    /// the NaNs that any of them would have.
    fn with_unseen_nans(&self, output: Expr<'g>) -> Expr<'g> {
        let (all, keys) = (self.whole(), self.key_count());
        if all.rows[3].len() < 2 || output.count() == 0 || keys == 0 {
            return output.flatten(1..3);
        }
        let g = self.query.graph();
        let unseen = |reach: usize, direction: i64| {
            let is_finite = self.seen_values(&all).unsqueeze(2).abs().lt(f64::INFINITY);
            let places = g.positions(&[keys, 1]).cast(Scalar::I64) * direction;
            let furthest = is_finite.select(g.full(&[], i64::MIN, Scalar::I64), places).max(&[3]);
            furthest.gt(self.query_positions(&all) * direction + reach as i64)
        };
        let sides = [(self.band.before, -1), (self.band.after, 1)];
        let sides = sides.into_iter().filter_map(|(reach, direction)| Some(unseen(reach?, direction)));
        sides.fold(output, |output, is_spoilt| is_spoilt.select(f64::NAN, output)).flatten(1..3)
    }

    /// A tile's values, with zeros for those that no query of their user sees.
    fn seen_values(&self, tile: &Tile) -> Expr<'g> {
        let (values, queries) = (self.values.read(tile), self.query.dim(2));
        if self.band.start.is_none() && tile.keys.end <= self.band.reach(&(0..queries), tile.keys.end).end {
            return values;
        }
        let [users, heads, sharing, _] = tile.rows.clone();
        let first = self.query_positions(&Tile { rows: [users, heads, sharing, 0..1], keys: 0..0 });
        let first = first.reshape(&[first.count(), 1, 1, 1]) - tile.keys.start as i64;
        let keys = self.query.graph().positions(&[tile.keys.len(), 1]).cast(Scalar::I64);
        let from = self.band.before.map(|before| keys.ge(first - before as i64));
        let to = self.band.after.map(|after| keys.lt(first + (queries + after) as i64));
        from.into_iter().chain(to).fold(values, |values, is_seen| is_seen.stored().select(values, 0.0))
    }

    fn whole(&self) -> Tile {
        Tile { rows: self.rows().map(|len| 0..len), keys: 0..self.key_count() }
    }

    fn in_one_kernel(&self) -> Option<Expr<'g>> {
        let (g, rows, keys) = (self.query.graph(), self.rows(), self.key_count());
        let (width, value_width) = (self.query.dim(3), self.values.data.dim(3));
        let size = AttentionSize { queries: rows[3], keys, width, value_width };
        let copied = count(&[rows[0], rows[1], keys, self.keys.copied_width() + self.values.copied_width()]);
        if rows.contains(&0) || copied > MOST_UNPAGED || keys > i32::MAX as usize || !g.fuses_attention(size)
        {
            return None;
        }
        let all = self.whole();
        let for_each_head = |memory: Memory<'g>| {
            let rows_of_keys = memory.read(&all).stored().unsqueeze(2);
            rows_of_keys.broadcast(&[rows[0], rows[1], rows[2], keys, rows_of_keys.dim(4)])
        };
        let operands =
            [self.per_query(self.query.float(), width), for_each_head(self.keys), for_each_head(self.values)];
        let mask = self.mask.map(|mask| self.per_query(mask.float(), keys));
        let sink = self.sink.map(|sink| self.per_query(sink.float(), 1).reshape(&rows));
        let visible = (self.band.before.is_some() || self.band.after.is_some()).then(|| {
            let reach = |side: Option<usize>| side.map_or(i64::from(i32::MAX) << 1, |side| side as i64);
            let ends = g
                .positions(&[2])
                .eq(0)
                .select(g.full(&[], -reach(self.band.before), Scalar::I64), reach(self.band.after) + 1);
            (self.query_positions(&all) + ends).clamp(0, keys).cast(Scalar::I32).broadcast(&all.shape(2))
        });
        Some(g.attend(operands, [mask, visible, sink], (size, self.scale as f32), g.result_dtype(0)))
    }

    fn forward(&self, log_sum: Option<Expr<'g>>) -> Expr<'g> {
        let dtype = self.query.graph().result_dtype(0);
        let output = self.blank_rows(self.values.data.dim(3), dtype);
        self.for_each_tile(|tile| {
            let (scores, sink) = (self.scores(tile), self.sink.map(|sink| tile.of(self.per_query(sink, 1))));
            let peak = sink.iter().fold(scores.max(&[4]), |peak, &sink| peak.maximum(sink));
            let peak = peak.eq(f64::NEG_INFINITY).select(0.0, peak).stored();
            let powers = (scores - peak).weight().stored();
            let total =
                sink.iter().fold(powers.sum(&[4]), |total, &sink| total + (sink - peak).weight()).stored();
            let weighted = tile.product(powers, self.seen_values(tile));
            output.write(&tile.start(), total.eq(0).select(0.0, weighted / total).cast(dtype));
            if let Some(log_sum) = log_sum {
                log_sum.write(&tile.start(), peak + total.log());
            }
        });
        output
    }

    /// The gradients of the query, the keys and the values, each in row-major order.
    pub(crate) fn gradients(
        &self,
        grad_output: Expr<'g>,
        output: Expr<'g>,
        log_sum: Expr<'g>,
    ) -> [Expr<'g>; 3] {
        let g = self.query.graph();
        let [query, grad_output, output, log_sum] =
            [self.query, grad_output, output, log_sum].map(|x| self.per_query(x.stored().float(), x.dim(3)));
        let grad_query = self.blank_rows(self.query.dim(3), g.result_dtype(0));
        let [grad_keys, grad_values] =
            [self.keys, self.values].map(|memory| g.full(&memory.data.unsqueeze(2).shape(), 0, g.float()));
        self.for_each_tile(|tile| {
            let grad = tile.of(grad_output);
            let weights = (self.scores(tile) - tile.of(log_sum)).exp().stored();
            let grad_weights = tile.product(grad, self.values.read(tile).matrix_transpose());
            let grad_scores =
                (weights * (grad_weights - (grad * tile.of(output)).sum(&[4])) * self.scale).stored();
            grad_query.write(
                &tile.start(),
                tile.product(grad_scores, self.keys.read(tile)).cast(g.result_dtype(0)),
            );
            for (total, by_key, rows) in
                [(grad_keys, grad_scores, tile.of(query)), (grad_values, weights, grad)]
            {
                let share = by_key.flatten(2..4).matrix_transpose().matmul(rows.flatten(2..4)).unsqueeze(2);
                let start = [tile.rows[0].start, tile.rows[1].start, 0, tile.keys.start, 0];
                total.scatter(&start, 2, g.full(&[1; 5], 0, Scalar::I32), share, Some(Combiner::Sum));
            }
        });
        [grad_query, grad_keys, grad_values]
    }

    fn scores(&self, tile: &Tile) -> Expr<'g> {
        let query = tile.of(self.per_query(self.query, self.query.dim(3))).float();
        let mut scores = tile.product(query, self.keys.read(tile).matrix_transpose()) * self.scale;
        if let Some(mask) = self.mask {
            scores = scores + tile.of(self.per_query(mask, self.key_count())).slice(4, tile.keys.clone());
        }
        self.visible(tile).map_or(scores, |visible| visible.select(scores, f64::NEG_INFINITY))
    }

    /// Which keys each query of the tile sees, unless that is all.
    fn visible(&self, tile: &Tile) -> Option<Expr<'g>> {
        let keys = self.query.graph().positions(&[tile.keys.len()]);
        // Only one number for each query needs 64 bits, and not each score.
        let limit = |offset: i64| {
            let limit = self.query_positions(tile) + (offset - tile.keys.start as i64);
            limit.clamp(-1, tile.keys.len()).cast(keys.scalar()).stored()
        };
        let first = self.band.before.map(|before| keys.ge(limit(-(before as i64))));
        let last = self.band.after.map(|after| keys.le(limit(after as i64)));
        first.into_iter().chain(last).reduce(|first, last| first & last)
    }

    /// The position among the keys of each query of the tile, as an `I64` that broadcasts to its scores.
    fn query_positions(&self, tile: &Tile) -> Expr<'g> {
        let [users, .., queries] = &tile.rows;
        let own = self.query.graph().positions(&[queries.len(), 1]).cast(Scalar::I64) + queries.start as i64;
        self.band.start.map_or(own, |start| {
            let start = start.broadcast(&[self.query.dim(0)]).slice(0, users.clone());
            own + start.reshape(&[users.len(), 1, 1, 1, 1]).cast(Scalar::I64)
        })
    }

    fn rows(&self) -> [usize; 4] {
        let key_heads = self.keys.data.dim(1);
        [self.query.dim(0), key_heads, self.query.dim(1) / key_heads, self.query.dim(2)]
    }

    /// `x` with a row of `width` for each query, and its heads grouped.
    fn per_query(&self, x: Expr<'g>, width: usize) -> Expr<'g> {
        let [users, key_heads, sharing, queries] = self.rows();
        x.broadcast(&[users, key_heads * sharing, queries, width]).reshape_dims(1..2, &[key_heads, sharing])
    }

    fn blank_rows(&self, width: usize, dtype: DType) -> Expr<'g> {
        self.query.graph().full(&[&self.rows()[..], &[width]].concat(), 0, dtype)
    }

    /// How many of each kind of [`rows`](Self::rows) go into a tile.
    fn tile_size(&self) -> [usize; 4] {
        let (rows, keys) = (self.rows(), self.key_count().max(1));
        let fitting = |dim: usize, cost: usize| (TILE_ELEMENTS / cost).clamp(1, rows[dim]);
        let row = keys.max(self.query.dim(3)).max(self.values.data.dim(3));
        let is_banded = self.band.start.is_none() && self.band.after.is_some();
        let queries = fitting(3, row).min(if is_banded { BAND_QUERIES } else { usize::MAX });
        let sharing = fitting(2, row * queries);
        let copied = keys.saturating_mul(self.keys.copied_width() + self.values.copied_width());
        let per_key_head = copied.saturating_add(row * queries * sharing);
        let key_heads = fitting(1, per_key_head);
        [fitting(0, per_key_head * key_heads), key_heads, sharing, queries]
    }

    /// Frees what `compute` made after each tile, so it must write its results to older tensors.
    fn for_each_tile(&self, compute: impl Fn(&Tile)) {
        let (g, rows) = (self.query.graph(), self.rows());
        if rows.contains(&0) {
            return;
        }
        let size = self.tile_size();
        let counts: [usize; 4] = array::from_fn(|dim| rows[dim].div_ceil(size[dim]));
        for index in (0..counts.iter().product()).take_while(|_| !g.has_failed()) {
            let rows: [_; 4] = array::from_fn(|dim| {
                let start = index / counts[dim + 1..].iter().product::<usize>() % counts[dim] * size[dim];
                start..rows[dim].min(start + size[dim])
            });
            let tile = Tile { keys: self.band.reach(&rows[3], self.key_count()), rows };
            g.scoped(|| {
                compute(&tile);
                []
            });
        }
    }
}
