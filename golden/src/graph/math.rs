//! Elementwise formulas. Operands broadcast as in NumPy, and meet in their promoted type.

use std::ops;

use super::{Expr, Graph};
use crate::kernel::{Binary, Compare, Step, Unary};
use crate::lazy::Lazy;
use crate::{DType, Number, Scalar};

mod sealed {
    pub trait Sealed {}
    impl Sealed for super::Expr<'_> {}
    impl Sealed for super::Number {}
}

/// An [`Expr`], or a plain number, which takes the type of the tensor that it meets if it can.
/// No other crate can implement it.
pub trait IntoExpr<'g>: sealed::Sealed + Copy {
    /// This value as a tensor that will be combined with `other`.
    fn beside(self, other: Expr<'g>) -> Expr<'g>;
}

impl<'g> IntoExpr<'g> for Expr<'g> {
    fn beside(self, _: Expr<'g>) -> Expr<'g> {
        self
    }
}

impl<'g> IntoExpr<'g> for Number {
    fn beside(self, other: Expr<'g>) -> Expr<'g> {
        let (graph, theirs) = (other.graph, other.scalar());
        let is_exact_in = |scalar: &Scalar| self.cast(scalar.dtype()).to_i128() == self.to_i128();
        let scalar = match self.scalar().is_float() || theirs.is_float() {
            true => theirs.promote(graph.float),
            false => [theirs, Scalar::I32, Scalar::I64].into_iter().find(is_exact_in).unwrap_or(Scalar::U64),
        };
        graph.full(&[], self, scalar)
    }
}

macro_rules! numbers {
    ($($primitive:ty as $wide:ty),*) => {$(
        impl sealed::Sealed for $primitive {}
        impl<'g> IntoExpr<'g> for $primitive {
            fn beside(self, other: Expr<'g>) -> Expr<'g> {
                Number::from(self as $wide).beside(other)
            }
        }
    )*};
}
numbers!(bool as bool, i32 as i32, u32 as u32, i64 as i64, usize as u64, f32 as f32, f64 as f64);

macro_rules! float_functions {
    ($($(#[$doc:meta])* $name:ident => $op:ident,)*) => {$(
        $(#[$doc])*
        pub fn $name(self) -> Self {
            self.unary(Unary::$op, self.float_scalar())
        }
    )*};
}

macro_rules! roundings {
    ($($(#[$doc:meta])* $name:ident => $op:ident,)*) => {$(
        $(#[$doc])*
        pub fn $name(self) -> Self {
            if self.scalar().is_float() { self.unary(Unary::$op, self.scalar()) } else { self }
        }
    )*};
}

impl Graph {
    /// The type in which values of `scalar` are added and multiplied.
    pub(super) fn arithmetic(&self, scalar: Scalar) -> Scalar {
        match scalar {
            Scalar::Bool => Scalar::I32,
            Scalar::F32 => self.float,
            _ => scalar,
        }
    }
}

impl<'g> Expr<'g> {
    /// Rounds or wraps each element as [`Number::cast`] does. The result has `dtype`'s compute type.
    pub fn cast(self, dtype: impl Into<DType>) -> Self {
        self.graph.add(self.lazy().cast(dtype.into()))
    }

    /// The same values in the float type in which this op computes.
    pub fn float(self) -> Self {
        self.cast(self.float_scalar())
    }

    /// Whether each element is anything but zero. NaN is true.
    pub fn truth(self) -> Self {
        self.cast(DType::Bool)
    }

    /// Reads the bits that `from` stores for each element as a `to`, which has the same size.
    pub fn bitcast(self, from: DType, to: DType) -> Self {
        assert_eq!(from.size(), to.size(), "cannot read {from} as {to}");
        self.graph.apply([self.lazy().cast(from)], to.scalar(), |[value]| Step::Bitcast { from, to, value })
    }

    float_functions! {
        /// The square root.
        sqrt => Sqrt,
        /// `e^x`.
        exp => Exp,
        /// `2^x`.
        exp2 => Exp2,
        /// `e^x - 1`, accurate near 0.
        expm1 => Expm1,
        /// The natural logarithm.
        log => Log,
        /// `log(1 + x)`, accurate near 0.
        log1p => Log1p,
        /// The sine of radians.
        sin => Sin,
        /// The cosine of radians.
        cos => Cos,
        /// The hyperbolic tangent.
        tanh => Tanh,
        /// The error function.
        erf => Erf,
        /// `1 - erf(x)`, accurate for large `x`.
        erfc => Erfc,
    }

    roundings! {
        /// Rounds down.
        floor => Floor,
        /// Rounds up.
        ceil => Ceil,
        /// Rounds toward zero.
        trunc => Trunc,
        /// Rounds to the nearest integer, and a tie to the even one.
        round_even => RoundEven,
    }

    /// `self + other`, where that is an op's own addition, its bias, or a softmax's shift. A chip rounds those in its own way.
    pub(crate) fn plus(self, other: Self) -> Self {
        self.graph.plan.and_then(|plan| plan.add(self, other)).unwrap_or_else(|| self + other)
    }

    /// The same for `self - other`.
    pub(crate) fn minus(self, other: Self) -> Self {
        self.graph.plan.and_then(|plan| plan.add(self, -other)).unwrap_or_else(|| self - other)
    }

    /// `e^x` as the weight of a score, which a chip may only approximate.
    pub(crate) fn weight(self) -> Self {
        self.graph.plan.and_then(|plan| plan.weigh(self)).unwrap_or_else(|| self.exp())
    }

    /// The magnitude.
    pub fn abs(self) -> Self {
        if self.scalar().is_signed() { self.unary(Unary::Abs, self.scalar()) } else { self }
    }

    /// `x * x`.
    pub fn square(self) -> Self {
        self * self
    }

    /// `1 / x`, as a float.
    pub fn recip(self) -> Self {
        1.0 / self
    }

    /// `1 / sqrt(x)`.
    pub fn rsqrt(self) -> Self {
        self.sqrt().recip()
    }

    /// `1 / (1 + e^-x)`.
    pub fn sigmoid(self) -> Self {
        ((-self.float()).exp() + 1).recip()
    }

    /// C's `pow`; on integers, a wrapping power.
    pub fn pow(self, exponent: impl IntoExpr<'g>) -> Self {
        self.binary(Binary::Pow, exponent)
    }

    /// The angle of the point `(x, self)`.
    pub fn atan2(self, x: impl IntoExpr<'g>) -> Self {
        self.float().binary(Binary::Atan2, x)
    }

    /// The larger of each pair; NaN if either is.
    pub fn maximum(self, other: impl IntoExpr<'g>) -> Self {
        self.binary(Binary::Max, other)
    }

    /// The smaller of each pair; NaN if either is.
    pub fn minimum(self, other: impl IntoExpr<'g>) -> Self {
        self.binary(Binary::Min, other)
    }

    /// At least `low`, and then at most `high`.
    pub fn clamp(self, low: impl IntoExpr<'g>, high: impl IntoExpr<'g>) -> Self {
        self.maximum(low).minimum(high)
    }

    /// `self == other`.
    pub fn eq(self, other: impl IntoExpr<'g>) -> Self {
        self.compare(Compare::Eq, other.beside(self))
    }

    /// `self != other`, which holds for a NaN.
    pub fn ne(self, other: impl IntoExpr<'g>) -> Self {
        self.compare(Compare::Ne, other.beside(self))
    }

    /// `self < other`.
    pub fn lt(self, other: impl IntoExpr<'g>) -> Self {
        self.compare(Compare::Lt, other.beside(self))
    }

    /// `self <= other`.
    pub fn le(self, other: impl IntoExpr<'g>) -> Self {
        self.compare(Compare::Le, other.beside(self))
    }

    /// `self > other`.
    pub fn gt(self, other: impl IntoExpr<'g>) -> Self {
        other.beside(self).lt(self)
    }

    /// `self >= other`.
    pub fn ge(self, other: impl IntoExpr<'g>) -> Self {
        other.beside(self).le(self)
    }

    /// `if_true` where this tensor is not zero, and `if_false` elsewhere.
    pub fn select(self, if_true: impl IntoExpr<'g>, if_false: impl IntoExpr<'g>) -> Self {
        let condition = self.truth();
        let if_false = if_false.beside(if_true.beside(condition));
        let [a, b] = if_true.beside(if_false).promoted_with(if_false);
        let scalar = a.scalar();
        self.graph.apply([condition.lazy(), a, b], scalar, |[condition, a, b]| Step::Select(condition, a, b))
    }

    pub(super) fn float_scalar(self) -> Scalar {
        self.scalar().promote(self.graph.float)
    }

    /// Both tensors in their promoted type. An integer meets a float in the op's own float type.
    pub(super) fn promoted_with(self, other: Self) -> [Lazy; 2] {
        let (a, b) = (self.scalar(), other.scalar());
        let scalar =
            if a.is_float() == b.is_float() { a.promote(b) } else { self.graph.arithmetic(a.promote(b)) };
        [self, other].map(|operand| operand.lazy().cast(scalar.dtype()))
    }

    fn unary(self, op: Unary, scalar: Scalar) -> Self {
        self.graph.apply([self.lazy().cast(scalar.dtype())], scalar, |[x]| Step::Unary(op, x))
    }

    fn binary(self, op: Binary, other: impl IntoExpr<'g>) -> Self {
        let other = other.beside(self);
        let common = self.scalar().promote(other.scalar());
        let scalar = match op {
            Binary::And | Binary::Or | Binary::Xor | Binary::Shl | Binary::Shr if common.is_float() => {
                Scalar::I64
            }
            Binary::And | Binary::Or | Binary::Xor => common,
            Binary::Shl | Binary::Shr => self.graph.arithmetic(self.scalar()),
            _ => self.graph.arithmetic(common),
        };
        let operands = [self, other].map(|operand| operand.lazy().cast(scalar.dtype()));
        self.graph.apply(operands, scalar, |[a, b]| Step::Binary(op, a, b))
    }

    fn compare(self, op: Compare, other: Self) -> Self {
        self.graph.apply(self.promoted_with(other), Scalar::Bool, |[a, b]| Step::Compare(op, a, b))
    }
}

impl ops::Neg for Expr<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.unary(Unary::Neg, if self.scalar() == Scalar::Bool { Scalar::I32 } else { self.scalar() })
    }
}

/// Logical on booleans, and bitwise on integers. A float is first cut to an integer.
impl ops::Not for Expr<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self.unary(Unary::Not, if self.scalar().is_float() { Scalar::I64 } else { self.scalar() })
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident => $op:ident $(, after $number:ty)*;)*) => {$(
        #[doc = concat!("See [`Binary::", stringify!($op), "`].")]
        impl<'g, Rhs: IntoExpr<'g>> ops::$operator<Rhs> for Expr<'g> {
            type Output = Self;

            fn $method(self, other: Rhs) -> Self {
                self.binary(Binary::$op, other)
            }
        }
        $(impl<'g> ops::$operator<Expr<'g>> for $number {
            type Output = Expr<'g>;

            fn $method(self, other: Expr<'g>) -> Expr<'g> {
                self.beside(other).binary(Binary::$op, other)
            }
        })*
    )*};
}

operators! {
    Add::add => Add, after f64, after i64;
    Sub::sub => Sub, after f64, after i64;
    Mul::mul => Mul, after f64, after i64;
    Div::div => Div, after f64, after i64;
    Rem::rem => Rem;
    BitAnd::bitand => And;
    BitOr::bitor => Or;
    BitXor::bitxor => Xor;
    Shl::shl => Shl;
    Shr::shr => Shr;
}
