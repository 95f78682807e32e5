//! Steps through a function, its callees and its regions. Every run, check and split is driven by this.

use std::collections::HashMap;

use ttir_ir::dialects::Func;
use ttir_ir::{BlockRef, OpRef, Traits, ValueId, ValueRef, View};

use super::calls::{self, MAX_CALL_DEPTH, check_fan_out};
use super::frame::{Branching, Frames, Role};
use super::scope::Scope;
use super::types::is_read_as_booleans;
use super::{Evaluator, Outputs, Value};
use crate::semantics::Control;
use crate::{Callee, DType, EvalError, Number, Semantics, Tiling};

/// How often the loops of one run may go round in all.
const MAX_ITERATIONS: usize = 1 << 20;

const NO_BODY: &str = "it is only a declaration, and no 'ttcore.cpu_module' has it as a 'func.func'";

/// What an [`Execution`] holds for each SSA value: a [`Value`], and whatever else its driver keeps with it.
pub trait Carried: Clone {
    /// The tensors, which decide branches and loops.
    fn value(&self) -> &Value;

    /// The same, to be replaced by equal ones.
    fn value_mut(&mut self) -> &mut Value;

    /// Every [`Value`] that it holds, the [main one](Self::value) first. They are about to be laid over the
    /// mesh in another way.
    fn rearrange(&mut self) -> Vec<&mut Value> {
        vec![self.value_mut()]
    }
}

impl Carried for Value {
    fn value(&self) -> &Value {
        self
    }

    fn value_mut(&mut self) -> &mut Value {
        self
    }
}

/// Where an [`Execution`] has got to.
#[derive(Debug)]
pub enum Step<'m, V = Value> {
    /// This op is to run on these operands. [Compute](Execution::compute) it, and then [resume](Execution::resume).
    Op(OpRef<'m>, Vec<V>),
    /// This call, branch or loop has begun. The steps up to its `Leave` lie inside it.
    Enter(OpRef<'m>),
    /// It has ended with these outputs. [Resume](Execution::resume) with them.
    Leave(OpRef<'m>, Outputs<V>),
    /// The function has returned its results, and the arguments that it wrote.
    Finish(Outputs<V>),
}

/// A function that is being run. It keeps each value only until its last use, and reading values between
/// steps changes no result. A clone goes on by itself, and shares the tensors.
///
/// ```
/// use ttir_golden::{Entry, Evaluator, Step, generate_arguments};
///
/// let text = r#"func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
///   %0 = "ttir.relu"(%x) : (tensor<3xf32>) -> tensor<3xf32>
///   return %0 : tensor<3xf32>
/// }"#;
/// let module = ttir_ir::text::parse_module(&ttir_golden::registry(), text, &Default::default())?;
/// let (evaluator, main) = (Evaluator::default(), Entry::public(&module)[0].function());
/// let mut execution = evaluator.start(main, generate_arguments(main, 0)?)?;
/// let Step::Op(op, operands) = execution.step()? else { panic!() };
/// assert_eq!(op.name(), "ttir.relu");
/// execution.resume(execution.compute(op, operands)?)?;
/// assert!(matches!(execution.step()?, Step::Finish(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Execution<'e, 'm, V = Value> {
    evaluator: &'e Evaluator,
    scope: Scope,
    frames: Frames<'m, V>,
    iterations: usize,
}

impl Evaluator {
    /// Runs `function`, and gives its results.
    pub fn run(&self, function: Func<'_>, arguments: Vec<Value>) -> Result<Vec<Value>, EvalError> {
        Ok(self.start(function, arguments)?.finish()?.results)
    }

    /// Prepares to run `function` an op at a time.
    pub fn start<'m, V: Carried>(
        &self,
        function: Func<'m>,
        arguments: Vec<V>,
    ) -> Result<Execution<'_, 'm, V>, EvalError> {
        Execution::new(self, function, arguments)
    }

    /// Runs one op, a call too, on a value for each of its operands.
    pub fn eval(&self, op: OpRef<'_>, operands: Vec<Value>) -> Result<Outputs, EvalError> {
        self.eval_capturing(op, operands, Vec::new())
    }

    /// The same for an op whose regions use the `captured` values from around it.
    pub fn eval_capturing(
        &self,
        op: OpRef<'_>,
        operands: Vec<Value>,
        captured: Vec<(ValueId, Value)>,
    ) -> Result<Outputs, EvalError> {
        Execution::alone(self, op, operands, captured)
    }

    /// Runs the formula of `op` on operands of any type, and gives results of type `dtype`.
    pub(crate) fn eval_as(
        &self,
        op: OpRef<'_>,
        operands: Vec<Value>,
        dtype: DType,
    ) -> Result<Vec<Value>, EvalError> {
        Ok(Scope::new(self, op)?.eval_as(self, op, operands, Some(dtype))?.results)
    }
}

