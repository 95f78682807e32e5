// The members of a team take the positions of its row in turn, WIDTH neighbours at a time.
@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3<u32>, seat: Seat) {
    take_seat(seat);
    let team = team_number(group.x);
    let row = along_kept(origin(), team);
    // A team past the last row must still take part in the barriers.
    let len = select(0u, p.row_count, team < p.kept_count);
    $totals
    for (var index = member() * WIDTH; index < len; index += team_size() * WIDTH) {
        store(along_row(row, index), 0u);
    }
}
