//! Constant folding, which is the golden semantics run on constants.

use std::sync::{Arc, LazyLock};

use ttir_ir::rewrite::ConstantFolder;
use ttir_ir::{Bytes, DenseElements, OpRef, Traits};

use crate::lazy::count;
use crate::{Callee, Evaluator, Reference, SEMANTICS, Value};

/// The most elements of an operand or a result of an op that is folded. A splat may have any number
/// where the op is elementwise or only moves data.
const MAX_FOLDED_ELEMENTS: usize = 1 << 20;

/// The reference backend gives the same bits on every machine.
static EVALUATOR: LazyLock<Evaluator> = LazyLock::new(|| Evaluator::new(Arc::new(Reference)).without_mesh());

pub(crate) fn folder() -> ConstantFolder {
    Arc::new(fold)
}

fn fold(op: OpRef<'_>, operands: &[DenseElements]) -> Option<Vec<DenseElements>> {
    let semantics = op.module().registry().get_attr(op.def()?, &SEMANTICS).ok()??;
    let (semantics, runs_others) = (semantics.of(op), Callee::of(op).is_some() || op.regions().len() > 0);
    if op.has(Traits::NON_CACHEABLE) || op.written_operands().next().is_some() || runs_others {
        return None;
    }
    let is_small = |value: ttir_ir::ValueRef<'_>| {
        value
            .tensor_type()
            .and_then(|ty| ty.element_count())
            .is_some_and(|count| count as usize <= MAX_FOLDED_ELEMENTS)
    };
    let is_all_small = op.operands().iter().chain(op.results()).all(is_small);
    let keeps_splats = op.has(Traits::ELEMENTWISE) || op.has(Traits::CONSTANT) || semantics.moves_data();
    if !(is_all_small || keeps_splats && operands.iter().all(DenseElements::is_splat)) {
        return None;
    }
    let value = |dense: &DenseElements| {
        let shape: Vec<_> = dense.ty().shape().iter().map(|&size| size as usize).collect();
        Value::from_dense(dense, &shape).ok()
    };
    let values = operands.iter().map(value).collect::<Option<Vec<_>>>()?;
    // Moving splats is free unless the op has to copy them, which this finds out without doing it.
    if !is_all_small && !EVALUATOR.runs_within(op, values.clone(), (8 * MAX_FOLDED_ELEMENTS) as u64) {
        return None;
    }
    let outputs = EVALUATOR.eval(op, values).ok()?;
    let to_dense = |(value, index): (Value, usize)| {
        let value = match value.shard(0).uniform_element() {
            Some(element) => Value::new(value.dtype(), vec![element]),
            None if count(value.shape()) <= MAX_FOLDED_ELEMENTS => value,
            None => return None,
        };
        let tensor = EVALUATOR.fetch(&value).ok()?.pop()?;
        DenseElements::from_bytes(op.result_type(index).clone(), Bytes::new(tensor.storage().clone()))
    };
    outputs.results.into_iter().zip(0..).map(to_dense).collect()
}
