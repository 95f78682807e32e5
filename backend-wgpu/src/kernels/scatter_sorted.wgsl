// Writes to one element follow one another. The invocation at the first of them does them all, in order.
@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let first = id.x / p.all_count;
    if first >= p.serial_count { return; }
    let line = along_all(origin(), id.x % p.all_count);
    let index = evaluate(along_serial(line, first), 0u).row;
    if index - p.rows_start >= p.rows_count { return; }
    if first > 0u && evaluate(along_serial(line, first - 1u), 0u).row == index { return; }
    let address = along_rows(line, index - p.rows_start).out;
    var element = read_out(address);
    for (var turn = first; turn < p.serial_count; turn++) {
        let outcome = evaluate(along_serial(line, turn), 0u);
        if outcome.row != index { break; }
        element = updated(element, outcome.value);
    }
    write_out(address, element);
}
