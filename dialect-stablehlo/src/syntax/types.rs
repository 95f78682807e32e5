//! Short ways to give an op's types. Each takes `type(operands)` and `type(results)`.

use ttir_ir::text::{OpParser, OpPrinter, ParseResult, Variable};
use ttir_ir::{ElementType, OpRef, TensorType, Type, TypeKind};

/// Parses a signature, or else one type, from which `expand` finds those of the operands and of the result.
fn parse_signature_or(
    parser: &mut OpParser<'_, '_>,
    [operands, results]: [Variable; 2],
    expand: impl FnOnce(&mut OpParser<'_, '_>, Type) -> ParseResult<(Vec<Type>, Type)>,
) -> ParseResult<()> {
    let ty = parser.ty()?;
    let (from, to) = match parser.context().as_function(ty) {
        Some((from, to)) => (from.to_vec(), to.to_vec()),
        None => expand(parser, ty).map(|(from, to)| (from, vec![to]))?,
    };
    parser.set_types(operands, &from)?;
    parser.set_types(results, &to)
}

/// Whether the parser would not take `ty` for a signature.
fn is_plain(op: OpRef<'_>, ty: Type) -> bool {
    op.context().as_function(ty).is_none()
}

/// The one type of all operands and of the result.
pub(crate) fn parse_one_type(parser: &mut OpParser<'_, '_>, types: [Variable; 2]) -> ParseResult<()> {
    parse_signature_or(parser, types, |parser, ty| Ok((vec![ty; parser.operand_count(types[0])], ty)))
}

pub(crate) fn print_one_type(printer: &mut OpPrinter<'_>, op: OpRef<'_>, _: [Variable; 2]) {
    let ty = op.result(0).type_id();
    let is_shared = is_plain(op, ty) && op.operands().type_ids().all(|it| it == ty);
    if is_shared {
        printer.ty(ty)
    } else {
        printer.signature()
    };
}

/// The type of the predicate, and that of both choices and the result.
pub(crate) fn parse_select_types(parser: &mut OpParser<'_, '_>, types: [Variable; 2]) -> ParseResult<()> {
    parse_signature_or(parser, types, |parser, predicate| {
        parser.expect(",")?;
        parser.ty().map(|ty| (vec![predicate, ty, ty], ty))
    })
}

pub(crate) fn print_select_types(printer: &mut OpPrinter<'_>, op: OpRef<'_>, _: [Variable; 2]) {
    let (predicate, ty) = (op.operand(0).type_id(), op.result(0).type_id());
    let is_shared = is_plain(op, predicate) && op.operands().type_ids().skip(1).all(|it| it == ty);
    if is_shared {
        printer.types([predicate, ty])
    } else {
        printer.signature()
    };
}

/// The type of a complex result, whose parts the operands are.
pub(crate) fn parse_complex_type(parser: &mut OpParser<'_, '_>, types: [Variable; 2]) -> ParseResult<()> {
    let misfit = parser.error("expected a tensor of complex numbers, or a signature");
    parse_signature_or(parser, types, |parser, ty| {
        let part = parser.context().as_tensor(ty).and_then(part_type).ok_or(misfit)?;
        Ok((vec![parser.context().tensor_type(&part); 2], ty))
    })
}

pub(crate) fn print_complex_type(printer: &mut OpPrinter<'_>, op: OpRef<'_>, _: [Variable; 2]) {
    let part = op.result(0).tensor_type().and_then(part_type);
    let is_implied = part.is_some_and(|part| op.operands().iter().all(|it| it.tensor_type() == Some(&part)));
    if is_implied {
        printer.ty(op.result(0).type_id())
    } else {
        printer.signature()
    };
}

fn part_type(ty: &TensorType) -> Option<TensorType> {
    let ElementType::Complex(kind) = ty.element() else { return None };
    Some(ty.with_element(ElementType::Float(kind)))
}

/// The type of a tuple, whose members the operands are.
pub(crate) fn parse_tuple_type(parser: &mut OpParser<'_, '_>, types: [Variable; 2]) -> ParseResult<()> {
    let misfit = parser.error("expected a tuple type");
    parse_signature_or(parser, types, |parser, ty| match parser.context().type_kind(ty) {
        TypeKind::Tuple(members) => Ok((members.to_vec(), ty)),
        _ => Err(misfit),
    })
}

pub(crate) fn print_tuple_type(printer: &mut OpPrinter<'_>, op: OpRef<'_>, _: [Variable; 2]) {
    printer.ty(op.result(0).type_id());
}

/// Whether the result is the tuple of the operands' types.
pub(crate) fn is_tuple_of_operands(op: OpRef<'_>) -> bool {
    let kind = op.context().type_kind(op.result(0).type_id());
    matches!(kind, TypeKind::Tuple(members) if op.operands().type_ids().eq(members.iter().copied()))
}

/// A list of types, each of which is that of an operand and of the result at its position.
pub(crate) fn parse_pairwise(
    parser: &mut OpParser<'_, '_>,
    [operands, results]: [Variable; 2],
) -> ParseResult<()> {
    let types = parser.types()?;
    parser.set_types(operands, &types)?;
    parser.set_types(results, &types)
}

pub(crate) fn print_pairwise(printer: &mut OpPrinter<'_>, op: OpRef<'_>, _: [Variable; 2]) {
    printer.types(op.operands().type_ids());
}

/// Whether each result has the type of the operand at its position.
pub(crate) fn is_pairwise(op: OpRef<'_>) -> bool {
    op.operands().type_ids().eq(op.results().type_ids())
}
