// A workgroup computes a tile of sums. In each round every invocation brings some quads of each operand to
// workgroup memory, and fetches the next ones while it multiplies.

const TILE = vec2(ROW_LANES * ROWS, COLUMN_LANES * COLUMNS);

// Delivers the sums of four neighbouring columns, as far as they exist.
fn deliver_run(base: Place, row: u32, column: u32, quad: Quad) {
    if row >= p.rows_count || column >= p.columns_count { return; }
    let at = along_columns(along_rows(base, row), column);
    let left = p.columns_count - column;
    $output
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let tiles = (vec2(p.rows_count, p.columns_count) + TILE - 1u) / TILE;
    let first = vec2(group.x / tiles.y % tiles.x, group.x % tiles.y) * TILE;
    let base = along_batch(origin(), group.x / tiles.y / tiles.x);
    let lane = vec2(invocation / COLUMN_LANES, invocation % COLUMN_LANES);
    let a_share$f = share_of(invocation + $fu * LANES, ROW_LANES, ROWS, a_ACROSS);
    let b_share$g = share_of(invocation + $gu * LANES, COLUMN_LANES, COLUMNS, b_ACROSS);
    let a_line$f = along_rows(base, min(first.x + a_share$f.line, p.rows_count - select(1u, 4u, a_ACROSS)));
    let b_line$g = along_columns(base, min(first.y + b_share$g.line, p.columns_count - select(1u, 4u, b_ACROSS)));

    var sum$r_$c = T();
    var tap_index = 0u;
    var k = 0u;
    var a_next$f = fetch_a(a_line$f, Place(), a_share$f.k);
    var b_next$g = fetch_b(b_line$g, Place(), b_share$g.k);
    while tap_index < p.taps_count {
        a_tile[a_share$f.n][a_share$f.step][a_share$f.lane] = factors_a(a_next$f);
        b_tile[b_share$g.n][b_share$g.step][b_share$g.lane] = factors_b(b_next$g);
        workgroupBarrier();
        k += TILE_DEPTH;
        if k >= p.depth_count {
            k = 0u;
            tap_index++;
        }
        // Without this branch, Mesa moves the loads behind the products that should hide them.
        if tap_index < p.taps_count {
            let tap = along_taps(Place(), tap_index);
            a_next$f = fetch_a(a_line$f, tap, k + a_share$f.k);
            b_next$g = fetch_b(b_line$g, tap, k + b_share$g.k);
        }
        for (var step = 0u; step < STEPS; step++) {
            var a: array<Quad, ROWS>;
            var b: array<Quad, COLUMNS>;
            a[$r] = a_tile[$r][step][lane.x];
            b[$c] = b_tile[$c][step][lane.y];
            let a$r_$d = a[select($r, $r / 4 * 4 + $d, a_ACROSS)][select($d, $r % 4, a_ACROSS)];
            let b$c_$d = b[select($c, $c / 4 * 4 + $d, b_ACROSS)][select($d, $c % 4, b_ACROSS)];
            sum$r_$c = madd_$t(a$r_$d, b$c_$d, sum$r_$c);
        }
        workgroupBarrier();
    }

    var sums: array<array<Quad, COLUMNS / 4u>, ROWS>;
    sums[$r][$c / 4][$c % 4] = sum$r_$c;
    let row$r = first.x + line_in_tile(lane.x, $ru, ROW_LANES);
    deliver_run(base, row$r, first.y + line_in_tile(lane.y, 4u * $qu, COLUMN_LANES), flushed_quad(sums[$r][$q]));
}
