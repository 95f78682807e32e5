//! `ttir-cpu-boolean-narrowing`.

use ttir_ir::pass::Pass;
use ttir_ir::{ElementType, OpRef};

use super::kinds::{carries_elements, gives_flags, is_logical, is_real};
use super::retyping::{Plan, retype};
use crate::ops::{Typecast, Where};

pub(in crate::passes) fn pass() -> Pass {
    let summary = "Gives comparisons and logical ops i1 results, carries those through data movement, and casts \
                   back only where another op needs the old type.";
    Pass::new("ttir-cpu-boolean-narrowing", summary, |module, _| retype(module, narrow))
}

fn narrow(op: OpRef<'_>, given: &[ElementType]) -> Option<Plan> {
    let result = op.results().tensors().first().map(|x| x.element()).filter(|&element| is_real(element))?;
    let mut old: Vec<_> = op.operands().tensors().iter().map(|x| x.element()).collect();
    let are_flags = given.iter().all(|&element| element == ElementType::I1);
    if is_logical(op) || carries_elements(op) && are_flags {
        Some(Plan::new(given, ElementType::I1))
    } else if gives_flags(op) {
        Some(Plan::new(old, ElementType::I1))
    } else if op.is::<Where<'_>>() || op.is::<Typecast<'_>>() {
        old[0] = given[0];
        Some(Plan::new(old, result))
    } else {
        None
    }
}
