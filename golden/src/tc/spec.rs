//! A `def`, with every name resolved to a position.

use std::sync::Arc;

use ttir_ir::ElementType;

use super::affine::Affine;
use super::attribute::Attribute;
use crate::Number;
use crate::kernel::Combiner;
use crate::semantics::ScalarFormula;

#[derive(Default)]
pub(super) struct Def {
    pub(super) name: String,
    pub(super) doc: String,
    /// The inputs, then the outputs.
    pub(super) tensors: Vec<Tensor>,
    pub(super) input_count: usize,
    /// Sorted by name.
    pub(super) attributes: Vec<Attribute>,
    pub(super) symbols: Vec<String>,
    /// One for each output, in the order in which they are computed.
    pub(super) statements: Vec<Statement>,
}

impl Def {
    pub(super) fn inputs(&self) -> &[Tensor] {
        &self.tensors[..self.input_count]
    }

    pub(super) fn outputs(&self) -> &[Tensor] {
        &self.tensors[self.input_count..]
    }

    pub(super) fn tensor(&self, name: &str) -> Option<usize> {
        self.tensors.iter().position(|tensor| tensor.name == name)
    }

    pub(super) fn attribute(&self, name: &str) -> Option<usize> {
        self.attributes.iter().position(|attribute| attribute.name == name)
    }
}

pub(super) struct Tensor {
    pub(super) name: String,
    pub(super) element: Element,
    pub(super) dims: Vec<Affine>,
}

pub(super) enum Element {
    Exact(ElementType),
    Variable(String),
}

pub(super) struct Statement {
    pub(super) output: usize,
    /// Those on the left, in order, and then the reduced ones.
    pub(super) indices: Vec<String>,
    pub(super) reduction: Option<Reduction>,
    pub(super) windows: Vec<Window>,
    /// No two are equal.
    pub(super) reads: Vec<Read>,
    pub(super) value: Term,
}

#[derive(Clone, Copy)]
pub(super) enum Reduction {
    Combine(Combiner),
    /// The term is taken from the value so far.
    Subtract,
    /// The value so far is taken from the term, so signs alternate, and the last term's is a plus.
    Alternate,
    /// A maximum or a minimum by comparison, which no NaN wins.
    Select(Combiner),
}

/// The dimension of an unread input that gives an index its range.
pub(super) struct Window {
    pub(super) index: usize,
    pub(super) tensor: usize,
    pub(super) dim: usize,
}

#[derive(PartialEq)]
pub(super) struct Read {
    pub(super) tensor: usize,
    pub(super) at: Vec<Affine>,
}

#[derive(PartialEq)]
pub(super) enum Term {
    /// The element that the statement computes, as it was before.
    Output,
    /// One of the statement's `reads`.
    Read(usize),
    Attribute(usize),
    Literal(Number),
    SignExtend(Box<Term>),
    Call(Function, Vec<Term>),
}

impl Term {
    pub(super) fn reads_output(&self) -> bool {
        match self {
            Self::Output => true,
            Self::SignExtend(operand) => operand.reads_output(),
            Self::Call(_, arguments) => arguments.iter().any(Self::reads_output),
            Self::Read(_) | Self::Attribute(_) | Self::Literal(_) => false,
        }
    }
}

pub(super) struct Function {
    /// The TTIR op, without its dialect.
    pub(super) name: String,
    pub(super) formula: Arc<ScalarFormula>,
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
