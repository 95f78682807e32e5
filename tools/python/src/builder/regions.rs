//! `ttir.Region`: a Python function that builds the ops of a region.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use ttir_ir::{Build, OpDef, Options, RegionId, Traits};

use super::Builder;
use super::values::group;
use crate::any::Any;
use crate::error::{OrRaise, error};
use crate::ir::{Type, Value};
use crate::registry::registry;

/// A region for the `regions` keyword of a builder's method.
///
/// `arguments` are the types that it takes; a value stands for its own type. For each op that gets the region, `body`
/// is called with a value for each. It builds with the same builder, and returns the region's results.
#[pyclass(frozen, module = "ttir")]
pub(super) struct Region {
    types: Vec<Py<PyAny>>,
    body: Py<PyAny>,
}

#[pymethods]
impl Region {
    #[new]
    fn new(arguments: Vec<Any<'_>>, body: Any<'_>) -> PyResult<Self> {
        if !body.is_callable() {
            return Err(PyTypeError::new_err("a region's body is a function of its arguments"));
        }
        let type_of = |given: Any<'_>| {
            Ok(if given.is_instance_of::<Value>() { given.getattr("type")? } else { given }.unbind())
        };
        Ok(Self { types: arguments.into_iter().map(type_of).collect::<PyResult<_>>()?, body: body.unbind() })
    }
}

impl Builder {
    /// Builds the regions that are `given` for `op`, and then `finish`es it. If anything fails, they are discarded.
    pub(super) fn with_regions<T>(
        &self,
        op: &OpDef,
        given: &Any<'_>,
        finish: impl FnOnce(&[RegionId]) -> PyResult<T>,
    ) -> PyResult<T> {
        let refusal = || PyTypeError::new_err(format!("{}() takes a list of ttir.Region", op.short_name()));
        let regions: Vec<Bound<'_, Region>> = given.extract().map_err(|_| refusal())?;
        let (py, mut built) = (given.py(), Vec::new());
        let outcome = regions.iter().try_for_each(|region| self.trace(py, op, region.get(), &mut built));
        outcome.and_then(|()| finish(&built)).or_else(|failure| {
            self.with(py, |builder| {
                built.iter().rev().try_for_each(|&region| builder.discard_region(region)).or_raise()
            })?;
            Err(failure)
        })
    }

    /// Adds a region to `built`, even if its body fails. The body runs between turns, since it takes its own.
    fn trace(&self, py: Python<'_>, op: &OpDef, region: &Region, built: &mut Vec<RegionId>) -> PyResult<()> {
        let terminator = terminator_for(op)?;
        let arguments = self.with(py, |builder| {
            let types = region.types.iter().map(|ty| Type::intern(ty.bind(py), builder.context_mut()));
            let types = types.collect::<PyResult<Vec<_>>>()?;
            self.tuple(py, builder.start_region(&types).or_raise()?)
        })?;
        let returned = region.body.bind(py).call1(arguments);
        self.with(py, |builder| {
            let ended = returned.and_then(|returned| {
                let results = group(&returned, &self.owner, builder.module())?;
                builder.build_named(&terminator.name, &[&results], Options::new()).or_raise()
            });
            built.push(builder.end_region().or_raise()?);
            ended.map(drop)
        })
    }
}

/// The op that ends regions in the dialect of `op`, or else in StableHLO, which CHLO shares.
fn terminator_for(op: &OpDef) -> PyResult<OpDef> {
    let terminators = registry().ops().into_iter().filter(|it| it.traits.contains(Traits::TERMINATOR));
    let terminators: Vec<_> = terminators.collect();
    let of = |dialect: &str| terminators.iter().find(|it| it.dialect() == dialect).cloned();
    of(op.dialect())
        .or_else(|| of("stablehlo"))
        .ok_or_else(|| error(format_args!("no op ends a region of '{}'", op.name)))
}
