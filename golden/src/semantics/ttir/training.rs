//! Optimizer steps.

use ttir_dialect::ops::Adamw;

use crate::formulas::training::AdamW;
use crate::{Draw, Expr, Graph, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(adamw).draws("exp_avg_sq", |_| Draw::Positive).draws("max_exp_avg_sq", |_| Draw::Positive);
}

fn adamw<'g>(g: &'g Graph, op: Adamw<'_>) -> (Expr<'g>, Expr<'g>, Expr<'g>, Option<Expr<'g>>) {
    let settings = AdamW {
        rate: op.lr(),
        betas: [op.beta1(), op.beta2()],
        beta_powers: [op.beta1_pow(), op.beta2_pow()],
        epsilon: op.epsilon(),
        weight_decay: op.weight_decay(),
    };
    let state = [op.param(), op.grad(), op.exp_avg(), op.exp_avg_sq()].map(|operand| g.operand(operand));
    settings.step(state, op.max_exp_avg_sq().map(|so_far| g.operand(so_far)))
}
