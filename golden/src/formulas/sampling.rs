//! Draws a token from logits.

use crate::Expr;
use crate::kernel::Combiner;

/// One of `tokens` for each row. Each row's `settings` are how many of its best logits may be drawn, the
/// share of the chances that those must reach, and its temperature.
pub(crate) fn sample<'g>(logits: Expr<'g>, tokens: Expr<'g>, settings: [Expr<'g>; 3], seed: u64) -> Expr<'g> {
    const LOWEST_TEMPERATURE: f64 = 1e-6;
    let [k, p, temperature] = settings.map(|per_row| per_row.unsqueeze(1));
    let (g, logits) = (logits.graph(), logits.stored());
    let (order, rank) = (logits.argsort(1, logits.dim(1), true), g.positions(&[logits.dim(1)]));
    let sharpened = logits.gather(1, order).float() / temperature.float().maximum(LOWEST_TEMPERATURE);
    let is_candidate = rank.lt(k.maximum(1));
    let chances = is_candidate.select(sharpened, f64::NEG_INFINITY).softmax(1).stored();
    let through = chances.scan(1, Combiner::Sum);
    let is_kept = (is_candidate & (through - chances).lt(p) | rank.eq(0)).stored();
    let uniform = g.random_uniform(&[logits.dim(0), 1], seed);
    let drawn = uniform * is_kept.select(through, 0.0).max(&[1]);
    let chosen = through.le(drawn).sum(&[1]).minimum(is_kept.sum(&[1]) - 1);
    tokens.gather(1, order.gather(1, chosen)).squeeze(1)
}
