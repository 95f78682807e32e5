// The members of an output's teams take its values in turn, RUN neighbours at a time, for OUTPUTS neighbouring outputs.
// Neighbouring teams take neighbouring parts or outputs, whichever lie closer in memory.
@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3<u32>, seat: Seat) {
    take_seat(seat);
    let team = team_number(group.x);
    let outputs = p.kept_count / OUTPUTS;
    let exists = team < outputs * p.parts_count;
    let inner = select(outputs, p.parts_count, p.along_rows != 0u);
    let split = vec2(team / inner, team % inner);
    let output_and_part = select(split.yx, split, p.along_rows != 0u);
    let first = along_parts(along_kept(origin(), output_and_part.x * OUTPUTS), output_and_part.y);
    var totals: array<T, OUTPUTS>;
    totals[$o] = $identity;
    let turn = (p.parts_start + output_and_part.y) * team_size() + member();
    for (var index = turn * RUN; exists && index < p.reduced_count; index += p.parts * team_size() * RUN) {
        let at = along_reduced(first, index);
        load_quads(at);
        let outcome$s = evaluate(beside_$fast(at, $su), $su);
        totals[$su / RUN] = select(totals[$su / RUN], combine(totals[$su / RUN], outcome$s.value), outcome$s.live);
    }
    let total$o = joined(totals[$o]);
    if exists && member() == 0u { deliver(beside_kept(first, $ou).out, total$o); }
}
