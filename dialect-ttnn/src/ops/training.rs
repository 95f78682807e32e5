//! Optimizer steps.

use ttir_dialect::shapes::has_shape;
use ttir_ir::{OpError, ops};

use crate::kinds::*;

ops! {
    /// Builders of optimizer steps.
    pub trait TrainingOps in "ttnn" on crate::Ttnn;

    /// One step of the AdamW optimizer, as in `ttir.adamw`, which changes the parameter and the moments in place.
    Adamw = adamw(
        param: written, grad, exp_avg: written, exp_avg_sq: written, max_exp_avg_sq: optional_written,
    ) -> () {
        lr: F32, beta1: F32, beta2: F32, beta1_pow: F32, beta2_pow: F32, epsilon: F32, weight_decay: F32,
        stochastic_rounding: Bool = false,
    } [WRITES_MEMORY] => check(has_one_shape);
}

fn has_one_shape(op: Adamw<'_>) -> Result<(), OpError> {
    op.operands()
        .tensors()
        .iter()
        .try_for_each(|operand| has_shape(operand, op.param().shape(), "each operand"))
}
