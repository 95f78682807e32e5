//! Indices that are out of range. No device owes an answer for them.

use ttir_ir::OpRef;

use super::side::fetch;
use crate::semantics::Leeway;
use crate::{EvalError, Evaluator, Value};

/// A sentence on the first index among the `operands` of `op` that is out of range.
pub(super) fn stray_index(
    evaluator: &Evaluator,
    op: OpRef<'_>,
    leeway: &Leeway,
    operands: &[Value],
) -> Result<Option<String>, EvalError> {
    for (group, limit) in &leeway.indices {
        let (limit, members) = (limit(op), group.of(op).into_iter());
        for position in members.filter_map(|member| op.operands().ids().position(|operand| operand == member))
        {
            let tensors = fetch(evaluator, &operands[position], op)?;
            let mut indices = tensors.iter().flat_map(|tensor| tensor.values());
            if let Some(index) = indices.find(|index| !(0.0..limit as f64).contains(&index.to_f64())) {
                return Ok(Some(format!(
                    "the index {index} is out of range for a size of {limit}; arguments that keep it in range would settle it"
                )));
            }
        }
    }
    Ok(None)
}
