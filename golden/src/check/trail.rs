//! The values that a walk has passed, for naming the ops that may be at fault.

use std::collections::{BTreeSet, HashSet};

use ttir_ir::{OpRef, ValueRef};

use super::Site;
use crate::{DType, stored_type};

/// Every value so far, with the unknown ones that it was computed from.
#[derive(Default)]
pub(super) struct Trail<'m> {
    marks: Vec<Mark<'m>>,
}

pub(super) struct Mark<'m> {
    pub(super) site: Site,
    pub(super) op: OpRef<'m>,
    pub(super) declared: ValueRef<'m>,
    pub(super) sources: Vec<usize>,
    /// Whether the other side may give any values here.
    pub(super) is_arbitrary: bool,
}

impl<'m> Trail<'m> {
    pub(super) fn push(&mut self, mark: Mark<'m>) -> usize {
        self.marks.push(mark);
        self.marks.len() - 1
    }

    pub(super) fn get(&self, mark: usize) -> &Mark<'m> {
        &self.marks[mark]
    }

    /// These marks, and all unknown values that lead to them.
    pub(super) fn reached(&self, marks: impl Iterator<Item = usize>) -> HashSet<usize> {
        let (mut pending, mut reached) = (marks.collect::<Vec<_>>(), HashSet::new());
        while let Some(mark) = pending.pop() {
            if reached.insert(mark) {
                pending.extend(&self.marks[mark].sources);
            }
        }
        reached
    }

    /// `last` and the unknown values that lead to it, in program order. Of very many, the nearest.
    pub(super) fn span(&self, last: usize) -> Vec<&Site> {
        const LONGEST: usize = 1000;
        let (mut pending, mut span) = (BTreeSet::from([last]), Vec::new());
        while let Some(mark) = pending.pop_last().filter(|_| span.len() < LONGEST) {
            pending.extend(&self.marks[mark].sources);
            span.push(&self.marks[mark].site);
        }
        span.reverse();
        span
    }
}

impl Mark<'_> {
    /// The declared type of the elements.
    pub(super) fn dtype(&self) -> DType {
        stored_type(self.declared).expect("the value has been computed").0
    }

    /// `(4x8xbf16, 8xbf16) -> 4x8xbf16`.
    pub(super) fn types(&self) -> String {
        const MOST_OPERANDS: usize = 8;
        let spell = |value| match stored_type(value) {
            Ok((dtype, shape)) => {
                shape.iter().map(|size| format!("{size}x")).chain([dtype.to_string()]).collect()
            }
            Err(_) => String::from("?"),
        };
        let mut operands: Vec<String> = self.op.operands().iter().take(MOST_OPERANDS).map(spell).collect();
        operands.extend((self.op.operands().len() > MOST_OPERANDS).then(|| "...".into()));
        format!("({}) -> {}", operands.join(", "), spell(self.declared))
    }
}
