//! Optimizer steps.

use ttir_ir::{OpError, TensorType, ensure, ops};

use crate::kinds::*;

ops! {
    /// Builders of optimizer steps.
    pub trait TrainingOps in "ttir";

    /// One step of the AdamW optimizer, which gives the new parameter and moments.
    ///
    /// The moments become `m = beta1 * exp_avg + (1 - beta1) * grad` and
    /// `v = beta2 * exp_avg_sq + (1 - beta2) * grad^2`. The parameter loses
    /// `lr * (m / (1 - beta1_pow) / (sqrt(v / (1 - beta2_pow)) + epsilon) + weight_decay * param)`.
    /// With `max_exp_avg_sq` (AMSGrad), the step uses the larger of that and `v`, which is the fourth
    /// result. Results round to nearest, whatever `stochastic_rounding` says.
    Adamw = adamw(param, grad, exp_avg, exp_avg_sq, max_exp_avg_sq: optional)
        -> (param_out, exp_avg_out, exp_avg_sq_out, max_exp_avg_sq_out: optional) {
        lr: F32, beta1: F32, beta2: F32, beta1_pow: F32, beta2_pow: F32, epsilon: F32, weight_decay: F32,
        stochastic_rounding: Bool = false,
    } [PURE] => shape(stepped);
}

fn stepped(op: Adamw<'_>) -> Result<Vec<TensorType>, OpError> {
    let param = op.param().ty();
    for operand in op.operands().tensors().iter().map(|operand| operand.ty()) {
        ensure!(
            operand.shape() == param.shape(),
            "needs operands of one shape, but has {param} and {operand}"
        );
    }
    let state = [op.param(), op.exp_avg(), op.exp_avg_sq()].into_iter().chain(op.max_exp_avg_sq());
    Ok(state.map(|tensor| tensor.ty().clone()).collect())
}
