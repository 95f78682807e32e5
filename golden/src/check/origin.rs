//! How a value of the replay follows from the values that the other side is known to have had.

use std::rc::Rc;

use ttir_ir::OpRef;

use super::lineage::{Lineage, Recipe};
use crate::compare::{Arithmetic, Tolerance, coarser};
use crate::kernel::Shape;
use crate::{Carried, DType, Semantics, Value};

/// The most roundings in a row that the limits for one op cover.
const FEW_ROUNDINGS: usize = 4;
/// The most moves that are followed.
const MOST_MOVES: usize = 32;

/// One value as each run has it.
#[derive(Clone)]
pub(super) struct Slot<'m> {
    /// From the arguments.
    pub(super) golden: Value,
    /// From the nearest values that the other side is known to have had.
    pub(super) replay: Value,
    /// The same without rounding, if that is measured and may differ.
    pub(super) probe: Option<Value>,
    pub(super) origin: Origin<'m>,
}

impl<'m> Slot<'m> {
    /// A value that all runs agree on.
    pub(super) fn given(value: Value) -> Self {
        Self { golden: value.clone(), replay: value, probe: None, origin: Origin::default() }
    }

    /// Has every run but the golden one go on with `value`.
    pub(super) fn replace(&mut self, value: Value, origin: Origin<'m>) {
        (self.replay, self.probe, self.origin) = (value, None, origin);
    }
}

impl Carried for Slot<'_> {
    fn value(&self) -> &Value {
        &self.replay
    }

    fn value_mut(&mut self) -> &mut Value {
        &mut self.replay
    }

    fn rearrange(&mut self) -> Vec<&mut Value> {
        self.origin.lineage = None;
        [&mut self.replay, &mut self.golden].into_iter().chain(&mut self.probe).collect()
    }
}

/// By default, that of a value that is known and equal to its golden, as an argument is.
#[derive(Clone, Default)]
pub(super) struct Origin<'m> {
    /// The value's place on the [`Trail`](super::trail::Trail), unless it is known.
    pub(super) mark: Option<usize>,
    /// The place of the finding by which it is known.
    pub(super) known_at: Option<usize>,
    /// The most ops that may have rounded on any way here from a known value.
    pub(super) roundings: usize,
    /// Whether one of those does more than round once.
    pub(super) is_approximate: bool,
    /// The coarsest float type on the way.
    pub(super) through: Option<DType>,
    /// Whether the value may differ from that of the golden run.
    pub(super) has_diverged: bool,
    /// The largest accumulated error among the known floats that it comes from.
    pub(super) inherited: f64,
    /// Whether it depends on no argument.
    pub(super) is_constant: bool,
    /// Why the other side may rightly have any other value, and what would settle it.
    pub(super) doubt: Option<Rc<str>>,
    pub(super) lineage: Option<Lineage<'m>>,
    /// The leading part whose values are specified, unless that is all.
    pub(super) specified: Option<Shape>,
    /// Positions on the way that an op picked, and that the other side may have picked otherwise among ties.
    pub(super) picked: Option<Rc<Recipe<'m>>>,
}

