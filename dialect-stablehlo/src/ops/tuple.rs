//! Tuples.

use ttir_ir::kinds::*;
use ttir_ir::{OpError, ResultType, Type, TypeKind, bail, op_error, ops};

use crate::elements::classes::ANY_OR_PER_AXIS;
use crate::operands::operand_types;
use crate::rules::Rules;
use crate::syntax::types::{is_tuple_of_operands, parse_tuple_type, print_tuple_type};

ops! {
    /// Builders of ops on tuples.
    pub trait TupleOps in "stablehlo" on crate::Stablehlo;

    /// One value that holds all of `members`.
    Tuple = tuple(members: variadic_any) -> (result: any) {} [PURE] => gives(tupled), takes(ANY_OR_PER_AXIS),
        format("$members attr-dict `:` custom<Tuple>(type(operands), type(results))"),
        directive("Tuple", parse_tuple_type, print_tuple_type), format_only_if(is_tuple_of_operands);
    /// Member `index` of a tuple.
    GetTupleElement = get_tuple_element(operand: any) -> (result: any) { index: I32 } [PURE] => gives(member_type),
        format("$operand `[` $index `]` attr-dict `:` functional-type(operands, results)");
}

fn tupled(op: Tuple<'_>) -> Result<ResultType, OpError> {
    operand_types(*op).map(ResultType::Tuple)
}

fn member_type(op: GetTupleElement<'_>) -> Result<Type, OpError> {
    let (ty, index) = (op.operand().type_id(), op.index());
    let TypeKind::Tuple(members) = op.context().type_kind(ty) else {
        bail!("needs a tuple, but has {}", op.context().display(ty));
    };
    let member = usize::try_from(index).ok().and_then(|index| members.get(index)); // C1
    member.copied().ok_or_else(|| op_error!("cannot take member {index} of {}", op.context().display(ty)))
}
