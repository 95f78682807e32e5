// This invocation's number in its workgroup.
var<private> invocation: u32;

var<workgroup> exchange: array<vec4<u32>, SEATS>;

fn team_size() -> u32 { return 1u << p.team_bits; }

// This invocation's number in its team.
fn member() -> u32 { return (invocation >> p.spacing_bits) & (team_size() - 1u); }

// The number of this invocation's team among those of all workgroups.
fn team_number(group: u32) -> u32 {
    let within = (invocation >> (p.spacing_bits + p.team_bits) << p.spacing_bits) | (invocation & ((1u << p.spacing_bits) - 1u));
    return group * (SEATS >> p.team_bits) + within;
}

// The words of the invocation whose number differs in the bit `distance`.
fn through_memory(sent: vec4<u32>, distance: u32) -> vec4<u32> {
    exchange[invocation] = sent;
    workgroupBarrier();
    let received = exchange[invocation ^ distance];
    workgroupBarrier();
    return received;
}