impl<'m> Origin<'m> {
    /// The origin of output `index` of `op`, without its mark. If the check `has_chips`, it keeps what they need.
    pub(super) fn after(
        op: OpRef<'m>,
        semantics: &Semantics,
        operands: &[Slot<'m>],
        (index, result): (usize, &Value),
        has_chips: bool,
    ) -> Self {
        let (origins, arithmetic) = (operands.iter().map(|slot| &slot.origin), semantics.leeway.arithmetic);
        let dtypes = operands.iter().map(|slot| slot.replay.dtype());
        let floats = dtypes.clone().filter(|dtype| dtype.is_float());
        let has_floats = floats.clone().next().is_some();
        // Beside floats, an integer is an index or a condition.
        let mut data = dtypes.filter(|dtype| dtype.is_float() || !has_floats);
        let narrows = result.dtype().is_float() && data.any(|dtype| !result.dtype().holds(dtype));
        let computes = arithmetic != Arithmetic::Exact && (result.dtype().is_float() || has_floats);
        let gives_own = narrows || !semantics.moves_data();
        let own = floats.filter(|_| !semantics.moves_data()).chain(gives_own.then_some(result.dtype()));
        let copied =
            operands.first().filter(|it| semantics.moves_data() && it.replay.shape() == result.shape());
        let specified = match &semantics.leeway.specified {
            Some(specified) => Some(specified(op)).filter(|part| part[..] != *result.shape()),
            None => copied.and_then(|slot| slot.origin.specified.clone()),
        };
        Self {
            specified,
            mark: None,
            known_at: None,
            roundings: origins.clone().map(|origin| origin.roundings).max().unwrap_or(0)
                + usize::from(narrows || computes),
            is_approximate: computes && (narrows || arithmetic != Arithmetic::RoundedOnce)
                || origins.clone().any(|origin| origin.is_approximate),
            through: origins.clone().filter_map(|origin| origin.through).chain(own).reduce(coarser),
            has_diverged: origins.clone().any(|origin| origin.has_diverged),
            inherited: origins.clone().map(|origin| origin.inherited).fold(0.0, f64::max),
            is_constant: origins.clone().all(|origin| origin.is_constant),
            picked: origins.clone().find_map(Self::positions),
            doubt: origins.filter_map(|origin| origin.doubt.clone()).next(),
            lineage: Lineage::after(op, semantics, operands, (index, result), has_chips),
        }
    }

    /// Whether another runtime orders the elements in its own way.
    pub(super) fn is_packed(&self) -> bool {
        self.specified.as_ref().is_some_and(|part| part.contains(&0))
    }

    /// The op that picked the positions that this value holds, or follows from.
    fn positions(&self) -> Option<Rc<Recipe<'m>>> {
        let own = self.lineage.as_ref().map(|lineage| &lineage.recipe);
        own.filter(|it| it.semantics.leeway.picks.is_some() && it.index + 1 == it.op.results().len())
            .or(self.picked.as_ref())
            .cloned()
    }

    /// The lineage, if the other side had the operands of its op, and nothing rounded after that op.
    pub(super) fn lone_op(&self) -> Option<&Lineage<'m>> {
        self.lineage.as_ref().filter(|lineage| lineage.recipe.is_exact && self.roundings <= 1)
    }

    /// `base`, fitted to the way in which the value came about, unless it says how that was.
    pub(super) fn tolerance(&self, base: Tolerance) -> Tolerance {
        if base.arithmetic != Arithmetic::default() {
            return base;
        }
        let mut tolerance = self.through.map_or(base, |dtype| base.through(dtype));
        tolerance.accumulated |= self.roundings > FEW_ROUNDINGS;
        tolerance.by(match self.roundings {
            _ if tolerance.accumulated => Arithmetic::Approximate,
            0 => Arithmetic::Exact,
            1 if !self.is_approximate => Arithmetic::RoundedOnce,
            _ => Arithmetic::Approximate,
        })
    }
}

impl<'m> Lineage<'m> {
    /// That of output `index` of `op`.
    fn after(
        op: OpRef<'m>,
        semantics: &Semantics,
        operands: &[Slot<'m>],
        (index, result): (usize, &Value),
        has_chips: bool,
    ) -> Option<Self> {
        let has_leeway = |semantics: &Semantics, op| {
            let leeway = &semantics.leeway;
            leeway.terms.is_some() || leeway.picks.is_some() || leeway.chance(op).is_some()
        };
        let is_exact = operands.iter().all(|slot| slot.origin.roundings == 0);
        if !has_leeway(semantics, op) {
            let source = if let [source] = operands { source.origin.lineage.as_ref() } else { None };
            let is_needed =
                |earlier: &&Self| !is_exact || has_leeway(&earlier.recipe.semantics, earlier.recipe.op);
            if let Some(earlier) = source.filter(|_| semantics.moves_data()).filter(is_needed) {
                let moves = earlier.moves.iter().copied().chain([(op, index)]).collect();
                return (earlier.moves.len() < MOST_MOVES)
                    .then(|| Self { recipe: earlier.recipe.clone(), moves });
            }
            if !(has_chips && is_exact && op.results().len() > index) {
                return None;
            }
        }
        let recipe = Recipe {
            op,
            semantics: semantics.clone(),
            operands: operands.iter().map(|slot| slot.replay.clone()).collect(),
            probed: operands.first().and_then(|slot| slot.probe.clone()),
            is_exact,
            has_doubtful_operand: operands.iter().any(|slot| slot.origin.doubt.is_some()),
            index,
            result: result.clone(),
        };
        Some(Self { recipe: Rc::new(recipe), moves: Vec::new() })
    }
}
