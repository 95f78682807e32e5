//! Where a format's text gets spaces. The rules are MLIR's, so that both print the same text.

use super::{Element, Part};
use crate::Spelling;

/// What the previous element asks of the next.
#[derive(Clone, Copy)]
struct After {
    wants_space: bool,
    is_punctuation: bool,
}

const WORD: After = After { wants_space: true, is_punctuation: false };

/// Puts a blank wherever the printer needs one.
pub(super) fn add_spaces(elements: &mut Vec<Element>, is_op: bool) {
    space_list(elements, WORD, is_op);
}

fn space_list(elements: &mut Vec<Element>, mut after: After, is_op: bool) -> After {
    for mut element in std::mem::take(elements) {
        let has_space;
        (has_space, after) = space_element(&mut element, after, is_op);
        elements.extend(has_space.then_some(Element::Blank(" ")));
        elements.push(element);
    }
    after
}

/// Whether a space goes before `element`, and the state after it.
fn space_element(element: &mut Element, after: After, is_op: bool) -> (bool, After) {
    match element {
        Element::Literal(text) => {
            let clings = matches!(*text, ">" | ")" | "]" | "}" | ",");
            let opens = matches!(*text, "<" | "(" | "[" | "{");
            let is_punctuation = !text.starts_with(|first: char| first.is_alphabetic() || first == '_');
            let has_space = after.wants_space && !clings && (after.is_punctuation || !opens);
            (has_space, After { wants_space: !opens, is_punctuation })
        }
        Element::Blank(text) => (false, After { wants_space: false, is_punctuation: *text != " " }),
        Element::Variable(flag) if flag.part == Part::Attr && matches!(flag.spelling, Spelling::Unit) => {
            (false, after)
        }
        Element::Variable(_) | Element::FunctionalType(..) | Element::Custom(..) => {
            (after.wants_space || !after.is_punctuation, WORD)
        }
        Element::AttrDict { .. } => (false, After { is_punctuation: false, ..after }),
        Element::Struct(list) => {
            list.has_leading_space = after.wants_space;
            (false, WORD)
        }
        Element::Group(group) => {
            // MLIR carries the state on from the first branch in an op's format, but not in a type's.
            let after_first = space_list(&mut group.first, after, is_op);
            (false, space_list(&mut group.second, if is_op { after_first } else { after }, is_op))
        }
        Element::Clauses(clauses) => {
            for clause in clauses {
                space_list(clause, WORD, is_op);
            }
            (false, WORD)
        }
    }
}
