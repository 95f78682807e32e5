//! Every kernel against the reference backend, whole and in pieces.

use naga::back::{hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use ttir_kernels::Backend;
use ttir_kernels::kernel::conformance::{self, Failures};

use super::{TINY, open};
use crate::Tuning;

fn check(suite: fn(&dyn Backend) -> Result<(), Failures>, tuning: Tuning) {
    for limits in [None, Some(TINY)] {
        let Some(gpu) = open(limits, tuning) else { return };
        suite(&gpu).unwrap_or_else(|failures| panic!("with limits {limits:?}, {failures}"));
        if limits.is_none() {
            gpu.with_device(|device| Ok(device.shaders()))
                .unwrap()
                .iter()
                .for_each(|wgsl| translate(wgsl, tuning));
        }
    }
}

/// Whatever the adapter, a shader must need no optional feature but those of its tuning, and must translate for Metal and DX12.
fn translate(wgsl: &str, tuning: Tuning) {
    let optional = if tuning == Tuning::Hardware { Capabilities::SUBGROUP } else { Capabilities::empty() };
    let module = naga::front::wgsl::parse_str(wgsl).unwrap();
    let info = Validator::new(ValidationFlags::all(), optional).validate(&module).unwrap();
    let options = msl::Options { lang_version: (2, 0), ..Default::default() };
    let (_, metal) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
    assert!(matches!(metal.entry_point_names[..], [Ok(_)]));
    let options = Default::default();
    let direct3d =
        hlsl::Writer::new(String::new(), &options, &Default::default()).write(&module, &info, None).unwrap();
    assert!(matches!(direct3d.entry_point_names[..], [Ok(_)]));
}

macro_rules! suites {
    ($($test:ident: $suite:ident, $tuning:ident;)*) => {$(
        #[test]
        fn $test() {
            check(conformance::$suite, Tuning::$tuning);
        }
    )*};
}

// Sorts and the matrix unit have one shader for all adapters, and a scan is made of Maps.
suites! {
    map: map, Software;
    map_for_hardware: map, Hardware;
    store: store, Software;
    store_for_hardware: store, Hardware;
    scatter: scatter, Software;
    scatter_for_hardware: scatter, Hardware;
    reduce: reduce, Software;
    reduce_for_hardware: reduce, Hardware;
    scan: scan, Software;
    sort: sort, Software;
    matmul: matmul, Software;
    matmul_for_hardware: matmul, Hardware;
    matrix_unit: matrix_unit, Software;
    conv: conv, Software;
    conv_for_hardware: conv, Hardware;
    rows_for_hardware: fused_rows, Hardware;
    attention_for_hardware: attention, Hardware;
}
