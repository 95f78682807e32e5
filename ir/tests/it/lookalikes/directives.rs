//! The hand-written parts of the `hlo` dialect.

use ttir_ir::kinds::I64Array;
use ttir_ir::text::{AttrParser, AttrPrinter, OpParser, OpPrinter, ParseResult, Variable};
use ttir_ir::{Build, ElementType, InsertPoint, OpBuilder, OpRef, TensorType};

/// `"x", "y"`, with a last `?` if more may be added.
pub(super) fn parse_axes(parser: &mut AttrParser<'_, '_>, [axes, is_open]: [Variable; 2]) -> ParseResult<()> {
    parser.variable(axes)?;
    let has_mark = parser.eat("?") || parser.eat_after_comma("?");
    parser.set(is_open, &has_mark)
}

pub(super) fn print_axes(printer: &mut AttrPrinter<'_>, [axes, is_open]: [Variable; 2]) {
    printer.variable(axes);
    if printer.get(is_open) == Some(true) {
        printer.text(if printer.get(axes) == Some(Vec::<String>::new()) { "?" } else { ", ?" });
    }
}

/// One type for all values, or else a signature.
pub(super) fn parse_one_type(
    parser: &mut OpParser<'_, '_>,
    [inputs, results]: [Variable; 2],
) -> ParseResult<()> {
    let (ty, count) = (parser.ty()?, parser.operand_count(inputs));
    let signature = parser.context().as_function(ty).map(|(from, to)| (from.to_vec(), to.to_vec()));
    let (from, to) = signature.unwrap_or((vec![ty; count], vec![ty]));
    parser.set_types(inputs, &from)?;
    parser.set_types(results, &to)
}

pub(super) fn print_one_type(printer: &mut OpPrinter<'_>, _: OpRef<'_>, [inputs, results]: [Variable; 2]) {
    let ty = printer.values_of(results).at(0).type_id();
    if printer.values_of(inputs).type_ids().all(|it| it == ty) {
        printer.ty(ty)
    } else {
        printer.signature()
    };
}

/// `[start:end, ...]`
pub(super) fn parse_ranges(parser: &mut OpParser<'_, '_>, [starts, ends]: [Variable; 2]) -> ParseResult<()> {
    let (mut all_starts, mut all_ends) = (Vec::new(), Vec::new());
    parser.list("[", "]", |parser| {
        all_starts.push(parser.integer()?);
        parser.expect(":")?;
        parser.integer().map(|end| all_ends.push(end))
    })?;
    parser.set(starts, all_starts)?;
    parser.set(ends, all_ends)
}

pub(super) fn print_ranges(printer: &mut OpPrinter<'_>, op: OpRef<'_>, _: [Variable; 2]) {
    let [starts, ends] = ["starts", "ends"].map(|name| op.read::<I64Array>(name).unwrap());
    let ranges = starts.iter().zip(ends);
    printer.text("[").list(ranges, |it, (&start, &end)| it.integer(start).text(":").integer(end)).text("]");
}

/// `applies op`, for a body that is one op on two scalars.
pub(super) fn parse_applies(parser: &mut OpParser<'_, '_>, [start, body]: [Variable; 2]) -> ParseResult<()> {
    assert_eq!(parser.operand_count(start), 1);
    if !parser.eat("applies") {
        return parser.variable(body);
    }
    let (name, scalar) =
        (parser.keyword()?, parser.context().tensor_type(&TensorType::new([], ElementType::F32)));
    parser.add_region(|module| {
        let (region, block) = module.create_region_with_block(&[scalar, scalar]);
        let arguments = module.block(block).arguments().to_vec();
        let mut b = OpBuilder::new(module, InsertPoint::End(block));
        let op = b.build_generic(name, &[scalar], &[&arguments], &[], &[])?;
        let result = b.module().op(op).result(0).id();
        super::hlo::HloOps::give(&mut b, &[result]).map(|_| region)
    })
}

pub(super) fn print_applies(printer: &mut OpPrinter<'_>, op: OpRef<'_>, [_, body]: [Variable; 2]) {
    match op.body().filter(|block| block.ops().count() == 2).and_then(|block| block.first_op()) {
        Some(only) => printer.text("applies ").text(only.name()),
        None => printer.variable(body),
    };
}

/// `(%argument = %input, ...) : types test {...} do {...}`, where both regions take those arguments.
pub(super) fn parse_loop(
    parser: &mut OpParser<'_, '_>,
    [inputs, input_types, result_types, _, _]: [Variable; 5],
) -> ParseResult<()> {
    let mut arguments = Vec::new();
    parser.list("(", ")", |parser| {
        arguments.push(parser.argument_name()?);
        parser.expect("=")?;
        parser.operand().and_then(|input| parser.set_operands(inputs, &[input]))
    })?;
    parser.expect(":")?;
    let types = parser.types()?;
    arguments.iter_mut().zip(&types).for_each(|(argument, &ty)| argument.ty = ty);
    parser.set_types(input_types, &types)?;
    parser.set_types(result_types, &types)?;
    ["test", "do"]
        .into_iter()
        .try_for_each(|word| parser.expect(word).and_then(|()| parser.region(&arguments)))
}

pub(super) fn print_loop(printer: &mut OpPrinter<'_>, op: OpRef<'_>, [_, input_types, ..]: [Variable; 5]) {
    let pairs = op.body().unwrap().arguments().iter().zip(op.operands());
    printer.text("(").list(pairs, |it, (argument, input)| it.value(argument).text(" = ").value(input));
    printer.text(") : ").variable(input_types).new_line().text("test ").region(0).text(" do ").region(1);
}
