//! `ttir devices`.

use std::io::{self, Write};

use crate::table::write_table;

pub(super) fn list(out: &mut dyn Write) -> io::Result<()> {
    let adapters = ttir_wgpu::adapters();
    let auto = adapters.first().filter(|adapter| adapter.hardware);
    let mebibytes = |bytes: u64| format!("{} MiB", bytes >> 20);
    let columns = ["number", "adapter", "PCI bus id", "driver", "buffer", "binding", "workgroups"];
    let mut rows = vec![columns.map(String::from).to_vec()];
    rows.extend(adapters.iter().enumerate().map(|(number, adapter)| {
        vec![
            number.to_string(),
            adapter.to_string(),
            adapter.pci_bus_id.as_deref().unwrap_or("-").into(),
            adapter.driver.clone(),
            mebibytes(adapter.limits.buffer_bytes),
            mebibytes(adapter.limits.binding_bytes),
            adapter.limits.workgroups.to_string(),
        ]
    }));
    match adapters.first() {
        Some(first) => {
            write_table(out, &rows)?;
            writeln!(out, "\n--backend gpu takes {}", first.name)?;
        }
        None => writeln!(out, "no GPU adapter: there is no Vulkan, Metal or DX12 driver")?,
    }
    let cpu = format!("the CPU, with {} threads", rayon::current_num_threads());
    match auto {
        Some(gpu) => writeln!(out, "--backend auto takes {} for a large job, and otherwise {cpu}", gpu.name),
        None => writeln!(out, "--backend auto takes {cpu}"),
    }
}
