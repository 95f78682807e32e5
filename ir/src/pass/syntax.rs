//! The textual form of a pipeline.

use super::anchors::ANY;
use crate::View;
use crate::dialects::ModuleOp;

/// Text nests ops no deeper, so further anchors would pick nothing.
const MOST_ANCHORS: usize = 200;

/// Why a pipeline or a pass's options were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PipelineError(pub(super) String);

/// Calls `add` for each pass of `text`, with its anchors below the root, its name and its options.
pub(super) fn read(
    text: &str,
    mut add: impl FnMut(&[&str], &str, &str) -> Result<(), PipelineError>,
) -> Result<(), PipelineError> {
    let (mut rest, mut anchors) = (text.trim_start(), Vec::new());
    let error = |rest: &str, why: &str| {
        PipelineError(format!("{why} at column {} of the pipeline", text.len() - rest.len() + 1))
    };
    while !rest.is_empty() {
        let (name, after) = rest
            .split_at(rest.find(|c: char| "(){},".contains(c) || c.is_whitespace()).unwrap_or(rest.len()));
        let after = after.trim_start();
        rest = match (name, after.chars().next()) {
            ("", Some(',')) => &after[1..],
            ("", Some(')')) => {
                anchors.pop().ok_or_else(|| error(rest, "unexpected ')'"))?;
                &after[1..]
            }
            ("", _) => return Err(error(rest, "expected the name of a pass")),
            (_, Some('(')) if name == ANY || name.contains('.') => {
                if anchors.len() == MOST_ANCHORS {
                    return Err(error(rest, &format!("anchors nest more than {MOST_ANCHORS} deep")));
                }
                anchors.push(name);
                &after[1..]
            }
            (_, Some('{')) => {
                let end = closing_brace(after).ok_or_else(|| error(after, "unclosed '{'"))?;
                add(below_root(&anchors), name, &after[1..end])?;
                &after[end + 1..]
            }
            _ => {
                add(below_root(&anchors), name, "")?;
                after
            }
        }
        .trim_start();
    }
    if anchors.is_empty() { Ok(()) } else { Err(error(rest, "expected ')'")) }
}

/// Where the brace that `text` starts with is closed. Options may hold lists in braces, and anything in quotes.
fn closing_brace(text: &str) -> Option<usize> {
    let (mut depth, mut quote) = (0_usize, None);
    text.bytes().position(|byte| {
        match (quote, byte) {
            (Some(open), _) => quote = (byte != open).then_some(open),
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'{') => depth += 1,
            (None, b'}') => depth -= 1,
            _ => {}
        }
        depth == 0
    })
}

fn below_root<'a>(anchors: &'a [&'a str]) -> &'a [&'a str] {
    match anchors {
        [ModuleOp::NAME | ANY, inner @ ..] => inner,
        _ => anchors,
    }
}
