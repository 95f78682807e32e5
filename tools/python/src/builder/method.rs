//! The one function behind every op's method: it binds Python's arguments, and builds the op.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use ttir_ir::kinds::Elements;
use ttir_ir::{
    ApiDestination, AttrConstraint, AttrValue, Build, Count, InsertPoint, Module, OpBuilder, OpDef, Options,
    RegionId, Traits, ValueId,
};

use super::Builder;
use super::arrays::dense_elements;
use super::keywords::{Keywords, Target};
use super::parameters::{Parameters, Role, op_named};
use super::values::{group, unpacked, value_of};
use crate::any::Any;
use crate::error::OrRaise;
use crate::ir::convert::{attr_value, fit_attributes};
use crate::ir::{Attribute, InsertionPoint, Type, Value};
use crate::owner::{Content, Owner};
use crate::registry::registry;

/// The arguments of one call, each in its place.
struct Call<'py> {
    op: OpDef,
    parameters: Parameters,
    /// One for each parameter.
    given: Vec<Option<Any<'py>>>,
    /// The further operands and attributes of an open op.
    rest: Vec<Any<'py>>,
    extra: Vec<(String, Any<'py>)>,
    keywords: Keywords<'py>,
}

impl<'py> Call<'py> {
    fn bind(op: OpDef, args: &Bound<'py, PyTuple>, kwargs: &Bound<'py, PyDict>) -> PyResult<Self> {
        let parameters = Parameters::of(&op);
        let refusal = |why: String| PyTypeError::new_err(format!("{}() {why}", op.short_name()));
        let (mut given, most) = (args.iter().map(Some).collect::<Vec<_>>(), parameters.positional);
        let rest: Vec<_> = given.split_off(most.min(given.len())).into_iter().flatten().collect();
        if !rest.is_empty() && !parameters.is_open {
            return Err(refusal(format!(
                "takes at most {most} positional arguments, but got {}",
                args.len()
            )));
        }
        given.resize(parameters.list.len(), None);
        let (mut extra, mut keywords) = (Vec::new(), Keywords::default());
        for (name, value) in kwargs {
            let name = name.cast::<PyString>()?.to_str()?;
            match (keywords.slot(name), parameters.position(name)) {
                (Some(slot), _) => *slot = Some(value).filter(|value| !value.is_none()),
                (_, Some(position)) if given[position].is_none() => given[position] = Some(value),
                (_, Some(_)) => return Err(refusal(format!("got multiple values for argument '{name}'"))),
                _ if parameters.is_open => extra.push((name.to_owned(), value)),
                _ => return Err(refusal(format!("got an unexpected keyword argument '{name}'"))),
            }
        }
        for (parameter, value) in parameters.list.iter().zip(&mut given) {
            value.take_if(|value| value.is_none());
            // The verifier counts the operands of an open op, and `attributes` may hold any attribute.
            let is_needed = match parameter.role {
                Role::Operand(_) => !parameters.is_open,
                Role::Attribute(_) => keywords.attributes.is_none(),
                Role::Regions => true,
            };
            if value.is_none() && parameter.is_required && is_needed {
                return Err(refusal(format!("is missing the required argument '{}'", parameter.name)));
            }
        }
        Ok(Self { op, parameters, given, rest, extra, keywords })
    }

    /// What was given for each group of operands, and how many values that takes.
    fn operands(&self) -> impl Iterator<Item = (Count, Option<&Any<'py>>)> {
        let declared = self.parameters.list.iter().zip(&self.given).filter_map(|(parameter, value)| {
            match parameter.role {
                Role::Operand(count) => Some((count, value.as_ref())),
                Role::Attribute(_) | Role::Regions => None,
            }
        });
        declared.chain(self.rest.iter().map(|value| (Count::Variadic, Some(value))))
    }

