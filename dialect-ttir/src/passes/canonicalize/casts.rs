//! Casts and changes of layout that do nothing, or that follow one another.

use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{ElementType, ensure};

use crate::ops::{Empty, ToLayout, TtnnMetalLayoutCast, Typecast};
use crate::passes::support::holds_all_of;
use crate::prelude::*;

pub(super) fn folds() -> Patterns {
    Patterns::new().add(drop_idle_cast).add(merge_casts).add(cancel_layout_casts).add(drop_idle_relayout)
}

pub(super) fn rewrites() -> Patterns {
    Patterns::new().add(skip_empty_relayout).add(merge_relayouts)
}

/// typecast(x, the type of x) = x
pub(crate) fn drop_idle_cast(op: Typecast<'_>) -> Option<impl Edit + use<>> {
    (op.input().type_id() == op.result(0).type_id()).then(|| op.input().id())
}

/// typecast(typecast(x, via), to) = typecast(x, to), where the stop changes no result
fn merge_casts(outer: Typecast<'_>) -> Option<impl Edit + use<>> {
    let inner: Typecast<'_> = outer.input().producer()?;
    // Nothing has checked the shapes on both sides of a dynamic one against each other.
    (inner.input().shape() == outer.input().shape()).then_some(())?;
    let (x, is_conservative) =
        (inner.input().id(), inner.conservative_folding() && outer.conservative_folding());
    can_skip(inner.input().element(), outer.input().element(), outer.result_type(0).element()).then_some(
        move |b: &mut Rewriter<'_>| {
            b.set_operand(b.root(), 0, x)?;
            b.set_attr(b.root(), "conservative_folding", is_conservative)
        },
    )
}

/// Whether converting `from` to `to` gives the same with and without a stop at `via`.
fn can_skip(from: ElementType, via: ElementType, to: ElementType) -> bool {
    let wraps = |element: ElementType| element.is_int() && !element.is_bool();
    // An integer that does not fit wraps, but the same number as a float saturates.
    let overflows_differently = from.is_int() && via.is_float() && wraps(to) && !holds_all_of(to, from);
    let keeps_low_bits = [from, via, to].into_iter().all(wraps) && via.width() >= to.width();
    holds_all_of(via, from) && !overflows_differently || keeps_low_bits
}

/// A cast to the other kind of layout and back again = x
fn cancel_layout_casts(outer: TtnnMetalLayoutCast<'_>) -> Option<impl Edit + use<>> {
    let x = outer.input().producer::<TtnnMetalLayoutCast<'_>>()?.input();
    (x.type_id() == outer.result(0).type_id()).then(|| x.id())
}

/// to_layout(x, the type of x) = x
fn drop_idle_relayout(op: ToLayout<'_>) -> Option<impl Edit + use<>> {
    (op.operand(0).type_id() == op.results().first()?.type_id()).then(|| op.operand(0).id())
}

/// to_layout(empty) = an empty of the new type
fn skip_empty_relayout(op: ToLayout<'_>) -> Option<impl Edit + use<>> {
    let (empty, ty) =
        (op.operand(0).producer::<Empty<'_>>()?.result(0).id(), op.results().first()?.type_id());
    Some(move |b: &mut Rewriter<'_>| {
        ensure!(!b.is_written(empty), "reads a tensor that is filled in place");
        b.with(Options::new().output(ty)).empty()
    })
}

/// to_layout(to_layout(x)) = to_layout(x), where the stop changes no result
fn merge_relayouts(outer: ToLayout<'_>) -> Option<impl Edit + use<>> {
    let inner: ToLayout<'_> = outer.operand(0).producer()?;
    let [x, via, to] = [inner.operand(0), outer.operand(0), outer.operand(1)].map(|it| it.as_tensor());
    let (x, via, to) = (x?, via?, to?);
    // A layout may hold its tensor in a block-float format, which only its text tells.
    let may_round = via.ty().encoding().is_some_and(|layout| outer.context().spell(layout).contains("bfp_"));
    let (x, is_exact) = (x.id(), !may_round && can_skip(x.element(), via.element(), to.element()));
    is_exact.then_some(move |b: &mut Rewriter<'_>| b.set_operand(b.root(), 0, x))
}
