//! What the fused kernels mean. They are here to judge other backends: the reference itself asks for neither.

use ttir_tensor::Number;

use super::Reference;
use super::memory::Elements;
use crate::kernel::{
    Attention, AttentionSize, Kernel, Layout, Program, Reduce, Reduction, Rows, Step, View, unravel,
};
use crate::{Backend, BackendError};

/// Each total is a `Reduce` of its own, which the rest of the program then loads.
pub(super) fn rows(kernel: &Rows, out: &mut [u8]) -> Result<(), BackendError> {
    let mut program = kernel.program.clone();
    for (index, node) in kernel.program.nodes.iter().enumerate() {
        let Step::Total { combiner, value, layout } = node.step else { continue };
        let values = Program { nodes: program.nodes[..=value].into(), ..program.clone() };
        let (reduction, dtype) = (Reduction::Combine(combiner), node.scalar.dtype());
        let totals = Reduce::new(&kernel.shape, kernel.kept, values, reduction, dtype);
        program.nodes[index].step = Step::Load { input: program.inputs.len(), layout };
        program.inputs.push(Reference.run(Kernel::Reduce(totals))?);
    }
    super::store(&kernel.shape, &program, (&kernel.layout, kernel.output), out)
}

/// An operand's elements, by their position in the batch and their last indices.
struct Operand<'k> {
    elements: Elements<'k>,
    layout: &'k Layout,
}

impl<'k> Operand<'k> {
    fn of(View { buffer, layout }: &'k View) -> Result<Self, BackendError> {
        Ok(Self { elements: Elements::of(buffer)?, layout })
    }

    fn at(&self, batch: &[usize], last: [usize; 2]) -> f64 {
        let strides = &self.layout.strides[batch.len()..];
        let within: i64 = last.iter().zip(strides).map(|(&at, stride)| at as i64 * stride).sum();
        self.elements.get(self.layout.at(batch) + within).to_f64()
    }
}

pub(super) fn attention(kernel: &Attention, out: &mut [u8]) -> Result<(), BackendError> {
    let AttentionSize { queries, keys, width, value_width } = kernel.size;
    let [query, key, value] = [&kernel.query, &kernel.key, &kernel.value].map(Operand::of);
    let (query, key, value) = (query?, key?, value?);
    let [mask, visible, sink] =
        [&kernel.mask, &kernel.visible, &kernel.sink].map(|view| view.as_ref().map(Operand::of).transpose());
    let (mask, visible, sink) = (mask?, visible?, sink?);
    for (row, out) in out.chunks_exact_mut(value_width * kernel.output.size()).enumerate() {
        let (batch, i) = (&unravel(row / queries, &kernel.batch), row % queries);
        let seen = visible
            .as_ref()
            .map_or(0..keys, |it| it.at(batch, [i, 0]) as usize..it.at(batch, [i, 1]) as usize);
        let score = |j: usize| {
            let dot: f64 = (0..width).map(|d| query.at(batch, [i, d]) * key.at(batch, [j, d])).sum();
            dot * f64::from(kernel.scale) + mask.as_ref().map_or(0.0, |mask| mask.at(batch, [i, j]))
        };
        let scores: Vec<_> =
            seen.clone().map(score).chain(sink.iter().map(|sink| sink.at(batch, [i, 0]))).collect();
        let peak = scores.iter().copied().fold(f64::MIN, f64::max);
        let weights: Vec<_> = scores.iter().map(|score| (score - peak).exp()).collect();
        let total: f64 = weights.iter().sum();
        for d in 0..value_width {
            let sum: f64 =
                seen.clone().zip(&weights).map(|(j, weight)| weight * value.at(batch, [j, d])).sum();
            Number::F64(if total == 0.0 { 0.0 } else { sum / total }).write(kernel.output, out, d);
        }
    }
    Ok(())
}
