//! Runs of one function on one set of arguments, each with its own departure from exact arithmetic.

use std::collections::{HashMap, HashSet};

use ttir_ir::dialects::Func;
use ttir_ir::{OpId, OpRef, View};

use super::distance::{changed_rows, on_each_device};
use super::team::{distances, figures};
use super::{Distance, ResultError, Team};
use crate::{
    DType, EvalError, Evaluator, Execution, Outputs, Rounding, Scalar, Step, Tensor, Value, stored_type,
};

/// Is told what is being done, how many of its steps are done, and how many it has.
pub type Progress<'a> = &'a dyn Fn(&str, usize, usize);

pub(super) struct Lab<'a> {
    pub(super) machine: &'a Evaluator,
    pub(super) exact: Evaluator,
    pub(super) arguments: Vec<Value>,
    /// The results without rounding.
    pub(super) truth: Vec<Value>,
    pub(super) progress: Progress<'a>,
    team: Option<&'a dyn Team>,
    /// The op to name if a result cannot be fetched.
    function: OpRef<'a>,
    fetched_truth: Vec<Vec<Tensor>>,
    /// The positions of the results that count.
    counted: Vec<usize>,
}

/// What one run does otherwise than the exact one.
pub(super) trait Change {
    /// What tells its run from the study's other runs, in every process.
    fn name(&self) -> String;

    /// The ops that it [computes](Self::compute).
    fn ops(&self) -> HashSet<OpId>;

    /// Runs one of those, which has run so many times before.
    fn compute(
        &self,
        execution: &Execution<'_, '_>,
        op: (OpRef<'_>, usize),
        operands: Vec<Value>,
    ) -> Result<Outputs, EvalError>;

    /// The arguments, if it changes any.
    fn arguments(&self) -> Option<Vec<Value>> {
        None
    }
}

impl<'a> Lab<'a> {
    pub(super) fn new(
        machine: &'a Evaluator,
        function: Func<'a>,
        arguments: Vec<Value>,
        progress: Progress<'a>,
        team: Option<&'a dyn Team>,
    ) -> Result<Self, EvalError> {
        progress("without rounding", 0, 1);
        let (op, exact) = (function.op(), machine.clone().with_rounding(Rounding::Never(Scalar::F32)));
        let results = exact.run(function, arguments.clone())?;
        let truth =
            results.into_iter().map(|result| store(&exact, result, op)).collect::<Result<Vec<_>, _>>()?;
        let fetched_truth = truth.iter().map(|it| fetch(&exact, it, op)).collect::<Result<Vec<_>, _>>()?;
        let has_floats = truth.iter().any(|result| result.dtype().is_float());
        let counted: Vec<_> =
            (0..truth.len()).filter(|&at| truth[at].dtype().is_float() == has_floats).collect();
        if counted.is_empty() {
            return Err(EvalError::at(op, "it has no result whose error could be measured"));
        }
        let is_void =
            |tensor: &Tensor| !tensor.is_empty() && tensor.values().all(|value| value.to_f64().is_nan());
        if let Some(void) = counted.iter().find(|&&at| fetched_truth[at].iter().all(is_void)) {
            let why = format!(
                "result {void} is NaN everywhere even without rounding; give --inputs that lead to numbers"
            );
            return Err(EvalError::at(op, why));
        }
        Ok(Self { machine, exact, arguments, truth, progress, team, function: op, fetched_truth, counted })
    }

    /// How far `results` are from the exact ones.
    pub(super) fn distance(&self, results: &[Value]) -> Result<Distance, EvalError> {
        self.counted.iter().try_fold(Distance::NONE, |distance, &at| {
            let found = fetch(&self.exact, &results[at], self.function)?;
            Ok(distance.and(Distance::between(&self.fetched_truth[at], &found)))
        })
    }

    /// The figures of each of the `results` of `function`.
    pub(super) fn describe(
        &self,
        function: Func<'_>,
        results: &[Value],
    ) -> Result<Vec<ResultError>, EvalError> {
        let returned = function.return_op().into_iter().flat_map(|exit| exit.operands());
        let describe = |(at, (declared, result)): (usize, (_, &Value))| {
            let (exact, found) = (&self.fetched_truth[at], fetch(&self.exact, result, self.function)?);
            let changed = |width| {
                on_each_device(exact, &found)
                    .map(|(exact, found)| changed_rows(exact, found, width))
                    .fold(0.0, f64::max)
            };
            let dtype = stored_type(declared).map_or(result.dtype(), |(dtype, _)| dtype);
            let choices = result.shape().last().filter(|&&width| dtype.is_float() && width > 1);
            Ok(ResultError {
                ty: result.shape().iter().map(|size| format!("{size}x")).chain([dtype.to_string()]).collect(),
                distance: Distance::between(exact, &found),
                counts: self.counted.contains(&at),
                top_choice_changes: choices.map(|&width| changed(width)),
                changes: (!dtype.is_float()).then(|| changed(1)),
            })
        };
        returned.zip(results).enumerate().map(describe).collect()
    }

    /// The machine's error on `function`. `task` is what to call that.
    pub(super) fn run_machine(&self, function: Func<'_>, task: &str) -> Result<Distance, EvalError> {
        let mut tick = self.ticker(function, task);
        let compute = |execution: &Execution<'_, '_>, op: OpRef<'_>, operands| {
            tick();
            execution.compute(op, operands)
        };
        self.distance(&finish(self.machine.start(function, self.arguments.clone())?, None, compute)?)
    }

