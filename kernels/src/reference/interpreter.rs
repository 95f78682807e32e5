//! Runs a program one position at a time.

use ttir_tensor::{Number, Storage};

use super::scalar;
use crate::BackendError;
use crate::kernel::{Program, Step};

#[derive(Clone)]
pub(super) struct Interpreter<'p> {
    program: &'p Program,
    inputs: Vec<&'p [u8]>,
    /// The value of each node at the last position.
    values: Vec<Number>,
}

impl<'p> Interpreter<'p> {
    pub(super) fn new(program: &'p Program) -> Result<Self, BackendError> {
        let inputs = program.inputs.iter().map(|input| input.memory().map(Storage::bytes));
        let values = vec![Number::Bool(false); program.nodes.len()];
        Ok(Self { program, inputs: inputs.collect::<Result<_, _>>()?, values })
    }

    /// The program's result at `position`.
    pub(super) fn run(&mut self, position: &[usize]) -> Number {
        for (index, node) in self.program.nodes.iter().enumerate() {
            let values = &self.values;
            let address = |layout: usize| self.program.layouts[layout].at(position);
            let read = |input: usize, at: i64| {
                Number::read(self.program.inputs[input].dtype(), self.inputs[input], at as usize)
            };
            self.values[index] = match node.step {
                Step::Const(value) => value,
                Step::Position { layout } => Number::I64(address(layout)).cast(node.scalar.dtype()),
                Step::Load { input, layout } => read(input, address(layout)),
                Step::Gather { input, layout, index } => {
                    let row = values[index.node].to_i128().clamp(0, index.size as i128 - 1);
                    read(input, address(layout) + row as i64 * index.stride)
                }
                Step::Unary(op, x) => scalar::unary(op, values[x]),
                Step::Binary(op, a, b) => scalar::binary(op, values[a], values[b]),
                Step::Compare(op, a, b) => Number::Bool(scalar::compare(op, values[a], values[b])),
                Step::Select(condition, a, b) => values[if values[condition].is_true() { a } else { b }],
                Step::Cast(dtype, x) => values[x].cast(dtype),
                Step::Bitcast { from, to, value } => Number::from_bits(to, values[value].to_bits(from)),
            };
        }
        self.values[self.values.len() - 1]
    }

    /// What `node` gave in the last run.
    pub(super) fn value(&self, node: usize) -> Number {
        self.values[node]
    }
}
