@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= p.all_count { return; }
    let at = along_all(origin(), id.x);
    // Padding sorts last.
    var key = vec2(0xffffffffu);
    if at.position < p.row { key = vec2<u32>($key) ^ vec2(p.flip); }
    write_record(at.record, Record(at.position, key));
}
