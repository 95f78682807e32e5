//! `Map`, `Store` and `Rows`.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use ttir_tensor::DType;

use super::evaluator::Evaluator;
use super::level::Level;
use super::plan::Plan;
use super::space::{BLOCK, Space};
use super::table::Table;
use crate::kernel::{Kernel, Layout, Map, Program, Rows, Shape, Step, Store};
use crate::{BackendError, Buffer, host};

/// The rows that are long enough to fill vectors, and short enough to stay in the cache between passes.
pub(super) const FUSED_ROWS: RangeInclusive<usize> = 16..=16 * BLOCK;

pub(super) fn map(level: Level, kernel: &Map, out: &mut [u8]) -> Result<(), BackendError> {
    let space = tiled(&kernel.shape, &kernel.program, &Layout::contiguous(&kernel.shape));
    write(level, &space, &kernel.program, kernel.output, out)
}

/// Runs `kernel` into a new buffer.
fn mapped(level: Level, kernel: Map) -> Result<Buffer, BackendError> {
    host::run(Kernel::Map(kernel.clone()), |_, out| map(level, &kernel, out))
}

pub(super) fn store(level: Level, kernel: &Store, out: &mut [u8]) -> Result<(), BackendError> {
    let space = tiled(&kernel.shape, &kernel.program, &kernel.layout);
    write(level, &space, &kernel.program, kernel.target.dtype(), out)
}

pub(super) fn rows(level: Level, kernel: &Rows, out: &mut [u8]) -> Result<(), BackendError> {
    let order: Shape = (0..kernel.shape.len()).collect();
    let mut space = Space::new(&kernel.shape, &order, &kernel.program.layouts, &kernel.layout);
    space.tile_rows(kernel.size().len);
    write(level, &space, &kernel.program, kernel.output, out)
}

fn write(
    level: Level,
    space: &Space,
    program: &Program,
    dtype: DType,
    out: &mut [u8],
) -> Result<(), BackendError> {
    let table = Table::of(program, space.whole().len(), |entries| mapped(level, entries))?;
    let mut plan = Plan::with_table(space, program, table.as_ref())?;
    let result = plan.stored_result(dtype);
    space.share(plan.instructions.len(), out, dtype.size(), &|region, mut out| {
        let mut evaluator = Evaluator::new(level, &plan, &[result]);
        region.visit_all(&space.tile, |block| {
            if let Some(elements) = out.contiguous(block) {
                evaluator.run_into(block, result, elements);
            } else {
                evaluator.run(block);
                out.write(block, evaluator.get(result));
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
        if !transposes
            && matches!(program.nodes[program.nodes.len() - 1].step, Step::Load { .. } | Step::Gather { .. })
        {
            // A mere copy has hardly any registers to keep in the cache.
            space.grow_tile(4 * BLOCK);
        }
    }
    space
}
