//! Optimizer steps.

use ttir_ir::ops;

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
    } [WRITES_MEMORY];
}
