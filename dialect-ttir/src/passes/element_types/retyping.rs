//! Gives chosen ops other element types, with casts wherever a value meets an op that wants another.
//!
//! Signatures stay as they are, and so do values that are written in place.

use std::collections::HashMap;

use ttir_ir::rewrite::Writes;
use ttir_ir::{
    Diagnostic, ElementType, INFER, InsertPoint, Module, OpBuilder, OpError, OpId, OpRef, Strictness,
    TensorRef, Type, VERIFY, ValueId, ValueRef, op_error,
};

use super::tidy::tidy;
use crate::prelude::*;

/// The element types that an op is to take and to give.
pub(super) struct Plan {
    pub(super) operands: Vec<ElementType>,
    pub(super) results: Vec<ElementType>,
}

impl Plan {
    /// The plan for an op with one result.
    pub(super) fn new(operands: impl Into<Vec<ElementType>>, result: ElementType) -> Self {
        Self { operands: operands.into(), results: vec![result] }
    }

    /// The plan that changes the element type of each tensor of `op` by `change`.
    pub(super) fn mapping(op: OpRef<'_>, change: impl Fn(ElementType) -> ElementType) -> Self {
        let [operands, results] = [op.operands(), op.results()]
            .map(|values| values.tensors().iter().map(|x| change(x.element())).collect());
        Self { operands, results }
    }
}

/// Offers each TTIR op on tensors to `planner`, with its old types, along with the element types that its
/// operands have been given. An op without a plan, or whose rules refuse it, keeps its old types.
pub(super) fn retype(
    module: &mut Module,
    planner: impl Fn(OpRef<'_>, &[ElementType]) -> Option<Plan>,
) -> Result<(), Diagnostic> {
    let (writes, ops) = (Writes::of(module), module.root().walk().map(OpRef::id).collect::<Vec<_>>());
    let (mut given, mut wanted) = (HashMap::<ValueId, ElementType>::new(), Vec::new());
    for id in ops {
        let op = module.op(id);
        let element = |x: TensorRef<'_>| given.get(&x.id()).copied().unwrap_or(x.element());
        let offer = || planner(op, &op.operands().tensors().iter().map(element).collect::<Vec<_>>());
        let (plan, old_types) =
            (can_retype(op, &writes).then(offer).flatten(), op.operands().type_ids().collect());
        let Some(plan) = plan.filter(|plan| is_accepted(module, id, plan)) else {
            wanted.push((id, old_types));
            continue;
        };
        given.extend(module.op(id).results().ids().zip(plan.results));
        let operands = module.op(id).operands().to_vec().into_iter().zip(plan.operands);
        wanted.push((id, operands.map(|(x, element)| with_element(module, x, element)).collect::<Vec<_>>()));
    }
    for (value, element) in given {
        let ty = with_element(module, value, element);
        module.set_type(value, ty);
    }
    insert_casts(module, &writes, wanted)?;
    tidy(module)
}

fn can_retype(op: OpRef<'_>, writes: &Writes) -> bool {
    let is_bare = |x: ValueRef<'_>| x.tensor_type().is_some_and(|ty| ty.encoding().is_none());
    op.def().is_some_and(|def| def.dialect() == "ttir")
        && !writes.writes(op.id())
        && op.operands().iter().chain(op.results()).all(is_bare)
        && !op.results().ids().any(|result| writes.is_written(result))
}

/// The type of `value`, with other elements if it is a tensor.
fn with_element(module: &mut Module, value: ValueId, element: ElementType) -> Type {
    match module.value(value).tensor_type().map(|ty| ty.with_element(element)) {
        Some(ty) => module.context_mut().tensor_type(&ty),
        None => module.value(value).type_id(),
    }
}

/// Tries the types of `plan` on `op`, and takes them back.
pub(super) fn is_accepted(module: &mut Module, op: OpId, plan: &Plan) -> bool {
    let values = module.op(op).operands().iter().chain(module.op(op).results());
    let old: Vec<_> = values.map(|value| (value.id(), value.type_id())).collect();
    for (&(value, _), &element) in old.iter().zip(plan.operands.iter().chain(&plan.results)) {
        let ty = with_element(module, value, element);
        module.set_type(value, ty);
    }
    let is_accepted = passes_its_rules(module.op(op));
    old.into_iter().for_each(|(value, ty)| module.set_type(value, ty));
    is_accepted
}

fn passes_its_rules(op: OpRef<'_>) -> bool {
    let (Some(def), registry) = (op.def(), op.module().registry()) else { return false };
    let inference = registry.get_attr(def, &INFER).ok().flatten();
    let inference =
        inference.filter(|it| it.strictness() != Strictness::Suggestion && !op.has_dynamic_shape());
    inference.is_none_or(|inference| inference.infer(op).is_ok())
        && registry.get_attr(def, &VERIFY).ok().flatten().is_none_or(|verify| verify(op).is_ok())
}

/// Gives each op operands of the types that it wants. All users share one cast, where the value is made,
/// but a value that is written is cast at each.
fn insert_casts(
    module: &mut Module,
    writes: &Writes,
    wanted: Vec<(OpId, Vec<Type>)>,
) -> Result<(), Diagnostic> {
    let mut shared = HashMap::new();
    for (user, types) in wanted {
        for (index, ty) in types.into_iter().enumerate() {
            let operand = module.op(user).operand(index);
            if operand.type_id() == ty {
                continue;
            }
            let (value, is_written) = (operand.id(), writes.is_written(operand.id()));
            let converted = match shared.get(&(value, ty)).filter(|_| !is_written) {
                Some(&converted) => converted,
                None => cast(module, value, ty, is_written.then_some(user))
                    .map_err(|why| module.op(user).error(why))?,
            };
            shared.insert((value, ty), converted);
            module.set_operand(user, index, converted);
        }
    }
    Ok(())
}

/// Casts `value` in front of `user`, or else where it is made.
fn cast(module: &mut Module, value: ValueId, ty: Type, user: Option<OpId>) -> Result<ValueId, OpError> {
    let source = module.value(value);
    let point = (user.map(InsertPoint::Before))
        .or(source.defining_op().map(|producer| InsertPoint::After(producer.id())))
        .or(source.block().map(|block| InsertPoint::Start(block.id())))
        .ok_or_else(|| op_error!("uses a value that is in no block"))?;
    let options = Options::new().output(ty).loc(source.loc());
    OpBuilder::new(module, point).with(options).typecast(value)
}
