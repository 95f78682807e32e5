fn find_total$n(row: Place, len: u32) {
    var total = $identity;
    for (var index = member() * WIDTH; index < len; index += team_size() * WIDTH) {
        let at = along_row(row, index);
        load_quads(at);
        total = $combine(total, term$n(beside_row(at, $su), $su));
    }
    total$n = joined$n(total);
}
