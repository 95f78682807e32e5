//! The types other than tensors, and the encoding of a tensor whose dynamic sizes have bounds.

use ttir_ir::text::{AttrParser, AttrPrinter, ParseResult, Variable};
use ttir_ir::{DYNAMIC, Dims, Type, attrs, types};

types! {
    /// Holds no data. Ops that have effects pass it on, which puts them in order.
    pub struct Token in "!stablehlo.token" {};
    /// The results of an op that is still running.
    pub struct Future in "!stablehlo.future" { types: Vec<Type> } => format("`<` $types `>`");
}

attrs! {
    /// The largest size of each dimension of a tensor, or [`DYNAMIC`] where none is given.
    pub struct Bounds in "#stablehlo.bounds" { bounds: Dims }
        => format("`<` custom<Sizes>($bounds) `>`"), directive("Sizes", parse_sizes, print_sizes);
}

fn parse_sizes(parser: &mut AttrParser<'_, '_>, [bounds]: [Variable; 1]) -> ParseResult<()> {
    let mut sizes = Dims::new();
    while !parser.is_next(">") && (sizes.is_empty() || parser.eat(",")) {
        sizes.push(if parser.eat("?") { DYNAMIC } else { parser.integer()? });
    }
    parser.set(bounds, &sizes)
}

fn print_sizes(printer: &mut AttrPrinter<'_>, [bounds]: [Variable; 1]) {
    let sizes = printer.get::<Dims>(bounds).unwrap_or_default();
    printer
        .list(sizes, |printer, size| if size == DYNAMIC { printer.text("?") } else { printer.integer(size) });
}
