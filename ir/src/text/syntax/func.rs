//! The custom form of `func.func`.

use super::OpSyntax;
use crate::text::{Argument, OpParser, OpPrinter, ParseResult};
use crate::{Attr, AttrKind, OpRef, SYMBOL_NAME, SYMBOL_VISIBILITY, Type};

const FUNCTION_TYPE: &str = "function_type";
const ARG_ATTRS: &str = "arg_attrs";
const RES_ATTRS: &str = "res_attrs";
const VISIBILITIES: [&str; 3] = ["public", "private", "nested"];

pub(super) const FUNC: OpSyntax =
    OpSyntax::new(parse_func, print_func).only_if(has_printable_signature).with_default_dialect("func");

/// The inputs or the results of a function.
#[derive(Default)]
struct Side {
    types: Vec<Type>,
    attrs: Vec<Attr>,
}

impl Side {
    fn parse_entry(&mut self, parser: &mut OpParser<'_, '_>) -> ParseResult<()> {
        self.types.push(parser.ty()?);
        self.attrs.push(parser.optional_dict()?);
        Ok(())
    }

    fn record_attrs(&self, parser: &mut OpParser<'_, '_>, name: &str) {
        if self.attrs.iter().any(|&attrs| attrs != Attr::EMPTY_DICT) {
            let attrs = parser.context().array_attr(&self.attrs);
            parser.set_property(name, attrs);
        }
    }
}

fn parse_func(parser: &mut OpParser<'_, '_>) -> ParseResult<()> {
    if let Some(visibility) = VISIBILITIES.into_iter().find(|word| parser.eat(word)) {
        let visibility = parser.context().string_attr(visibility);
        parser.set_property(SYMBOL_VISIBILITY, visibility);
    }
    parser.symbol_name(SYMBOL_NAME)?;
    let (inputs, arguments) = parse_inputs(parser)?;
    let results = parse_results(parser)?;
    let ty = parser.context().function_type(&inputs.types, &results.types);
    let ty = parser.context().type_attr(ty);
    parser.set_property(FUNCTION_TYPE, ty);
    inputs.record_attrs(parser, ARG_ATTRS);
    results.record_attrs(parser, RES_ATTRS);
    parser.attr_dict_with_keyword()?;
    if parser.is_next("{") {
        return parser.nonempty_region(&arguments);
    }
    parser.add_empty_region();
    Ok(())
}

/// A definition names all of its inputs; a declaration need not name any.
fn parse_inputs(parser: &mut OpParser<'_, '_>) -> ParseResult<(Side, Vec<Argument>)> {
    let (mut inputs, mut arguments) = (Side::default(), Vec::new());
    parser.list("(", ")", |parser| {
        if !arguments.is_empty() || inputs.types.is_empty() && parser.is_next("%") {
            let argument = parser.argument()?;
            inputs.types.push(argument.ty);
            inputs.attrs.push(argument.attrs);
            arguments.push(argument);
            return Ok(());
        }
        inputs.parse_entry(parser)?;
        parser.skip_loc()
    })?;
    Ok((inputs, arguments))
}

fn parse_results(parser: &mut OpParser<'_, '_>) -> ParseResult<Side> {
    let mut results = Side::default();
    match parser.eat("->") {
        true if parser.is_next("(") => parser.list("(", ")", |parser| results.parse_entry(parser))?,
        true => results.types.push(parser.ty()?),
        false => {}
    }
    Ok(results)
}

fn signature(op: OpRef<'_>) -> Option<(&[Type], &[Type])> {
    op.context().as_function(op.context().as_type(op.property(FUNCTION_TYPE)?)?)
}

/// The dictionaries of `arg_attrs` or `res_attrs`.
fn dictionaries<'m>(op: OpRef<'m>, name: &str) -> &'m [Attr] {
    op.property(name).and_then(|attrs| op.context().as_array(attrs)).unwrap_or_default()
}

fn visibility(op: OpRef<'_>) -> Option<&str> {
    op.context().as_string(op.property(SYMBOL_VISIBILITY)?)
}

fn has_printable_signature(op: OpRef<'_>) -> bool {
    let Some((inputs, results)) = signature(op) else { return false };
    let is_dict = |&attr: &Attr| matches!(op.context().attr_kind(attr), AttrKind::Dict(_));
    let fits =
        |attrs: &[Attr], types: &[Type]| [0, types.len()].contains(&attrs.len()) && attrs.iter().all(is_dict);
    fits(dictionaries(op, ARG_ATTRS), inputs)
        && fits(dictionaries(op, RES_ATTRS), results)
        && visibility(op).is_none_or(|word| VISIBILITIES.contains(&word))
        && op.body().is_none_or(|body| body.arguments().type_ids().eq(inputs.iter().copied()))
}

fn print_func(printer: &mut OpPrinter<'_>, op: OpRef<'_>) {
    let (inputs, results) = signature(op).unwrap_or_default();
    let attrs_at = |attrs: &[Attr], index| attrs.get(index).copied().unwrap_or(Attr::EMPTY_DICT);
    let (input_attrs, result_attrs) = (dictionaries(op, ARG_ATTRS), dictionaries(op, RES_ATTRS));
    if let Some(visibility) = visibility(op) {
        printer.text(" ").text(visibility);
    }
    printer.text(" ").symbol_name(SYMBOL_NAME).text("(");
    printer.list(0..inputs.len(), |printer, index| match op.body() {
        Some(body) => printer.argument(body.argument(index), attrs_at(input_attrs, index)),
        None => printer.ty(inputs[index]).optional_dict(attrs_at(input_attrs, index)),
    });
    printer.text(")");
    match *results {
        [] => &mut *printer,
        [only]
            if attrs_at(result_attrs, 0) == Attr::EMPTY_DICT && op.context().as_function(only).is_none() =>
        {
            printer.text(" -> ").ty(only)
        }
        _ => printer
            .text(" -> (")
            .list(0..results.len(), |printer, index| {
                printer.ty(results[index]).optional_dict(attrs_at(result_attrs, index))
            })
            .text(")"),
    };
    printer.attr_dict_with_keyword(&[SYMBOL_NAME, SYMBOL_VISIBILITY, FUNCTION_TYPE, ARG_ATTRS, RES_ATTRS]);
    if op.body().is_some() {
        printer.text(" ").region(0);
    }
}
