//! Ops that manage memory and layouts. A golden has neither, so they change no value.

use ttir_dialect::ops::{
    Alloc, Dealloc, Empty, OptimizationBarrier, TensorEmpty, ToLayout, TtLangOp, TtnnMetalLayoutCast,
};
use ttir_ir::ValueRef;

use crate::formulas::UNSET;
use crate::{Expr, Graph, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.bind::<Empty>(UNSET).arbitrary_if(|_| true);
    table.bind::<Alloc>(UNSET).arbitrary_if(|_| true);
    table.identity::<OptimizationBarrier>();
    table.define(dealloc);
    table.define(to_layout).moves_data();
    table.define(ttnn_metal_layout_cast).moves_data();
    table.undefined::<TensorEmpty>("it is left over from an older form of TTIR, which --upgrade rewrites");
    table.undefined::<TtLangOp>("it runs an opaque kernel, whose meaning is not in the module");
}

fn dealloc(_: &Graph, _: Dealloc<'_>) {}

fn to_layout<'g>(g: &'g Graph, op: ToLayout<'_>) -> Result<Expr<'g>, String> {
    same_values(g, op.input(), op.output())
}

fn ttnn_metal_layout_cast<'g>(g: &'g Graph, op: TtnnMetalLayoutCast<'_>) -> Result<Expr<'g>, String> {
    same_values(g, op.input(), op.result(0))
}

fn same_values<'g>(g: &'g Graph, from: ValueRef<'_>, to: ValueRef<'_>) -> Result<Expr<'g>, String> {
    let (from, to) = from.as_tensor().zip(to.as_tensor()).ok_or("a memref has no values here")?;
    match [from.shape(), to.shape()] {
        [old, new] if old == new => Ok(g.operand(from)),
        [old, new] => {
            Err(format!("it lays shape {old:?} out as {new:?}, and device layouts are not simulated"))
        }
    }
}
