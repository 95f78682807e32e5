//! Collects the meanings of ops, each under the op that its parameter's type names.

use std::marker::PhantomData;
use std::sync::Arc;

use ttir_ir::{OpRef, Registry, RegistryError, View};

use super::{Chance, Control, Formula, IntoOutputs, Meaning, Picks, ScalarFormula, Semantics, Terms};
use crate::compare::Arithmetic;
use crate::{DType, Draw, Expr, Graph};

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
        F: Fn(&'static Graph, V) -> R + for<'g> Formula<'g, V::At<'g>> + Send + Sync + 'static,
    {
        self.add(Meaning::Formula(Arc::new(move |graph, op| {
            formula.record(graph, <V::At<'_> as View>::wrap(op))
        })))
    }

    /// Adds an op that applies `formula` to each element, widened to hold its result.
    pub fn unary<V: View<'static>>(
        &mut self,
        formula: for<'g> fn(Expr<'g>) -> Expr<'g>,
    ) -> Definition<'_, V> {
        self.elementwise(move |operands, result| formula(operands[0].0.promoted_for(result)))
    }

    /// Adds an op that applies `formula` to each pair of elements, widened to hold its result.
    pub fn binary<V: View<'static>>(
        &mut self,
        formula: for<'g> fn(Expr<'g>, Expr<'g>) -> Expr<'g>,
    ) -> Definition<'_, V> {
        self.elementwise(move |operands, result| {
            formula(operands[0].0.promoted_for(result), operands[1].0.promoted_for(result))
        })
    }

    /// Adds an elementwise op without attributes. `formula` gets each operand with its element type,
    /// and the element type of the result.
    pub fn elementwise<V: View<'static>>(
        &mut self,
        formula: impl for<'g> Fn(&[(Expr<'g>, DType)], DType) -> Expr<'g> + Send + Sync + 'static,
    ) -> Definition<'_, V> {
        let formula = Arc::new(formula);
        let definition = self.add(on_operands(formula.clone()));
        definition.0.scalar_formula = Some(formula);
        definition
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

    fn add<V: View<'static>>(&mut self, meaning: Meaning) -> Definition<'_, V> {
        Definition(&mut self.entries.push_mut((V::NAME, Semantics::new(meaning))).1, PhantomData)
    }
}

fn on_operands(formula: Arc<ScalarFormula>) -> Meaning {
    Meaning::Formula(Arc::new(move |graph, op| {
        let operands = op
            .operands()
            .tensors()
            .iter()
            .map(|operand| (graph.operand(operand), graph.operand_dtype(operand)));
        formula(&operands.collect::<Vec<_>>(), graph.result_dtype(0)).into_outputs()
    }))
}

impl<V: View<'static> + 'static> Definition<'_, V> {
    /// Says what suits the operand group called `operand`, where its values are generated.
    pub fn draws(self, operand: &'static str, draw: for<'m> fn(V::At<'m>) -> Draw) -> Self {
        self.0.draws.push((operand, Arc::new(move |op: OpRef<'_>| draw(View::wrap(op)))));
        self
    }

    /// Says that the elements of the operand group called `operand` must lie from 0 to below `limit`.
    /// Generated ones do, and a check that meets others is inconclusive.
    pub fn indexes(self, operand: &'static str, limit: for<'m> fn(V::At<'m>) -> usize) -> Self {
        self.0.leeway.indices.push((operand, Arc::new(move |op: OpRef<'_>| limit(View::wrap(op)))));
        self.0.draws.push((operand, Arc::new(move |op: OpRef<'_>| Draw::Indices(limit(View::wrap(op))))));
        self
    }

    /// Says that the op only moves or converts elements. It is [exact](Self::exact), and what suits its
    /// result suits its operands.
    pub fn moves_data(self) -> Self {
        self.0.moves_data = true;
        self.exact()
    }

    /// Says that the op [moves data](Self::moves_data) by putting its operand's dimensions in `order`.
    /// A compiler may move such an op, and so leave the values around it in that order too.
    pub fn permutes(self, order: for<'m> fn(V::At<'m>) -> Option<Vec<usize>>) -> Self {
        self.0.leeway.order = Some(Arc::new(move |op: OpRef<'_>| order(View::wrap(op))));
        self.moves_data()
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

    /// Says that the op depends on how its floats are encoded, so that it cannot run at another precision.
    pub fn reads_bits(self) -> Self {
        self.0.leeway.reads_bits = true;
        self
    }
}
