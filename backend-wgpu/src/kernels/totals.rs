//! What the kernels that join many values into one have in common.

use ttir_kernels::kernel::Combiner;
use ttir_kernels::{BackendError, Buffer};
use ttir_tensor::{DType, Scalar};

use super::grid::layout;
use super::{map, program};
use crate::device::Device;
use crate::shader::{Shader, types};
use crate::space::{Access, Space};

/// Declares `combine`, for values of type `T`.
pub(super) fn declare_combiner(shader: &mut Shader, combiner: Combiner, scalar: Scalar) {
    let function = types::function(combiner.binary(scalar), scalar);
    shader.add(format!("fn combine(a: T, b: T) -> T {{ return {function}(a, b); }}"));
}

/// The output of a kernel that joins many values into each element.
#[derive(Clone, Copy)]
pub(super) struct Totals {
    pub(super) scalar: Scalar,
    pub(super) combiner: Combiner,
    pub(super) dtype: DType,
    pub(super) len: usize,
}

impl Totals {
    /// Runs the pieces that `plan` gives for an output buffer. `build` makes a shader that calls
    /// `deliver(address, total)`, and gives its number of workgroups. Unless the piece resumes, it may have the
    /// operand `out` take quads, and then delivers four totals at once.
    pub(super) fn compute(
        self,
        device: &mut Device,
        plan: impl Fn(&Device, &Buffer) -> Result<Vec<Space>, BackendError>,
        build: impl Fn(&mut Space, &mut Shader) -> usize,
    ) -> Result<Buffer, BackendError> {
        let Self { scalar, combiner, dtype, len } = self;
        let out = device.allocate(dtype, len)?;
        let pieces = plan(device, &out)?;
        if dtype != scalar.dtype() && pieces.iter().any(Space::resumes) {
            // Partial totals must not be rounded.
            drop((pieces, out));
            let exact = Self { dtype: scalar.dtype(), ..self }.compute(device, plan, build)?;
            return map::map(device, &[len], &program::load(&exact, layout(0, &[1])), dtype);
        }
        for mut piece in pieces {
            let mut shader = Shader::default();
            declare_combiner(&mut shader, combiner, scalar);
            let workgroups = build(&mut piece, &mut shader);
            let converted = |total: &str| types::convert(total, scalar, dtype);
            let (total, value) = match piece.access("out") {
                Access::WriteQuads => {
                    (types::quad(scalar), types::four(|slot| converted(&format!("total[{slot}]"))))
                }
                _ if piece.resumes() => ("T".to_owned(), "combine(read_out(at), total)".to_owned()),
                _ => ("T".to_owned(), converted("total")),
            };
            shader.add(format!("fn deliver(at: u32, total: {total}) {{ write_out(at, {value}); }}"));
            device.dispatch(&piece, shader, workgroups)?;
        }
        Ok(out)
    }
}
