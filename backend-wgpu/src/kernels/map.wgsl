// WIDTH neighbouring elements for each invocation.
@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x * WIDTH < p.all_count { store(along_all(origin(), id.x * WIDTH), 0u); }
}
