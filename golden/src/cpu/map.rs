//! `Map` and `Store`.

use std::cmp::Reverse;

use super::evaluator::Evaluator;
use super::level::Level;
use super::plan::Plan;
use super::space::{BLOCK, Part, Space};
use super::strided::Walk;
use crate::kernel::{Layout, Map, Program, Shape, Step, Store};
use crate::{BackendError, DType};

pub(super) fn map(level: Level, kernel: &Map, out: &mut [u8]) -> Result<(), BackendError> {
    write(level, &kernel.shape, &kernel.program, &Layout::contiguous(&kernel.shape), kernel.output, out)
}

pub(super) fn store(level: Level, kernel: &Store, out: &mut [u8]) -> Result<(), BackendError> {
    write(level, &kernel.shape, &kernel.program, &kernel.layout, kernel.target.dtype(), out)
}

fn write(
    level: Level,
    shape: &[usize],
    program: &Program,
    layout: &Layout,
    dtype: DType,
    out: &mut [u8],
) -> Result<(), BackendError> {
    let space = tiled(shape, program, layout);
    let mut plan = Plan::new(&space, program)?;
    let result = plan.stored_result(dtype);
    space.share(plan.instructions.len(), out, dtype.size(), &|Part { region, out, size, first }| {
        let mut evaluator = Evaluator::new(level, &plan, &[result]);
        region.visit_all(&space.tile, |block| {
            let walk = Walk::writing(&block.extent, plan.block_axes, &space.output().strides);
            let start = space.output().at(&block.start) - first;
            if walk.is_contiguous() {
                evaluator.run_into(block, result, &mut out[start as usize * size..][..block.len() * size]);
            } else {
                evaluator.run(block);
                walk.copy(size, evaluator.get(result), 0, out, start);
            }
        });
    });
    Ok(())
}

/// The space in the order of the output, with blocks that suit the inputs.
fn tiled(shape: &[usize], program: &Program, output: &Layout) -> Space {
    let mut order: Shape = (0..shape.len()).collect();
    order.sort_by_key(|&axis| Reverse(output.strides[axis].abs()));
    let mut space = Space::new(shape, &order, &program.layouts, output);
    if space.tile != space.shape {
        let transposes = program.nodes.iter().any(|node| match node.step {
            Step::Load { layout, .. } => space.tile_transpose(layout),
            _ => false,
        });
        if !transposes && program.nodes.len() == 1 {
            // A mere copy has hardly any registers to keep in the cache.
            space.grow_tile(8 * BLOCK);
        }
    }
    space
}
