//! Another module that should compute the same, such as this one after a pass.

use std::collections::{HashMap, HashSet};

use ttir_ir::{Module, OpId, OpRef, ValueRef, View};

use super::callees::Callees;
use super::side::{Located, Lookup, Observed, Side, location_spellings, observe};
use super::{CheckError, Checker, Finding, Outcome, Report, Rigour};
use crate::compare::{Tolerance, coarser};
use crate::lazy::count;
use crate::{DType, Entry, EvalError, Evaluator, Execution, Value, stored_type};

/// How two modules are compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Against {
    results_only: bool,
    narrower: bool,
}

impl Against {
    /// Compares only the results and what is written to arguments. By default, a check also looks for
    /// where the two modules part.
    pub fn results_only() -> Self {
        Self { results_only: true, ..Self::default() }
    }

    /// Whether to judge at the tolerance of the other module's narrowest float type, as for a pass that
    /// lowers precision.
    pub fn with_narrower(self, narrower: bool) -> Self {
        Self { narrower, ..self }
    }
}

/// What is worked out once for all functions of two modules.
struct Pairing<'m> {
    results_only: bool,
    /// The float type at which every function is judged, unless its interface has a coarser one.
    narrowest: DType,
    is_mostly_wide: Option<bool>,
    callees: Callees<'m>,
}

impl Pairing<'_> {
    fn new(other: &Module, Against { results_only, narrower }: Against) -> Self {
        let narrowest = if narrower { element_types(other).fold(DType::F64, coarser) } else { DType::F64 };
        Self { results_only, narrowest, is_mostly_wide: None, callees: Callees::default() }
    }

    /// The type of the run that shows what rounding does to `entry`, if it is judged at `narrowest`.
    fn probe(&mut self, entry: &Entry<'_>, narrowest: DType) -> DType {
        let is_narrow = narrowest.size() < DType::F32.size();
        match is_narrow && *self.is_mostly_wide.get_or_insert_with(|| is_mostly_wide(entry)) {
            true => narrowest,
            false => DType::F32,
        }
    }
}

impl Checker<'_> {
    /// Checks that the functions of `other` give what `entries` of the same names do, and leave the same
    /// in their arguments. Element types may differ: the arguments are then converted.
    ///
    /// Only those values decide. Others are compared where locations pair them, to show where the two part.
    pub fn against(&self, entries: &[Entry<'_>], other: &Module, how: Against) -> Result<Report, CheckError> {
        let twins = Entry::all(other);
        let by_name: HashMap<_, _> = twins.iter().map(|twin| (twin.name(), twin)).collect();
        let (mut report, mut pairing) = (Report::default(), Pairing::new(other, how));
        for entry in entries {
            let missing =
                || CheckError::Mismatch(format!("the other module has no function @{}", entry.name()));
            report.append(self.against_function(
                entry,
                by_name.get(entry.name()).ok_or_else(missing)?,
                &mut pairing,
                None,
            )?);
        }
        report.unless_empty(|| "the functions return nothing, and write to no argument".into())
    }

    /// The first result or write in which `twin` departs from `entry`, as [`against`](Self::against) judges.
    /// `known` is the [outcome](Self::outcome) of `entry`, which runs again only if the verdict is in doubt.
    pub fn departure(
        &self,
        entry: &Entry<'_>,
        known: &Outcome,
        twin: &Entry<'_>,
        narrower: bool,
    ) -> Result<Option<Finding>, CheckError> {
        let how = Against::results_only().with_narrower(narrower);
        let mut pairing = Pairing::new(twin.function().op().module(), how);
        Ok(self.against_function(entry, twin, &mut pairing, Some(known))?.failures().next().cloned())
    }

    fn against_function<'m>(
        &self,
        entry: &Entry<'m>,
        twin: &Entry<'_>,
        pairing: &mut Pairing<'m>,
        known: Option<&Outcome>,
    ) -> Result<Report, CheckError> {
        let narrowest = coarser(narrowed_interface(entry, twin)?, pairing.narrowest);
        let probe = pairing.probe(entry, narrowest);
        let rigour = Rigour::quick(
            Tolerance { accumulated: true, is_probed: true, ..self.tolerance }.through(narrowest),
        );

        let start = || self.start(entry, twin);
        let outputs = Finished::new(self, entry, twin, start()?)?;
        if known.is_some_and(|known| known.admits(&outputs.outcome, &rigour.tolerance)) {
            return Ok(Report::default());
        }
        let (verdict, _) = self.walk(entry, &mut pairing.callees, rigour, probe, || Ok(&outputs))?;
        if pairing.results_only {
            return Ok(verdict);
        }
        let side = || -> Result<_, CheckError> { Ok(Running::new(self.evaluator, twin, start()?)) };
        let rigour = Rigour::quick(self.tolerance.through(narrowest));
        let mut findings = self.walk(entry, &mut pairing.callees, rigour, probe, side)?.0.findings;
        for finding in &mut findings {
            if verdict.passed() {
                finding.excuse("it differs at this location, but the results agree");
            }
            finding.decides = false;
        }
        findings.extend(verdict.findings);
        Ok(Report { findings, ..Report::default() })
    }

    fn twin_arguments(&self, entry: &Entry<'_>, twin: &Entry<'_>) -> Result<Vec<Value>, CheckError> {
        let convert = |(value, declared): (Value, _)| match stored_type(declared) {
            Ok((dtype, _)) => value.cast(dtype),
            Err(_) => value,
        };
        Ok((self.arguments)(entry)?.into_iter().zip(arguments(twin)).map(convert).collect())
    }

    fn start<'m>(&self, entry: &Entry<'_>, twin: &Entry<'m>) -> Result<Execution<'_, 'm>, CheckError> {
        self.evaluator
            .start(twin.function(), self.twin_arguments(entry, twin)?)
            .map_err(CheckError::OtherModule)
    }
}

