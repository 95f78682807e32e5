//! Short ways to write some ops' attributes and operands.

use ttir_ir::kinds::{I32, I64Array};
use ttir_ir::text::{OpParser, OpPrinter, ParseResult, Variable};
use ttir_ir::{Dims, OpRef};

use crate::kinds::DotDimensions;

/// Prints `[1, 2]`.
pub(super) fn print_integers<'a, 'p>(printer: &'a mut OpPrinter<'p>, items: &[i64]) -> &'a mut OpPrinter<'p> {
    printer.text("[").list(items, |printer, &item| printer.integer(item)).text("]")
}

/// `[start:limit, start:limit:stride, ...]`
pub(crate) fn parse_ranges(parser: &mut OpParser<'_, '_>, variables: [Variable; 3]) -> ParseResult<()> {
    let [mut starts, mut limits, mut strides] = [(); 3].map(|()| Dims::new());
    parser.list("[", "]", |parser| {
        starts.push(parser.integer()?);
        parser.expect(":")?;
        limits.push(parser.integer()?);
        strides.push(if parser.eat(":") { parser.integer()? } else { 1 });
        Ok(())
    })?;
    variables
        .into_iter()
        .zip([starts, limits, strides])
        .try_for_each(|(variable, list)| parser.set(variable, list))
}

pub(crate) fn print_ranges(printer: &mut OpPrinter<'_>, op: OpRef<'_>, _: [Variable; 3]) {
    let [starts, limits, strides] = range_lists(op);
    let ranges = starts.iter().zip(limits).zip(strides);
    printer.text("[").list(ranges, |printer, ((&start, &limit), &stride)| {
        printer.integer(start).text(":").integer(limit);
        if stride == 1 { printer } else { printer.text(":").integer(stride) }
    });
    printer.text("]");
}

/// Whether a slice has as many starts as limits and strides.
pub(crate) fn has_whole_ranges(op: OpRef<'_>) -> bool {
    let [starts, limits, strides] = range_lists(op);
    starts.len() == limits.len() && starts.len() == strides.len()
}

fn range_lists(op: OpRef<'_>) -> [&[i64]; 3] {
    ["start_indices", "limit_indices", "strides"].map(|name| op.read::<I64Array>(name).unwrap_or_default())
}

/// Operands and a comma. For a slice of a scalar there are none, and dumps come with and without the comma.
pub(crate) fn parse_starts(parser: &mut OpParser<'_, '_>, [starts]: [Variable; 1]) -> ParseResult<()> {
    if parser.is_next("%") {
        return parser.variable(starts).and_then(|()| parser.expect(","));
    }
    parser.eat(",");
    Ok(())
}

pub(crate) fn print_starts(printer: &mut OpPrinter<'_>, _: OpRef<'_>, [starts]: [Variable; 1]) {
    printer.variable(starts).text(",");
}

/// `e5m10`, for the bits of an exponent and of a mantissa.
pub(crate) fn parse_bits(
    parser: &mut OpParser<'_, '_>,
    [exponent, mantissa]: [Variable; 2],
) -> ParseResult<()> {
    let digits = parser.peek_keyword().strip_prefix('e').and_then(|rest| rest.split_once('m'));
    let bits = digits.and_then(|(first, second)| first.parse::<i32>().ok().zip(second.parse::<i32>().ok()));
    let bits = bits.ok_or_else(|| parser.error("expected a number format such as 'e5m10'"))?;
    parser.keyword()?;
    parser.set(exponent, bits.0)?;
    parser.set(mantissa, bits.1)
}

pub(crate) fn print_bits(printer: &mut OpPrinter<'_>, _: OpRef<'_>, [exponent, mantissa]: [Variable; 2]) {
    printer.text("e").variable(exponent).text("m").variable(mantissa);
}

/// Whether both numbers of bits can be part of a keyword.
pub(crate) fn has_unsigned_bits(op: OpRef<'_>) -> bool {
    ["exponent_bits", "mantissa_bits"].into_iter().all(|name| op.read::<I32>(name) >= Some(0))
}

/// `batching_dims = [0] x [0], contracting_dims = [2] x [1]`, where the first pair may be left out.
pub(crate) fn parse_dot_dims(parser: &mut OpParser<'_, '_>, [numbers]: [Variable; 1]) -> ParseResult<()> {
    let mut dims = DotDimensions::default();
    if parser.eat("batching_dims") {
        (dims.lhs_batching_dimensions, dims.rhs_batching_dimensions) = parse_dim_pair(parser)?;
        parser.expect(",")?;
    }
    parser.expect("contracting_dims")?;
    (dims.lhs_contracting_dimensions, dims.rhs_contracting_dimensions) = parse_dim_pair(parser)?;
    parser.set(numbers, dims)
}

fn parse_dim_pair(parser: &mut OpParser<'_, '_>) -> ParseResult<(Dims, Dims)> {
    parser.expect("=")?;
    let lhs = parser.parameter()?;
    parser.expect("x")?;
    Ok((lhs, parser.parameter()?))
}

pub(crate) fn print_dot_dims(printer: &mut OpPrinter<'_>, op: OpRef<'_>, [numbers]: [Variable; 1]) {
    let dims: DotDimensions =
        printer.attr_of(numbers).and_then(|it| op.context().read(it)).unwrap_or_default();
    let mut print_pair = |lead, lhs: &[i64], rhs: &[i64], end| {
        print_integers(print_integers(printer.text(lead), lhs).text(" x "), rhs).text(end);
    };
    if !dims.lhs_batching_dimensions.is_empty() || !dims.rhs_batching_dimensions.is_empty() {
        print_pair("batching_dims = ", &dims.lhs_batching_dimensions, &dims.rhs_batching_dimensions, ", ");
    }
    print_pair("contracting_dims = ", &dims.lhs_contracting_dimensions, &dims.rhs_contracting_dimensions, "");
}
