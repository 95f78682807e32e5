//! The window of a convolution: `{stride = [2], pad = [[1, 1]], lhs_dilate = [1], reverse = [false]}`.

use ttir_ir::kinds::I64Elements;
use ttir_ir::text::limits::MAX_RANK;
use ttir_ir::text::{OpParser, OpPrinter, ParseResult, Variable};
use ttir_ir::{AttrValue, DenseElements, Dims, ElementType, OpRef, TensorType};

use super::attributes::print_integers;
use crate::kinds::BoolArray;

const KEYS: [&str; 5] = ["stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"];

pub(crate) fn parse(parser: &mut OpParser<'_, '_>, variables: [Variable; 5]) -> ParseResult<()> {
    parser.list("{", "}", |parser| {
        // The last entry may have a comma after it.
        if parser.is_next("}") {
            return Ok(());
        }
        let key = parser.peek_keyword();
        let variable = KEYS.iter().position(|&known| known == key).map(|index| variables[index]);
        let variable =
            variable.ok_or_else(|| parser.error(format!("expected one of {}", KEYS.join(", "))))?;
        if parser.attr_of(variable).is_some() {
            return Err(parser.error(format!("'{key}' is given twice")));
        }
        parser.keyword()?;
        parser.expect("=")?;
        match key {
            "pad" => parse_padding(parser).and_then(|padding| parser.set(variable, padding)),
            "reverse" => parse_flags(parser).and_then(|flags| parser.set(variable, flags)),
            _ => parser.variable(variable),
        }
    })
}

fn parse_padding(parser: &mut OpParser<'_, '_>) -> ParseResult<AttrValue> {
    let mut amounts = Vec::new();
    parser.list("[", "]", |parser| {
        let misfit = parser.error("expected two amounts of padding, low and high");
        let pair: Dims = parser.parameter()?;
        amounts.extend_from_slice(&pair);
        if pair.len() == 2 { Ok(()) } else { Err(misfit) }
    })?;
    let ty = TensorType::new([amounts.len() as i64 / 2, 2], ElementType::I64);
    Ok(DenseElements::from_i64s(ty, amounts).expect("the type has as many elements as were read").into())
}

/// Older dumps write `0` and `1`.
fn parse_flags(parser: &mut OpParser<'_, '_>) -> ParseResult<Vec<bool>> {
    let mut flags = Vec::new();
    parser.list("[", "]", |parser| {
        let flag =
            if parser.peek_keyword().is_empty() { parser.integer()? != 0 } else { parser.parameter()? };
        flags.push(flag);
        Ok(())
    })?;
    Ok(flags)
}

/// Whether any padding is a list of pairs, and short enough to be written out even if it is a splat.
pub(crate) fn has_padding_in_pairs(op: OpRef<'_>) -> bool {
    let padding = op.read::<I64Elements>("padding");
    padding.is_none_or(|padding| matches!(*padding.ty().shape(), [rows, 2] if rows <= MAX_RANK as i64))
}

pub(crate) fn print(printer: &mut OpPrinter<'_>, op: OpRef<'_>, variables: [Variable; 5]) {
    let given: Vec<_> = KEYS.into_iter().zip(variables).filter(|&(_, it)| printer.is_present(it)).collect();
    printer.text("{").list(given, |printer, (key, variable)| {
        printer.text(key).text(" = ");
        match key {
            "pad" => {
                let amounts: Dims =
                    op.read::<I64Elements>("padding").iter().flat_map(|it| it.i64s()).collect();
                printer.text("[").list(amounts.chunks(2), print_integers).text("]")
            }
            "reverse" => {
                let flags = op.read::<BoolArray>("window_reversal").unwrap_or_default();
                printer.text("[").list(flags, |printer, flag| printer.text(&flag.to_string())).text("]")
            }
            _ => printer.variable(variable),
        }
    });
    printer.text("}");
}
