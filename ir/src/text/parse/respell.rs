//! MLIR's own spelling of affine maps and quantized types. Both are kept as text, so two spellings
//! of one value must become one.

use std::fmt::Write;

use hashbrown::HashMap;

use super::cursor::{Cursor, ParseError, ParseResult};
use crate::text::print::spell_float;
use crate::{ElementType, FloatKind};

/// Parses the `<...>` of an affine map or set, renaming its variables and spacing its operators.
pub(super) fn affine(cursor: &mut Cursor<'_>, is_set: bool) -> ParseResult<String> {
    let (mut text, mut names) = (String::from("<"), HashMap::new());
    cursor.expect("<")?;
    for (open, close, letter) in [("(", ")", 'd'), ("[", "]", 's')] {
        if open == "[" && cursor.peek() != b'[' {
            break;
        }
        cursor.expect(open)?;
        let (mut list, mut first) = (Vec::new(), true);
        while cursor.next_item(&mut first, close)? {
            let (start, name) = (cursor.at, format!("{letter}{}", list.len()));
            if names.insert(cursor.word("a variable")?, name.clone()).is_some() {
                return Err(ParseError::new(start, "redefinition of a variable"));
            }
            list.push(name);
        }
        if open == "(" || !list.is_empty() {
            text.extend([open, &list.join(", "), close]);
        }
    }
    let separator = if is_set { ":" } else { "->" };
    cursor.expect(separator)?;
    cursor.expect("(")?;
    text.extend([" ", separator, " ("]);
    affine_expressions(cursor, &names, &mut text)?;
    cursor.expect(">")?;
    Ok(text + ">")
}

/// Copies tokens up to the parenthesis that closes the list of expressions.
fn affine_expressions(
    cursor: &mut Cursor<'_>,
    names: &HashMap<&str, String>,
    text: &mut String,
) -> ParseResult<()> {
    const OPERATORS: [&str; 9] = ["+", "-", "*", "floordiv", "ceildiv", "mod", ">=", "<=", "=="];
    let (mut depth, mut after_operand) = (1_usize, cursor.peek() == b')');
    while depth > 0 {
        if after_operand && cursor.eat(")") {
            text.push(')');
            depth -= 1;
        } else if after_operand && depth == 1 && cursor.eat(",") {
            text.push_str(", ");
            after_operand = false;
        } else if after_operand {
            let operator = OPERATORS.into_iter().find(|operator| cursor.eat(operator));
            text.extend([" ", operator.ok_or_else(|| cursor.expected("an operator, ',' or ')'"))?, " "]);
            after_operand = false;
        } else if let prefix @ (b'(' | b'-') = cursor.peek() {
            cursor.advance(1);
            text.push(prefix.into());
            depth += usize::from(prefix == b'(');
        } else if let Some(name) = names.get(cursor.peek_word()) {
            cursor.word("a variable")?;
            text.push_str(name);
            after_operand = true;
        } else {
            text.push_str(&cursor.decimal::<u64>("a number or a declared variable")?.to_string());
            after_operand = true;
        }
    }
    Ok(())
}

/// Respells a per-tensor or per-axis `!quant.uniform<...>`. Anything else gives `None`.
pub(super) fn quantized_type(text: &str) -> Option<String> {
    let mut cursor = Cursor::new(text.strip_prefix("!quant.uniform<")?.as_bytes());
    let mut text = format!("!quant.uniform<{}", storage_type(&mut cursor)?);
    cursor.expect(":").ok()?;
    write!(text, ":{}", cursor.word("a type").ok()?).ok()?;
    if cursor.eat(":") {
        write!(text, ":{}, {{", cursor.decimal::<u32>("an axis").ok()?).ok()?;
        cursor.expect(",").and_then(|()| cursor.expect("{")).ok()?;
        let (mut parameters, mut first) = (Vec::new(), true);
        while cursor.next_item(&mut first, "}").ok()? {
            parameters.push(scale_and_zero_point(&mut cursor)?);
        }
        text.extend([&parameters.join(","), "}"]);
    } else {
        cursor.expect(",").ok()?;
        text.extend([", ", &scale_and_zero_point(&mut cursor)?]);
    }
    (cursor.eat(">") && cursor.is_done()).then(|| text + ">")
}

/// `i8` or `u8`, with its range unless that is the whole type's.
fn storage_type(cursor: &mut Cursor<'_>) -> Option<String> {
    let word = cursor.word("a type").ok()?;
    let prefix = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let width = word[prefix.len()..].parse::<u32>().ok().filter(|width| (1..=32).contains(width))?;
    let (letter, whole) = match prefix {
        "i" | "si" => ('i', (-1 << (width - 1), (1 << (width - 1)) - 1)),
        "u" | "ui" => ('u', (0, (1 << width) - 1)),
        _ => return None,
    };
    let mut range = whole;
    if cursor.eat("<") {
        range.0 = integer(cursor).filter(|_| cursor.eat(":"))?;
        range.1 = integer(cursor).filter(|_| cursor.eat(">"))?;
    }
    Some(if range == whole {
        format!("{letter}{width}")
    } else {
        format!("{letter}{width}<{}:{}>", range.0, range.1)
    })
}

fn scale_and_zero_point(cursor: &mut Cursor<'_>) -> Option<String> {
    let scale = spell_float(cursor.number().ok()?.float_bits(FloatKind::F64).ok()?, FloatKind::F64);
    let zero_point = if cursor.eat(":") { integer(cursor)? } else { 0 };
    Some(if zero_point == 0 { scale } else { format!("{scale}:{zero_point}") })
}

fn integer(cursor: &mut Cursor<'_>) -> Option<i64> {
    cursor.number().ok()?.int(ElementType::SI64).ok()?
}
