//! Every kernel against the reference backend, whole and in pieces.

use ttir_golden::Backend;
use ttir_golden::kernel::conformance::{self, Failures};

use super::{TINY, open};

fn check(suite: fn(&dyn Backend) -> Result<(), Failures>, hardware_kernels: bool) {
    for limits in [None, Some(TINY)] {
        let Some(gpu) = open(limits, hardware_kernels) else { return };
        suite(&gpu).unwrap_or_else(|failures| panic!("with limits {limits:?}, {failures}"));
    }
}

macro_rules! suites {
    ($($test:ident: $suite:ident, $hardware_kernels:literal;)*) => {$(
        #[test]
        fn $test() {
            check(conformance::$suite, $hardware_kernels);
        }
    )*};
}

suites! {
    map: map, false;
    store: store, false;
    scatter: scatter, false;
    reduce: reduce, false;
    reduce_for_hardware: reduce, true;
    scan: scan, false;
    sort: sort, false;
    matmul: matmul, false;
    matmul_for_hardware: matmul, true;
    conv: conv, false;
    conv_for_hardware: conv, true;
}
