//! Passes values to and from a callee, and bounds the work that calls stand for, which can be exponential in the
//! size of a module.

use std::collections::HashMap;

use ttir_ir::dialects::Func;
use ttir_ir::{OpId, OpRef, View};

use super::outputs::Outputs;
use super::types::stored_type;
use super::value::Value;
use crate::lazy::Lazy;
use crate::{Callee, EvalError};

/// How deep calls may nest.
pub const MAX_CALL_DEPTH: usize = 128;

/// The most ops that the calls of one function may run in all.
const MAX_CALLED_OPS: usize = 1 << 22;

/// The arguments of the `callee` of `op`. One that no operand gives is what `holding` makes of zeros.
pub(super) fn arguments<V>(
    (op, callee): (OpRef<'_>, Callee<'_>),
    operands: Vec<V>,
    holding: impl Fn(Value) -> V,
) -> Result<Vec<V>, EvalError> {
    let mut operands: Vec<_> = operands.into_iter().map(Some).collect();
    let declared = callee.function().op().body().into_iter().flat_map(|body| body.arguments());
    let argument = |(index, declared)| match callee.operand_of(index) {
        Some(position) => {
            operands.get_mut(position).and_then(Option::take).ok_or("it lacks an operand".into())
        }
        None => stored_type(declared)
            .map(|(dtype, shape)| holding(Value::new(dtype, vec![Lazy::zeros(&shape, dtype.scalar())]))),
    };
    declared.enumerate().map(argument).collect::<Result<_, _>>().map_err(|why| EvalError::at(op, why))
}

/// What the callee of `op` gave, as the op's own outputs.
pub(super) fn outputs<V>(op: OpRef<'_>, mut outputs: Outputs<V>) -> Outputs<V> {
    for (index, value) in std::mem::take(&mut outputs.written) {
        match Callee::of(op).and_then(|callee| callee.operand_of(index)) {
            Some(position) => outputs.written.push((position, value)),
            None => outputs.results.push(value),
        }
    }
    outputs
}

/// Refuses `function` if its calls would run too many ops. `callee` gives the function that an op calls.
pub(super) fn check_fan_out<'m>(
    function: Func<'m>,
    callee: &dyn Fn(OpRef<'m>) -> Option<Func<'m>>,
) -> Result<(), EvalError> {
    let (mut counter, mut total) = (Counter { callee, counts: HashMap::new() }, 0usize);
    for op in ops(function) {
        total = total.saturating_add(counter.called_by(op, 1));
        if total > MAX_CALLED_OPS {
            return Err(EvalError::at(op, format_args!("calls would run more than {MAX_CALLED_OPS} ops")));
        }
    }
    Ok(())
}

struct Counter<'c, 'm> {
    callee: &'c dyn Fn(OpRef<'m>) -> Option<Func<'m>>,
    counts: HashMap<OpId, usize>,
}

impl<'m> Counter<'_, 'm> {
    /// A call that is recursive or too deep counts for nothing, since it ends the run.
    fn called_by(&mut self, op: OpRef<'m>, depth: usize) -> usize {
        let Some(callee) = (self.callee)(op).filter(|_| depth < MAX_CALL_DEPTH) else { return 0 };
        let id = callee.op().id();
        if let Some(&count) = self.counts.get(&id) {
            return count;
        }
        self.counts.insert(id, 0);
        let counts = ops(callee).map(|op| self.called_by(op, depth + 1).saturating_add(1));
        let count = counts.fold(0, usize::saturating_add);
        self.counts.insert(id, count);
        count
    }
}

fn ops(function: Func<'_>) -> impl Iterator<Item = OpRef<'_>> {
    function.op().walk().skip(1)
}

#[cfg(test)]
mod tests {
    use ttir_ir::text::{ParseOptions, parse_module};

    use crate::{Entry, Evaluator};

    #[test]
    fn calls_that_double_are_refused_before_any_runs() {
        let level = |level: usize| {
            let call = format!("call @f{}() : () -> ()", level + 1);
            format!("func.func @f{level}() {{ {call} {call} return }}\n")
        };
        let text = (0..100).map(level).collect::<String>() + "func.func @f100() { return }";
        let module = parse_module(&crate::registry(), text, &ParseOptions::default()).unwrap();
        let run = |level: usize| Evaluator::default().run(Entry::all(&module)[level].function(), Vec::new());
        assert!(run(0).unwrap_err().to_string().contains("more than 4194304 ops"));
        assert!(run(95).is_ok());
    }
}
