//! Optimizer steps.

use crate::Expr;

/// The settings of one AdamW step.
pub(crate) struct AdamW {
    pub(crate) rate: f64,
    /// How slowly the first and the second moment move.
    pub(crate) betas: [f64; 2],
    /// The same, to the power of the number of steps.
    pub(crate) beta_powers: [f64; 2],
    pub(crate) epsilon: f64,
    pub(crate) weight_decay: f64,
}

impl AdamW {
    /// The new parameter, both new moments, and the largest second moment if one is kept.
    pub(crate) fn step<'g>(
        &self,
        [param, grad, first, second]: [Expr<'g>; 4],
        largest: Option<Expr<'g>>,
    ) -> (Expr<'g>, Expr<'g>, Expr<'g>, Option<Expr<'g>>) {
        let (param, grad, [beta1, beta2]) = (param.float(), grad.float(), self.betas);
        let first = beta1 * first + (1.0 - beta1) * grad;
        let second = beta2 * second + (1.0 - beta2) * grad.square();
        let largest = largest.map(|so_far| second.maximum(so_far));
        let deviation = (largest.unwrap_or(second) / (1.0 - self.beta_powers[1])).sqrt();
        let step = first / (1.0 - self.beta_powers[0]) / (deviation + self.epsilon);
        (param - self.rate * (step + self.weight_decay * param), first, second, largest)
    }
}
