//! How a value of the replay follows from the values that the other side is known to have had.

use std::collections::BTreeSet;
use std::rc::Rc;

use ttir_ir::{OpRef, ValueRef};

use super::Site;
use crate::compare::coarser;
use crate::semantics::Leeway;
use crate::{DType, Semantics, Value, stored_type};

/// By default, that of a value that is known and equal to its golden, as an argument is.
#[derive(Clone, Default)]
pub(super) struct Origin<'m> {
    /// The value's place on the [`Trail`], unless it is known.
    pub(super) mark: Option<usize>,
    /// The most ops that may have rounded on any way here from a known value.
    pub(super) roundings: usize,
    /// The coarsest float type on the way.
    pub(super) through: Option<DType>,
    /// Whether the value may differ from that of the golden run.
    pub(super) has_diverged: bool,
    pub(super) recipe: Option<Rc<Recipe<'m>>>,
}

/// The op that computed a value's elements, if that op has [`Leeway`]. Later ops only moved them.
pub(super) struct Recipe<'m> {
    pub(super) op: OpRef<'m>,
    pub(super) leeway: Leeway,
    pub(super) operands: Vec<Value>,
    /// Whether the other side had these very operands, and not ones that it rounded in its own way.
    pub(super) is_exact: bool,
    /// Which of the op's results the value comes from.
    pub(super) index: usize,
    pub(super) result: Value,
}

impl<'m> Origin<'m> {
    /// The origin of an output of `op`, without its mark. An op without `semantics` passes values on.
    pub(super) fn after(
        op: OpRef<'m>,
        semantics: Option<&Semantics>,
        (operands, origins): (&[Value], &[Self]),
        (index, result): (usize, &Value),
    ) -> Self {
        let computes = semantics.is_some_and(|semantics| !semantics.moves_data());
        let floats = || operands.iter().map(Value::dtype).filter(|dtype| dtype.is_float());
        let narrows = result.dtype().is_float() && floats().any(|dtype| !result.dtype().holds(dtype));
        let rounds = narrows || computes && (result.dtype().is_float() || floats().next().is_some());
        let own = floats().filter(|_| computes).chain(rounds.then_some(result.dtype()));
        let earlier = origins.iter().map(|origin| origin.roundings).max().unwrap_or(0);
        let recipe = match (semantics.map(|semantics| &semantics.leeway), origins) {
            (Some(leeway), _) if leeway.terms.is_some() || leeway.picks.is_some() => {
                let (leeway, operands, result) = (leeway.clone(), operands.to_vec(), result.clone());
                Some(Rc::new(Recipe { op, leeway, operands, is_exact: earlier == 0, index, result }))
            }
            (_, [source]) if !computes => source.recipe.clone(),
            _ => None,
        };
        Self {
            mark: None,
            roundings: earlier + usize::from(rounds),
            through: origins.iter().filter_map(|origin| origin.through).chain(own).reduce(coarser),
            has_diverged: origins.iter().any(|origin| origin.has_diverged),
            recipe,
        }
    }
}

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
}

impl<'m> Trail<'m> {
    pub(super) fn push(&mut self, mark: Mark<'m>) -> usize {
        self.marks.push(mark);
        self.marks.len() - 1
    }

    pub(super) fn get(&self, mark: usize) -> &Mark<'m> {
        &self.marks[mark]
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
