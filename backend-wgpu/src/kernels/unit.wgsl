// A workgroup computes ROWS by RUN totals: an invocation has four columns of a row. For each tile of the
// summed axis, they split both operands into workgroup memory, and then run the phases on it.

const QUADS = RUN / 4u;
// An odd length spreads the rows over the memory banks.
const ROW_LENGTH = TILE / 4u + 1u;

// For each element: its high part, its low part, and its exponent, signed, in 8, 8 and 16 bits.
var<workgroup> a_tile: array<Whole, ROWS * ROW_LENGTH>;
// All high parts, all low parts, and all exponents.
var<workgroup> b_tile: array<Whole, 3u * TILE * QUADS>;
var<workgroup> quad_tops: array<i32, ROWS * QUADS>;

fn split_a(start: Place, terms: u32, first: u32) -> Whole {
    var elements = Stored();
    if first + $qu < terms { elements[$q] = pack_f32(read_a(along_tile(start, first + $qu).a)); }
    let x = factors_of(elements);
    let high = (x.digits >> vec4(4u)) * x.sign;
    let low = (x.digits & Whole(15)) * 8 * x.sign;
    return (high & Whole(0xff)) | ((low & Whole(0xff)) << vec4(8u)) | ((x.exponent - 127) << vec4(16u));
}

// A part gets 8 more bits, and is nudged by the last of them. That adds less than half a unit to the
// magnitude of a product, so rounding it half up takes its ties away from zero, and changes nothing else.
fn split_b(start: Place, columns: u32, slot: u32) {
    var elements = Stored();
    if $qu < columns { elements[$q] = pack_f32(read_b(along_run(start, slot % QUADS * 4u + $qu).b)); }
    let x = factors_of(elements);
    b_tile[slot] = ((x.digits >> vec4(6u)) * 256 + 1) * x.sign;
    b_tile[TILE * QUADS + slot] = (((x.digits >> vec4(1u)) & Whole(31)) * 256 + 1) * x.sign;
    b_tile[2u * TILE * QUADS + slot] = x.exponent;
}

fn sum_of_eight(row: u32, quad: u32, group: u32, phase: u32) -> Term {
    let a = array(a_tile[row * ROW_LENGTH + 2u * group], a_tile[row * ROW_LENGTH + 2u * group + 1u]);
    let first = 8u * group * QUADS + quad;
    let word$e = a[$e / 4][$e % 4];
    let exponent$e = (word$e >> 16u) + b_tile[2u * TILE * QUADS + first + $eu * QUADS];
    var top = exponent0;
    top = max(top, exponent$e);
    let part$e = (word$e << (24u - phase / 2u * 8u)) >> 24u;
    let product$e = part$e * b_tile[phase % 2u * TILE * QUADS + first + $eu * QUADS];
    var digits = Whole();
    digits += halve(product$e, top + 7 - exponent$e);
    let exponent = top - i32(phase % 2u * 5u + phase / 2u * 7u);
    return Term(select(Whole(), digits, exponent > Whole()), exponent);
}

// Stores the totals and reads them again. The whole workgroup calls this together.
fn spill(total: Stored, invocation: u32) -> Stored {
    var x = with_fraction_bits(total, p.spilled_bits);
    if p.block_mask != 0u {
        let exponents = exponent_of(x);
        quad_tops[invocation] = max(max(exponents.x, exponents.y), max(exponents.z, exponents.w));
        workgroupBarrier();
        var top = 0;
        top = max(top, quad_tops[invocation / QUADS * QUADS + $qu]);
        x = in_block(x, Whole(top));
    }
    return cut(x, p.operand_bits);
}

@compute @workgroup_size(ROWS * QUADS)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let bands = (p.rows_count + ROWS - 1u) / ROWS;
    let run = group.x % p.runs_count;
    let base = along_runs(along_batch(origin(), group.x / p.runs_count / bands), run);
    // The row within the workgroup, and also the term at which this invocation splits `b`.
    let lane = invocation / QUADS;
    let quad = invocation % QUADS;
    let row = group.x / p.runs_count % bands * ROWS + lane;
    let line = along_rows(base, row);
    let columns = p.n - min(p.n, (p.runs_start + run) * RUN + 4u * quad);
    let results = select(0u, columns, row < p.rows_count);
    let place$q = along_run(line, 4u * quad + $qu);

    var total = Stored();
    // The sum in memory of the blocks before this one, while that is summed apart.
    var stored = Stored();
    if p.tiles_start > 0u && $qu < results { total[$q] = out_words[place$q.out]; }
    if p.tiles_start > 0u && $qu < results && p.blocks_apart > 1u { stored[$q] = stored_words[place$q.stored]; }

    for (var index = 0u; index < p.tiles_count; index++) {
        let tile = p.tiles_start + index;
        let terms = min(TILE, p.k - tile * TILE);
        let a_terms = select(0u, terms, row < p.rows_count);
        a_tile[lane * ROW_LENGTH + 2u * quad + $hu] = split_a(along_tiles(line, index), a_terms, 8u * quad + 4u * $hu);
        split_b(along_tile(along_tiles(base, index), lane), select(0u, columns, lane < terms), invocation);
        workgroupBarrier();

        let block = tile / p.block_tiles;
        let is_apart = block < p.blocks_apart;
        if block > 0u && tile % p.block_tiles == 0u {
            if is_apart {
                stored = total;
                total = Stored();
            } else {
                total = spill(total, invocation);
            }
        }
        for (var turn = 0u; turn < 2u * p.phases && results > 0u; turn++) {
            let sum$h = sum_of_eight(lane, quad, turn % 2u * 2u + $hu, turn / 2u);
            total = accumulate(total, sum0, sum1);
        }
        if block > 0u && is_apart && ((tile + 1u) % p.block_tiles == 0u || p.k - tile * TILE <= TILE) {
            total = add_stored(total, stored);
        }
        workgroupBarrier();
    }

    if $qu < results { out_words[place$q.out] = total[$q]; }
    if $qu < results && p.blocks_apart > 1u { stored_words[place$q.stored] = stored[$q]; }
}
