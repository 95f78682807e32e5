//! Functions of the elements at one position.

use ttir_ir::ops;

use crate::elements::classes::{COMPLEX, FLOAT, FLOAT_OR_COMPLEX, INTEGER};
use crate::operands::predicate;
use crate::rules::Rules;
use crate::syntax::Forms;

ops! {
    /// Builders of CHLO's elementwise ops.
    pub trait ElementwiseOps in "chlo" on crate::Chlo;

    /// The arc cosine of each element.
    Acos = acos(operand) {} [PURE | ELEMENTWISE] => function_of(FLOAT_OR_COMPLEX);
    /// The inverse hyperbolic cosine of each element.
    Acosh = acosh(operand) {} [PURE | ELEMENTWISE] => function_of(FLOAT_OR_COMPLEX);
    /// The arc sine of each element.
    Asin = asin(operand) {} [PURE | ELEMENTWISE] => function_of(FLOAT_OR_COMPLEX);
    /// The inverse hyperbolic sine of each element.
    Asinh = asinh(operand) {} [PURE | ELEMENTWISE] => function_of(FLOAT_OR_COMPLEX);
    /// The arc tangent of each element.
    Atan = atan(operand) {} [PURE | ELEMENTWISE] => function_of(FLOAT_OR_COMPLEX);
    /// The inverse hyperbolic tangent of each element.
    Atanh = atanh(operand) {} [PURE | ELEMENTWISE] => function_of(FLOAT_OR_COMPLEX);
    /// The modified Bessel function of order one of each element, times `exp(-abs(x))`.
    BesselI1e = bessel_i1e(operand) {} [PURE | ELEMENTWISE] => function_of(FLOAT_OR_COMPLEX);
    /// The complex conjugate of each element.
    Conj = conj(operand) {} [PURE | ELEMENTWISE] => function_of(FLOAT_OR_COMPLEX);
    /// The hyperbolic cosine of each element.
    Cosh = cosh(operand) {} [PURE | ELEMENTWISE] => function_of(FLOAT_OR_COMPLEX);
    /// The hyperbolic sine of each element.
    Sinh = sinh(operand) {} [PURE | ELEMENTWISE] => function_of(FLOAT_OR_COMPLEX);
    /// Each element times itself.
    Square = square(operand) {} [PURE | ELEMENTWISE] => function_of(FLOAT_OR_COMPLEX);
    /// The tangent of each element, in radians.
    Tan = tan(operand) {} [PURE | ELEMENTWISE] => function_of(FLOAT_OR_COMPLEX);
    /// The derivative of `lgamma` at each element.
    Digamma = digamma(operand) {} [PURE | ELEMENTWISE] => function_of(FLOAT);
    /// The error function of each element.
    Erf = erf(operand) {} [PURE | ELEMENTWISE] => function_of(FLOAT);
    /// The inverse of the error function of each element.
    ErfInv = erf_inv(operand) {} [PURE | ELEMENTWISE] => function_of(FLOAT);
    /// `1 - erf(x)` of each element, accurate for large ones.
    Erfc = erfc(operand) {} [PURE | ELEMENTWISE] => function_of(FLOAT);
    /// The logarithm of the magnitude of the gamma function of each element.
    Lgamma = lgamma(operand) {} [PURE | ELEMENTWISE] => function_of(FLOAT);
    /// The terms from which the arc sine and the arc cosine of a complex number are computed.
    AsinAcosKernel = asin_acos_kernel as "_asin_acos_kernel" (operand) {} [PURE | ELEMENTWISE] => function_of(COMPLEX);

    /// Whether each element is infinite.
    IsInf = is_inf(operand) {} [PURE | ELEMENTWISE] => arrow_form(), gives(predicate), takes(FLOAT);
    /// Whether each element is minus infinity.
    IsNegInf = is_neg_inf(operand) {} [PURE | ELEMENTWISE] => arrow_form(), gives(predicate), takes(FLOAT);
    /// Whether each element is plus infinity.
    IsPosInf = is_pos_inf(operand) {} [PURE | ELEMENTWISE] => arrow_form(), gives(predicate), takes(FLOAT);

    /// The upper half of the bits of the full product of each pair.
    Mulhi = mulhi(lhs, rhs) {} [PURE | ELEMENTWISE | COMMUTATIVE] => function_of(INTEGER);
    /// The float next to `x` in the direction of `y`.
    NextAfter = next_after(x, y) {} [PURE | ELEMENTWISE] => function_of(FLOAT);
    /// The `n`-th derivative of `digamma` at `x`.
    Polygamma = polygamma(n, x) {} [PURE | ELEMENTWISE] => function_of(FLOAT);
    /// The Hurwitz zeta function: the sum of `(k + q) ^ -x` over all `k` from zero.
    Zeta = zeta(x, q) {} [PURE | ELEMENTWISE] => function_of(FLOAT);
}
