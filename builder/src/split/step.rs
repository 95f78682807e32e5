//! Takes a split past one op, with or without making its piece.

use hashbrown::{HashMap, HashSet};
use ttir_dialect::Mesh;
use ttir_golden::files::Shards;
use ttir_golden::{EvalError, Outputs, Tensor, Value};
use ttir_ir::{OpRef, ValueId};

use super::dumped::overlay;
use super::isolation::{is_opened, isolate};
use super::{Piece, Split};
use crate::{Builder, Result};

impl<'a> Split<'a> {
    pub(super) fn pass(&mut self, op: OpRef<'_>, operands: Vec<Value>) -> Result<()> {
        let outputs = self.evaluate(op, operands)?;
        Ok(self.execution().resume(outputs)?)
    }

    /// The golden that was set for `value`. Those inside a callee belong to its own inputs, not to a call.
    fn given(&self, value: ValueId) -> Option<&'a Value> {
        self.goldens.filter(|_| self.frames.len() == 1)?.given(value)
    }

    pub(super) fn substitute(&self, op: OpRef<'_>, outputs: &mut Outputs) {
        for (result, golden) in op.results().ids().zip(&mut outputs.results) {
            self.given(result).inspect(|given| golden.clone_from(given));
        }
    }

    /// An op whose outputs were all set needs no semantics.
    fn evaluate(&mut self, op: OpRef<'_>, operands: Vec<Value>) -> Result<Outputs> {
        let given: Option<Vec<_>> = op.results().ids().map(|result| self.given(result).cloned()).collect();
        let mut outputs = match given {
            Some(results) if !results.is_empty() && op.written_operands().next().is_none() => {
                Outputs::new(results, Vec::new())
            }
            _ => self.execution().compute(op, operands)?,
        };
        self.substitute(op, &mut outputs);
        Ok(outputs)
    }

    fn fetch(&self, op: OpRef<'_>, value: &Value) -> Result<Vec<Tensor>> {
        Ok(self.evaluator.fetch(value).map_err(|error| EvalError::backend(op, error))?)
    }

    /// The distinct operands that the piece of `op` takes, with their tensors.
    fn inputs(
        &self,
        op: OpRef<'_>,
        goldens: &[Value],
        dumped: &[Option<Shards>],
    ) -> Result<(Vec<ValueId>, Vec<Vec<Tensor>>)> {
        let mut seen = HashSet::new();
        let devices = self.evaluator.mesh_of(op)?.device_count();
        let given = op.operands().iter().enumerate().filter(|&(_, operand)| !is_opened(operand));
        let distinct =
            given.map(|(position, operand)| (position, operand.id())).filter(|it| seen.insert(it.1));
        let input = |(position, operand): (usize, ValueId)| {
            let golden = self.fetch(op, &goldens[position])?;
            match dumped.get(position) {
                Some(Some(dumped)) => Ok((operand, overlay(&golden, dumped, devices)?)),
                _ => Ok((operand, golden)),
            }
        };
        distinct.map(input).collect()
    }

    /// A builder in which `op` runs alone. On a mesh, an op may learn how its operand is cut from the op that
    /// gives it, and then needs that one too.
    fn alone(
        &self,
        op: OpRef<'_>,
        operands: &[ValueId],
        written: &[ValueId],
        inputs: &[Vec<Tensor>],
    ) -> Result<Builder> {
        let builder = isolate(op, operands, written, &[], self.evaluator)?;
        let runs = || {
            let arguments: Vec<_> = inputs.iter().map(|shards| joined(shards)).collect();
            self.evaluator.peak_memory(builder.current(), &arguments, u64::MAX).is_ok()
        };
        if self.evaluator.mesh_of(op)? == Mesh::SINGLE || runs() {
            return Ok(builder);
        }
        let mark = |(&operand, shards): (&ValueId, &Vec<Tensor>)| {
            let producer = op.module().value(operand).defining_op()?;
            let [passed] = &self.evaluator.eval(producer, vec![joined(shards)]).ok()?.results[..] else {
                return None;
            };
            (self.evaluator.fetch(passed).ok()? == *shards).then_some(producer)
        };
        let marks: Vec<_> = operands.iter().zip(inputs).filter_map(mark).collect();
        isolate(op, operands, written, &marks, self.evaluator)
    }

    /// The outputs are computed from the very tensors that the piece holds, rather than from views of other
    /// values, so that running the piece gives the same bits.
    pub(super) fn piece(
        &mut self,
        (op, goldens): (OpRef<'_>, Vec<Value>),
        written: &[ValueId],
        dumped: Vec<Option<Shards>>,
    ) -> Result<Piece> {
        let (operands, inputs) = self.inputs(op, &goldens, &dumped)?;
        let values: HashMap<_, _> =
            operands.iter().copied().zip(inputs.iter().map(|it| joined(it))).collect();
        let held =
            op.operands().ids().zip(&goldens).map(|(id, golden)| values.get(&id).unwrap_or(golden).clone());
        let mut computed = self.evaluate(op, held.collect())?;
        let mut outputs = HashMap::new();
        let writes = computed.written.iter_mut().map(|(position, value)| (op.operand(*position).id(), value));
        for (id, value) in op.results().ids().zip(&mut computed.results).chain(writes) {
            let tensors = self.fetch(op, value)?;
            *value = joined(&tensors);
            outputs.insert(id, tensors);
        }
        let outputs =
            op.results().ids().chain(written.iter().copied()).filter_map(|id| outputs.remove(&id)).collect();

        let mut builder = self.alone(op, &operands, written, &inputs)?;
        for (argument, operand) in builder.arguments().into_iter().zip(&operands) {
            builder.goldens.set(&builder.module, argument, values[operand].clone());
        }
        for (copy, result) in builder.results().into_iter().zip(op.results().ids()) {
            self.given(result).inspect(|&given| builder.goldens.set(&builder.module, copy, given.clone()));
        }
        match dumped.iter().any(Option::is_some) {
            true => self.pass(op, goldens)?,
            false => self.execution().resume(computed)?,
        }
        let values = op.results().ids().chain(written.iter().copied());
        let (function, values) = (
            self.places.function().into(),
            values.map(|id| self.places.name(op.module().value(id))).collect(),
        );
        Ok(Piece {
            function,
            values,
            index: self.ops_passed - 1,
            source: op.id(),
            op_name: op.name().into(),
            inputs,
            outputs,
            builder,
        })
    }
}

fn joined(shards: &[Tensor]) -> Value {
    Value::per_device(shards).expect("the tensors of a value have one type")
}
