//! `Scatter`, on one thread, since where it writes is not known beforehand.

use bytemuck::cast_slice;
use ttir_tensor::DType;

use super::convert;
use super::evaluator::Evaluator;
use super::lanes::Loop;
use super::level::Level;
use super::loops;
use super::plan::Plan;
use super::register::Register;
use super::space::Space;
use super::strips::Strips;
use crate::BackendError;
use crate::kernel::{Combiner, Scatter, Shape};

pub(super) fn scatter(level: Level, kernel: &Scatter, out: &mut [u8]) -> Result<(), BackendError> {
    let Scatter { shape, serial, program, target, layout, index, combiner } = kernel;
    let dtype = target.dtype();
    // Only the serial axes need keep their order, so one that is contiguous in the target can go last.
    let mut order: Shape = (0..shape.len()).collect();
    order.sort_by_key(|&axis| axis + serial < shape.len() && layout.strides[axis] == 1);
    let space = Space::new(shape, &order, &program.layouts, layout);
    let mut plan = Plan::new(&space, program)?;
    let values = if combiner.is_some() { plan.result() } else { plan.stored_result(dtype) };
    let last = space.rank().checked_sub(1);
    let run =
        last.filter(|&axis| space.output().strides[axis] == 1 && plan.depends(index.node) >> axis & 1 == 0);
    let run_axes = run.map_or(0, |axis| 1 << axis);
    let [starts, in_range] = plan.addresses(program.layouts.len(), *index, plan.block_axes & !run_axes);

    let mut joiner = combiner.map(|combiner| Joiner::new(level, combiner, dtype));
    let mut evaluator = Evaluator::new(level, &plan, &[values, starts, in_range]);
    space.whole().visit_all(&space.tile, |block| {
        evaluator.run(block);
        let len = block.len_along(run_axes);
        let runs = evaluator.get(values).chunks_exact(len * plan.instructions[values].size);
        let places = cast_slice::<_, i64>(evaluator.get(starts))
            .iter()
            .zip(cast_slice::<_, u32>(evaluator.get(in_range)));
        for (values, (&start, _)) in runs.zip(places).filter(|(_, (_, in_range))| **in_range != 0) {
            let elements = &mut out[start as usize * dtype.size()..][..len * dtype.size()];
            match &mut joiner {
                Some(joiner) => joiner.join(elements, values),
                None => elements.copy_from_slice(values),
            }
        }
    });
    Ok(())
}

/// Joins lanes into stored elements.
struct Joiner {
    level: Level,
    combine: Loop,
    widen_and_narrow: Option<(Loop, Loop)>,
    registers: [Register; 2],
}

impl Joiner {
    fn new(level: Level, combiner: Combiner, dtype: DType) -> Self {
        let combine = loops::binary(combiner.binary(dtype.scalar()), dtype.scalar());
        let widen_and_narrow = convert::widen(dtype).zip(convert::narrow(dtype));
        Self {
            level,
            combine: combine.expect("combiners have loops"),
            widen_and_narrow,
            registers: Default::default(),
        }
    }

    fn join(&mut self, elements: &mut [u8], values: &[u8]) {
        let [old, new] = self.registers.each_mut().map(|register| register.bytes_mut(values.len()));
        let strips = &mut Strips::plain(self.level);
        if let Some((widen, narrow)) = self.widen_and_narrow {
            widen(strips, old, &[elements, &[], &[]]);
            (self.combine)(strips, new, &[old, values, &[]]);
            narrow(strips, elements, &[new, &[], &[]]);
        } else {
            old.copy_from_slice(elements);
            (self.combine)(strips, elements, &[old, values, &[]]);
        }
    }
}
