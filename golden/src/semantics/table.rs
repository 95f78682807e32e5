//! Collects the meanings of ops, each under the op that its parameter's type names.

use std::marker::PhantomData;
use std::sync::Arc;

use ttir_ir::rewrite::FOLD_CONSTANTS;
use ttir_ir::{OpDef, OpError, OpRef, Registry, RegistryError, View};

use super::leeway::{OfOp, Operands};
use super::meaning::{Boundary, Control, Meaning, SEMANTICS, ScalarFormula, Semantics};
use super::outputs::{IntoOutputs, ViewFunction};
use crate::compare::Arithmetic;
use crate::formulas::Formula;
use crate::kernel::Shape;
use crate::{Chance, Draw, Expr, Graph, Picks, Terms, Value};

type Arrange = for<'g> fn(OpRef<'_>, Expr<'g>) -> Expr<'g>;

/// Meanings of ops, on their way into a registry.
#[derive(Default)]
pub struct SemanticsTable {
    entries: Vec<(&'static str, Semantics)>,
}

/// The meaning of the op `V`, just added, to which hints for generated inputs and for checks can be attached.
pub struct Definition<'t, V>(&'t mut Semantics, PhantomData<V>);

impl SemanticsTable {
    /// An empty table.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a function `fn<'g>(&'g Graph, SomeView<'_>) -> impl IntoOutputs<'g>`.
    pub fn define<V: View<'static> + 'static, R, F>(&mut self, formula: F) -> Definition<'_, V>
    where
        F: Fn(&'static Graph, V) -> R + for<'g> ViewFunction<'g, V::At<'g>> + Send + Sync + 'static,
    {
        self.add(Meaning::Formula(Arc::new(move |graph, op| {
            formula.record(graph, <V::At<'_> as View>::wrap(op))
        })))
    }

    /// Adds an op that means `formula`, and takes its operands in the same order.
    pub fn bind<V: View<'static>>(&mut self, formula: Formula) -> Definition<'_, V> {
        let definition = self.push(Semantics::bound(formula, |_| Ok(()), |_, x| x));
        if formula.is_elementwise() {
            definition.0.scalar_formula = Some(scalar_formula(formula, ()));
        }
        definition
    }

    /// The same for a formula with parameters, which `parameters` reads from the op.
    pub fn bind_with<V: View<'static> + 'static, P: Clone + Send + Sync + 'static>(
        &mut self,
        formula: Formula<P>,
        parameters: for<'m> fn(V::At<'m>) -> Result<P, OpError>,
    ) -> Definition<'_, V> {
        self.bind_arranged(formula, parameters, |_, x| x)
    }

    /// The same where each operand must be arranged for the formula first.
    pub(super) fn bind_arranged<V: View<'static> + 'static, P: Clone + Send + Sync + 'static>(
        &mut self,
        formula: Formula<P>,
        parameters: for<'m> fn(V::At<'m>) -> Result<P, OpError>,
        arrange: Arrange,
    ) -> Definition<'_, V> {
        self.push(Semantics::bound(formula, move |op| parameters(View::wrap(op)), arrange))
    }

    /// Adds an op whose result is its attribute `value`, and shares that attribute's bytes.
    pub(super) fn constant<V: View<'static> + 'static>(&mut self) {
        let constant = Semantics::formula(|g, op| {
            let value = op.attr("value").and_then(|value| op.context().as_dense(value));
            let value = value.ok_or("the module lacks the data of its dense_resource")?;
            Ok(vec![g.value(&Value::from_dense(&value, g.result_shape(0))?)])
        });
        self.push::<V>(constant).exact();
    }

    /// Adds an op whose results are its operands.
    pub(super) fn identity<V: View<'static> + 'static>(&mut self) -> Definition<'_, V> {
        let operands =
            Semantics::formula(|g, op| Ok(op.operands().tensors().iter().map(|x| g.operand(x)).collect()));
        self.push(operands).moves_data()
    }

    /// Adds an op that runs a function or its regions.
    pub fn control<V: View<'static>>(&mut self, control: Control) {
        self.add::<V>(Meaning::Control(control));
    }

    /// Adds an op that has no values. Evaluating it is an error that says `why`.
    pub fn undefined<V: View<'static>>(&mut self, why: &'static str) {
        self.add::<V>(Meaning::Undefined(why));
    }

    /// Sets each meaning on its op, which `registry` must hold and which must have none yet.
    pub fn register(self, registry: &Registry) -> Result<(), RegistryError> {
        self.entries
            .into_iter()
            .try_for_each(|(name, semantics)| semantics.register(registry, &registry.require(name)?))
    }

    /// Adds an op that means what the earlier `Other` does. It must have the operands and the attributes that
    /// this meaning reads, under the same names.
    pub(super) fn like<V: View<'static>, Other: View<'static>>(&mut self) {
        let other = self.entries.iter().find(|entry| entry.0 == Other::NAME).expect("the other op was added");
        self.push::<V>(other.1.clone());
    }

    /// Gives each elementwise op from the `first`th entry on another meaning where `condition` holds: what `wrap`
    /// makes of its formula.
    pub(super) fn wrap_elementwise(
        &mut self,
        first: usize,
        condition: fn(OpRef<'_>) -> bool,
        wrap: for<'g> fn(&'g Graph, OpRef<'_>, &ScalarFormula) -> Result<Expr<'g>, OpError>,
    ) {
        for (_, usual) in &mut self.entries[first..] {
            let Some(formula) = usual.scalar_formula.clone() else { continue };
            let meaning = Meaning::Formula(Arc::new(move |g, op| wrap(g, op, &*formula).into_outputs()));
            let mut case = Semantics::new(meaning);
            case.draws = usual.draws.clone();
            usual.cases.push((Arc::new(condition), case));
        }
    }

    /// The number of entries so far.
    pub(super) fn count(&self) -> usize {
        self.entries.len()
    }

    /// Adds an op without results that changes no value.
    pub(super) fn inert<V: View<'static> + 'static>(&mut self) {
        self.push::<V>(Semantics::formula(|_, _| Ok(Vec::new()))).bookkeeping();
    }

    /// A table of only what `define` adds to this one.
    pub(super) fn extension(mut self, define: fn(&mut Self)) -> Self {
        let first = self.entries.len();
        define(&mut self);
        self.entries.drain(..first);
        self
    }

    /// Adds an op whose region runs once, on each device's tiles of its operands.
    pub(super) fn on_tiles<V: View<'static>>(&mut self, boundary: Boundary) {
        self.add::<V>(Meaning::Control(Control::Once)).0.boundary = Some(boundary);
    }

    /// Gives the op that was added last another meaning where `condition` holds: the one that `define` adds.
    pub(super) fn except<V: View<'static> + 'static>(
        &mut self,
        condition: impl for<'m> Fn(V::At<'m>) -> bool + Send + Sync + 'static,
        define: impl FnOnce(&mut Self) -> Definition<'_, V>,
    ) {
        define(self);
        let (_, case) = self.entries.pop().expect("a meaning was just added");
        let (_, usual) =
            self.entries.last_mut().filter(|entry| entry.0 == V::NAME).expect("the op was added last");
        usual.cases.push((Arc::new(move |op: OpRef<'_>| condition(View::wrap(op))), case));
    }

    /// Adds what `define` does. Of those ops, the ones for which `is_refused` holds have no values, because of `why`.
    pub(super) fn refusing(
        &mut self,
        is_refused: fn(OpRef<'_>) -> bool,
        why: &'static str,
        define: fn(&mut Self),
    ) {
        let first = self.entries.len();
        define(self);
        for (_, semantics) in &mut self.entries[first..] {
            semantics.cases.insert(0, (Arc::new(is_refused), Semantics::new(Meaning::Undefined(why))));
        }
    }

    pub(super) fn add<V: View<'static>>(&mut self, meaning: Meaning) -> Definition<'_, V> {
        self.push(Semantics::new(meaning))
    }

    fn push<V: View<'static>>(&mut self, semantics: Semantics) -> Definition<'_, V> {
        Definition(&mut self.entries.push_mut((V::NAME, semantics)).1, PhantomData)
    }
}

fn scalar_formula<P: Clone + Send + Sync + 'static>(
    formula: Formula<P>,
    parameters: P,
) -> Arc<ScalarFormula> {
    Arc::new(move |operands, result| formula.of_elements(operands, result, parameters.clone()))
}

impl Semantics {
    /// Makes this the meaning of `op`, which must have none yet, for goldens and for constant folding.
    pub fn register(self, registry: &Registry, op: &OpDef) -> Result<(), RegistryError> {
        registry.set_attr(op, &SEMANTICS, self)?;
        registry.override_attr(op, &FOLD_CONSTANTS, crate::fold::folder())
    }

    /// `formula` of an op's operands, with all its hints.
    fn bound<P: Clone + Send + Sync + 'static>(
        formula: Formula<P>,
        parameters: impl Fn(OpRef<'_>) -> Result<P, OpError> + Copy + Send + Sync + 'static,
        arrange: Arrange,
    ) -> Self {
        let mut semantics = Self::new(Meaning::Formula(Arc::new(move |g, op| {
            let operands =
                op.operands().tensors().iter().map(|x| (arrange(op, g.operand(x)), g.operand_dtype(x)));
            parameters(op).map(|given| formula.apply(g, &operands.collect::<Vec<_>>(), given)).into_outputs()
        })));
        if formula.is_elementwise() {
            semantics.scalar_formula_of =
                Some(Arc::new(move |op| Some(scalar_formula(formula, parameters(op).ok()?))));
        }
        let (hints, leeway) = (formula.hints, &mut semantics.leeway);
        semantics.moves_data = hints.moves_data;
        (leeway.arithmetic, leeway.terms, leeway.reads_bits) =
            (hints.arithmetic, hints.terms, hints.reads_bits);
        if let Some(picks) = hints.picks {
            leeway.picks =
                Some(Arc::new(move |op| parameters(op).map_or(Picks::along([]), |given| picks(op, given))));
        }
        if let Some(order) = hints.order {
            leeway.order = Some(Arc::new(move |op| parameters(op).ok().map(order)));
        }
        for (position, draw) in (0..).zip(hints.draws).filter_map(|(position, draw)| Some((position, draw?)))
        {
            let draw = move |op: OpRef<'_>| parameters(op).map_or(Draw::Any, |given| draw(op, given));
            semantics.draws.push((Operands::At(position), Arc::new(draw)));
        }
        if let Some((position, limit)) = hints.indices {
            let limit = move |op: OpRef<'_>| parameters(op).map_or(1, |given| limit(op, given));
            semantics.index_with(Operands::At(position), Arc::new(limit));
        }
        semantics
    }

    fn index_with(&mut self, operands: Operands, limit: OfOp<usize>) {
        self.leeway.indices.push((operands, limit.clone()));
        self.draws.push((operands, Arc::new(move |op: OpRef<'_>| Draw::Indices(limit(op)))));
    }
}

impl<V: View<'static> + 'static> Definition<'_, V> {
    /// Says what suits the operand group called `operand`, where its values are generated.
    pub fn draws(self, operand: &'static str, draw: for<'m> fn(V::At<'m>) -> Draw) -> Self {
        self.0.draws.push((Operands::Group(operand), Arc::new(move |op: OpRef<'_>| draw(View::wrap(op)))));
        self
    }

    /// Says what suits the operand at `position`.
    pub(super) fn draws_at(
        self,
        position: usize,
        draw: impl Fn(OpRef<'_>) -> Draw + Send + Sync + 'static,
    ) -> Self {
        self.0.draws.push((Operands::At(position), Arc::new(draw)));
        self
    }

    /// Keeps the hints of the formula that was bound, and takes the values from `function`, which builds on it.
    pub(super) fn computed_by(
        self,
        function: for<'g> fn(&'g Graph, OpRef<'_>) -> Result<Expr<'g>, OpError>,
    ) -> Self {
        self.0.meaning = Meaning::Formula(Arc::new(move |g, op| function(g, op).into_outputs()));
        self
    }

    /// Says that the op [gives nothing to compare](Semantics::is_bookkeeping).
    pub(super) fn bookkeeping(self) -> Self {
        self.0.is_bookkeeping = true;
        self.exact()
    }

    /// Says that only the leading part of the result, of this shape, has specified values. The rest is padding.
    pub(super) fn specified_within(self, shape: for<'m> fn(V::At<'m>) -> Shape) -> Self {
        self.0.leeway.specified = Some(Arc::new(move |op: OpRef<'_>| shape(View::wrap(op))));
        self
    }

    /// Says that another runtime orders the elements of the result in its own way, which only their consumer knows.
    pub(super) fn packed(self) -> Self {
        self.0.leeway.specified = Some(Arc::new(|op| Shape::from_elem(0, op.result_type(0).rank())));
        self
    }

    /// Says that the op depends on how its floats are encoded, so that it cannot run at another precision.
    pub(super) fn reads_bits(self) -> Self {
        self.0.leeway.reads_bits = true;
        self
    }

    /// Says that the elements of the operand group called `operand` must lie from 0 to below `limit`.
    /// Generated ones do, and a check that meets others is inconclusive.
    pub fn indexes(self, operand: &'static str, limit: for<'m> fn(V::At<'m>) -> usize) -> Self {
        self.0.index_with(Operands::Group(operand), Arc::new(move |op: OpRef<'_>| limit(View::wrap(op))));
        self
    }

    /// Says that the op only moves or converts elements. It is [exact](Self::exact), and what suits its
    /// result suits its operands.
    pub fn moves_data(self) -> Self {
        self.0.moves_data = true;
        self.exact()
    }

    /// Says that the op only selects or compares, so that a check allows it no error.
    pub fn exact(self) -> Self {
        self.0.leeway.arithmetic = Arithmetic::Exact;
        self
    }

    /// Says that each element is one rounded step, so that its error follows its own size alone.
    pub fn rounds_once(self) -> Self {
        self.0.leeway.arithmetic = Arithmetic::RoundedOnce;
        self
    }

    /// Says what the op adds up, so that a check does not take cancellation for a fault.
    pub fn adds(self, terms: Terms) -> Self {
        self.0.leeway.terms = Some(terms);
        self
    }

    /// Says how the op picks elements, so that a check does not take a tie for a fault.
    pub fn picks(self, picks: for<'m> fn(V::At<'m>) -> Picks) -> Self {
        self.0.leeway.picks = Some(Arc::new(move |op: OpRef<'_>| picks(View::wrap(op))));
        self.exact()
    }

    /// Says what a check can expect of another runtime's random numbers, if the op makes any.
    pub fn by_chance(self, chance: for<'m> fn(V::At<'m>) -> Option<Chance>) -> Self {
        self.0.leeway.chance = Some(Arc::new(move |op: OpRef<'_>| chance(View::wrap(op))));
        self
    }

    /// Says when another runtime may give any values, as for fresh memory. A check takes them as given.
    pub fn arbitrary_if(self, is_arbitrary: for<'m> fn(V::At<'m>) -> bool) -> Self {
        self.0.leeway.is_arbitrary = Some(Arc::new(move |op: OpRef<'_>| is_arbitrary(View::wrap(op))));
        self
    }
}
