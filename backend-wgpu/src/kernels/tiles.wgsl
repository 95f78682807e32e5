// Two operands in workgroup memory, TILE_DEPTH terms deep, in steps of four terms.
//
// `tile[n][step][lane]` is the `n`th quad that the invocations of a lane need for a step. In the loop over
// steps, `n` is a constant and the rest is one address for all quads, so clamping the indices costs next to nothing.
// The spare lane spreads the steps over the memory banks.

const STEPS = TILE_DEPTH / 4u;
const LANES = ROW_LANES * COLUMN_LANES;

var<workgroup> a_tile: array<array<array<Quad, ROW_LANES + 1u>, STEPS>, ROWS>;
var<workgroup> b_tile: array<array<array<Quad, COLUMN_LANES + 1u>, STEPS>, COLUMNS>;

// A lane's lines come in runs of four, and neighbouring lanes have neighbouring runs.
fn line_in_tile(lane: u32, n: u32, lanes: u32) -> u32 { return (n / 4u * lanes + lane) * 4u + n % 4u; }

// The line and the term at which a quad starts, and its place in the tile.
struct Share { line: u32, k: u32, n: u32, step: u32, lane: u32 }

// Quads are numbered as they lie in memory: each is four terms of a line, or goes `across` four lines.
fn share_of(number: u32, lanes: u32, span: u32, across: bool) -> Share {
    let runs = lanes * span / 4u;
    let line = select(number / STEPS, number % runs * 4u, across);
    let k = select(number % STEPS * 4u, number / runs, across);
    return Share(line, k, line / 4u / lanes * 4u + select(line, k, across) % 4u, k / 4u, line / 4u % lanes);
}