impl<'e, 'm, V: Carried> Execution<'e, 'm, V> {
    fn new(evaluator: &'e Evaluator, function: Func<'m>, mut arguments: Vec<V>) -> Result<Self, EvalError> {
        let declared = function.body().into_iter().flat_map(|body| body.arguments());
        for (declared, argument) in declared.zip(&mut arguments) {
            argument.rearrange().into_iter().for_each(|value| evaluator.keep(declared, value));
        }
        let mut execution = Self::at(evaluator, function.op(), Frames::default())?;
        check_fan_out(function, &|op| execution.callee(op))?;
        execution.enter_function(function, arguments).map(|()| execution)
    }

    fn at(evaluator: &'e Evaluator, op: OpRef<'m>, frames: Frames<'m, V>) -> Result<Self, EvalError> {
        Ok(Self { evaluator, scope: Scope::new(evaluator, op)?, frames, iterations: 0 })
    }

    /// Goes on to the next thing that the driver must see.
    pub fn step(&mut self) -> Result<Step<'m, V>, EvalError> {
        loop {
            let op = self.frames.next_op();
            if !op.has(Traits::TERMINATOR) {
                return match self.scope.control(op) {
                    Some(control) => self.enter(op, control).map(|()| Step::Enter(op)),
                    None => Ok(Step::Op(op, self.frames.take_operands()?)),
                };
            }
            let (role, outputs) = self.frames.pop()?;
            if self.frames.is_empty() {
                return Ok(Step::Finish(self.as_host_reads(op, outputs)));
            }
            if let Some(outputs) = self.leave(role, outputs)? {
                return Ok(Step::Leave(self.frames.next_op(), outputs));
            }
        }
    }

    /// Runs the op of a [`Step::Op`]. What several kernels will read is stored.
    pub fn compute(&self, op: OpRef<'_>, operands: Vec<Value>) -> Result<Outputs, EvalError> {
        self.compute_with(self.evaluator, op, operands)
    }

    /// The same on another evaluator, which has the same mesh.
    pub(crate) fn compute_with(
        &self,
        evaluator: &Evaluator,
        op: OpRef<'_>,
        operands: Vec<Value>,
    ) -> Result<Outputs, EvalError> {
        let _span = evaluator.span(op);
        let mut outputs = self.scope.eval(evaluator, op, operands)?;
        evaluator.settle(op, outputs.results.iter_mut()).map(|()| outputs)
    }

    /// Passes the op of the last step, as if it had given `outputs`.
    pub fn resume(&mut self, outputs: Outputs<V>) -> Result<(), EvalError> {
        let op = self.frames.next_op();
        self.check((op, "result"), op.results().iter(), &outputs.results)?;
        for (position, value) in &outputs.written {
            let declared = op.operands().get(*position).into_iter();
            self.check((op, "written operand"), declared, std::slice::from_ref(value))?;
        }
        self.frames.advance(outputs);
        Ok(())
    }

    /// What `op` means, if it has a meaning.
    pub(crate) fn semantics(&self, op: OpRef<'_>) -> Option<&Semantics> {
        self.scope.semantics(op)
    }

    /// What `exit` returns, with zeros and ones where the host reads booleans.
    fn as_host_reads(&self, exit: OpRef<'_>, mut outputs: Outputs<V>) -> Outputs<V> {
        for (index, result) in outputs.results.iter_mut().enumerate() {
            if exit.enclosing().is_some_and(|function| is_read_as_booleans(function, index)) {
                for value in result.rearrange() {
                    *value = self.evaluator.map(value, value.dtype(), |x| x.truth());
                }
            }
        }
        outputs
    }

    fn callee(&self, op: OpRef<'m>) -> Option<Func<'m>> {
        Callee::of(op).map(Callee::function).filter(|_| self.scope.control(op) == Some(Control::Call))
    }

    fn enter(&mut self, op: OpRef<'m>, control: Control) -> Result<(), EvalError> {
        let mut operands = self.frames.take_operands()?;
        match control {
            Control::Call => {
                let call = Callee::of(op).ok_or_else(|| EvalError::at(op, "it calls no known function"))?;
                let callee = call.function();
                if self.frames.functions().any(|running| running == callee.id()) {
                    return Err(EvalError::at(
                        op,
                        format_args!("@{} calls itself without end", callee.sym_name()),
                    ));
                }
                if self.frames.functions().count() >= MAX_CALL_DEPTH {
                    return Err(EvalError::at(
                        op,
                        format_args!("calls nest more than {MAX_CALL_DEPTH} deep"),
                    ));
                }
                let first = operands.first().filter(|_| call.argument_of(0).is_none()).cloned();
                let holding = |fresh: Value| {
                    let mut carried =
                        first.clone().expect("an op with fresh arguments starts with its device");
                    carried.rearrange().into_iter().for_each(|value| *value = fresh.clone());
                    carried
                };
                self.enter_function(callee, calls::arguments((op, call), operands, holding)?)
            }
            Control::Once => {
                let Some(boundary) = self.scope.semantics(op).and_then(|semantics| semantics.boundary) else {
                    return self.enter_region(op, 0, Role::Region, operands);
                };
                let devices = self.scope.mesh().device_count();
                let [inputs, outputs] =
                    boundary(op, &self.frames.running(), devices).map_err(|why| EvalError::at(op, why))?;
                self.retile(op, &mut operands, &inputs, Evaluator::distribute)?;
                self.enter_region(op, 0, Role::Tiled(outputs), operands)
            }
            Control::Branch => {
                let last = op.regions().len().saturating_sub(1);
                let region = |selector: Number| match selector {
                    Number::Bool(holds) => usize::from(!holds),
                    index => usize::try_from(index.to_i128()).map_or(last, |index| index.min(last)),
                };
                let choices: Vec<_> = match self.evaluator.is_planning {
                    true => vec![last],
                    false => self.scalars(op, operands.first())?.into_iter().map(region).collect(),
                };
                let pending = (0..=last)
                    .filter(|index| self.evaluator.is_planning || choices.contains(index))
                    .collect();
                let operands = operands.split_off(operands.len().min(1));
                self.enter_branch(op, Branching { choices, pending, operands, results: HashMap::new() })
            }
            Control::Loop => self.enter_region(op, 0, Role::Condition(operands.clone()), operands),
        }
    }

    /// Gives the outputs of the op whose block has ended, unless another of its blocks is to run first.
    fn leave(&mut self, role: Role<V>, mut outputs: Outputs<V>) -> Result<Option<Outputs<V>>, EvalError> {
        let op = self.frames.next_op();
        match role {
            Role::Function(_) => outputs = calls::outputs(op, outputs),
            Role::Region => {}
            Role::Tiled(tilings) => self.retile(op, &mut outputs.results, &tilings, Evaluator::assemble)?,
            Role::Branch(mut branching) => {
                branching.results.extend(branching.pending.pop().map(|ended| (ended, outputs.results)));
                if !branching.pending.is_empty() {
                    return self.enter_branch(op, branching).map(|()| None);
                }
                outputs.results = chosen(branching);
            }
            Role::Condition(carried) if self.goes_on(op, outputs.results.first())? => {
                self.iterations += 1;
                if self.iterations > MAX_ITERATIONS {
                    return Err(EvalError::at(
                        op,
                        format_args!("loops go round more than {MAX_ITERATIONS} times"),
                    ));
                }
                drop(outputs);
                return self.enter_region(op, 1, Role::Body, carried).map(|()| None);
            }
            Role::Condition(carried) => outputs.results = carried,
            Role::Body if self.evaluator.is_planning => {}
            Role::Body => {
                let mut carried = outputs.results;
                for value in carried.iter_mut().map(V::value_mut) {
                    *value =
                        self.evaluator.store(value.take()).map_err(|error| EvalError::backend(op, error))?;
                }
                return self.enter_region(op, 0, Role::Condition(carried.clone()), carried).map(|()| None);
            }
        }
        self.evaluator.settle(op, outputs.results.iter_mut().map(V::value_mut))?;
        Ok(Some(outputs))
    }

    fn enter_branch(&mut self, op: OpRef<'m>, branching: Branching<V>) -> Result<(), EvalError> {
        let (region, operands) = (branching.pending.last().copied().unwrap_or(0), branching.operands.clone());
        self.enter_region(op, region, Role::Branch(branching), operands)
    }

    fn retile(
        &self,
        op: OpRef<'_>,
        carried: &mut [V],
        tilings: &[Tiling],
        change: fn(&Evaluator, OpRef<'_>, &Value, &Tiling) -> Result<Value, EvalError>,
    ) -> Result<(), EvalError> {
        for (carried, tiling) in carried.iter_mut().zip(tilings) {
            for value in carried.rearrange() {
                *value = change(self.evaluator, op, value, tiling)?;
            }
        }
        Ok(())
    }

    fn enter_function(&mut self, function: Func<'m>, arguments: Vec<V>) -> Result<(), EvalError> {
        let op = function.op();
        let body = op.body().ok_or_else(|| EvalError::at(op, NO_BODY))?;
        self.enter_block(op, body, Role::Function(op.id()), arguments)
    }

    fn enter_region(
        &mut self,
        op: OpRef<'m>,
        index: usize,
        role: Role<V>,
        arguments: Vec<V>,
    ) -> Result<(), EvalError> {
        let block = op.regions().nth(index).and_then(|region| region.entry());
        let block =
            block.ok_or_else(|| EvalError::at(op, format_args!("it has no region {index} to run")))?;
        self.enter_block(op, block, role, arguments)
    }

    fn enter_block(
        &mut self,
        op: OpRef<'m>,
        block: BlockRef<'m>,
        role: Role<V>,
        arguments: Vec<V>,
    ) -> Result<(), EvalError> {
        if block.next().is_some() || block.terminator().is_none() {
            return Err(EvalError::at(op, "its body is not one block that ends in a return"));
        }
        self.check((op, "argument"), block.arguments().iter(), &arguments)?;
        self.frames.push(block, role, arguments);
        Ok(())
    }

    /// The one number that each device holds, or that all do.
    fn scalars(&self, op: OpRef<'_>, value: Option<&V>) -> Result<Vec<Number>, EvalError> {
        let value = value.map(V::value).filter(|value| value.shape().iter().all(|&size| size == 1));
        let value = value.ok_or_else(|| EvalError::at(op, "its condition is not one number"))?;
        let tensors = self.evaluator.fetch(value).map_err(|error| EvalError::backend(op, error))?;
        Ok(tensors.iter().flat_map(|tensor| tensor.values()).collect())
    }

    /// Whether a loop goes round again. While only memory is counted, it does so once.
    fn goes_on(&self, op: OpRef<'_>, condition: Option<&V>) -> Result<bool, EvalError> {
        if self.evaluator.is_planning {
            return Ok(true);
        }
        match &self.scalars(op, condition)?[..] {
            all @ [first, ..] if all.iter().all(|other| other == first) => Ok(first.is_true()),
            _ => Err(EvalError::at(op, "the devices disagree on whether the loop goes on")),
        }
    }

    /// Refuses `given` unless it holds one fitting value for each of `declared`.
    fn check<'v>(
        &self,
        (op, what): (OpRef<'_>, &str),
        declared: impl ExactSizeIterator<Item = ValueRef<'v>>,
        given: &[V],
    ) -> Result<(), EvalError> {
        if declared.len() != given.len() {
            let why = format!("it has {} {what}s, but {} values were given", declared.len(), given.len());
            return Err(EvalError::at(op, why));
        }
        declared.zip(given).enumerate().try_for_each(|(index, (declared, given))| {
            (self.scope.check_fit(self.evaluator, declared, given.value()))
                .map_err(|why| EvalError::at(op, format_args!("{what} {index}: {why}")))
        })
    }
}

/// The results of a branch: for each device, those of the region that it chose.
fn chosen<V: Carried>(Branching { choices, mut results, .. }: Branching<V>) -> Vec<V> {
    let mut merged = results.remove(&choices[0]).expect("each chosen region has run");
    for (device, region) in choices.iter().enumerate() {
        for (merged, own) in merged.iter_mut().zip(results.get_mut(region).into_iter().flatten()) {
            let own = own.rearrange();
            for (index, value) in merged.rearrange().into_iter().enumerate() {
                value.replace_shard(device, choices.len(), own.get(index).unwrap_or(&own[0]));
            }
        }
    }
    merged
}

impl<'e, 'm> Execution<'e, 'm> {
    /// Runs the remaining ops, and gives the function's results and the arguments that it wrote.
    pub fn finish(mut self) -> Result<Outputs, EvalError> {
        loop {
            match self.step()? {
                Step::Op(op, operands) => self.resume(self.compute(op, operands)?)?,
                Step::Enter(_) => {}
                Step::Leave(_, outputs) if self.frames.is_alone() => return Ok(outputs),
                Step::Leave(_, outputs) => self.resume(outputs)?,
                Step::Finish(outputs) => return Ok(outputs),
            }
        }
    }

    /// Runs `op` apart from its block, with all that lies inside it.
    fn alone(
        evaluator: &'e Evaluator,
        op: OpRef<'m>,
        mut operands: Vec<Value>,
        captured: Vec<(ValueId, Value)>,
    ) -> Result<Outputs, EvalError> {
        let mut execution = Self::at(evaluator, op, Frames::default())?;
        execution.check((op, "operand"), op.operands().iter(), &operands)?;
        // No op has rounded an argument to its format.
        let arguments =
            op.operands().iter().zip(&mut operands).filter(|(declared, _)| declared.defining_op().is_none());
        arguments.for_each(|(declared, value)| evaluator.keep(declared, value));
        if execution.scope.control(op).is_none() {
            let _span = evaluator.span(op);
            return execution.scope.eval(evaluator, op, operands);
        }
        execution.frames.push_alone(op, operands, captured);
        execution.finish()
    }
}
