//! MLIR's own spelling of affine maps and sets. They are kept as text, so two spellings of one must become one.

use hashbrown::HashMap;

use super::cursor::{Cursor, ParseError, ParseResult};

/// Parses what is inside the `<...>` of an affine map or set, renaming its variables and spacing its operators.
pub(super) fn affine(cursor: &mut Cursor<'_>, is_set: bool) -> ParseResult<String> {
    let (mut text, mut names) = (String::new(), HashMap::new());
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
    Ok(text)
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
