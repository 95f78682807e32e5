//! What is compared with the goldens.

use ttir_ir::{OpRef, ValueRef};

use super::CheckError;
use crate::semantics::Meaning;
use crate::{Control, DType, EvalError, Evaluator, SEMANTICS, Tensor, Value};

/// The other side's tensors for a value: one that all devices hold, or a place for each device.
pub(super) type Observed = Vec<Option<Tensor>>;
pub(super) type Lookup = Result<Option<Observed>, CheckError>;

/// A tensor that is known only by the location of its op.
pub(super) struct Located {
    /// What [`Side::load`] takes. Locations that share it share the tensor.
    pub(super) name: String,
    /// The number of elements.
    pub(super) len: usize,
}

/// A source of the other side's values. By default it has none.
pub(super) trait Side {
    /// Whether it is another runtime's, which makes its own random numbers and orders ops as it likes.
    fn is_foreign(&self) -> bool {
        false
    }

    /// The value with this name in `function`.
    fn value(&mut self, _function: &str, _name: &str, _shape: &[usize]) -> Lookup {
        Ok(None)
    }

    /// The results of an op and then what it wrote, if this side computes them on request.
    fn compute(&mut self, _op: OpRef<'_>, _operands: &[Value]) -> Result<Vec<Observed>, CheckError> {
        Ok(Vec::new())
    }

    /// The tensor for the location of `op`.
    fn locate(&mut self, _op: OpRef<'_>) -> Result<Option<Located>, CheckError> {
        Ok(None)
    }

    /// A tensor that [`locate`](Self::locate) found, in any shape.
    fn load(&mut self, _name: &str) -> Lookup {
        Ok(None)
    }

    /// Notes that the located tensor `name` was taken for a value of `function`.
    fn identify(&mut self, _name: &str, _function: &str, _value: &str) {}

    /// The checked function's result `index`, which is `declared` and which the replay has as `replayed`.
    fn result(&mut self, _index: usize, _declared: ValueRef<'_>, _replayed: &Value) -> Lookup {
        Ok(None)
    }
}

/// A backend, which runs each op on the values that it gave for the operands.
pub(super) struct OtherBackend<'a> {
    pub(super) subject: &'a Evaluator,
    pub(super) host: &'a Evaluator,
}

impl OtherBackend<'_> {
    /// A value of the replay, apart from the buffers of the backend that holds it.
    fn detached(&self, value: &Value, op: OpRef<'_>) -> Result<Value, EvalError> {
        Ok(Value::per_device(&fetch(self.host, value, op)?).expect("a value's tensors are alike"))
    }
}

impl Side for OtherBackend<'_> {
    fn compute(&mut self, op: OpRef<'_>, operands: &[Value]) -> Result<Vec<Observed>, CheckError> {
        let operands = operands.iter().map(|operand| self.detached(operand, op)).collect::<Result<_, _>>()?;
        let outputs = self.subject.eval(op, operands)?;
        Ok(outputs.values().map(|value| observe(self.subject, value, op)).collect::<Result<_, _>>()?)
    }

    /// No op vouches for an argument that is returned as it is.
    fn result(&mut self, _: usize, declared: ValueRef<'_>, replayed: &Value) -> Lookup {
        let function = declared.argument_index().and_then(|_| declared.block()?.parent_op());
        Ok(function.map(|op| observe(self.subject, &self.detached(replayed, op)?, op)).transpose()?)
    }
}

/// The tensors of `value`. An error names `op`.
pub(super) fn fetch(evaluator: &Evaluator, value: &Value, op: OpRef<'_>) -> Result<Vec<Tensor>, EvalError> {
    evaluator.fetch(value).map_err(|error| EvalError::backend(op, error))
}

/// The tensor that `device` holds.
pub(super) fn tensor_on(
    evaluator: &Evaluator,
    value: &Value,
    device: usize,
    op: OpRef<'_>,
) -> Result<Tensor, EvalError> {
    Ok(fetch(evaluator, &Value::new(value.dtype(), vec![value.shard(device).clone()]), op)?.swap_remove(0))
}

pub(super) fn observe(evaluator: &Evaluator, value: &Value, op: OpRef<'_>) -> Result<Observed, EvalError> {
    Ok(fetch(evaluator, value, op)?.into_iter().map(Some).collect())
}

/// Whether each element of `tensor` is not zero. An error names `op`.
pub(super) fn truths(tensor: &Tensor, op: OpRef<'_>) -> Result<Tensor, EvalError> {
    tensor.cast(DType::Bool).map_err(|why| EvalError::at(op, why))
}

/// What `device` holds, where one item stands for all devices.
pub(super) fn on_device<T>(items: &[T], device: usize) -> &T {
    &items[device % items.len()]
}

/// The ways in which the location of `op` can be spelled: its name, and then its whole text.
pub(super) fn location_spellings(op: OpRef<'_>) -> impl Iterator<Item = String> {
    let name = op.context().loc_name(op.loc()).map(String::from);
    let whole = (op.loc() != ttir_ir::Loc::UNKNOWN).then_some(op).into_iter();
    name.into_iter().chain(whole.map(|op| op.context().display(op.loc())))
}

/// Whether `op` runs its region exactly once, so that a location inside it speaks of one value.
pub(super) fn runs_once(op: OpRef<'_>) -> bool {
    let semantics = || op.module().registry().get_attr(op.def()?, &SEMANTICS).ok()?;
    op.regions().len() == 1
        && semantics().is_some_and(|it| matches!(it.meaning(), Meaning::Control(Control::Once)))
}

/// The ops that run once when the body of `parent` does, in order, but for those of callees.
pub(super) fn straight_ops(parent: OpRef<'_>) -> Vec<OpRef<'_>> {
    let ops = parent.body().into_iter().flat_map(|body| body.ops());
    ops.flat_map(|op| if runs_once(op) { straight_ops(op) } else { Vec::new() }.into_iter().chain([op]))
        .collect()
}
