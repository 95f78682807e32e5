// One element for each invocation.
@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= p.all_count { return; }
    let at = along_all(origin(), id.x);
    let outcome = evaluate(at);
    if outcome.live { write_out(at.out, $value); }
}
