// Each invocation takes the serial positions of one parallel position in order.
@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= p.all_count { return; }
    let first = along_all(origin(), id.x);
    for (var turn = 0u; turn < p.serial_count; turn++) {
        let at = along_serial(first, turn);
        let outcome = evaluate(at, 0u);
        let row = outcome.row - p.rows_start;
        if row < p.rows_count {
            let address = along_rows(at, row).out;
            write_out(address, updated(read_out(address), outcome.value));
        }
    }
}
