// The position, then the key from its low end. A 32-bit key leaves the last word zero.
alias Record = vec3<u32>;

fn read_record(at: u32) -> Record {
    var record = Record();
    record[$w] = records_words[at + $wu];
    return record;
}

fn write_record(at: u32, record: Record) {
    records_words[at + $wu] = record[$w];
}
