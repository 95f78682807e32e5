//! Lists dispatches instead of running them.

use super::Device;
use super::memory::byte_len;
use crate::shader::link;
use crate::space::Space;

/// One run of a shader, as [`Gpu::rehearse`](crate::Gpu::rehearse) lists it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Dispatch {
    /// The whole shader.
    pub wgsl: String,
    /// How many workgroups run it.
    pub workgroups: usize,
    /// The size of the largest tensor that it writes to.
    pub written_bytes: u64,
}

impl Device {
    /// Notes a dispatch, if this is a rehearsal, and says whether it is.
    pub(super) fn rehearses(&mut self, piece: &Space, source: &str, workgroups: usize) -> bool {
        let Some(dispatches) = &mut self.rehearsal else { return false };
        let written = piece.operands.iter().filter(|operand| operand.access.writes());
        let written_bytes = written.map(|operand| byte_len(&operand.buffer)).max().unwrap_or(0);
        dispatches.push(Dispatch { wgsl: link(source), workgroups, written_bytes });
        true
    }
}
