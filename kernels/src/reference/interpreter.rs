//! Runs a program a step at a time, over a few positions along the last axis.

use std::ops::Range;

use ttir_tensor::{DType, Number, Storage};

use super::scalar;
use crate::BackendError;
use crate::kernel::{Layout, Program, Shape, Step, unravel};

/// The most positions of a [`Line`]. The values of all steps then stay in the fastest cache.
const LONGEST: usize = 128;

/// Positions that follow one another along the last axis.
pub(super) struct Line {
    start: Shape,
    len: usize,
}

impl Line {
    /// The lines that hold the positions of `shape` whose row-major indices are in `range`, in order.
    pub(super) fn all(shape: &[usize], mut range: Range<usize>) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let start = (!range.is_empty()).then(|| unravel(range.start, shape))?;
            let left = shape.last().zip(start.last()).map_or(1, |(size, at)| size - at);
            let len = left.min(range.len()).min(LONGEST);
            range.start += len;
            Some(Self { start, len })
        })
    }

    /// The value of `layout` at each position.
    pub(super) fn places(&self, layout: &Layout) -> impl Iterator<Item = i64> + use<> {
        let (first, stride) = (layout.at(&self.start), layout.strides.last().copied().unwrap_or(0));
        (0..self.len as i64).map(move |step| first + step * stride)
    }
}

#[derive(Clone)]
pub(super) struct Interpreter<'p> {
    program: &'p Program,
    inputs: Vec<&'p [u8]>,
    /// The values of each node along the last line.
    values: Vec<Vec<Number>>,
}

impl<'p> Interpreter<'p> {
    pub(super) fn new(program: &'p Program) -> Result<Self, BackendError> {
        let inputs = program.inputs.iter().map(|input| input.memory().map(Storage::bytes));
        let values = vec![Vec::new(); program.nodes.len()];
        Ok(Self { program, inputs: inputs.collect::<Result<_, _>>()?, values })
    }

    /// The program's results along `line`.
    pub(super) fn run(&mut self, line: &Line) -> &[Number] {
        for (index, node) in self.program.nodes.iter().enumerate() {
            let (earlier, [out, ..]) = self.values.split_at_mut(index) else {
                unreachable!("each node has values")
            };
            let of = |node: usize| earlier[node].iter().copied();
            let places = |layout: usize| line.places(&self.program.layouts[layout]);
            let input = |input: usize| (self.program.inputs[input].dtype(), self.inputs[input]);
            out.clear();
            match node.step {
                Step::Const(value) => out.resize(line.len, value),
                Step::Position { layout } => {
                    out.extend(places(layout).map(|place| Number::I64(place).cast(node.scalar.dtype())));
                }
                Step::Load { input: from, layout } => read(input(from), places(layout), out),
                Step::Gather { input: from, layout, index } => {
                    let rows =
                        of(index.node).map(|row| row.to_i128().clamp(0, index.size as i128 - 1) as i64);
                    read(input(from), places(layout).zip(rows).map(|(at, row)| at + row * index.stride), out);
                }
                Step::Unary(op, x) => out.extend(of(x).map(|x| scalar::unary(op, x))),
                Step::Binary(op, a, b) => out.extend(of(a).zip(of(b)).map(|(a, b)| scalar::binary(op, a, b))),
                Step::Compare(op, a, b) => {
                    out.extend(of(a).zip(of(b)).map(|(a, b)| Number::Bool(scalar::compare(op, a, b))));
                }
                Step::Select(condition, a, b) => {
                    let choices = of(condition).zip(of(a).zip(of(b)));
                    out.extend(choices.map(|(holds, (a, b))| if holds.is_true() { a } else { b }));
                }
                Step::Cast(dtype, x) => with_constant!(dtype, out.extend(of(x).map(|x| x.cast(dtype)))),
                Step::Total { .. } => unreachable!("totals are found before a program runs"),
                Step::Bitcast { from, to, value } => {
                    out.extend(of(value).map(|value| Number::from_bits(to, value.to_bits(from))));
                }
            }
        }
        self.values(self.values.len() - 1)
    }

    /// What `node` gave in the last run.
    pub(super) fn values(&self, node: usize) -> &[Number] {
        &self.values[node]
    }
}

fn read((dtype, bytes): (DType, &[u8]), places: impl Iterator<Item = i64>, out: &mut Vec<Number>) {
    with_constant!(dtype, out.extend(places.map(|at| Number::read(dtype, bytes, at as usize))));
}
