//! Mismatches that come from a chip's way with NaNs, infinities and subnormal numbers.

use super::super::Verdict;
use super::super::ruling::{Ruling, compare, patched};
use super::super::side::tensor_on;
use super::lone::Lone;
use crate::chip::Kernel;
use crate::compare::Arithmetic;
use crate::kernel::Spill;
use crate::{EvalError, Tensor};

impl Lone<'_, '_> {
    /// Amends `ruling` on a tensor that is not the ideal one, if it differs only where such numbers are involved.
    pub(super) fn with_specials(
        &self,
        ruling: Ruling,
        terms: &dyn Fn() -> Result<Option<Tensor>, EvalError>,
    ) -> Result<Ruling, EvalError> {
        let (ideal, actual) = (self.ideal.to_f64_vec(), self.actual.to_f64_vec());
        let mut is_odd: Vec<_> = ideal.iter().map(|value| !value.is_finite()).collect();
        let is_elementwise = matches!(
            self.plan.kernel,
            Kernel::Addition | Kernel::RoundedOnce | Kernel::Function | Kernel::Selection
        );
        let recipe = &self.lineage.recipe;
        let is_aligned = |operand: &&crate::Value| is_elementwise && operand.shape() == recipe.result.shape();
        for operand in recipe.operands.iter().filter(is_aligned) {
            let operand = self.lineage.moved(self.evaluator, operand.clone())?;
            let operand = tensor_on(self.evaluator, &operand, self.device, recipe.op)?.to_f64_vec();
            is_odd.iter_mut().zip(operand).for_each(|(is_odd, value)| *is_odd |= is_special(value));
        }
        if !is_odd.contains(&true) {
            return Ok(ruling);
        }
        let terms = terms()?;
        let without = |is_left_out: &dyn Fn(usize) -> bool| {
            let patched = patched([self.ideal, self.actual], self.actual.dtype(), is_left_out).ok()?;
            let tolerance = match self.plan.error.filter(|&error| error > 0.0) {
                Some(error) => self.tolerance.by(Arithmetic::Approximate).measured(error),
                None => self.tolerance,
            };
            let comparison = compare(self.ideal, &patched, &tolerance, terms.as_ref());
            comparison.passed().then(|| Ruling::of(&comparison))
        };
        let is_healthy = |at: usize| match self.plan.kernel {
            Kernel::Product | Kernel::Convolution => !ideal[at].is_finite(),
            _ if self.plan.format == Spill::F32 => false,
            Kernel::Move => ideal[at].is_nan() && actual[at].is_infinite(),
            _ => ideal[at].is_nan(),
        };
        if ruling.verdict != Verdict::Passed
            && let Some(excused) = without(&is_healthy)
        {
            let note = "it differs only where a chip has no NaN or infinity to give: its bf16 stores a NaN as an \
                        infinity, some ops make it a number, and its matrix unit has neither";
            return Ok(excused.noting(note).fitting(self.chips.names()));
        }
        let note = "it differs from the ideal value only at NaNs, infinities, subnormal numbers or minus zero, \
                    which a chip treats in its own way";
        Ok(if without(&|at| is_odd[at]).is_some() { ruling.noting_first(note) } else { ruling })
    }
}

fn is_special(value: f64) -> bool {
    !value.is_finite() || value.abs() < f32::MIN_POSITIVE.into() && value.to_bits() != 0
}
