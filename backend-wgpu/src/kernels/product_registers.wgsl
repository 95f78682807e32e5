// Each invocation keeps ROWS by COLUMNS sums, and adds STEP terms to each in one round.

// The line that fetch `n` of a block starts on. Past the end it is the last, whose sums are dropped.
fn line_of(first: u32, n: u32, count: u32, across: bool) -> u32 {
    return select(min(first + n, count - 1u), min(first + n / 4u * 4u, count - 4u), across);
}

@compute @workgroup_size(BLOCKS_PER_WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let column_blocks = (p.columns_count + COLUMNS - 1u) / COLUMNS;
    let first_column = id.x % column_blocks * COLUMNS;
    let first_row = id.x / column_blocks / p.batch_count * ROWS;
    if first_row >= p.rows_count { return; }
    let base = along_batch(origin(), id.x / column_blocks % p.batch_count);
    let row$r = along_rows(base, line_of(first_row, $ru, p.rows_count, a_ACROSS));
    let column$c = along_columns(base, line_of(first_column, $cu, p.columns_count, b_ACROSS));

    var sum$r_$c = T();
    for (var tap_index = 0u; tap_index < p.taps_count; tap_index++) {
        let tap = along_taps(Place(), tap_index);
        for (var k = 0u; k < p.depth_count; k += STEP) {
            var a: array<Quad, ROWS>;
            var b: array<Quad, COLUMNS>;
            a[$r] = factors_a(fetch_a(row$r, tap, k + select(0u, $ru % 4u, a_ACROSS)));
            b[$c] = factors_b(fetch_b(column$c, tap, k + select(0u, $cu % 4u, b_ACROSS)));
            let a$r_$d = a[select($r, $r / 4 * 4 + $d, a_ACROSS)][select($d, $r % 4, a_ACROSS)];
            let b$c_$d = b[select($c, $c / 4 * 4 + $d, b_ACROSS)][select($d, $c % 4, b_ACROSS)];
            sum$r_$c = madd_$t(a$r_$d, b$c_$d, sum$r_$c);
        }
    }

    var sums: array<T, ROWS * COLUMNS>;
    sums[$ru * COLUMNS + $cu] = sum$r_$c;
    for (var row = 0u; row < min(ROWS, p.rows_count - first_row); row++) {
        let at = along_rows(base, first_row + row);
        for (var column = 0u; column < min(COLUMNS, p.columns_count - first_column); column++) {
            deliver(along_columns(at, first_column + column).out, flushed(sums[row * COLUMNS + column]));
        }
    }
}
