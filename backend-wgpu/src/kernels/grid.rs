//! How a kernel's positions are laid over invocations.

use ttir_kernels::BackendError;
use ttir_kernels::kernel::Layout;

use crate::device::Device;
use crate::shader::WORKGROUP;
use crate::space::Space;

/// The most loop iterations of one invocation. Mesa 22 silently ends all loops after 65,535.
pub(super) const LOOP_BUDGET: usize = 1 << 15;

/// This many workgroups keep the largest GPUs busy.
pub(super) const ENOUGH_WORKGROUPS: usize = 512;

/// Operating systems reset a GPU that spends seconds on one dispatch.
pub(super) const MOST_PRODUCTS: u64 = 1 << 36;

/// Into how many parts to split the sums of so few workgroups that much of a GPU would be idle.
pub(super) fn parts_to_fill(workgroups: usize) -> usize {
    if 2 * workgroups < ENOUGH_WORKGROUPS { ENOUGH_WORKGROUPS.div_ceil(workgroups) } else { 1 }
}

pub(super) fn layout(offset: usize, strides: &[usize]) -> Layout {
    Layout { offset: offset as i64, strides: strides.iter().map(|&stride| stride as i64).collect() }
}

/// The workgroups that hold this many invocations.
pub(super) fn workgroups(invocations: usize) -> usize {
    invocations.div_ceil(WORKGROUP)
}

/// Cuts a space that has one invocation for each position of the group `all`.
pub(super) fn cut_flat(device: &Device, space: Space) -> Result<Vec<Space>, BackendError> {
    let most = device.limits.workgroups as usize;
    space.cut(device.limits.binding_bytes, |piece| (workgroups(piece.count("all")) > most).then_some("all"))
}
