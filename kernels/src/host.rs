//! What the backends that compute in host memory have in common.

use ttir_tensor::{DType, Storage};

use crate::kernel::{Kernel, Scatter, Store};
use crate::{BackendError, Buffer};

pub(crate) fn upload(dtype: DType, elements: &Storage) -> Result<Buffer, BackendError> {
    Ok(Buffer::on_host(dtype, elements.clone().aligned(dtype.size())?))
}

pub(crate) fn allocate(dtype: DType, len: usize) -> Result<Buffer, BackendError> {
    Ok(Buffer::on_host(dtype, Storage::allocate(len.saturating_mul(dtype.size()))?))
}

/// Has `fill` write a kernel's output: new memory, or its target, which is copied first if it is shared.
pub(crate) fn run(
    mut kernel: Kernel,
    fill: impl FnOnce(&Kernel, &mut [u8]) -> Result<(), BackendError>,
) -> Result<Buffer, BackendError> {
    let (dtype, len) = kernel.output();
    let mut elements = match &mut kernel {
        Kernel::Store(Store { target, .. }) | Kernel::Scatter(Scatter { target, .. }) => {
            std::mem::replace(target, Buffer::on_host(dtype, Storage::default())).into_host()?
        }
        _ => Storage::allocate(len.saturating_mul(dtype.size()))?,
    };
    fill(&kernel, elements.bytes_mut()?)?;
    Ok(Buffer::on_host(dtype, elements))
}
