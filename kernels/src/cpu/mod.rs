//! The fast backend for the host's processor.
//!
//! A kernel's [`space`] is cut into blocks that fit the first-level cache. Its program is lowered to
//! a [`plan`], which an [`evaluator`] runs on one block after another, a vector loop for each step.
//! A costly function of one `bf16` value is a [`table`].

mod ahead;
mod bf16;
mod convert;
mod evaluator;
mod fold;
mod lanes;
mod level;
mod loops;
mod map;
mod math;
mod output;
mod plan;
mod products;
mod reduce;
mod register;
mod rows;
mod scatter;
mod share;
mod space;
mod strided;
mod strips;
mod table;
#[cfg(test)]
mod tests;

use ttir_tensor::{DType, Storage};

use crate::kernel::{Kernel, Matmul, RowsSize};
use crate::{Backend, BackendError, Buffer, host};
use level::Level;

/// Computes with the widest vector instructions that the processor has, on rayon's current thread
/// pool. Small kernels stay on the calling thread.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cpu;

impl Backend for Cpu {
    fn name(&self) -> &str {
        "cpu"
    }

    fn supports_matrix_unit(&self) -> bool {
        true
    }

    fn supports_rows(&self, size: RowsSize) -> bool {
        !size.are_interleaved && map::FUSED_ROWS.contains(&size.len)
    }

    fn upload(&self, dtype: DType, elements: &Storage) -> Result<Buffer, BackendError> {
        host::upload(dtype, elements)
    }

    fn download(&self, buffer: &Buffer) -> Result<Storage, BackendError> {
        buffer.memory().cloned()
    }

    fn allocate(&self, dtype: DType, len: usize) -> Result<Buffer, BackendError> {
        host::allocate(dtype, len)
    }

    fn run(&self, kernel: Kernel) -> Result<Buffer, BackendError> {
        let _span = crate::profile::kernel(self.name(), &kernel);
        run(Level::best(), kernel)
    }
}

fn run(level: Level, kernel: Kernel) -> Result<Buffer, BackendError> {
    host::run(kernel, |kernel, out| match kernel {
        Kernel::Map(kernel) => map::map(level, kernel, out),
        Kernel::Store(kernel) => map::store(level, kernel, out),
        Kernel::Rows(kernel) => map::rows(level, kernel, out),
        Kernel::Attention(_) => Err(BackendError::Unsupported("an attention as one kernel".into())),
        Kernel::Scatter(kernel) => scatter::scatter(level, kernel, out),
        Kernel::Reduce(kernel) => reduce::reduce(level, kernel, out),
        Kernel::Scan(kernel) => rows::scan(kernel, out),
        Kernel::Sort(kernel) => rows::sort(kernel, out),
        Kernel::Matmul(kernel @ Matmul { unit: Some(unit), .. }) => {
            products::unit::matmul(level, kernel, unit, out)
        }
        Kernel::Matmul(kernel) => products::matmul(kernel, out),
        Kernel::Conv(kernel) => products::conv(kernel, out),
    })
}
