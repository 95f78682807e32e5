// A workgroup computes TILE by TILE sums. In each round every invocation brings four elements of
// each operand to workgroup memory, and fetches the next four while it multiplies.

const TILE = 16u * ROWS;
const TILE_DEPTH = 4u * WORKGROUP / TILE;

var<workgroup> a_tile: array<T, TILE_DEPTH * TILE>;
var<workgroup> b_tile: array<T, TILE_DEPTH * TILE>;

// The line and the depth within the tile at which an invocation's four elements start.
fn share_of(invocation: u32, across: bool) -> vec2<u32> {
    let along = vec2(invocation / (TILE_DEPTH / 4u), invocation % (TILE_DEPTH / 4u) * 4u);
    return select(along, vec2(invocation * 4u % TILE, invocation * 4u / TILE), across);
}

// An invocation's lines come in runs of four, 64 apart, which spreads its neighbours over the memory banks.
fn line_in_tile(lane: u32, n: u32) -> u32 { return n / 4u * 64u + lane * 4u + n % 4u; }

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let tiles = (vec2(p.rows_count, p.columns_count) + TILE - 1u) / TILE;
    let first = vec2(group.x / tiles.y % tiles.x, group.x % tiles.y) * TILE;
    let base = along_batch(origin(), group.x / tiles.y / tiles.x);
    let lane = vec2(invocation / 16u, invocation % 16u);
    let a_share = share_of(invocation, a_ACROSS);
    let b_share = share_of(invocation, b_ACROSS);
    let a_line = along_rows(base, min(first.x + a_share.x, p.rows_count - select(1u, 4u, a_ACROSS)));
    let b_line = along_columns(base, min(first.y + b_share.x, p.columns_count - select(1u, 4u, b_ACROSS)));

    var sum$r_$c = T();
    var tap_index = 0u;
    var k = 0u;
    var a = fetch_a(a_line, Place(), a_share.y);
    var b = fetch_b(b_line, Place(), b_share.y);
    while tap_index < p.taps_count {
        a_tile[a_share.y * TILE + a_share.x + $du * select(TILE, 1u, a_ACROSS)] = a[$d];
        b_tile[b_share.y * TILE + b_share.x + $du * select(TILE, 1u, b_ACROSS)] = b[$d];
        workgroupBarrier();
        k += TILE_DEPTH;
        if k >= p.depth_count {
            k = 0u;
            tap_index++;
        }
        let tap = along_taps(Place(), min(tap_index, p.taps_count - 1u));
        a = fetch_a(a_line, tap, k + a_share.y);
        b = fetch_b(b_line, tap, k + b_share.y);
        for (var term = 0u; term < TILE_DEPTH; term += 4u) {
            let a$r_$d = a_tile[(term + $du) * TILE + line_in_tile(lane.x, $ru)];
            let b$c_$d = b_tile[(term + $du) * TILE + line_in_tile(lane.y, $cu)];
            sum$r_$c = madd_$t(a$r_$d, b$c_$d, sum$r_$c);
        }
        workgroupBarrier();
    }

    var sums: array<T, ROWS * COLUMNS>;
    sums[$ru * COLUMNS + $cu] = sum$r_$c;
    for (var n = 0u; n < ROWS * COLUMNS; n++) {
        let row = first.x + line_in_tile(lane.x, n / COLUMNS);
        let column = first.y + line_in_tile(lane.y, n % COLUMNS);
        if row < p.rows_count && column < p.columns_count {
            deliver(along_columns(along_rows(base, row), column).out, sums[n]);
        }
    }
}