    /// What to call before each op of a run of `function`.
    pub(super) fn ticker<'t>(&'t self, function: Func<'_>, task: &'t str) -> impl FnMut() + use<'t, 'a> {
        let (mut done, total) = (0, function.op().walk().count());
        move || {
            done += 1;
            (self.progress)(task, done, total.max(done));
        }
    }

    /// What `conclude` makes of the results of `function` under each of `changes`.
    pub(super) fn sweep<const N: usize>(
        &self,
        function: Func<'_>,
        changes: &[impl Change],
        mut conclude: impl FnMut(&[Value]) -> Result<[Distance; N], EvalError>,
    ) -> Result<Vec<[Distance; N]>, EvalError> {
        let mut outcomes = vec![None; changes.len()];
        if let Some(team) = self.team {
            let names: Vec<_> = changes.iter().map(Change::name).collect();
            let claim = |index: usize| team.claim(&names[index]);
            self.forks(function, changes, (0..changes.len()).collect(), claim, |index, results| {
                team.publish(&names[index], &figures(*outcomes[index].insert(conclude(results)?)));
                Ok(())
            })?;
            for (outcome, name) in outcomes.iter_mut().zip(&names).filter(|it| it.0.is_none()) {
                *outcome = team.wait_for(name).as_deref().and_then(distances);
            }
        }
        let missing = (0..changes.len()).filter(|&index| outcomes[index].is_none()).collect();
        self.forks(
            function,
            changes,
            missing,
            |_| true,
            |index, results| conclude(results).map(|outcome| outcomes[index] = Some(outcome)),
        )?;
        Ok(outcomes.into_iter().map(|outcome| outcome.expect("every change was run")).collect())
    }

    /// Gives `conclude` the results under each of the `chosen` changes that `claim` still wants when its turn comes.
    /// One exact run is forked at the first op of each, so what lies before is computed once.
    fn forks(
        &self,
        function: Func<'_>,
        changes: &[impl Change],
        chosen: Vec<usize>,
        claim: impl Fn(usize) -> bool,
        mut conclude: impl FnMut(usize, &[Value]) -> Result<(), EvalError>,
    ) -> Result<(), EvalError> {
        let ops: Vec<_> = changes.iter().map(Change::ops).collect();
        let mut fork = |index: usize, execution, next| {
            if !claim(index) {
                return Ok(());
            }
            let mut visits = HashMap::<_, usize>::new();
            let compute = |execution: &Execution<'_, '_>, op: OpRef<'_>, operands| match ops[index]
                .contains(&op.id())
            {
                true => {
                    let earlier = *visits.entry(op.id()).and_modify(|count| *count += 1).or_default();
                    changes[index].compute(execution, (op, earlier), operands)
                }
                false => execution.compute(op, operands),
            };
            let results = finish(execution, next, compute)?.into_iter();
            conclude(
                index,
                &results.map(|it| store(&self.exact, it, self.function)).collect::<Result<Vec<_>, _>>()?,
            )
        };
        let mut waiting = Vec::new();
        for index in chosen {
            match changes[index].arguments() {
                Some(arguments) => fork(index, self.exact.start(function, arguments)?, None)?,
                None => waiting.push(index),
            }
        }
        let mut execution = self.exact.start(function, self.arguments.clone())?;
        while !waiting.is_empty() {
            match execution.step()? {
                Step::Op(op, operands) => {
                    for index in waiting.extract_if(.., |&mut index| ops[index].contains(&op.id())) {
                        fork(index, execution.clone(), Some((op, operands.clone())))?;
                    }
                    execution.resume(execution.compute(op, operands)?)?;
                }
                Step::Enter(_) => {}
                Step::Leave(_, outputs) => execution.resume(outputs)?,
                Step::Finish(_) => break,
            }
        }
        // A change in a branch that is not taken changes nothing.
        waiting.into_iter().try_for_each(|index| conclude(index, &self.truth))
    }
}

/// The results of `execution`, whose ops `compute` runs. `next` is the step that it has already taken, if any.
fn finish<'e, 'm>(
    mut execution: Execution<'e, 'm>,
    next: Option<(OpRef<'m>, Vec<Value>)>,
    mut compute: impl FnMut(&Execution<'e, 'm>, OpRef<'m>, Vec<Value>) -> Result<Outputs, EvalError>,
) -> Result<Vec<Value>, EvalError> {
    let mut next = next.map(|(op, operands)| Step::Op(op, operands));
    loop {
        match next.take().map_or_else(|| execution.step(), Ok)? {
            Step::Op(op, operands) => execution.resume(compute(&execution, op, operands)?)?,
            Step::Enter(_) => {}
            Step::Leave(_, outputs) => execution.resume(outputs)?,
            Step::Finish(outputs) => return Ok(outputs.results),
        }
    }
}

/// The type of a float `value` once an error is added to it.
pub(super) fn unrounded(value: &Value) -> DType {
    value.dtype().scalar().promote(Scalar::F32).dtype()
}

pub(super) fn store(evaluator: &Evaluator, value: Value, op: OpRef<'_>) -> Result<Value, EvalError> {
    evaluator.store(value).map_err(|error| EvalError::backend(op, error))
}

pub(super) fn fetch(evaluator: &Evaluator, value: &Value, op: OpRef<'_>) -> Result<Vec<Tensor>, EvalError> {
    evaluator.fetch(value).map_err(|error| EvalError::backend(op, error))
}
