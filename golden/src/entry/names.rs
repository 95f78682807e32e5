//! The names of a function's values.

use std::collections::HashMap;

use ttir_ir::dialects::Func;
use ttir_ir::{OpRef, ValueId, ValueRef};

/// Names the values of one function, in program order, as keys and reports spell them.
#[derive(Debug, Clone, Default)]
pub struct ValueNames {
    /// Values that were built rather than parsed have no spelling, and get their number.
    numbered: HashMap<ValueId, String>,
    writes: HashMap<ValueId, usize>,
}

impl ValueNames {
    /// The names of the values of `function`.
    pub fn new(function: Func<'_>) -> Self {
        let arguments = function.body().into_iter().flat_map(|body| body.arguments().iter().enumerate());
        let arguments = arguments.map(|(index, argument)| (argument, format!("%arg{index}")));
        let ops =
            function.body().into_iter().flat_map(|body| body.ops()).filter(|op| !op.results().is_empty());
        let results = ops.enumerate().flat_map(|(number, op)| unspelled_results(op, number));
        let unspelled = arguments.chain(results).filter(|(value, _)| value.spelled_name().is_none());
        Self {
            numbered: unspelled.map(|(value, name)| (value.id(), name)).collect(),
            writes: Default::default(),
        }
    }

    /// The name of `value` as it is now: `%7` or `%3#1`, and after writes in place `%cache.1`, `%cache.2`.
    pub fn name(&self, value: ValueRef<'_>) -> String {
        let spelled = value.spelled_name().map(|name| name.to_text(value.context()));
        let name = spelled.or_else(|| self.numbered.get(&value.id()).cloned()).unwrap_or_else(|| "%?".into());
        match self.writes.get(&value.id()) {
            Some(writes) => format!("{name}.{writes}"),
            None => name,
        }
    }

    /// Counts a write to `value`, and gives its new name.
    pub fn write(&mut self, value: ValueRef<'_>) -> String {
        *self.writes.entry(value.id()).or_default() += 1;
        self.name(value)
    }
}

/// The `ttir.name` of an argument, or else the name in its location, which is where JAX puts it.
pub(crate) fn argument_name(function: Func<'_>, index: usize) -> Option<&str> {
    let context = function.context();
    let stated = context.dict_get(function.argument_attrs(index), "ttir.name");
    stated
        .and_then(|name| context.as_string(name))
        .or_else(|| context.loc_name(function.body()?.argument(index).loc()))
}

fn unspelled_results(op: OpRef<'_>, number: usize) -> impl Iterator<Item = (ValueRef<'_>, String)> {
    let results = op.results().iter().enumerate().filter(|(_, result)| result.spelled_name().is_none());
    results.map(move |(index, result)| match op.results().len() {
        1 => (result, format!("%{number}")),
        _ => (result, format!("%{number}#{index}")),
    })
}
