//! Sort, as a bitonic network over records of key and position. No two records are equal, so the
//! result is that of a stable sort; and every access is strided, so rows of any length can be cut.

use ttir_kernels::kernel::Sort;
use ttir_kernels::{BackendError, Buffer};
use ttir_tensor::DType;

use super::grid::{cut_flat, layout, workgroups};
use super::{map, program};
use crate::device::Device;
use crate::shader::{Shader, types};
use crate::space::{Access, Role, Space};

/// One pass does this many steps of the network, on 2^STEPS records in registers.
const STEPS: u32 = 3;

pub(super) fn sort(device: &mut Device, kernel: &Sort) -> Result<Buffer, BackendError> {
    let Sort { ref input, row, keep, .. } = *kernel;
    let (rows, padded, block) = (input.len() / row, row.next_power_of_two(), keep.next_power_of_two());
    let width = input.dtype().size() / 4 + 1;
    let records = device.allocate(DType::I32, rows * padded * width)?;
    let mut network = Network { records, width, rows, padded, block, pitch: block };
    network.fill(device, kernel)?;
    for run in (1..=block.ilog2()).map(|level| 1 << level) {
        network.merge(device, run)?;
    }
    // Of an ascending and a descending block, the lower of each pair are the best, and are bitonic.
    while network.pitch < padded {
        let distance = network.pitch;
        network.pitch *= 2;
        network.exchange(device, Pass { steps: 1, inner: block, distance, run: padded })?;
        network.merge(device, block)?;
    }
    map::map(
        device,
        &[rows, keep],
        &program::load(&network.records, layout(0, &[padded * width, width])),
        DType::I32,
    )
}

/// Rows of records, in which only the first `block` of every `pitch` can still be among those kept.
struct Network {
    records: Buffer,
    /// The words in a record: the position, then the key from its low end.
    width: usize,
    rows: usize,
    padded: usize,
    block: usize,
    pitch: usize,
}

/// Each invocation merges 2^`steps` records that lie `distance` apart; `inner` invocations interleave.
struct Pass {
    steps: u32,
    inner: usize,
    distance: usize,
    /// The length of the runs, which ascend and descend in turn.
    run: usize,
}

impl Network {
    fn shader(&self, template: &str, members: usize) -> Shader {
        let mut shader = Shader::default();
        let source = [include_str!("sort_records.wgsl"), template].concat();
        shader.unroll(&source, &[("$s", members.ilog2() as usize), ("$m", members), ("$w", self.width)]);
        shader
    }

    /// Adds a walk over whole records, as their first word's address. Its last word's keeps all in the window.
    fn walk(&self, space: &mut Space, name: &str, offset: usize, strides: &[usize]) {
        let strides: Vec<_> = strides.iter().map(|stride| stride * self.width).collect();
        space.walk(name, Some(0), &layout(offset * self.width, &strides));
        space.walk(format!("{name}_end"), Some(0), &layout((offset + 1) * self.width - 1, &strides));
    }

    fn fill(&self, device: &mut Device, kernel: &Sort) -> Result<(), BackendError> {
        let mut space = Space::default();
        space.group("all", Role::Parallel, &[self.rows, self.padded]);
        space.operand("records", &self.records, Access::Raw);
        self.walk(&mut space, "record", 0, &[self.padded, 1]);
        space.view("keys", &kernel.input, Access::Read, &layout(0, &[kernel.row, 1]));
        space.walk("position", None, &layout(0, &[0, 1]));
        let key = format!("key_{}(read_keys(at.keys))", types::suffix(kernel.input.dtype().scalar()));
        let template = include_str!("sort_fill.wgsl").replace("$key", &key);
        for piece in cut_flat(device, space)? {
            let mut shader = self.shader(&template, 1);
            shader.parameter("row", kernel.row as u32);
            shader.parameter("flip", if kernel.descending { u32::MAX } else { 0 });
            device.dispatch(&piece, shader, workgroups(piece.count("all")))?;
        }
        Ok(())
    }

    /// Sorts bitonic runs of length `run`.
    fn merge(&self, device: &mut Device, run: usize) -> Result<(), BackendError> {
        let mut distance = run;
        while distance > 1 {
            let steps = distance.ilog2().min(STEPS);
            distance >>= steps;
            self.exchange(device, Pass { steps, inner: distance, distance, run })?;
        }
        Ok(())
    }

    fn exchange(
        &self,
        device: &mut Device,
        Pass { steps, inner, distance, run }: Pass,
    ) -> Result<(), BackendError> {
        let (members, span) = (1 << steps, inner << steps);
        let mut space = Space::default();
        space.group(
            "all",
            Role::Parallel,
            &[self.rows, self.padded / self.pitch, self.block.div_ceil(span), inner],
        );
        space.operand("records", &self.records, Access::Raw);
        for member in 0..members {
            self.walk(
                &mut space,
                &format!("member{member}"),
                member * distance,
                &[self.padded, self.pitch, span, 1],
            );
        }
        space.walk("position", None, &layout(0, &[0, self.block, span, 1]));
        for piece in cut_flat(device, space)? {
            let mut shader = self.shader(include_str!("sort_exchange.wgsl"), members);
            shader.constant("MEMBERS", members);
            shader.parameter("run", run as u32);
            device.dispatch(&piece, shader, workgroups(piece.count("all")))?;
        }
        Ok(())
    }
}
