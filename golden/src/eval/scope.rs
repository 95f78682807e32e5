//! What running an op needs beside its operands: its meaning, and the mesh.

use ttir_dialect::Mesh;
use ttir_ir::{ColumnSnapshot, Module, OpRef, Traits, ValueRef};

use super::frame::{Frames, Role};
use super::op::Job;
use super::{Evaluator, Outputs, Rounding, Value, stored_type};
use crate::semantics::{Control, Meaning};
use crate::{BackendError, DType, EvalError, SEMANTICS, Semantics};

#[derive(Clone)]
pub(super) struct Scope {
    semantics: ColumnSnapshot<Semantics>,
    mesh: Mesh,
}

impl Scope {
    /// The scope of `op` and of all that it holds or calls.
    pub(super) fn new(evaluator: &Evaluator, op: OpRef<'_>) -> Result<Self, EvalError> {
        Ok(Self { semantics: op.module().registry().snapshot(&SEMANTICS), mesh: evaluator.mesh_of(op)? })
    }

    pub(super) fn semantics(&self, op: OpRef<'_>) -> Option<&Semantics> {
        Some(self.semantics.get(op.def()?)?.of(op))
    }

    pub(super) fn control(&self, op: OpRef<'_>) -> Option<Control> {
        let usual = self.semantics.get(op.def()?)?.meaning();
        if let Meaning::Control(control) = usual { Some(*control) } else { None }
    }

    pub(super) fn mesh(&self) -> Mesh {
        self.mesh
    }

    /// Runs an op that has no [control](Self::control).
    pub(super) fn eval(
        &self,
        evaluator: &Evaluator,
        op: OpRef<'_>,
        operands: Vec<Value>,
    ) -> Result<Outputs, EvalError> {
        let mut outputs = self.eval_as(evaluator, op, operands, None)?;
        if self.semantics(op).is_some_and(|semantics| copies_format(evaluator, semantics, op)) {
            return Ok(outputs);
        }
        op.results()
            .iter()
            .zip(&mut outputs.results)
            .for_each(|(declared, value)| evaluator.keep(declared, value));
        outputs.written.iter_mut().for_each(|(at, value)| evaluator.keep(op.operand(*at), value));
        Ok(outputs)
    }

    /// The same, with outputs of type `dtype` whatever the op declares.
    pub(super) fn eval_as(
        &self,
        evaluator: &Evaluator,
        op: OpRef<'_>,
        mut operands: Vec<Value>,
        dtype: Option<DType>,
    ) -> Result<Outputs, EvalError> {
        if evaluator.is_interrupted.as_ref().is_some_and(|is_interrupted| is_interrupted()) {
            return Err(EvalError::backend(op, BackendError::Interrupted));
        }
        let semantics = self.semantics(op).ok_or_else(|| EvalError::at(op, "it has no semantics"))?;
        let mut job = || {
            let mut job = Job::new(evaluator, op, self.mesh)?;
            match (dtype, evaluator.rounding) {
                (Some(dtype), _) => job.retype(dtype),
                (None, Rounding::Never(float)) => job.widen(float.dtype(), semantics, &mut operands),
                (None, _) if copies_format(evaluator, semantics, op) => {}
                (None, rounding) => {
                    job.defer_rounding();
                    if let Rounding::Chip(setup) = rounding {
                        job.plan(setup, semantics, &mut operands);
                    }
                }
            }
            Ok::<_, EvalError>(job)
        };
        match semantics.meaning() {
            Meaning::Formula(formula) => job()?.run_formula(&**formula, operands),
            Meaning::Host(function) => job()?.run_on_host(&**function, &operands),
            Meaning::Translated(translate) => {
                let module = translate(op).map_err(|why| EvalError::at(op, why))?;
                self.eval_translated(evaluator, &module, operands).map_err(|error| error.blaming(op))
            }
            Meaning::Control(_) => Err(EvalError::at(op, "it must be stepped through")),
            Meaning::Undefined(why) => Err(EvalError::at(op, why)),
        }
    }

    /// Runs the function of a [translation](Meaning::Translated), which has neither calls nor regions.
    fn eval_translated(
        &self,
        evaluator: &Evaluator,
        module: &Module,
        operands: Vec<Value>,
    ) -> Result<Outputs, EvalError> {
        let body = module.body().first_op().and_then(OpRef::body).expect("a translation has a function");
        let mut frames = Frames::default();
        frames.push(body, Role::Region, operands);
        while !frames.next_op().has(Traits::TERMINATOR) {
            let outputs = self.eval(evaluator, frames.next_op(), frames.take_operands()?)?;
            frames.advance(outputs);
        }
        Ok(frames.pop()?.1)
    }

    /// Refuses a `given` value that `declared` cannot take. Without rounding, a float may be any float.
    pub(super) fn check_fit(
        &self,
        evaluator: &Evaluator,
        declared: ValueRef<'_>,
        given: &Value,
    ) -> Result<(), String> {
        let (dtype, shape) = stored_type(declared)?;
        let is_free = !evaluator.rounding.keeps_types() && dtype.is_float() && given.dtype().is_float();
        if given.dtype() != dtype && !is_free || given.shape() != &shape[..] {
            return Err(format!("is {}{:?}, not {dtype}{shape:?}", given.dtype(), given.shape()));
        }
        match given.shard_count() {
            count if count == 1 || count == self.mesh.device_count() => Ok(()),
            count => Err(format!("has {count} tensors, but the mesh is {}", self.mesh)),
        }
    }
}

/// Whether `op` only copies an operand that has the result's format already, as most changes of layout do.
fn copies_format(evaluator: &Evaluator, semantics: &Semantics, op: OpRef<'_>) -> bool {
    let converts = semantics.moves_data && semantics.scalar_formula.is_some();
    let formats = || [op.operands(), op.results()].map(|values| evaluator.format_of(values.first()?));
    converts && matches!(formats(), [Some(old), Some(new)] if old == new)
}
