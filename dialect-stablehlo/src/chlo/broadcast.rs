//! Elementwise ops that broadcast their operands.
//!
//! Shapes are aligned at their ends, as in NumPy, unless `broadcast_dimensions` says where the dimensions of
//! the operand of lower rank go.

use ttir_ir::kinds::*;
use ttir_ir::{Dims, ElementType, OpDeclaration, OpError, OpRef, TensorType, ensure, op_error, ops};

use super::kinds::{ComparisonDirection, ComparisonType};
use crate::elements::classes::{ANY, BITS, FLOAT};
use crate::elements::{Class, complex_of, ensure_one_element};
use crate::rules::Rules;
use crate::shapes::{broadcast_size, distinct_axes, ensure_len, shaped, show};
use crate::syntax::Forms;

ops! {
    /// Builders of CHLO's broadcasting ops.
    pub trait BroadcastOps in "chlo" on crate::Chlo;

    /// `stablehlo.add` of operands that are broadcast to one shape.
    BroadcastAdd = broadcast_add(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => broadcasts(ANY);
    /// `stablehlo.subtract` of operands that are broadcast to one shape.
    BroadcastSubtract = broadcast_subtract(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => broadcasts(ANY);
    /// `stablehlo.multiply` of operands that are broadcast to one shape.
    BroadcastMultiply = broadcast_multiply(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => broadcasts(ANY);
    /// `stablehlo.divide` of operands that are broadcast to one shape.
    BroadcastDivide = broadcast_divide(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => broadcasts(ANY);
    /// `stablehlo.remainder` of operands that are broadcast to one shape.
    BroadcastRemainder = broadcast_remainder(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => broadcasts(ANY);
    /// `stablehlo.power` of operands that are broadcast to one shape.
    BroadcastPower = broadcast_power(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => broadcasts(ANY);
    /// `stablehlo.atan2` of operands that are broadcast to one shape.
    BroadcastAtan2 = broadcast_atan2(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => broadcasts(ANY);
    /// `stablehlo.maximum` of operands that are broadcast to one shape.
    BroadcastMaximum = broadcast_maximum(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => broadcasts(ANY);
    /// `stablehlo.minimum` of operands that are broadcast to one shape.
    BroadcastMinimum = broadcast_minimum(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => broadcasts(ANY);
    /// `stablehlo.and` of operands that are broadcast to one shape.
    BroadcastAnd = broadcast_and(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => broadcasts(BITS);
    /// `stablehlo.or` of operands that are broadcast to one shape.
    BroadcastOr = broadcast_or(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => broadcasts(BITS);
    /// `stablehlo.xor` of operands that are broadcast to one shape.
    BroadcastXor = broadcast_xor(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => broadcasts(BITS);
    /// `stablehlo.shift_left` of operands that are broadcast to one shape.
    BroadcastShiftLeft = broadcast_shift_left(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => broadcasts(ANY);
    /// `stablehlo.shift_right_arithmetic` of operands that are broadcast to one shape.
    BroadcastShiftRightArithmetic = broadcast_shift_right_arithmetic(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => broadcasts(ANY);
    /// `stablehlo.shift_right_logical` of operands that are broadcast to one shape.
    BroadcastShiftRightLogical = broadcast_shift_right_logical(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => broadcasts(ANY);
    /// `chlo.next_after` of operands that are broadcast to one shape.
    BroadcastNextAfter = broadcast_next_after(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => broadcasts(ANY);
    /// `chlo.polygamma` of operands that are broadcast to one shape.
    BroadcastPolygamma = broadcast_polygamma(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => broadcasts(ANY);
    /// `chlo.zeta` of operands that are broadcast to one shape.
    BroadcastZeta = broadcast_zeta(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => broadcasts(FLOAT);
    /// `stablehlo.complex` of operands that are broadcast to one shape.
    BroadcastComplex = broadcast_complex(lhs, rhs) { broadcast_dimensions: Option<I64Array> }
        [PURE] => signature_form(), gives(complex_type), takes(FLOAT);
    /// `stablehlo.compare` of operands that are broadcast to one shape.
    BroadcastCompare = broadcast_compare(lhs, rhs) {
        broadcast_dimensions: Option<I64Array>,
        comparison_direction: ComparisonDirection,
        compare_type: Option<ComparisonType>,
    } [PURE] => signature_form(), gives(boolean_type), over(ANY);
    /// `stablehlo.select` of operands that are broadcast to one shape.
    BroadcastSelect = broadcast_select(pred, on_true, on_false) {} [PURE]
        => signature_form(), gives(selected_type), over(ANY);
}

trait Broadcasts {
    /// The operands have one element type, of `class`, and the result has it in their broadcast shape.
    fn broadcasts(self, class: Class) -> Self;
}

impl Broadcasts for OpDeclaration {
    fn broadcasts(self, class: Class) -> Self {
        self.signature_form().gives(broadcast_type).over(class)
    }
}

/// The shape that `a` and `b` broadcast to. `dims` places the dimensions of the one of lower rank.
fn broadcast_shape(a: &[i64], b: &[i64], dims: Option<&[i64]>) -> Result<Dims, OpError> {
    let (small, large) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let targets = match dims.filter(|_| small.len() < large.len()) {
        Some(dims) => {
            ensure_len("broadcast_dimensions", dims.len(), small.len())?;
            distinct_axes(&[("broadcast_dimensions", dims)], large.len())?
        }
        None => (large.len() - small.len()..large.len()).collect(),
    };
    let mut shape = Dims::from(large);
    for (&size, target) in small.iter().zip(targets) {
        let joint = broadcast_size(size, large[target]);
        shape[target] =
            joint.ok_or_else(|| op_error!("cannot broadcast {} and {} to one shape", show(a), show(b)))?;
    }
    Ok(shape)
}

fn broadcast_type(op: OpRef<'_>) -> Result<TensorType, OpError> {
    let [lhs, rhs] = [0, 1].map(|index| op.operands().tensors().at(index));
    ensure_one_element([lhs, rhs])?;
    Ok(shaped(lhs, broadcast_shape(lhs.shape(), rhs.shape(), op.read::<I64Array>("broadcast_dimensions"))?))
}

fn complex_type(op: BroadcastComplex<'_>) -> Result<TensorType, OpError> {
    complex_of(broadcast_type(*op)?)
}

fn boolean_type(op: BroadcastCompare<'_>) -> Result<TensorType, OpError> {
    Ok(broadcast_type(*op)?.with_element(ElementType::I1))
}

fn selected_type(op: BroadcastSelect<'_>) -> Result<TensorType, OpError> {
    ensure!(op.pred().element() == ElementType::I1, "needs booleans for 'pred', but has {}", op.pred().ty());
    ensure_one_element([op.on_true(), op.on_false()])?;
    let choices = broadcast_shape(op.on_true().shape(), op.on_false().shape(), None)?;
    Ok(shaped(op.on_true(), broadcast_shape(op.pred().shape(), &choices, None)?))
}
