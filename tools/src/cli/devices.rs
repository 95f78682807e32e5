//! `ttir devices`.

use std::io::{self, Write};

use crate::table::write_table;

pub(super) fn list(out: &mut dyn Write) -> io::Result<()> {
    let adapters = ttir_wgpu::adapters();
    let auto = adapters.first().filter(|adapter| adapter.hardware);
    let mebibytes = |bytes: u64| format!("{} MiB", bytes >> 20);
    let mut rows = vec![["adapter", "driver", "buffer", "binding", "workgroups"].map(String::from).to_vec()];
    rows.extend(adapters.iter().map(|adapter| {
        let limits = adapter.limits;
        let (buffer, binding) = (mebibytes(limits.buffer_bytes), mebibytes(limits.binding_bytes));
        vec![adapter.to_string(), adapter.driver.clone(), buffer, binding, limits.workgroups.to_string()]
    }));
    match adapters.first() {
        Some(first) => {
            write_table(out, &rows)?;
            writeln!(out, "\n--backend gpu takes {}", first.name)?;
        }
        None => writeln!(out, "no GPU adapter: there is no Vulkan, Metal or DX12 driver")?,
    }
    let cpu = format!("the CPU, with {} threads", rayon::current_num_threads());
    writeln!(out, "--backend auto takes {}", auto.map_or(&cpu, |adapter| &adapter.name))
}
