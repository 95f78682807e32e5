//! Ops that place, copy and free tensors. A result of another type or format is rounded to it, as any is.

use std::collections::HashSet;

use ttir_ir::{OpError, OpRef, ValueRef, bail};
use ttir_ttnn::Storage;
use ttir_ttnn::ops::*;

use crate::formulas::{CONVERT, UNSET};
use crate::{Graph, SemanticsTable};

/// The rows of a tile.
const TILE_HEIGHT: i64 = 32;

pub(super) fn define(table: &mut SemanticsTable) {
    table.bind::<ToDevice>(CONVERT);
    table.bind::<FromDevice>(CONVERT);
    table.bind::<ToLayout>(CONVERT);
    table.bind::<ToMemoryConfig>(CONVERT);
    table.bind::<ToTensorSpec>(CONVERT);
    table.bind::<Assign>(CONVERT);
    table.bind::<CopyTensor>(CONVERT);
    table.bind::<WriteTensor>(CONVERT);
    table.bind::<GetDevice>(UNSET).bookkeeping();
    table.bind::<CreateGlobalSemaphore>(UNSET).bookkeeping();
    table.bind::<AllocateMoeComputeSemaphore>(UNSET).bookkeeping();
    table.inert::<ResetGlobalSemaphore>();
    table.inert::<DumpTensor>();
    table.define(deallocate).bookkeeping();
    table.undefined::<LoadTensor>(
        "it reads a file, which is no part of the module; make its result an argument",
    );
}

/// The runtime forgets the value in any case. It frees memory that other values share only with `force`.
fn deallocate(_: &Graph, op: Deallocate<'_>) -> Result<(), OpError> {
    let freed: ValueRef<'_> = op.input().into();
    for value in if op.force() { sharing(freed) } else { vec![freed] } {
        let is_use = |user: &OpRef<'_>| value == freed || !user.is::<Deallocate<'_>>();
        let later = value.users().filter(is_use).filter(|user| comes_after(*user, *op));
        let Some(user) = later.min_by_key(|user| user.position().map(|position| position.line)) else {
            continue;
        };
        let place = user.position().map(|position| format!(" on line {}", position.line)).unwrap_or_default();
        let shared =
            if value == freed { "it".into() } else { format!("{}, which shares its memory", name(value)) };
        bail!("it frees {}, but '{}'{place} still uses {shared}", name(freed), user.name());
    }
    Ok(())
}

fn name(value: ValueRef<'_>) -> String {
    value.spelled_name().map_or_else(|| "a value".into(), |name| name.to_text(value.context()))
}

fn comes_after(user: OpRef<'_>, op: OpRef<'_>) -> bool {
    user.self_and_ancestors()
        .find(|outer| outer.block() == op.block())
        .is_some_and(|outer| op.is_before(outer))
}

/// `value`, and the values that have its memory.
fn sharing(value: ValueRef<'_>) -> Vec<ValueRef<'_>> {
    let (mut all, mut seen, mut next) = (vec![value], HashSet::from([value.id()]), 0);
    while let Some(&known) = all.get(next) {
        let views = known.users().filter(|user| viewed(*user) == Some(known)).map(|user| user.result(0));
        all.extend(views.chain(known.defining_op().and_then(viewed)).filter(|other| seen.insert(other.id())));
        next += 1;
    }
    all
}

/// The operand whose memory the result of `op` has. A reshape is a view if no row or tile has to change.
fn viewed(op: OpRef<'_>) -> Option<ValueRef<'_>> {
    if let Some(send) = op.cast::<PointToPoint<'_>>() {
        return send.optional_output_tensor().map(Into::into);
    }
    let input = op.cast::<Reshape<'_>>()?.input();
    let storage = Storage::of(*input).filter(|storage| Storage::of(op.result(0)) == Some(*storage))?;
    let [old, new] = [input.shape(), op.result_type(0).shape()];
    let rows = [old, new].map(|shape| shape.iter().rev().nth(1).copied().unwrap_or(1));
    let keeps_tiles = rows[0] == rows[1] || rows.iter().all(|rows| rows % TILE_HEIGHT == 0);
    (old.last()? == new.last()? && (!storage.is_tiled || keeps_tiles)).then_some(*input)
}
