// A workgroup turns SIDE by SIDE positions. Each invocation reads four neighbours, and writes four others.

// This invocation's line in a tile, and where its four positions start on it.
var<private> own: vec2<u32>;

fn stage(at: Place, left: u32) {
    $loads
}

@compute @workgroup_size(SIDE * SIDE / 4u)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let size = vec2(p.read_count, p.written_count);
    let tiles = (size + SIDE - 1u) / SIDE;
    let first = vec2(group.x / tiles.y % tiles.x, group.x % tiles.y) * SIDE;
    let base = along_all(origin(), group.x / tiles.y / tiles.x);
    own = vec2(invocation * 4u / SIDE, invocation * 4u % SIDE);

    let source = first + own.yx;
    if all(source < size) { stage(along_written(along_read(base, source.x), source.y), size.x - source.x); }
    workgroupBarrier();
    let sink = first + own;
    if any(sink >= size) { return; }
    for (var slot = 0u; slot < min(STORES, size.y - sink.y); slot++) {
        store(along_written(along_read(base, sink.x), sink.y + slot), slot);
    }
}
