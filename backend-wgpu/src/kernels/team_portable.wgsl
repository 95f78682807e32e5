struct Seat { @builtin(local_invocation_index) index: u32 }

fn take_seat(seat: Seat) { invocation = seat.index; }

fn from_partner(sent: vec4<u32>, distance: u32) -> vec4<u32> { return through_memory(sent, distance); }
