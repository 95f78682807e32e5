//! `ttir-fold-full-to-scalar`.

use std::collections::HashSet;

use ttir_ir::pass::{Pass, hoist_constants};
use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{Dims, OpError, OpRef, ValueId, ValueRef};

use super::canonicalize::apply_with_folds;
use super::support::{attributes_of, broadcasts_operands, build_one, shrink_to_operands, type_of};
use crate::ops::{Full, Ones, Zeros};
use crate::prelude::*;

pub(super) fn pass() -> Pass {
    let summary = "Shrinks a full, zeros or ones to one element where all its users broadcast, and adds a broadcast behind a user whose result shrinks.";
    Pass::new("ttir-fold-full-to-scalar", summary, |module, _| {
        hoist_constants(module);
        let results = module.root().walk().flat_map(OpRef::results);
        let fills: HashSet<_> = results.filter(|&value| can_shrink(value)).map(ValueRef::id).collect();
        Patterns::new().add(for_any_op(move |op| read_scalars(op, &fills))).apply_once(module)?;
        apply_with_folds(module, Patterns::new())
    })
}

/// Tells the compiler that a closure takes ops of any lifetime.
fn for_any_op<E, F: Fn(OpRef<'_>) -> Option<E>>(pattern: F) -> F {
    pattern
}

fn can_shrink(value: ValueRef<'_>) -> bool {
    let is_fill = |op: OpRef<'_>| op.is::<Full<'_>>() || op.is::<Zeros<'_>>() || op.is::<Ones<'_>>();
    value.defining_op().is_some_and(is_fill)
        && value.tensor_type().is_some_and(|ty| ty.encoding().is_none() && ty.element_count() > Some(1))
        && value.users().all(broadcasts_operands)
}

/// f(x, full(a, shape)) = broadcast(f(x, full(a, one element)))
fn read_scalars(op: OpRef<'_>, fills: &HashSet<ValueId>) -> Option<impl Edit + use<>> {
    op.operands().ids().find(|operand| fills.contains(operand))?;
    let operands: Vec<_> = op.operands().ids().map(|operand| (operand, fills.contains(&operand))).collect();
    Some(move |b: &mut Rewriter<'_>| {
        let shrink = |(operand, is_fill)| if is_fill { one_element_of(b, operand) } else { Ok(operand) };
        let operands = operands.into_iter().map(shrink).collect::<Result<Vec<_>, _>>()?;
        shrink_to_operands(b, &operands)
    })
}

fn one_element_of(b: &mut Rewriter<'_>, fill: ValueId) -> Result<ValueId, OpError> {
    let (ty, original) =
        (type_of(b, fill)?, b.module().value(fill).defining_op().expect("an op makes a fill"));
    let (shape, name) = (Dims::from_elem(1, ty.rank()), original.name().to_owned());
    let like_old = attributes_of(original).attr("shape", shape.clone()).output(ty.with_shape(shape));
    build_one(b, &name, &[], like_old)
}
