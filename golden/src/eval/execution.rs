//! Runs a function an op at a time, and keeps each value only until its last use.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use ttir_dialect::Mesh;
use ttir_ir::dialects::Func;
use ttir_ir::{ColumnSnapshot, OpId, OpRef, Traits, ValueId, ValueRef, View};

use super::calls::check_fan_out;
use super::op::{Job, check_fit};
use super::sharing::is_shared;
use super::{Evaluator, Outputs, Value};
use crate::lazy::Launcher;
use crate::semantics::Meaning;
use crate::{BackendError, EvalError, SEMANTICS, Semantics};

/// How deep calls may nest.
pub const MAX_CALL_DEPTH: usize = 128;

/// A function that is being run.
///
/// Reading values between steps changes no result.
pub struct Execution<'e, 'm> {
    scope: Scope<'e>,
    /// The op that runs next; at the end, the terminator.
    next: OpRef<'m>,
    live: HashMap<ValueId, Live>,
    /// The final values of the arguments that were written in place.
    written_arguments: Vec<(usize, Value)>,
}

struct Live {
    value: Value,
    uses_left: usize,
    is_written: bool,
}

/// What running an op needs beside its operands.
struct Scope<'e> {
    evaluator: &'e Evaluator,
    semantics: ColumnSnapshot<Semantics>,
    mesh: Mesh,
    /// The function that is running, after its callers.
    running: Vec<OpId>,
}

impl<'e> Scope<'e> {
    fn new(evaluator: &'e Evaluator, op: OpRef<'_>, running: Vec<OpId>) -> Result<Self, EvalError> {
        let semantics = op.module().registry().snapshot(&SEMANTICS);
        Ok(Self { evaluator, semantics, mesh: evaluator.mesh_of(op)?, running })
    }

    fn meaning(&self, op: OpRef<'_>) -> Option<&Meaning> {
        Some(self.semantics.get(op.def()?)?.meaning())
    }

    fn eval(&self, op: OpRef<'_>, mut operands: Vec<Value>) -> Result<Outputs, EvalError> {
        if self.evaluator.is_interrupted.as_ref().is_some_and(|is_interrupted| is_interrupted()) {
            return Err(EvalError::backend(op, BackendError::Interrupted));
        }
        let mut job = || {
            let mut job = Job::new(self.evaluator, op, self.mesh)?;
            if let Some(dtype) = self.evaluator.floats
                && let Some(semantics) = op.def().and_then(|def| self.semantics.get(def))
            {
                job.round_to(dtype, semantics, &mut operands);
            }
            Ok::<_, EvalError>(job)
        };
        match self.meaning(op) {
            Some(Meaning::Formula(formula)) => job()?.run_formula(&**formula, operands),
            Some(Meaning::Host(function)) => job()?.run_on_host(&**function, &operands),
            Some(Meaning::Call) => self.enter(op, operands)?.finish(),
            Some(Meaning::Undefined(why)) => Err(EvalError::at(op, why)),
            None => Err(EvalError::at(op, "it has no semantics")),
        }
    }

    fn callee<'m>(&self, op: OpRef<'m>) -> Option<Func<'m>> {
        op.callee().filter(|_| matches!(self.meaning(op), Some(Meaning::Call)))
    }

    fn enter<'m>(&self, call: OpRef<'m>, operands: Vec<Value>) -> Result<Execution<'e, 'm>, EvalError> {
        let callee = self.callee(call).ok_or_else(|| EvalError::at(call, "it calls no known function"))?;
        if self.running.contains(&callee.op().id()) {
            return Err(EvalError::at(call, format_args!("@{} calls itself without end", callee.sym_name())));
        }
        if self.running.len() >= MAX_CALL_DEPTH {
            return Err(EvalError::at(call, format_args!("calls nest more than {MAX_CALL_DEPTH} deep")));
        }
        Execution::new(self.evaluator, callee, operands, self.running.clone())
    }

    /// Refuses `given` unless it holds one fitting value for each of `declared`.
    fn check<'m, 'v>(
        &self,
        (op, what): (OpRef<'m>, &str),
        declared: impl ExactSizeIterator<Item = ValueRef<'m>>,
        given: &'v [Value],
    ) -> Result<(), EvalError> {
        if declared.len() != given.len() {
            let why = format!("it has {} {what}s, but {} values were given", declared.len(), given.len());
            return Err(EvalError::at(op, why));
        }
        declared.zip(given).enumerate().try_for_each(|(index, (declared, given))| {
            check_fit(declared, given, self.mesh, self.evaluator.floats)
                .map_err(|why| EvalError::at(op, format_args!("{what} {index}: {why}")))
        })
    }
}

pub(super) fn eval_alone(
    evaluator: &Evaluator,
    op: OpRef<'_>,
    operands: Vec<Value>,
) -> Result<Outputs, EvalError> {
    let scope = Scope::new(evaluator, op, Vec::new())?;
    scope.check((op, "operand"), op.operands().iter(), &operands)?;
    scope.eval(op, operands)
}

