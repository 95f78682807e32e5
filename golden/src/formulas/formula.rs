//! A formula together with its hints.

use ttir_ir::OpRef;

use super::hints::{Draw, Picks, Terms};
use crate::compare::Arithmetic;
use crate::{DType, Expr, Graph};

/// A function of an op's operands and of parameters `P`, with what generated arguments and checks must
/// know about it. [`SemanticsTable::bind`](crate::SemanticsTable::bind) makes it the meaning of an op.
///
/// The op's verifier must refuse operands and parameters that do not fit the formula.
pub struct Formula<P = ()> {
    body: Body<P>,
    pub(crate) hints: Hints<P>,
}

/// An operand, and the element type in which it is stored.
pub(crate) type Typed<'g> = (Expr<'g>, DType);

enum Body<P> {
    Unary(for<'g> fn(Expr<'g>) -> Expr<'g>),
    Binary(for<'g> fn(Expr<'g>, Expr<'g>) -> Expr<'g>),
    Elementwise(for<'g> fn(&[Typed<'g>], DType) -> Expr<'g>),
    ElementwiseWith(for<'g> fn(&[Typed<'g>], P) -> Expr<'g>),
    One(for<'g> fn(&'g Graph, &[Expr<'g>], P) -> Expr<'g>),
    Pair(for<'g> fn(&'g Graph, &[Expr<'g>], P) -> [Expr<'g>; 2]),
}

type Hint<P, T> = fn(OpRef<'_>, P) -> T;

/// Each field is explained by the method of [`Definition`](crate::Definition) that sets it for one op.
pub(crate) struct Hints<P> {
    pub(crate) arithmetic: Arithmetic,
    pub(crate) moves_data: bool,
    pub(crate) reads_bits: bool,
    pub(crate) terms: Option<Terms>,
    pub(crate) draws: [Option<Hint<P, Draw>>; 2],
    pub(crate) indices: Option<(usize, Hint<P, usize>)>,
    pub(crate) picks: Option<Hint<P, Picks>>,
    pub(crate) order: Option<fn(P) -> Vec<usize>>,
}

/// A derived `Copy` would ask for it of `P`.
macro_rules! copy_for_any_parameters {
    ($($name:ident),*) => {$(
        impl<P> Copy for $name<P> {}
        impl<P> Clone for $name<P> {
            fn clone(&self) -> Self {
                *self
            }
        }
    )*};
}
copy_for_any_parameters!(Formula, Body, Hints);

impl Formula {
    /// Applies `function` to each element, widened to hold the result.
    pub const fn unary(function: for<'g> fn(Expr<'g>) -> Expr<'g>) -> Self {
        Self::of(Body::Unary(function))
    }

    /// Applies `function` to each pair of elements, widened to hold the result.
    pub const fn binary(function: for<'g> fn(Expr<'g>, Expr<'g>) -> Expr<'g>) -> Self {
        Self::of(Body::Binary(function))
    }

    /// `function` gets the operands as they are, and the element type of the result.
    pub(crate) const fn elementwise(function: for<'g> fn(&[Typed<'g>], DType) -> Expr<'g>) -> Self {
        Self::of(Body::Elementwise(function))
    }
}

impl<P> Formula<P> {
    pub(crate) const fn new(function: for<'g> fn(&'g Graph, &[Expr<'g>], P) -> Expr<'g>) -> Self {
        Self::of(Body::One(function))
    }

    /// `function` gets the operands as they are, and maps elements to elements.
    pub(crate) const fn elementwise_with(function: for<'g> fn(&[Typed<'g>], P) -> Expr<'g>) -> Self {
        Self::of(Body::ElementwiseWith(function))
    }

    pub(crate) const fn pair(function: for<'g> fn(&'g Graph, &[Expr<'g>], P) -> [Expr<'g>; 2]) -> Self {
        Self::of(Body::Pair(function))
    }

    const fn of(body: Body<P>) -> Self {
        let hints = Hints {
            arithmetic: Arithmetic::Approximate,
            moves_data: false,
            reads_bits: false,
            terms: None,
            draws: [None; 2],
            indices: None,
            picks: None,
            order: None,
        };
        Self { body, hints }
    }

    pub(crate) const fn exact(mut self) -> Self {
        self.hints.arithmetic = Arithmetic::Exact;
        self
    }

    pub(crate) const fn rounds_once(mut self) -> Self {
        self.hints.arithmetic = Arithmetic::RoundedOnce;
        self
    }

    pub(crate) const fn moves_data(mut self) -> Self {
        self.hints.moves_data = true;
        self.exact()
    }

    /// It puts its operand's dimensions in `order`. A compiler may move such an op, and so leave the
    /// values around it in that order too.
    pub(crate) const fn permutes(mut self, order: fn(P) -> Vec<usize>) -> Self {
        self.hints.order = Some(order);
        self.moves_data()
    }

    /// It depends on how its floats are encoded, so it cannot run at another precision.
    pub(crate) const fn reads_bits(mut self) -> Self {
        self.hints.reads_bits = true;
        self
    }

    pub(crate) const fn adds(mut self, terms: Terms) -> Self {
        self.hints.terms = Some(terms);
        self
    }

    pub(crate) const fn draws(mut self, operand: usize, draw: Hint<P, Draw>) -> Self {
        self.hints.draws[operand] = Some(draw);
        self
    }

    pub(crate) const fn indexes(mut self, operand: usize, limit: Hint<P, usize>) -> Self {
        self.hints.indices = Some((operand, limit));
        self
    }

    pub(crate) const fn picks(mut self, picks: Hint<P, Picks>) -> Self {
        self.hints.picks = Some(picks);
        self.exact()
    }

    pub(crate) fn is_elementwise(self) -> bool {
        !matches!(self.body, Body::One(_) | Body::Pair(_))
    }

    /// The results of the op that `g` evaluates.
    pub(crate) fn apply<'g>(self, g: &'g Graph, operands: &[Typed<'g>], parameters: P) -> Vec<Expr<'g>> {
        let tensors = || operands.iter().map(|operand| operand.0).collect::<Vec<_>>();
        match self.body {
            Body::One(function) => vec![function(g, &tensors(), parameters)],
            Body::Pair(function) => function(g, &tensors(), parameters).into(),
            _ => vec![self.of_elements(operands, g.result_dtype(0), parameters)],
        }
    }

    /// # Panics
    /// Unless it [is elementwise](Self::is_elementwise).
    pub(crate) fn of_elements<'g>(self, operands: &[Typed<'g>], result: DType, parameters: P) -> Expr<'g> {
        let widened = |position: usize| operands[position].0.promoted_for(result);
        match self.body {
            Body::Unary(function) => function(widened(0)),
            Body::Binary(function) => function(widened(0), widened(1)),
            Body::Elementwise(function) => function(operands, result),
            Body::ElementwiseWith(function) => function(operands, parameters),
            Body::One(_) | Body::Pair(_) => unreachable!("the formula is not elementwise"),
        }
    }
}
