//! The op that computed a value's elements, where later ops only moved them.

use std::rc::Rc;

use ttir_ir::OpRef;

use crate::lazy::count;
use crate::{DType, EvalError, Evaluator, Semantics, Terms, Value};

#[derive(Clone)]
pub(super) struct Lineage<'m> {
    pub(super) recipe: Rc<Recipe<'m>>,
    /// Each op on the way, and which of its results.
    pub(super) moves: Vec<(OpRef<'m>, usize)>,
}

/// One run of an op whose leeway depends on its operands, or that a chip may be asked to run again.
pub(super) struct Recipe<'m> {
    pub(super) op: OpRef<'m>,
    pub(super) semantics: Semantics,
    pub(super) operands: Vec<Value>,
    /// The first operand without rounding.
    pub(super) probed: Option<Value>,
    /// Whether the other side had these very operands, and not ones that it rounded in its own way.
    pub(super) is_exact: bool,
    /// Whether it may rightly have had quite other ones.
    pub(super) has_doubtful_operand: bool,
    /// Which of the op's results the value comes from.
    pub(super) index: usize,
    pub(super) result: Value,
}

impl<'m> Lineage<'m> {
    /// `value`, which is shaped as the recipe's result, moved as that was. It keeps its type.
    pub(super) fn moved(&self, evaluator: &Evaluator, value: Value) -> Result<Value, EvalError> {
        self.moves.iter().try_fold(value, |value, &(op, index)| {
            let dtype = value.dtype();
            Ok(evaluator.eval_as(op, vec![value], dtype)?.swap_remove(index))
        })
    }

    /// The value if `machine` runs the recipe's op. With a `device`, all devices take that one's operands.
    pub(super) fn recomputed(
        &self,
        machine: &Evaluator,
        evaluator: &Evaluator,
        device: Option<usize>,
    ) -> Result<Value, EvalError> {
        let Recipe { op, operands, index, .. } = &*self.recipe;
        let own = |value: &Value| {
            device.map_or(value.clone(), |at| Value::new(value.dtype(), vec![value.shard(at).clone()]))
        };
        let outputs = machine.eval(*op, operands.iter().map(own).collect())?;
        self.moved(evaluator, outputs.values().nth(*index).expect("the op has this output").clone())
    }

    /// For each element, the root of the sum of the squares of the terms that were added up for it.
    /// The op gives that sum itself, when it runs on the squares of its operands.
    pub(super) fn terms(&self, evaluator: &Evaluator) -> Result<Option<Value>, EvalError> {
        let Recipe { op, semantics, operands, index, result, .. } = &*self.recipe;
        let Some(terms) = semantics.leeway.terms.filter(|_| result.dtype().is_float()) else {
            return Ok(None);
        };
        let float = result.dtype().scalar().dtype();
        let square = |operand: &Value| match operand.dtype() {
            dtype if dtype.is_float() => evaluator.map(operand, float, |x| x.square()),
            _ => operand.clone(),
        };
        let squares =
            evaluator.eval_as(*op, operands.iter().map(square).collect(), float)?.swap_remove(*index);
        let divisor = match terms {
            Terms::Sum => 1,
            Terms::Mean => (count(operands[0].shape()) / count(result.shape()).max(1)).max(1),
        };
        self.moved(evaluator, evaluator.map(&squares, float, |x| (x / divisor).sqrt())).map(Some)
    }

    /// For each element, its row-major position in the recipe's result.
    pub(super) fn sources(&self, evaluator: &Evaluator) -> Result<Value, EvalError> {
        self.moved(
            evaluator,
            evaluator.map(&self.recipe.result, DType::I64, |x| x.graph().positions(&x.shape())),
        )
    }
}