impl<'e, 'm> Execution<'e, 'm> {
    pub(super) fn new(
        evaluator: &'e Evaluator,
        function: Func<'m>,
        arguments: Vec<Value>,
        mut running: Vec<OpId>,
    ) -> Result<Self, EvalError> {
        let op = function.op();
        let body = op.body().ok_or_else(|| EvalError::at(op, "it is only a declaration"))?;
        let next = body.first_op().filter(|_| body.next().is_none() && body.terminator().is_some());
        let next =
            next.ok_or_else(|| EvalError::at(op, "its body is not one block that ends in a return"))?;
        running.push(op.id());
        let scope = Scope::new(evaluator, op, running)?;
        if scope.running.len() == 1 {
            check_fan_out(function, &|op| scope.callee(op))?;
        }
        scope.check((op, "argument"), body.arguments().iter(), &arguments)?;
        let mut execution = Self { scope, next, live: HashMap::new(), written_arguments: Vec::new() };
        for (argument, value) in body.arguments().iter().zip(arguments) {
            execution.define(argument, value);
        }
        Ok(execution)
    }

    /// The op that the next step runs, or `None` if only the return is left.
    pub fn next_op(&self) -> Option<OpRef<'m>> {
        Some(self.next).filter(|op| !op.has(Traits::TERMINATOR))
    }

    /// The operands of the next op, or of the return, as they are now.
    pub fn operands(&self) -> Vec<Value> {
        self.next.operands().ids().map(|operand| self.live[&operand].value.clone()).collect()
    }

    /// The function that the next op calls, if it is a call.
    pub fn callee(&mut self) -> Option<Func<'m>> {
        self.scope.callee(self.next)
    }

    /// Starts the function that the next op calls. Hand what it gives to [`step_with`](Self::step_with).
    pub fn enter_callee(&mut self) -> Result<Self, EvalError> {
        self.scope.enter(self.next, self.operands())
    }

    /// Runs the next op, and gives it with its outputs; `None` if only the return is left.
    pub fn step(&mut self) -> Result<Option<(OpRef<'m>, Outputs)>, EvalError> {
        let Some(op) = self.next_op() else { return Ok(None) };
        let operands = self.operands();
        // An op can write a tensor in place only if nothing else holds it.
        for written in op.written_operands() {
            let live = self.live.get_mut(&written.id()).expect("an operand is live");
            live.value = Value::new(live.value.dtype(), Vec::new());
        }
        let outputs = self.scope.eval(op, operands)?;
        self.advance(outputs).map(|outputs| Some((op, outputs)))
    }

    /// Passes the next op without running it, as if it had given `outputs`.
    pub fn step_with(&mut self, outputs: Outputs) -> Result<(), EvalError> {
        let op = self.next_op().ok_or_else(|| EvalError::at(self.next, "no op is left to run"))?;
        self.scope.check((op, "result"), op.results().iter(), &outputs.results)?;
        for (position, value) in &outputs.written {
            self.scope.check(
                (op, "written operand"),
                op.operands().get(*position).into_iter(),
                std::slice::from_ref(value),
            )?;
        }
        self.advance(outputs).map(drop)
    }

    /// Runs the remaining ops, and gives the function's results and the arguments that it wrote.
    pub fn finish(mut self) -> Result<Outputs, EvalError> {
        while self.step()?.is_some() {}
        let results = self.operands();
        self.release_operands();
        self.written_arguments.sort_by_key(|(position, _)| *position);
        Ok(Outputs { results, written: self.written_arguments })
    }

    fn advance(&mut self, mut outputs: Outputs) -> Result<Outputs, EvalError> {
        let (op, evaluator) = (self.next, self.scope.evaluator);
        for (position, value) in &outputs.written {
            let live = self.live.get_mut(&op.operand(*position).id()).expect("an operand is live");
            (live.value, live.is_written) = (value.clone(), true);
        }
        self.release_operands();
        let launcher = Launcher::new(&evaluator.engine);
        let settle = |(result, value): (ValueRef<'m>, Value)| {
            let is_shared = is_shared(result);
            let value = value.map(|shard| match evaluator.fuses {
                true if is_shared && shard.is_computed() => shard.stored(&launcher),
                true => shard,
                false => shard.stored_in_order(&launcher),
            });
            self.define(result, value.clone());
            value
        };
        outputs.results = op.results().iter().zip(outputs.results).map(settle).collect();
        launcher.outcome().map_err(|error| EvalError::backend(op, error))?;
        self.next = op.next().expect("the block ends in a terminator");
        Ok(outputs)
    }

    fn define(&mut self, declared: ValueRef<'_>, value: Value) {
        let uses_left = declared.uses().count();
        if uses_left > 0 {
            self.live.insert(declared.id(), Live { value, uses_left, is_written: false });
        }
    }

    fn release_operands(&mut self) {
        for operand in self.next.operands() {
            let Entry::Occupied(mut entry) = self.live.entry(operand.id()) else { continue };
            entry.get_mut().uses_left -= 1;
            if entry.get().uses_left == 0
                && let Live { value, is_written: true, .. } = entry.remove()
                && let Some(position) = operand.argument_index()
            {
                self.written_arguments.push((position, value));
            }
        }
    }
}
