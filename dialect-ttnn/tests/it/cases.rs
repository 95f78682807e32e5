//! The short notation of `tests/cases`, in which a line is one op.
//!
//! `NAMES {attributes} (operands) -> (results)` is valid for each of the names. With ` ! words` after it, it is
//! refused with those words. A type is a tensor's text without `tensor<>`, or `device` or `semaphore`, and `_` is an
//! absent operand. `$name = text` defines an abbreviation for later lines. The function `@g` exists.

use std::fs;

use ttir_ir::Traits;

use crate::REGISTRY;

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) attributes: String,
    pub(crate) operands: Vec<String>,
    pub(crate) results: Vec<String>,
    pub(crate) error: Option<String>,
}

pub(crate) fn all() -> Vec<Case> {
    let mut cases = Vec::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap() {
        let (text, mut abbreviations) = (fs::read_to_string(entry.unwrap().path()).unwrap(), Vec::new());
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with("//")) {
            let expand = |text: &str| {
                let replace = |text: String, (name, long): &(&str, String)| text.replace(name, long);
                abbreviations.iter().rev().fold(text.to_owned(), replace)
            };
            match line.split_once(" = ").filter(|_| line.starts_with('$')) {
                Some((name, long)) => abbreviations.push((name, expand(long))),
                None => cases.extend(of_line(&expand(line))),
            }
        }
    }
    cases
}

fn of_line(line: &str) -> Vec<Case> {
    let (line, error) =
        line.split_once(" ! ").map_or((line, None), |(op, error)| (op, Some(error.to_owned())));
    let (names, rest) = line.split_once(" {").expect(line);
    let (attributes, types) = rest.rsplit_once("} (").expect(line);
    let (operands, results) = types.trim_end_matches(')').split_once(") -> (").expect(line);
    let list = |types: &str| types.split(", ").filter(|ty| !ty.is_empty()).map(str::to_owned).collect();
    let case = |name| Case {
        name: format!("ttnn.{name}"),
        attributes: attributes.to_owned(),
        operands: list(operands),
        results: list(results),
        error: error.clone(),
    };
    names.split(' ').map(case).collect()
}

fn spelled(ty: &str) -> String {
    match ty {
        "device" => "!ttnn.device".to_owned(),
        "semaphore" => "!ttnn.global_semaphore".to_owned(),
        _ => format!("tensor<{ty}>"),
    }
}

impl Case {
    /// A module with a function that holds the op.
    pub(crate) fn text(&self) -> String {
        let types: Vec<_> = self.operands.iter().filter(|ty| *ty != "_").map(|ty| spelled(ty)).collect();
        let results: Vec<_> = self.results.iter().map(|ty| spelled(ty)).collect();
        let names: Vec<_> = (0..types.len()).map(|index| format!("%a{index}")).collect();
        let arguments: Vec<_> = names.iter().zip(&types).map(|(name, ty)| format!("{name}: {ty}")).collect();
        let mut attributes = Vec::from_iter(Some(self.attributes.clone()).filter(|text| !text.is_empty()));
        if REGISTRY.require(&self.name).unwrap().traits.contains(Traits::OPERAND_SEGMENT_SIZES) {
            let sizes: Vec<_> = self.operands.iter().map(|ty| if ty == "_" { "0" } else { "1" }).collect();
            attributes.push(format!("operandSegmentSizes = array<i32: {}>", sizes.join(", ")));
        }
        let [arguments, names, attributes, types, results] =
            [arguments, names, attributes, types, results].map(|list| list.join(", "));
        let op = format!("\"{}\"({names}) {{{attributes}}} : ({types}) -> ({results})", self.name);
        format!("func.func private @g()\nfunc.func @f({arguments}) {{\n{op}\nreturn\n}}")
    }
}
