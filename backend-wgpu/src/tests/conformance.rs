//! Every kernel against the reference backend, whole and in pieces.

use naga::back::{hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use ttir_kernels::Backend;
use ttir_kernels::kernel::conformance::{self, Failures};

use super::{TINY, open};

fn check(suite: fn(&dyn Backend) -> Result<(), Failures>, hardware_kernels: bool) {
    for limits in [None, Some(TINY)] {
        let Some(gpu) = open(limits, hardware_kernels) else { return };
        suite(&gpu).unwrap_or_else(|failures| panic!("with limits {limits:?}, {failures}"));
        if limits.is_none() {
            gpu.with_device(|device| Ok(device.shaders())).unwrap().iter().for_each(|wgsl| translate(wgsl));
        }
    }
}

/// Whatever the adapter, a shader must need no optional feature, and must translate for Metal and DX12.
fn translate(wgsl: &str) {
    let module = naga::front::wgsl::parse_str(wgsl).unwrap();
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
    let options = msl::Options { lang_version: (2, 0), ..Default::default() };
    let (_, metal) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
    assert!(matches!(metal.entry_point_names[..], [Ok(_)]));
    let options = Default::default();
    let direct3d =
        hlsl::Writer::new(String::new(), &options, &Default::default()).write(&module, &info, None).unwrap();
    assert!(matches!(direct3d.entry_point_names[..], [Ok(_)]));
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
    matrix_unit: matrix_unit, false;
    conv: conv, false;
    conv_for_hardware: conv, true;
}