fn arguments<'m>(entry: &Entry<'m>) -> Vec<ValueRef<'m>> {
    entry.function().op().body().into_iter().flat_map(|body| body.arguments()).collect()
}

fn results<'m>(entry: &Entry<'m>) -> Vec<ValueRef<'m>> {
    entry.function().return_op().into_iter().flat_map(|op| op.operands()).collect()
}

/// The coarsest float type that `twin` takes or gives in place of another, or else `f64`.
/// It is an error if the two differ in more than element types.
fn narrowed_interface(entry: &Entry<'_>, twin: &Entry<'_>) -> Result<DType, CheckError> {
    let differs =
        |what: String| CheckError::Mismatch(format!("@{} {what} in the other module", entry.name()));
    let mut narrowest = DType::F64;
    for (what, ours, theirs) in
        [("argument", arguments(entry), arguments(twin)), ("result", results(entry), results(twin))]
    {
        if ours.len() != theirs.len() {
            return Err(differs(format!("has {} {what}s, but {}", ours.len(), theirs.len())));
        }
        for (index, (ours, theirs)) in ours.into_iter().zip(theirs).enumerate() {
            let (Ok((ours, shape)), Ok((theirs, other))) = (stored_type(ours), stored_type(theirs)) else {
                continue;
            };
            if shape != other {
                return Err(differs(format!("has {what} {index} of shape {shape:?}, but {other:?}")));
            }
            if ours.is_float() && !theirs.holds(ours) {
                narrowest = coarser(narrowest, theirs);
            }
        }
    }
    Ok(narrowest)
}

fn element_types(module: &Module) -> impl Iterator<Item = DType> {
    let values = module.root().walk().flat_map(OpRef::defined_values);
    values.filter_map(|value| crate::dtype_of(value.tensor_type()?.element()))
}

/// Whether most floats of the module have 32 bits or more, so that widening them would show little.
fn is_mostly_wide(entry: &Entry<'_>) -> bool {
    let floats = element_types(entry.function().op().module()).filter(|dtype| dtype.is_float());
    floats.map(|dtype| if dtype.size() < DType::F32.size() { -1 } else { 1 }).sum::<i64>() > 0
}

/// What the other function gave.
struct Finished<'a> {
    evaluator: &'a Evaluator,
    function: OpRef<'a>,
    outcome: Outcome,
    /// As they were given. None is loaded unless it is asked for.
    arguments: Vec<Value>,
}

impl<'a> Finished<'a> {
    fn new(
        checker: &Checker<'a>,
        entry: &Entry<'_>,
        twin: &Entry<'a>,
        execution: Execution<'_, '_>,
    ) -> Result<Self, CheckError> {
        let (evaluator, function) = (checker.evaluator, twin.function().op());
        Ok(Self {
            evaluator,
            function,
            outcome: Outcome::finish(evaluator, execution, function).map_err(CheckError::OtherModule)?,
            arguments: checker.twin_arguments(entry, twin)?,
        })
    }
}

impl Side for &Finished<'_> {
    fn result(&mut self, index: usize, _: ValueRef<'_>, _: &Value) -> Lookup {
        Ok(self.outcome.results.get(index).cloned())
    }

    fn argument(&mut self, index: usize, is_written: bool) -> Lookup {
        match self.outcome.written.get(&index) {
            None if is_written => observe(self.evaluator, &self.arguments[index], self.function)
                .map(Some)
                .map_err(CheckError::OtherModule),
            written => Ok(written.cloned()),
        }
    }
}

/// The other function, which runs only as far as its values are asked for.
struct Running<'a> {
    evaluator: &'a Evaluator,
    execution: Execution<'a, 'a>,
    /// The last op at each location.
    ops: HashMap<String, OpRef<'a>>,
    wanted: HashSet<OpId>,
    ready: HashMap<OpId, Value>,
}

impl<'a> Running<'a> {
    fn new(evaluator: &'a Evaluator, twin: &Entry<'a>, execution: Execution<'a, 'a>) -> Self {
        let ops = twin.function().op().body().into_iter().flat_map(|body| body.ops());
        let ops = ops.filter(|op| !op.results().is_empty());
        let ops = ops.filter_map(|op| Some((location_spellings(op).next()?, op))).collect();
        Self { evaluator, execution, ops, wanted: HashSet::new(), ready: HashMap::new() }
    }

    fn run_to(&mut self, target: OpRef<'_>) -> Result<Option<Observed>, EvalError> {
        while !self.ready.contains_key(&target.id())
            && let Some((op, mut outputs)) = self.execution.step()?
        {
            if self.wanted.contains(&op.id()) {
                self.ready.insert(op.id(), outputs.results.swap_remove(0));
            }
        }
        self.ready.remove(&target.id()).map(|value| observe(self.evaluator, &value, target)).transpose()
    }
}

impl Side for Running<'_> {
    fn locate(&mut self, op: OpRef<'_>) -> Result<Option<Located>, CheckError> {
        Ok(location_spellings(op).next().and_then(|name| {
            let twin = self.ops.get(&name)?;
            self.wanted.insert(twin.id());
            Some(Located { name, len: count(&stored_type(twin.result(0)).ok()?.1) })
        }))
    }

    fn load(&mut self, name: &str) -> Lookup {
        self.run_to(self.ops[name]).map_err(CheckError::OtherModule)
    }
}
