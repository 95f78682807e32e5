//! Functions of the elements at one position.

use ttir_ir::ops;

use crate::syntax::Forms;

ops! {
    /// Builders of CHLO's elementwise ops.
    pub trait ElementwiseOps in "chlo";

    /// The arc cosine of each element.
    Acos = acos(operand) {} [PURE | ELEMENTWISE] => arrow_form();
    /// The inverse hyperbolic cosine of each element.
    Acosh = acosh(operand) {} [PURE | ELEMENTWISE] => arrow_form();
    /// The arc sine of each element.
    Asin = asin(operand) {} [PURE | ELEMENTWISE] => arrow_form();
    /// The inverse hyperbolic sine of each element.
    Asinh = asinh(operand) {} [PURE | ELEMENTWISE] => arrow_form();
    /// The arc tangent of each element.
    Atan = atan(operand) {} [PURE | ELEMENTWISE] => arrow_form();
    /// The inverse hyperbolic tangent of each element.
    Atanh = atanh(operand) {} [PURE | ELEMENTWISE] => arrow_form();
    /// The modified Bessel function of order one of each element, times `exp(-abs(x))`.
    BesselI1e = bessel_i1e(operand) {} [PURE | ELEMENTWISE] => arrow_form();
    /// The complex conjugate of each element.
    Conj = conj(operand) {} [PURE | ELEMENTWISE] => arrow_form();
    /// The hyperbolic cosine of each element.
    Cosh = cosh(operand) {} [PURE | ELEMENTWISE] => arrow_form();
    /// The hyperbolic sine of each element.
    Sinh = sinh(operand) {} [PURE | ELEMENTWISE] => arrow_form();
    /// Each element times itself.
    Square = square(operand) {} [PURE | ELEMENTWISE] => arrow_form();
    /// The tangent of each element, in radians.
    Tan = tan(operand) {} [PURE | ELEMENTWISE] => arrow_form();
    /// The derivative of `lgamma` at each element.
    Digamma = digamma(operand) {} [PURE | ELEMENTWISE] => arrow_form();
    /// The error function of each element.
    Erf = erf(operand) {} [PURE | ELEMENTWISE] => arrow_form();
    /// The inverse of the error function of each element.
    ErfInv = erf_inv(operand) {} [PURE | ELEMENTWISE] => arrow_form();
    /// `1 - erf(x)` of each element, accurate for large ones.
    Erfc = erfc(operand) {} [PURE | ELEMENTWISE] => arrow_form();
    /// The logarithm of the magnitude of the gamma function of each element.
    Lgamma = lgamma(operand) {} [PURE | ELEMENTWISE] => arrow_form();
    /// The terms from which the arc sine and the arc cosine of a complex number are computed.
    AsinAcosKernel = asin_acos_kernel as "_asin_acos_kernel" (operand) {} [PURE | ELEMENTWISE] => arrow_form();

    /// Whether each element is infinite.
    IsInf = is_inf(operand) {} [PURE | ELEMENTWISE] => arrow_form();
    /// Whether each element is minus infinity.
    IsNegInf = is_neg_inf(operand) {} [PURE | ELEMENTWISE] => arrow_form();
    /// Whether each element is plus infinity.
    IsPosInf = is_pos_inf(operand) {} [PURE | ELEMENTWISE] => arrow_form();

    /// The upper half of the bits of the full product of each pair.
    Mulhi = mulhi(lhs, rhs) {} [PURE | ELEMENTWISE | COMMUTATIVE] => arrow_form();
    /// The float next to `x` in the direction of `y`.
    NextAfter = next_after(x, y) {} [PURE | ELEMENTWISE] => arrow_form();
    /// The `n`-th derivative of `digamma` at `x`.
    Polygamma = polygamma(n, x) {} [PURE | ELEMENTWISE] => arrow_form();
    /// The Hurwitz zeta function: the sum of `(k + q) ^ -x` over all `k` from zero.
    Zeta = zeta(x, q) {} [PURE | ELEMENTWISE] => arrow_form();
}
