struct Seat {
    @builtin(local_invocation_index) index: u32,
    @builtin(num_subgroups) subgroups: u32,
    @builtin(subgroup_id) subgroup: u32,
    @builtin(subgroup_size) size: u32,
    @builtin(subgroup_invocation_id) within: u32,
}

// Invocations less than this far apart share a subgroup.
var<private> reach: u32;

// No API promises which invocations form a subgroup, so they are numbered by subgroup. Nor need all be full.
fn take_seat(seat: Seat) {
    let are_full = seat.subgroups * seat.size == SEATS;
    invocation = select(seat.index, seat.subgroup * seat.size + seat.within, are_full);
    reach = select(1u, seat.size, are_full);
}

fn from_partner(sent: vec4<u32>, distance: u32) -> vec4<u32> {
    if distance < reach { return subgroupShuffleXor(sent, distance); }
    return through_memory(sent, distance);
}
