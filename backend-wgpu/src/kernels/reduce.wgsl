// Part `n` of an output takes the values n, n + parts, n + 2 parts and so on.
// Neighbouring invocations take neighbouring parts or outputs, whichever lie closer in memory.
@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= p.kept_count * p.parts_count { return; }
    let inner = select(p.kept_count, p.parts_count, p.along_rows != 0u);
    let split = vec2(id.x / inner, id.x % inner);
    let output_and_part = select(split.yx, split, p.along_rows != 0u);
    let first = along_parts(along_kept(origin(), output_and_part.x), output_and_part.y);
    var total = $identity;
    for (var index = p.parts_start + output_and_part.y; index < p.reduced_count; index += p.parts) {
        let outcome = evaluate(along_reduced(first, index));
        total = select(total, combine(total, outcome.value), outcome.live);
    }
    deliver(first.out, total);
}
