//! Optimizer steps.

use ttir_dialect::ops::Adamw;

use crate::{Draw, Expr, Graph, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(adamw).draws("exp_avg_sq", |_| Draw::Positive).draws("max_exp_avg_sq", |_| Draw::Positive);
}

fn adamw<'g>(g: &'g Graph, op: Adamw<'_>) -> (Expr<'g>, Expr<'g>, Expr<'g>, Option<Expr<'g>>) {
    let (param, grad) = (g.operand(op.param()).float(), g.operand(op.grad()).float());
    let first = op.beta1() * g.operand(op.exp_avg()) + (1.0 - op.beta1()) * grad;
    let second = op.beta2() * g.operand(op.exp_avg_sq()) + (1.0 - op.beta2()) * grad.square();
    let largest = op.max_exp_avg_sq().map(|so_far| second.maximum(g.operand(so_far)));
    let deviation = (largest.unwrap_or(second) / (1.0 - op.beta2_pow())).sqrt();
    let step = first / (1.0 - op.beta1_pow()) / (deviation + op.epsilon());
    (param - op.lr() * (step + op.weight_decay() * param), first, second, largest)
}
