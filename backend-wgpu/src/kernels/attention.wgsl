// A team of COLUMN_LANES invocations has four queries, one in each component of its vectors. For each tile of keys,
// the workgroup multiplies queries by keys, and then weights by values, both through the tiles in workgroup memory.

// The peak starts here and not at minus infinity, so that a score of minus infinity weighs 0 and not NaN.
const LOWEST = 0xff7fffffu;

var<workgroup> lane_ranges: array<vec2<u32>, ROW_LANES>;
var<workgroup> workgroup_range: vec2<u32>;

fn minus_infinity() -> f32 { return float(SIGN | INFINITY); }

fn add_quads(a: Quad, b: Quad) -> Quad { return a + b; }

fn weights_of(x: Quad) -> Quad { return flushed_quad(Quad(exp_f32(x.x), exp_f32(x.y), exp_f32(x.z), exp_f32(x.w))); }

fn sink_of(at: Place, part: u32) -> f32 { return select(minus_infinity(), $SINK, part == 0u); }

// The first key that a query sees and the one after its last, counted within a part. If it sees none, (2^32 - 1, 0).
fn seen_by(at: Place, part: u32) -> vec2<u32> {
    let start = part * p.keys_count;
    let range = clamp($SEEN, vec2(start), vec2(start + p.keys_count)) - start;
    return select(vec2(0xffffffffu, 0u), range, range.x < range.y);
}

fn hull(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> { return vec2(min(a.x, b.x), max(a.y, b.y)); }

// The keys that any query of the workgroup sees.
fn seen_by_any(own: vec2<u32>) -> vec2<u32> {
    if member() == 0u { lane_ranges[invocation / COLUMN_LANES] = own; }
    workgroupBarrier();
    if invocation == 0u {
        var range = own;
        for (var lane = 1u; lane < ROW_LANES; lane++) { range = hull(range, lane_ranges[lane]); }
        workgroup_range = range;
    }
    return workgroupUniformLoad(&workgroup_range);
}

fn score_of(product: f32, row: Place, key: u32, seen: vec2<u32>) -> f32 {
    if key < seen.x || key >= seen.y { return minus_infinity(); }
    let at = along_keys(row, key);
    return keep(product * float(p.factor)) + $MASK;
}

fn note_scores(at: Place, peak: f32, total: f32) { $NOTE }

fn deliver_run(row: Place, column: u32, sums: Quad, total: f32) {
    let at = along_columns(row, column);
    var quad = Quad();
    quad[$d] = select(div_f32(flushed(sums[$d]), total), 0.0, magnitude(total) == 0u);
    $OUTPUT
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3<u32>, seat: Seat) {
    take_seat(seat);
    const TILE = vec2(ROW_LANES * ROWS, COLUMN_LANES * COLUMNS);
    let tiles = (vec2(p.rows_count, p.columns_count) + TILE - 1u) / TILE;
    // In a causal attention the last queries have the most to do, so they start first.
    let first = vec2(tiles.x - 1u - group.x / tiles.y % tiles.x, group.x % tiles.y) * TILE;
    let matrix = group.x / tiles.y / tiles.x;
    let base = along_parts(along_batch(origin(), matrix / p.parts_count), matrix % p.parts_count);
    let part = p.parts_start + matrix % p.parts_count;
    let lane = vec2(invocation / COLUMN_LANES, invocation % COLUMN_LANES);

    let row$r = along_rows(base, min(first.x + 4u * lane.x + $ru, p.rows_count - 1u));
    let seen$r = seen_by(row$r, part);
    let range = seen_by_any(hull(hull(seen0, seen1), hull(seen2, seen3)));
    let query_share = share_of(invocation, ROW_LANES, ROWS, false);
    let query_line = along_rows(base, min(first.x + query_share.line, p.rows_count - 1u));
    let key_share$f = share_of(invocation + $fu * LANES, COLUMN_LANES, 4u, false);
    let value_share$g = share_of(invocation + $gu * LANES, COLUMN_LANES, COLUMNS, true);

    let sinks = Quad(sink_of(row0, part), sink_of(row1, part), sink_of(row2, part), sink_of(row3, part));
    var peak = max(sinks, Quad(float(LOWEST)));
    // Each member has the weights of its own keys until the end.
    var total = select(Quad(), weights_of(sinks - peak), lane.y == 0u);
    var sum$c = Quad();
    for (var start = range.x; start < range.y; start += TILE_KEYS) {
        let key_line$f = along_keys(base, min(start + key_share$f.line, range.y - 1u));
        var score$k = Quad();
        for (var k = 0u; k < p.depth_count; k += TILE_DEPTH) {
            let query = fetch_query(query_line, Place(), k + query_share.k);
            let key$f = fetch_key(key_line$f, Place(), k + key_share$f.k);
            a_tile[query_share.n][query_share.step][query_share.lane] = factors_query(query);
            b_tile[key_share$f.n][key_share$f.step][key_share$f.lane] = factors_key(key$f);
            workgroupBarrier();
            for (var step = 0u; step < STEPS; step++) {
                let a$r = a_tile[$r][step][lane.x];
                let b$k = b_tile[$k][step][lane.y];
                score$k = fma(Quad(a0[$d], a1[$d], a2[$d], a3[$d]), Quad(b$k[$d]), score$k);
            }
            workgroupBarrier();
        }
        score$k[$r] = score_of(score$k[$r], row$r, start + 4u * lane.y + $ku, seen$r);

        // `max` may drop a NaN, but its weight is NaN all the same.
        let higher = max(peak, largest(max(max(score0, score1), max(score2, score3))));
        let shrinking = weights_of(peak - higher);
        peak = higher;
        total *= shrinking;
        sum$c *= shrinking;
        // A round takes one key of each member.
        for (var turn = 0u; turn < 4u; turn++) {
            let key_of_value$g = start + 4u * value_share$g.k + turn;
            let line$g = along_keys(base, min(key_of_value$g, range.y - 1u));
            let value$g = fetch_value(line$g, Place(), first.y + value_share$g.line);
            let weights = weights_of(score0 - peak);
            total += weights;
            score0 = score1;
            score1 = score2;
            score2 = score3;
            a_tile[lane.y % 4u][lane.y / 4u][lane.x] = weights;
            b_tile[value_share$g.n][value_share$g.step][value_share$g.lane] = select(Quad(), factors_value(value$g), key_of_value$g < range.y);
            workgroupBarrier();
            for (var step = 0u; step < STEPS; step++) {
                var b: array<Quad, COLUMNS>;
                let a$d = a_tile[$d][step][lane.x];
                b[$c] = b_tile[$c][step][lane.y];
                sum$c = fma(a$d, Quad(b[$c / 4 * 4 + $d][$c % 4]), sum$c);
            }
            workgroupBarrier();
        }
    }
    total = added(total);

    var sums: array<array<Quad, COLUMNS / 4u>, ROWS>;
    sums[$r][$c / 4][$c % 4] = sum$c[$r];
    for (var n = 0u; n < ROWS * COLUMNS / 4u; n++) {
        let own = vec2(n % ROWS, n / ROWS);
        let row = first.x + 4u * lane.x + own.x;
        let column = first.y + line_in_tile(lane.y, 4u * own.y, COLUMN_LANES);
        if row >= p.rows_count || column >= p.columns_count { continue; }
        let at = along_rows(base, row);
        if column == 0u { note_scores(at, peak[own.x], total[own.x]); }
        deliver_run(at, column, sums[own.x][own.y], total[own.x]);
    }
}
