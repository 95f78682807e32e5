//! Elementwise ops that broadcast their operands.
//!
//! Shapes are aligned at their ends, as in NumPy, unless `broadcast_dimensions` says where the dimensions of
//! the operand of lower rank go.

use ttir_ir::{kinds::*, ops};

use super::kinds::{ComparisonDirection, ComparisonType};
use crate::syntax::Forms;

ops! {
    /// Builders of CHLO's broadcasting ops.
    pub trait BroadcastOps in "chlo";

    /// `stablehlo.add` of operands that are broadcast to one shape.
    BroadcastAdd = broadcast_add(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form();
    /// `stablehlo.subtract` of operands that are broadcast to one shape.
    BroadcastSubtract = broadcast_subtract(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form();
    /// `stablehlo.multiply` of operands that are broadcast to one shape.
    BroadcastMultiply = broadcast_multiply(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form();
    /// `stablehlo.divide` of operands that are broadcast to one shape.
    BroadcastDivide = broadcast_divide(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form();
    /// `stablehlo.remainder` of operands that are broadcast to one shape.
    BroadcastRemainder = broadcast_remainder(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form();
    /// `stablehlo.power` of operands that are broadcast to one shape.
    BroadcastPower = broadcast_power(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form();
    /// `stablehlo.atan2` of operands that are broadcast to one shape.
    BroadcastAtan2 = broadcast_atan2(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form();
    /// `stablehlo.maximum` of operands that are broadcast to one shape.
    BroadcastMaximum = broadcast_maximum(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form();
    /// `stablehlo.minimum` of operands that are broadcast to one shape.
    BroadcastMinimum = broadcast_minimum(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form();
    /// `stablehlo.and` of operands that are broadcast to one shape.
    BroadcastAnd = broadcast_and(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form();
    /// `stablehlo.or` of operands that are broadcast to one shape.
    BroadcastOr = broadcast_or(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form();
    /// `stablehlo.xor` of operands that are broadcast to one shape.
    BroadcastXor = broadcast_xor(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form();
    /// `stablehlo.shift_left` of operands that are broadcast to one shape.
    BroadcastShiftLeft = broadcast_shift_left(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form();
    /// `stablehlo.shift_right_arithmetic` of operands that are broadcast to one shape.
    BroadcastShiftRightArithmetic = broadcast_shift_right_arithmetic(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form();
    /// `stablehlo.shift_right_logical` of operands that are broadcast to one shape.
    BroadcastShiftRightLogical = broadcast_shift_right_logical(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form();
    /// `chlo.next_after` of operands that are broadcast to one shape.
    BroadcastNextAfter = broadcast_next_after(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form();
    /// `chlo.polygamma` of operands that are broadcast to one shape.
    BroadcastPolygamma = broadcast_polygamma(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form();
    /// `chlo.zeta` of operands that are broadcast to one shape.
    BroadcastZeta = broadcast_zeta(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form();
    /// `stablehlo.complex` of operands that are broadcast to one shape.
    BroadcastComplex = broadcast_complex(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form();
    /// `stablehlo.compare` of operands that are broadcast to one shape.
    BroadcastCompare = broadcast_compare(lhs, rhs) {
        broadcast_dimensions: Option<I64Array>,
        comparison_direction: ComparisonDirection,
        compare_type: Option<ComparisonType>,
    } [PURE] => signature_form();
    /// `stablehlo.select` of operands that are broadcast to one shape.
    BroadcastSelect = broadcast_select(pred, on_true, on_false) {} [PURE]
        => signature_form();
}
