//! Conversions between types, with those left out that a value's [`Origin`] makes needless.

use ttir_tensor::{DType, Number, Scalar};

use super::{Instruction, Op, Origin, Plan, Rare, Value};
use crate::cpu::bf16::Form;
use crate::cpu::convert;
use crate::cpu::lanes::{Loop, lane_size};
use crate::kernel::Compare;

impl Plan<'_> {
    fn apply(&mut self, step: Option<Loop>, value: Value, size: usize) -> Value {
        step.map_or(value, |step| self.push(Op::Loop(step), &[value], size))
    }

    pub(super) fn widen(&mut self, stored: Value, dtype: DType) -> Value {
        let value = self.apply(convert::widen(dtype), stored, lane_size(dtype.scalar()));
        if value != stored {
            self.instructions[value].origin = Origin::Widened(dtype, stored);
            self.instructions[value].is_bf16 = dtype == DType::BF16;
        }
        value
    }

    /// Lanes of `dtype`'s compute type, which give the right elements once they are narrowed.
    pub(super) fn convert(&mut self, value: Value, from: Scalar, dtype: DType) -> Value {
        let to = dtype.scalar();
        if to == Scalar::Bool && from != to {
            let zero = self.constant(Number::I32(0).cast(from.dtype()));
            return self.compare(Compare::Ne, from, value, zero);
        }
        if from == Scalar::F64 && dtype.is_float() && dtype.size() == 2 {
            // By way of `f32`, it would be rounded twice.
            let stored =
                self.push(Op::Rare { step: Rare::Convert, from: DType::F64, to: dtype }, &[value], 2);
            return self.widen(stored, dtype);
        }
        let given = value;
        let value =
            if from == to { value } else { self.apply(convert::change(from, to), value, lane_size(to)) };
        if (from, to) == (Scalar::F32, Scalar::F64) {
            self.instructions[value].origin = Origin::Widened(DType::F32, given);
        }
        if from.is_float() && !to.is_float() && dtype.size() < 4 {
            let count = 1 << (8 * dtype.size());
            let low = if to.is_signed() { -count / 2 } else { 0 };
            return self.clamp(value, to, low, low + count - 1);
        }
        value
    }

    /// The elements that `dtype` stores for `value`.
    pub(super) fn store(&mut self, value: Value, from: Scalar, dtype: DType) -> Value {
        let value = self.convert(value, from, dtype);
        match self.instructions[value].origin {
            Origin::Widened(source, stored) if source == dtype => stored,
            Origin::RoundedToBf16(exact) if dtype == DType::BF16 => self.store(exact, Scalar::F32, dtype),
            _ if dtype == DType::BF16 => self
                .in_form(value, Form::Stored)
                .unwrap_or_else(|| self.apply(convert::narrow(dtype), value, 2)),
            _ => self.apply(convert::narrow(dtype), value, dtype.size()),
        }
    }

    pub(super) fn cast(&mut self, value: Value, from: Scalar, dtype: DType) -> Value {
        let value = self.convert(value, from, dtype);
        match self.instructions[value].origin {
            _ if dtype == dtype.scalar().dtype() => value,
            Origin::Widened(source, _) if source == dtype => value,
            _ if dtype == DType::BF16 && self.instructions[value].is_bf16 => value,
            _ if dtype == DType::BF16 => {
                let fused = self.in_form(value, Form::Rounded);
                let rounded = fused.unwrap_or_else(|| self.apply(Some(convert::ROUND_TO_BF16), value, 4));
                self.instructions[rounded].is_bf16 = true;
                self.instructions[rounded].origin = Origin::RoundedToBf16(value);
                rounded
            }
            _ => {
                let stored = self.store(value, dtype.scalar(), dtype);
                self.widen(stored, dtype)
            }
        }
    }

    /// An `f64` value in `f32`, if it is known to be one. PyTorch compares with its scalars in `f64`.
    pub(super) fn as_f32(&mut self, value: Value) -> Option<Value> {
        match self.instructions[value] {
            Instruction { origin: Origin::Widened(DType::F32, narrow), .. } => Some(narrow),
            Instruction { op: Op::Const(bits), .. } => {
                let exact = f64::from_bits(bits);
                (f64::from(exact as f32) == exact).then(|| self.constant(Number::F32(exact as f32)))
            }
            _ => None,
        }
    }
}
