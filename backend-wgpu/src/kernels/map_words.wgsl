// One word of consecutive narrow elements for each invocation, which then needs no atomics.
@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    const BITS = 32u / PER_WORD;
    let first = origin().out;
    let word = first / PER_WORD + id.x;
    var bits = 0u;
    var written = 0u;
    for (var slot = 0u; slot < PER_WORD; slot++) {
        let index = word * PER_WORD + slot - first;
        if index >= p.all_count { continue; }
        let outcome = evaluate(along_all(origin(), index), 0u);
        if outcome.live {
            bits |= stored_bits(outcome.value) << (slot * BITS);
            written |= ((1u << BITS) - 1u) << (slot * BITS);
        }
    }
    if written == 0u { return; }
    if written != 0xffffffffu { bits |= out_words[word] & ~written; }
    out_words[word] = bits;
}
