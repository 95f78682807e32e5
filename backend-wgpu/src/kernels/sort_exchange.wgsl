var<private> held: array<Record, MEMBERS>;

// Orders a member and the one `distance` further on, if it is the lower of such a pair.
fn order(member: u32, distance: u32, descending: bool) {
    if (member & distance) != 0u { return; }
    let a = held[member];
    let b = held[member | distance];
    let swap = select(lt_u64(b.yz, a.yz), b.x < a.x, eq_u64(a.yz, b.yz)) != descending;
    held[member] = select(a, b, swap);
    held[member | distance] = select(b, a, swap);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= p.all_count { return; }
    let at = along_all(origin(), id.x);
    let descending = (at.position & p.run) != 0u;
    held[$m] = read_record(at.member$m);
    order($mu, MEMBERS >> ($su + 1u), descending);
    write_record(at.member$m, held[$m]);
}
