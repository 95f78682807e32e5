//! What a chip does to an op's operands and results, and how it adds.

use ttir_ir::ValueRef;

use super::numbers::{self, Round, aligned, exponent, flushed, shortened};
use super::plan::format_of;
use super::{Jitter, Kernel, Plan};
use crate::kernel::Spill;
use crate::{Expr, Scalar};

/// The fraction bits that the matrix unit keeps of an `f32` operand, and of the larger of two that it adds.
const UNIT_BITS: u32 = 10;
const BF16_BITS: u32 = 7;
/// What is assumed of a kernel that was not measured: one rounding to `bf16`.
const UNMEASURED_ERROR: f64 = 0.002;

impl Plan {
    /// Whether the kernel takes subnormal operands for zero. The matrix unit sees to that itself.
    pub(crate) fn flushes_operands(&self) -> bool {
        matches!(self.kernel, Kernel::RoundedOnce | Kernel::Function)
    }

    /// The floats `x` of the op's `result`, as they lie in memory.
    pub(crate) fn store<'g>(&self, x: Expr<'g>, result: ValueRef<'_>) -> Expr<'g> {
        let format = format_of(result);
        let operand = result.defining_op().and_then(|op| op.operands().get(0));
        let is_new = operand.is_some_and(|operand| format_of(operand) != format);
        let is_block = matches!(format, Spill::Bfp8 | Spill::Bfp4);
        match self.kernel {
            Kernel::Move if is_new => numbers::converted(flushed(x), format),
            Kernel::Move | Kernel::Selection if is_block => numbers::converted(x, format),
            Kernel::Move | Kernel::Selection => x,
            Kernel::Extreme if format == Spill::F32 => x.eq(x).select(self.read(x), x),
            Kernel::Product | Kernel::Convolution | Kernel::Addition => numbers::packed(flushed(x), format),
            _ if is_block => numbers::packed(self.jittered(x), format),
            _ => flushed(numbers::converted(self.jittered(x), format)),
        }
    }

    /// `a + b` if the matrix unit adds for this op. It holds both to the bits of the larger.
    pub(crate) fn add<'g>(&self, a: Expr<'g>, b: Expr<'g>) -> Option<Expr<'g>> {
        let is_on_unit = match self.kernel {
            Kernel::Addition => self.format != Spill::F32,
            kernel => self.has_bias || kernel == Kernel::Softmax,
        };
        (is_on_unit && a.scalar().is_float() && b.scalar().is_float()).then(|| {
            let [a, b] = [a, b].map(|x| self.read(x));
            let top = exponent(a).maximum(exponent(b));
            let [a, b] = [a, b].map(|x| aligned(x, top, UNIT_BITS, Round::HalfAway, u32::MAX));
            if self.is_wide() { a + b } else { shortened(a + b, BF16_BITS, Round::HalfAway) }
        })
    }

    /// The exponential with which the op weighs scores, if that is the fast one.
    pub(crate) fn weigh<'g>(&self, x: Expr<'g>) -> Option<Expr<'g>> {
        self.approximates.then(|| numbers::fast_exp(x))
    }

    /// The reciprocal of a softmax's total, if that is the fast one.
    pub(crate) fn invert<'g>(&self, total: Expr<'g>) -> Option<Expr<'g>> {
        self.approximates.then(|| numbers::fast_reciprocal(total))
    }

    /// 1 or -1 for each element, at random.
    pub(super) fn signs<'g>(&self, like: Expr<'g>) -> Expr<'g> {
        let heads = like.graph().random_bits(&like.shape(), self.seed) >> 31u32;
        heads.cast(Scalar::I32).float() * 2.0 - 1.0
    }

    fn jittered<'g>(&self, x: Expr<'g>) -> Expr<'g> {
        if self.jitter != Jitter::All || self.is_predictable {
            return x;
        }
        x * (self.signs(x) * self.error.unwrap_or(UNMEASURED_ERROR) + 1.0)
    }

    /// An addition of its own takes no config, and a softmax subtracts alike under each.
    fn is_wide(&self) -> bool {
        match self.kernel {
            Kernel::Addition => false,
            Kernel::Softmax => true,
            _ => self.unit.is_wide,
        }
    }

    /// `x` as the matrix unit reads it.
    fn read<'g>(&self, x: Expr<'g>) -> Expr<'g> {
        shortened(x, if self.is_wide() { UNIT_BITS } else { BF16_BITS }, Round::TowardZero)
    }
}
