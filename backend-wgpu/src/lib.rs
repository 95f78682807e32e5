//! The GPU backend of `ttir-kernels`: every kernel as a WGSL compute shader, on Vulkan, Metal and
//! DX12. It needs no optional feature, and uses subgroup operations where a GPU has them.
//!
//! ```
//! use ttir_kernels::kernel::{Combiner, Kernel, Scan};
//! use ttir_kernels::Backend;
//! use ttir_tensor::{DType, Tensor};
//! use ttir_wgpu::Gpu;
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let Ok(gpu) = Gpu::open() else { return Ok(()) };
//! let input = gpu.upload(DType::I32, Tensor::from_slice(&[3], &[1, 2, 3])?.storage())?;
//! let totals = gpu.run(Kernel::Scan(Scan::new(input, 3, Combiner::Sum)))?;
//! let totals = Tensor::new(DType::I32, &[3], gpu.download(&totals)?)?;
//! assert_eq!(totals.as_slice(), Some(&[1, 3, 6][..]));
//! # Ok(())
//! # }
//! ```

mod adapter;
mod backend;
mod device;
mod kernels;
mod shader;
mod space;
#[cfg(test)]
mod tests;
mod tuning;
mod unsupported;

pub use adapter::{Adapter, Limits, adapters, find_adapter, hardware_may_exist, quiet_drivers};
pub use backend::Gpu;
pub use device::Dispatch;
pub use tuning::Tuning;
