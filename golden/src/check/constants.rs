//! The constants in which two modules differ, and how much their rounding leaves open.
//!
//! A bf16 constant stands for any number that rounds to it. One module may multiply by a rounded
//! `1 / 768` where the other takes a mean, and the two still mean the same.

use std::cell::RefCell;
use std::collections::HashMap;

use ttir_ir::OpRef;

use super::side::fetch;
use crate::compare::epsilon;
use crate::{DType, EvalError, Evaluator, Value};

/// The least and the greatest element and the mean size, which no reshape, permute or broadcast changes.
type Signature = [u32; 3];

/// How often a run uses each constant.
#[derive(Default)]
pub(super) struct Census(RefCell<HashMap<Signature, usize>>);

/// Which way the elements of a constant are moved.
#[derive(Clone, Copy)]
pub(super) enum Nudge {
    Up,
    Down,
    AtRandom,
}

impl Census {
    /// Counts a use of `constant`, unless it is a small whole number or half, which no rounding has made.
    pub(super) fn count(
        &self,
        evaluator: &Evaluator,
        constant: &Value,
        op: OpRef<'_>,
    ) -> Result<(), EvalError> {
        let signature @ [least, greatest, _] = signature(evaluator, constant, op)?;
        let value = f32::from_bits(least).abs();
        let is_round = value.fract() == 0.0 && value <= 256.0 || value.fract() == 0.5 && value < 32.0;
        if least != greatest || !is_round {
            *self.0.borrow_mut().entry(signature).or_default() += 1;
        }
        Ok(())
    }

    /// The constants that this run uses more often than the `other`.
    pub(super) fn beyond(&self, other: &Self) -> Self {
        let mut counts = self.0.borrow().clone();
        counts.retain(|signature, count| other.0.borrow().get(signature) < Some(count));
        Self(RefCell::new(counts))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    /// `constant`, moved by as much as rounding to `dtype` may have moved it, if it is one of these.
    pub(super) fn nudged(
        &self,
        evaluator: &Evaluator,
        (constant, dtype): (&Value, DType),
        nudge: Nudge,
        op: OpRef<'_>,
    ) -> Result<Value, EvalError> {
        let signature = signature(evaluator, constant, op)?;
        if !self.0.borrow().contains_key(&signature) {
            return Ok(constant.clone());
        }
        let (up, down) = (1.0 + epsilon(dtype) / 2.0, 1.0 - epsilon(dtype) / 2.0);
        Ok(evaluator.map(constant, DType::F64, |x| match nudge {
            Nudge::Up => x.float() * up,
            Nudge::Down => x.float() * down,
            Nudge::AtRandom => (x.graph().random_bits(&x.shape(), signature[2].into()) & 1)
                .select(x.float() * up, x.float() * down),
        }))
    }
}

fn signature(evaluator: &Evaluator, constant: &Value, op: OpRef<'_>) -> Result<Signature, EvalError> {
    let shard = constant.shard(0);
    let distinct =
        Value::new(constant.dtype(), vec![shard.uniform_element().unwrap_or_else(|| shard.clone())]);
    let tensor = fetch(evaluator, &distinct, op)?.swap_remove(0);
    let values = || tensor.values().map(|value| value.to_f64()).filter(|value| value.is_finite());
    let mean = values().map(f64::abs).sum::<f64>() / values().count().max(1) as f64;
    let ends = [f64::min, f64::max].map(|end| values().reduce(end).unwrap_or(0.0));
    Ok([ends[0], ends[1], mean].map(|figure| (figure as f32).to_bits()))
}
