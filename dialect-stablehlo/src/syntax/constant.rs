//! The value of a constant, which also gives the type of its result.

use ttir_ir::text::{OpParser, OpPrinter, ParseResult, Variable};
use ttir_ir::{Attr, AttrKind, Context, OpRef, Type};

/// The type that is written after `value`, if that is dense.
pub(crate) fn value_type(context: &Context, value: Attr) -> Option<Type> {
    match context.attr_kind(value) {
        AttrKind::Dense { ty, .. } | AttrKind::DenseResource { ty, .. } => Some(ty),
        _ => None,
    }
}

pub(super) fn has_type_of_value(op: OpRef<'_>) -> bool {
    op.property("value").and_then(|value| value_type(op.context(), value)) == Some(op.result(0).type_id())
}

pub(super) fn parse(parser: &mut OpParser<'_, '_>, [value, result]: [Variable; 2]) -> ParseResult<()> {
    if parser.eat("(") {
        return parse_with_signature(parser, [value, result]);
    }
    let misfit = parser.error("expected a constant such as 'dense<1.0> : tensor<f32>'");
    let attr = parser.attr()?;
    let ty = value_type(parser.context(), attr).ok_or(misfit)?;
    parser.set(value, attr)?;
    parser.set_types(result, &[ty])
}

/// The rest of `() <{value = ...}> {...} : () -> type`, in which quantized constants are written.
fn parse_with_signature(parser: &mut OpParser<'_, '_>, [value, result]: [Variable; 2]) -> ParseResult<()> {
    parser.expect(")")?;
    if parser.eat("<") {
        ["{", "value", "="].into_iter().try_for_each(|token| parser.expect(token))?;
        parser.variable(value)?;
        ["}", ">"].into_iter().try_for_each(|token| parser.expect(token))?;
    }
    parser.attr_dict()?;
    [":", "(", ")", "->"].into_iter().try_for_each(|token| parser.expect(token))?;
    parser.variable(result)
}

pub(super) fn print(printer: &mut OpPrinter<'_>, _: OpRef<'_>, [value, _]: [Variable; 2]) {
    printer.variable(value);
}
