//! Tests that need an adapter. Without one they skip, unless `TTIR_REQUIRE_GPU=1`.

mod conformance;

use std::io::Write;
use std::sync::LazyLock;

use crate::{Adapter, Gpu, Limits, Options, adapters};

/// So low that small tensors lie in several buffers, and most kernels are cut into many pieces.
const TINY: Limits = Limits { buffer_bytes: 10 << 10, binding_bytes: 4 << 10, workgroups: 3 };

fn open(limits: Option<Limits>, hardware_kernels: bool) -> Option<Gpu> {
    static BEST: LazyLock<Option<Adapter>> = LazyLock::new(|| adapters().into_iter().next());
    let Some(adapter) = BEST.as_ref() else {
        assert!(std::env::var("TTIR_REQUIRE_GPU").as_deref() != Ok("1"), "there is no GPU adapter");
        // The test harness would hide `eprintln!`.
        writeln!(std::io::stderr(), "skipped: there is no GPU adapter").unwrap();
        return None;
    };
    Some(Gpu::on(adapter, Options { limits, hardware_kernels: Some(hardware_kernels) }).unwrap())
}
