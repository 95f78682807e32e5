//! Each kernel as a [`Space`] and a shader.

mod conv;
mod map;
mod matmul;
mod product;
mod program;
mod reduce;
mod scan;
mod scatter;
mod sort;

use ttir_kernels::kernel::{Combiner, Kernel, Layout};
use ttir_kernels::{BackendError, Buffer};
use ttir_tensor::{DType, Scalar};

use crate::device::Device;
use crate::shader::{Shader, WORKGROUP, types};
use crate::space::Space;

/// The most loop iterations of one invocation. Mesa 22 silently ends all loops after 65,535.
const LOOP_BUDGET: usize = 1 << 15;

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
        Kernel::Matmul(kernel) => matmul::matmul(device, &kernel),
        Kernel::Conv(kernel) => conv::conv(device, &kernel),
        _ => Err(unknown("kernel")),
    }
}

pub(crate) fn no_f64() -> BackendError {
    BackendError::Unsupported("the GPU does not compute in f64".into())
}

/// For what a later version of the kernel set adds.
fn unknown(what: &str) -> BackendError {
    BackendError::Unsupported(format!("the GPU backend does not know this {what}"))
}

fn layout(offset: usize, strides: &[usize]) -> Layout {
    Layout { offset: offset as i64, strides: strides.iter().map(|&stride| stride as i64).collect() }
}

/// The workgroups that hold this many invocations.
fn workgroups(invocations: usize) -> usize {
    invocations.div_ceil(WORKGROUP)
}

/// Cuts a space that has one invocation for each position of the group `all`.
fn cut_flat(device: &Device, space: Space) -> Result<Vec<Space>, BackendError> {
    let most = device.limits.workgroups as usize;
    space.cut(device.limits.binding_bytes, |piece| (workgroups(piece.count("all")) > most).then_some("all"))
}

/// Declares `combine`, for values of type `T`.
fn declare_combiner(shader: &mut Shader, combiner: Combiner, scalar: Scalar) {
    let function = types::function(combiner.binary(scalar), scalar);
    shader.add(format!("fn combine(a: T, b: T) -> T {{ return {function}(a, b); }}"));
}

/// The output of a kernel that joins many values into each element.
#[derive(Clone, Copy)]
struct Totals {
    scalar: Scalar,
    combiner: Combiner,
    dtype: DType,
    len: usize,
}

impl Totals {
    /// Runs the pieces that `plan` gives for an output buffer. `build` completes a shader in which
    /// `deliver(address, total)` is declared, and gives its number of workgroups.
    fn compute(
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
            let value = match piece.resumes() {
                true => "combine(read_out(at), total)".to_owned(),
                false => types::convert("total", scalar, dtype),
            };
            shader.add(format!("fn deliver(at: u32, total: T) {{ write_out(at, {value}); }}"));
            let workgroups = build(&mut piece, &mut shader);
            device.dispatch(&piece, shader, workgroups)?;
        }
        Ok(out)
    }
}
