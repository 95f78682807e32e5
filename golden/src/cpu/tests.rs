use super::*;
use crate::kernel::conformance;

#[test]
fn maps_conform() {
    conformance::map(&Cpu).unwrap();
}

#[test]
fn others_conform() {
    for suite in
        [conformance::store, conformance::scatter, conformance::reduce, conformance::scan, conformance::sort]
    {
        suite(&Cpu).unwrap();
    }
}
