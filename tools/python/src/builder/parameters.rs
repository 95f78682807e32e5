//! The parameters of an op's method, as its declaration gives them.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use ttir_ir::{AttrSpec, AttrValue, Context, Count, OpDef, Traits, ValueSpec};

use super::keywords::Keywords;
use crate::error::error;
use crate::ir::convert::{declared_attributes, snake_case, to_python};
use crate::registry::registry;

/// Python's keywords, and the method's own first parameter.
const RESERVED: [&str; 36] = [
    "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def",
    "del", "elif", "else", "except", "finally", "for", "from", "global", "if", "import", "in", "is",
    "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "self", "try", "while", "with", "yield",
];

pub(super) enum Role {
    Operand(Count),
    Attribute(AttrSpec),
    Regions,
}

pub(super) struct Parameter {
    /// A Python identifier that no other parameter has.
    pub(super) name: String,
    pub(super) role: Role,
    pub(super) is_required: bool,
    doc: String,
}

/// The operands, then the attributes that must be given, then the other attributes, then the regions.
pub(super) struct Parameters {
    pub(super) list: Vec<Parameter>,
    /// How many can be given by position: the operands, and unless one may be left out, the required attributes.
    pub(super) positional: usize,
    /// Whether further operands may follow by position, and any attribute by keyword.
    pub(super) is_open: bool,
    /// The name and doc of those operands, unless the op's signature has no place for them.
    rest: Option<(String, String)>,
}

impl Parameters {
    pub(super) fn of(op: &OpDef) -> Self {
        let mut parameters = Self { list: Vec::new(), positional: 0, is_open: op.is_open, rest: None };
        // Initial values are given by keyword alone, as in Linalg, so attributes may follow the inputs.
        let is_outs =
            |it: &&ValueSpec| it.count == Count::Variadic && it.name.trim_end_matches('_') == "outs";
        let outs = op.operands.last().filter(is_outs);
        if op.is_open {
            let args = registry().signature(op).args;
            let default = args.fixed.is_empty().then(|| ("operands".to_owned(), String::new()));
            for arg in args.fixed {
                parameters.push(&arg.name, Role::Operand(Count::Single), true, arg.doc);
            }
            parameters.rest = args.variadic.map(|tail| (tail.name, tail.doc)).or(default);
        } else {
            for (index, group) in op.operands[..op.operands.len() - outs.iter().len()].iter().enumerate() {
                let is_required =
                    group.count == Count::Single || (group.count == Count::Variadic && index == 0);
                let doc = if group.is_written { "Written in place." } else { "" };
                parameters.push(&group.name, Role::Operand(group.count), is_required, doc.into());
            }
        }
        let is_unambiguous = !op.is_open && parameters.list.iter().all(|operand| operand.is_required);
        let mut attributes = declared_attributes(op);
        attributes.sort_by_key(|spec| !spec.is_required());
        parameters.positional = parameters.list.len();
        for spec in attributes {
            let (name, is_required) = (snake_case(&spec.name), spec.is_required());
            parameters.positional += usize::from(is_unambiguous && is_required);
            parameters.push(&name, Role::Attribute(spec), is_required, String::new());
        }
        if let Some(outs) = outs {
            parameters.push(
                &outs.name,
                Role::Operand(outs.count),
                false,
                "Each result's initial value.".into(),
            );
        }
        if !op.is_open && (op.regions > 0 || op.has_variadic_regions) {
            parameters.push("regions", Role::Regions, op.regions > 0, "A list of `Region`s.".into());
        }
        parameters
    }

    /// The parameter that `keyword` names. An attribute also answers to its name in the text format.
    pub(super) fn position(&self, keyword: &str) -> Option<usize> {
        let is_spelled = |it: &Parameter| matches!(&it.role, Role::Attribute(spec) if spec.name == keyword);
        self.list.iter().position(|it| it.name == keyword).or_else(|| self.list.iter().position(is_spelled))
    }

    fn push(&mut self, name: &str, role: Role, is_required: bool, doc: String) {
        self.list.push(Parameter { name: self.free_name(name), role, is_required, doc });
    }

    fn free_name(&self, wanted: &str) -> String {
        identifier(wanted, |name| {
            Keywords::NAMES.contains(&name) || self.list.iter().any(|it| it.name == name)
        })
    }
}

/// The Python identifier that is nearest to `wanted`, and is not taken.
fn identifier(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = wanted.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    if name.is_empty() || name.starts_with(|letter: char| letter.is_ascii_digit()) {
        name.insert(0, '_');
    }
    while RESERVED.contains(&name.as_str()) || is_taken(&name) {
        name.push('_');
    }
    name
}

/// The method's name and the full name of each op of `dialect`. A region gets its terminator without a method.
#[pyfunction]
pub(super) fn _methods_of(dialect: &str) -> Vec<(String, String)> {
    let ops = registry().ops().into_iter();
    let ops = ops.filter(|op| op.dialect() == dialect && !op.traits.contains(Traits::TERMINATOR));
    ops.map(|op| (identifier(op.short_name(), |_| false), op.name.to_string())).collect()
}

pub(super) fn op_named(name: &str) -> PyResult<OpDef> {
    registry().require(name).map_err(error)
}

/// What the signature and the docstring of the method for the op `name` are made from.
#[pyfunction]
pub(super) fn _describe<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyDict>> {
    let op = op_named(name)?;
    let (parameters, list, description) = (Parameters::of(&op), PyList::empty(py), PyDict::new(py));
    for (position, Parameter { name, role, is_required, doc }) in parameters.list.iter().enumerate() {
        let (kind, cases, default): (Cow<'_, str>, &[&str], _) = match role {
            Role::Operand(Count::Variadic) => ("operands".into(), &[], None),
            Role::Operand(_) => ("operand".into(), &[], None),
            Role::Regions => ("regions".into(), &[], None),
            Role::Attribute(spec) => (spec.kind.name().into(), spec.kind.cases(), spec.default.as_ref()),
        };
        let default = default.map(|value| default_to_python(py, value)).transpose()?;
        list.append((name, kind, cases, is_required, default, position < parameters.positional, doc))?;
    }
    let results = op.results.iter().map(|group| (group.count == Count::Single).then_some(&*group.name));
    description.set_item("doc", &*op.doc)?;
    description.set_item("parameters", list)?;
    description
        .set_item("rest", parameters.rest.as_ref().map(|(name, doc)| (parameters.free_name(name), doc)))?;
    description.set_item("extra", parameters.is_open.then(|| parameters.free_name("more")))?;
    description.set_item("results", results.collect::<Option<Vec<_>>>())?;
    Ok(description)
}

fn default_to_python<'py>(py: Python<'py>, value: &AttrValue) -> PyResult<Bound<'py, PyAny>> {
    let mut context = Context::new();
    let attr = value.intern(&mut context);
    to_python(py, &context, attr, None)
}
