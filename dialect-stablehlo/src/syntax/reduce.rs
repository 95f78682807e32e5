//! The form of `stablehlo.reduce`, whose body is written out or only named.
//!
//! ```text
//! (%x init: %zero) applies stablehlo.add across dimensions = [0] : (types) -> type
//! (%x init: %a), (%y init: %b) across dimensions = [0] : (types) -> (types)
//!  reducer(%x0: type, %x1: type) (%y0: type, %y1: type) {...}
//! ```

use ttir_ir::kinds::I64Array;
use ttir_ir::text::{OpParser, OpPrinter, OpSyntax, Operands, ParseResult};
use ttir_ir::{Attr, Build, Dims, ElementType, InsertPoint, OpBuilder, OpRef, TensorType, Traits, ensure};

use super::attributes::print_integers;

pub(crate) fn syntax() -> OpSyntax {
    OpSyntax::new(parse, print).only_if(has_paired_arguments)
}

fn has_paired_arguments(op: OpRef<'_>) -> bool {
    !op.operands().is_empty() && op.body().is_some_and(|body| body.arguments().len() == op.operands().len())
}

fn parse(parser: &mut OpParser<'_, '_>) -> ParseResult<()> {
    let operands = parse_operands(parser)?;
    let applied = if parser.eat("applies") { Some(parser.keyword()?) } else { None };
    ["across", "dimensions", "="].into_iter().try_for_each(|token| parser.expect(token))?;
    let dimensions: Dims = parser.parameter()?;
    let dimensions = parser.context().dense_array_attr(ElementType::I64, &dimensions);
    parser.set_property("dimensions", dimensions);
    parser.attr_dict()?;
    parser.expect(":")?;

    let misfit = parser.error("expected a signature whose first type is a tensor");
    let signature = parser.ty()?;
    let context = parser.context();
    let types = context.as_function(signature).and_then(|(from, to)| {
        Some((context.as_tensor(*from.first()?)?.element(), from.to_vec(), to.to_vec()))
    });
    let (element, from, to) = types.ok_or(misfit)?;
    parser.add_operands(&operands, &from)?;
    parser.add_results(&to);
    match applied {
        Some(name) => imply_body(parser, name, element),
        None => parse_body(parser),
    }
}

/// Gives all inputs, and then all initial values.
fn parse_operands(parser: &mut OpParser<'_, '_>) -> ParseResult<Operands> {
    let (mut inputs, mut initial) = (Operands::new(), Operands::new());
    while inputs.is_empty() || parser.eat(",") {
        parser.expect("(")?;
        inputs.push(parser.operand()?);
        ["init", ":"].into_iter().try_for_each(|token| parser.expect(token))?;
        initial.push(parser.operand()?);
        parser.expect(")")?;
    }
    inputs.extend(initial);
    Ok(inputs)
}

fn parse_body(parser: &mut OpParser<'_, '_>) -> ParseResult<()> {
    parser.expect("reducer")?;
    let (mut firsts, mut seconds) = (Vec::new(), Vec::new());
    while parser.eat("(") {
        firsts.push(parser.argument()?);
        parser.expect(",")?;
        seconds.push(parser.argument()?);
        parser.expect(")")?;
    }
    firsts.extend(seconds);
    parser.region(&firsts)
}

fn imply_body(parser: &mut OpParser<'_, '_>, name: &str, element: ElementType) -> ParseResult<()> {
    let scalar = parser.context().tensor_type(&TensorType::new([], element));
    parser.add_region(|module| {
        ensure!(module.registry().get(name).is_some(), "'{name}' is not a registered op");
        let (region, block) = module.create_region_with_block(&[scalar, scalar]);
        let arguments = module.block(block).arguments().to_vec();
        let mut b = OpBuilder::new(module, InsertPoint::End(block));
        let op = b.build_generic(name, &[scalar], &[&arguments], &[], &[])?;
        let result = b.module().op(op).result(0).id();
        b.build_generic("stablehlo.return", &[], &[&[result]], &[], &[]).map(|_| region)
    })
}

/// The one op of the body, if `applies` with its name would bring back that whole body.
fn applied_op(op: OpRef<'_>) -> Option<OpRef<'_>> {
    let body = op.body()?;
    let (applied, end) = (body.first_op()?, body.last_op()?);
    let scalar = TensorType::new([], op.operand(0).tensor_type()?.element());
    let is_bare = |op: OpRef<'_>| {
        op.attributes() == Attr::EMPTY_DICT && op.properties() == Attr::EMPTY_DICT && op.regions().len() == 0
    };
    let is_implied = applied.next() == Some(end)
        && applied.has(Traits::COMMUTATIVE)
        && applied.name().starts_with("stablehlo.")
        && end.name() == "stablehlo.return"
        && is_bare(applied)
        && is_bare(end)
        && (body.arguments().len(), applied.results().len(), end.results().len()) == (2, 1, 0)
        && applied.operands().ids().eq(body.arguments().ids())
        && end.operands().ids().eq(applied.results().ids())
        && body.arguments().iter().chain(applied.results()).all(|value| value.tensor_type() == Some(&scalar));
    is_implied.then_some(applied)
}

fn print(printer: &mut OpPrinter<'_>, op: OpRef<'_>) {
    let (count, applied) = (op.operands().len() / 2, applied_op(op));
    printer.list(0..count, |printer, index| {
        printer.text("(").value(op.operand(index)).text(" init: ").value(op.operand(count + index)).text(")")
    });
    if let Some(applied) = applied {
        printer.text(" applies ").text(applied.name());
    }
    let dimensions = op.read::<I64Array>("dimensions").unwrap_or_default();
    print_integers(printer.text(" across dimensions = "), dimensions);
    printer.attr_dict(&["dimensions"]).text(" : ").signature();
    if let Some(body) = op.body().filter(|_| applied.is_none()) {
        printer.new_line().text(" reducer");
        for index in 0..count {
            let pair = [body.argument(index), body.argument(count + index)];
            printer.text("(").list(pair, |printer, it| printer.argument(it, Attr::EMPTY_DICT)).text(") ");
        }
        printer.text(" ").region(0);
    }
}
