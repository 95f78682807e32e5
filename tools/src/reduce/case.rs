//! A module that is being reduced, with the values of its arguments.

use std::collections::{HashMap, HashSet};
use std::fmt;

use ttir_golden::{Entry, Evaluator, Step, Value};
use ttir_ir::dialects::Func;
use ttir_ir::text::{PrintOptions, print_module};
use ttir_ir::{Module, OpId, OpRef, ValueId, View};

/// A module, and for a miscompile the arguments of its public functions.
#[derive(Clone)]
pub struct Case<'a> {
    pub(super) module: Module,
    pub(super) inputs: HashMap<ValueId, Value>,
    evaluator: Option<&'a Evaluator>,
    prints_locations: bool,
}

impl<'a> Case<'a> {
    /// A case whose fault does not depend on values. It is never evaluated.
    pub fn new(module: Module) -> Self {
        Self { module, inputs: HashMap::new(), evaluator: None, prints_locations: false }
    }

    /// A case whose public functions run on what `arguments` gives, unless that is `None`. A value that
    /// is cut from one of those becomes an argument that holds its golden.
    pub fn with_inputs<E>(
        module: Module,
        evaluator: &'a Evaluator,
        mut arguments: impl FnMut(&Entry<'_>) -> Result<Option<Vec<Value>>, E>,
    ) -> Result<Self, E> {
        let mut inputs = HashMap::new();
        for entry in Entry::public(&module) {
            inputs.extend(argument_ids(entry.function()).zip(arguments(&entry)?.unwrap_or_default()));
        }
        Ok(Self { inputs, evaluator: Some(evaluator), ..Self::new(module) })
    }

    /// Sets whether [`text`](Self::text) has locations.
    pub(crate) fn with_locations(self, prints_locations: bool) -> Self {
        Self { prints_locations, ..self }
    }

    /// The module.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// The module's text.
    pub fn text(&self) -> String {
        let mut options = PrintOptions::default();
        options.debug_info = self.prints_locations;
        print_module(&self.module, &options)
    }

    /// The arguments of a function of the module, if it has a value for each.
    pub fn arguments(&self, function: Func<'_>) -> Option<Vec<Value>> {
        argument_ids(function).map(|argument| self.inputs.get(&argument).cloned()).collect()
    }

    /// The number of ops in the functions and their regions, without the last of each block.
    pub fn op_count(&self) -> usize {
        let count =
            |entry: &Entry<'_>| entry.function().walk().skip(1).filter(|op| op.next().is_some()).count();
        Entry::all(&self.module).iter().map(count).sum()
    }

    pub(super) fn function(&self, function: OpId) -> Func<'_> {
        Func::wrap(self.module.op(function))
    }

    /// The functions whose signatures are free to change.
    pub(super) fn uncalled_functions(&self) -> Vec<OpId> {
        let root = self.module.root();
        let called: HashSet<_> = root.walk().filter_map(|op| Some(op.callee()?.id())).collect();
        root.walk()
            .filter(|op| op.is::<Func<'_>>())
            .map(OpRef::id)
            .filter(|id| !called.contains(id))
            .collect()
    }

    /// What each of `wanted` holds when `function` reaches `place`; nothing where that cannot be computed.
    /// For the argument of a region, it is what the first op to use it saw.
    pub(super) fn values_at(
        &self,
        function: OpId,
        place: OpId,
        wanted: &[ValueId],
    ) -> HashMap<ValueId, Value> {
        self.run_to(self.function(function), place, wanted.iter().copied().collect()).unwrap_or_default()
    }

    fn run_to(
        &self,
        function: Func<'_>,
        place: OpId,
        wanted: HashSet<ValueId>,
    ) -> Option<HashMap<ValueId, Value>> {
        let evaluator = self.evaluator.filter(|_| !wanted.is_empty())?;
        let is_wanted = |(id, _): &(ValueId, Value)| wanted.contains(id);
        let arguments = self.arguments(function)?;
        let mut values: HashMap<_, _> =
            argument_ids(function).zip(arguments.clone()).filter(is_wanted).collect();
        let mut execution = evaluator.start(function, arguments).ok()?;
        loop {
            let (op, outputs) = match execution.step().ok()? {
                Step::Op(op, _) | Step::Enter(op) if op.id() == place => break,
                Step::Finish(_) => break,
                Step::Enter(_) => continue,
                Step::Op(op, operands) => {
                    for (id, value) in op.operands().ids().zip(operands.iter().cloned()).filter(is_wanted) {
                        values.entry(id).or_insert(value);
                    }
                    (op, execution.compute(op, operands).ok()?)
                }
                Step::Leave(op, outputs) => (op, outputs),
            };
            let written = outputs.written.iter().map(|(index, _)| op.operand(*index).id());
            values.extend(op.results().ids().chain(written).zip(outputs.values().cloned()).filter(is_wanted));
            execution.resume(outputs).ok()?;
        }
        // As plain tensors, they give the same bits here as from a file.
        let settle = |(id, value)| Some((id, Value::per_device(&evaluator.fetch(&value).ok()?)?));
        values.into_iter().map(settle).collect()
    }

    /// Sets the value of `argument`. Ids are used again, so an old one must not stay.
    pub(super) fn set_input(&mut self, argument: ValueId, value: Option<Value>) {
        self.inputs.remove(&argument);
        self.inputs.extend(value.map(|value| (argument, value)));
    }
}

impl fmt::Debug for Case<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Case({} ops, {} inputs)", self.op_count(), self.inputs.len())
    }
}

pub(super) fn argument_ids(function: Func<'_>) -> impl Iterator<Item = ValueId> {
    function.body().into_iter().flat_map(|body| body.arguments().ids())
}
