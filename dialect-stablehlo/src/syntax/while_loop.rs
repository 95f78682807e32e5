//! The form of `stablehlo.while`: `(%i = %start) : types attributes {...} cond {...} do {...}`.

use ttir_ir::OpRef;
use ttir_ir::text::{OpParser, OpPrinter, OpSyntax, Operands, ParseResult, Types};

use super::types::is_pairwise;

pub(crate) fn syntax() -> OpSyntax {
    OpSyntax::new(parse, print).only_if(has_one_list_of_types).sharing_region_arguments()
}

fn has_one_list_of_types(op: OpRef<'_>) -> bool {
    let mut entries = op.regions().map(|region| region.entry());
    is_pairwise(op)
        && entries.all(|entry| entry.is_some_and(|it| it.arguments().type_ids().eq(op.operands().type_ids())))
}

fn parse(parser: &mut OpParser<'_, '_>) -> ParseResult<()> {
    let (mut arguments, mut operands) = (Vec::new(), Operands::new());
    parser.list("(", ")", |parser| {
        arguments.push(parser.argument_name()?);
        parser.expect("=")?;
        parser.operand().map(|operand| operands.push(operand))
    })?;
    let types =
        if operands.is_empty() { Types::new() } else { parser.expect(":").and_then(|()| parser.types())? };
    parser.add_operands(&operands, &types)?;
    parser.add_results(&types);
    arguments.iter_mut().zip(types).for_each(|(argument, ty)| argument.ty = ty);
    parser.attr_dict_with_keyword()?;
    ["cond", "do"]
        .into_iter()
        .try_for_each(|word| parser.expect(word).and_then(|()| parser.region(&arguments)))
}

fn print(printer: &mut OpPrinter<'_>, op: OpRef<'_>) {
    let pairs = op.body().into_iter().flat_map(|cond| cond.arguments()).zip(op.operands());
    printer
        .text("(")
        .list(pairs, |printer, (argument, start)| printer.value(argument).text(" = ").value(start));
    printer.text(if op.operands().is_empty() { ")" } else { ") : " }).types(op.operands().type_ids());
    printer.attr_dict_with_keyword(&[]).new_line().text("cond ").region(0).text(" do ").region(1);
}
