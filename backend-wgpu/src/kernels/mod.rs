//! Each kernel as a [`Space`](crate::space::Space) and a shader.

mod attention;
mod blocking;
mod conv;
mod evaluate;
mod fetch;
mod grid;
mod map;
mod matmul;
mod product;
mod program;
mod reduce;
mod rows;
mod scan;
mod scatter;
mod sort;
mod team;
mod tiled;
mod totals;
mod transpose;
mod unit;

use ttir_kernels::kernel::Kernel;
use ttir_kernels::{BackendError, Buffer};

use crate::device::Device;
use crate::unsupported::unknown;

pub(crate) use attention::supports_attention;

pub(crate) fn run(device: &mut Device, kernel: Kernel) -> Result<Buffer, BackendError> {
    match kernel {
        Kernel::Map(kernel) => map::map(device, &kernel.shape, &kernel.program, kernel.output),
        Kernel::Store(kernel) => {
            let target = device.unshared(kernel.target)?;
            map::store(device, &kernel.shape, &kernel.program, &target, &kernel.layout)?;
            Ok(target)
        }
        Kernel::Scatter(kernel) => scatter::scatter(device, kernel),
        Kernel::Reduce(kernel) => reduce::reduce(device, kernel),
        Kernel::Scan(kernel) => scan::scan(device, &kernel),
        Kernel::Sort(kernel) => sort::sort(device, &kernel),
        Kernel::Matmul(kernel) => match &kernel.unit {
            Some(unit) => unit::matmul(device, &kernel, unit),
            None => matmul::matmul(device, &kernel),
        },
        Kernel::Conv(kernel) => conv::conv(device, &kernel),
        Kernel::Rows(kernel) => rows::rows(device, &kernel),
        Kernel::Attention(kernel) => attention::attention(device, &kernel),
        _ => Err(unknown("kernel")),
    }
}
