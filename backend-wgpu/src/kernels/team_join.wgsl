// Partners join the same two values in the same order, so all members end with the same bits.
fn $name(value: $T) -> $T {
    var total = value;
    for (var bit = p.spacing_bits; bit < p.spacing_bits + p.team_bits; bit++) {
        let distance = 1u << bit;
        let other = $other;
        let is_first = (invocation & distance) == 0u;
        total = $combine(select(other, total, is_first), select(total, other, is_first));
    }
    return total;
}