    fn regions(&self) -> Option<&Any<'py>> {
        let position =
            self.parameters.list.iter().position(|parameter| matches!(parameter.role, Role::Regions))?;
        self.given[position].as_ref()
    }

    fn request(&self, owner: &Owner, target: &mut impl Target) -> PyResult<(Vec<Vec<ValueId>>, Options)> {
        let ids = |(count, given): (Count, Option<&Any<'_>>)| match (count, given) {
            (_, None) => Ok(Vec::new()),
            (Count::Variadic, Some(given)) => group(given, owner, target.module()),
            (_, Some(given)) => Ok(vec![value_of(given)?.id_in(owner, target.module())?]),
        };
        let mut groups = self.operands().map(ids).collect::<PyResult<Vec<_>>>()?;
        if self.parameters.is_open {
            groups = vec![groups.concat()];
        }
        let mut options = self.keywords.options(owner, target)?;
        let context = target.context_mut();
        for (parameter, value) in self.parameters.list.iter().zip(&self.given) {
            if let (Role::Attribute(spec), Some(value)) = (&parameter.role, value) {
                let is_array = self.op.traits.contains(Traits::CONSTANT)
                    && spec.kind.name() == Elements::NAME
                    && !value.is_instance_of::<Attribute>();
                let value = match is_array {
                    true => dense_elements(value, options.outputs.first(), context)?.into(),
                    false => attr_value(value, context)?,
                };
                options = options.attr(spec.name.clone(), value);
            }
        }
        for (name, value) in self.extra.iter().filter(|(_, value)| !value.is_none()) {
            let value = match name.as_str() {
                "ty_args" => value
                    .try_iter()?
                    .map(|ty| Type::intern(&ty?, context))
                    .collect::<PyResult<AttrValue>>()?,
                _ => attr_value(value, context)?,
            };
            options = options.attr(name.clone(), value);
        }
        fit_attributes(&mut options, &self.op.name, context);
        Ok((groups, options))
    }

    fn build<B: Build>(
        &self,
        builder: &mut B,
        (groups, options): (Vec<Vec<ValueId>>, Options),
    ) -> Result<Vec<ValueId>, B::Error> {
        let op = builder.build_named(
            &self.op.name,
            &groups.iter().map(Vec::as_slice).collect::<Vec<_>>(),
            options,
        )?;
        Ok(builder.module().op(op).results().to_vec())
    }

    /// Builds the op for `ttir.ops`: at `ip`, or else at the end of the block of its first operand.
    fn build_anywhere(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        if self.regions().is_some() {
            return Err(PyTypeError::new_err("only a Builder's method takes regions"));
        }
        let mut operands = self.operands().filter_map(|(_, given)| given);
        let first = operands.find_map(|given| {
            given.extract::<Value>().ok().or_else(|| given.get_item(0).ok()?.extract().ok())
        });
        let owner = match (&self.keywords.ip, &first) {
            (Some(ip), _) => ip.cast::<InsertionPoint>()?.get().owner.clone(),
            (None, Some(first)) => first.owner.clone(),
            (None, None) => {
                return Err(PyTypeError::new_err(format!(
                    "{}() needs ip, since it has no operand",
                    self.op.short_name()
                )));
            }
        };
        let results = owner.with(py, |content| {
            let point = match (&self.keywords.ip, &first) {
                (Some(ip), _) => ip.cast::<InsertionPoint>()?.get().point_in(&owner, content.module())?,
                (_, first) => {
                    end_of_block(first.as_ref().expect("it gave the owner"), &owner, content.module())?
                }
            };
            match content {
                Content::Builder(builder) => {
                    let (groups, options) = self.request(&owner, &mut **builder)?;
                    self.build(&mut **builder, (groups, options.at(point))).or_raise()
                }
                Content::Module(module) => {
                    let module = Arc::make_mut(module);
                    let request = self.request(&owner, module)?;
                    self.build(&mut OpBuilder::new(module, point), request).or_raise()
                }
            }
        })?;
        unpacked(py, &owner, &results)
    }
}

/// The last place in the block of `value` that precedes its terminator.
fn end_of_block(value: &Value, owner: &Owner, module: &Module) -> PyResult<InsertPoint> {
    let block = module.value(value.id_in(owner, module)?).block();
    let block = block.ok_or_else(|| crate::error::error("the operand is in no block; give ip"))?;
    Ok(block.terminator().map_or(InsertPoint::End(block.id()), |op| InsertPoint::Before(op.id())))
}

/// Builds the op `name` with `builder`, or without one wherever its arguments belong.
#[pyfunction]
pub(super) fn _build<'py>(
    name: &str,
    builder: Option<&Builder>,
    args: &Bound<'py, PyTuple>,
    kwargs: &Bound<'py, PyDict>,
) -> PyResult<Any<'py>> {
    let (py, call) = (args.py(), Call::bind(op_named(name)?, args, kwargs)?);
    let Some(builder) = builder else { return call.build_anywhere(py) };
    let finish = |regions: &[RegionId]| {
        builder.with(py, |inner| {
            let (groups, mut options) = call.request(&builder.owner, inner)?;
            options.regions.extend(regions);
            call.build(inner, (groups, options)).or_raise()
        })
    };
    let results = match call.regions() {
        Some(regions) => builder.with_regions(&call.op, regions, finish)?,
        None => finish(&[])?,
    };
    unpacked(py, &builder.owner, &results)
}

/// A Python function that takes the short and the full name of each op that is exposed.
struct Follower(Py<PyAny>);

impl ApiDestination for Follower {
    /// The function knows best, since it serves several namespaces.
    fn defines(&self, _: &str) -> bool {
        false
    }

    fn publish(&self, method: &str, op: &OpDef) {
        Python::attach(|py| {
            if let Err(failure) = self.0.call1(py, (method, &*op.name)) {
                failure.write_unraisable(py, None);
            }
        });
    }
}

/// Calls `publish` for every op that is exposed, now or later.
#[pyfunction]
pub(super) fn _follow_exposed_ops(publish: Py<PyAny>) {
    /// The registry holds them only weakly.
    static FOLLOWERS: Mutex<Vec<Arc<Follower>>> = Mutex::new(Vec::new());
    let follower = Arc::new(Follower(publish));
    registry().add_destination(&follower);
    FOLLOWERS.lock().unwrap_or_else(PoisonError::into_inner).push(follower);
}
