//! The optional keywords that every op's method takes.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use ttir_ir::{Context, Module, Options};

use crate::any::Any;
use crate::ir::convert::{attr_entries, location};
use crate::ir::{InsertionPoint, Type};
use crate::owner::Owner;

/// A module to which ops can be added.
pub(super) trait Target {
    fn module(&self) -> &Module;
    fn context_mut(&mut self) -> &mut Context;
}

impl Target for ttir_builder::Builder {
    fn module(&self) -> &Module {
        self.module()
    }

    fn context_mut(&mut self) -> &mut Context {
        self.context_mut()
    }
}

impl Target for Module {
    fn module(&self) -> &Module {
        self
    }

    fn context_mut(&mut self) -> &mut Context {
        self.context_mut()
    }
}

#[derive(Default)]
pub(super) struct Keywords<'py> {
    pub(super) output_type: Option<Any<'py>>,
    pub(super) loc: Option<Any<'py>>,
    pub(super) ip: Option<Any<'py>>,
    pub(super) unit_attrs: Option<Any<'py>>,
    pub(super) attributes: Option<Any<'py>>,
}

impl<'py> Keywords<'py> {
    pub(super) const NAMES: [&'static str; 5] = ["output_type", "loc", "ip", "unit_attrs", "attributes"];

    /// The place for the keyword called `name`.
    pub(super) fn slot(&mut self, name: &str) -> Option<&mut Option<Any<'py>>> {
        let Self { output_type, loc, ip, unit_attrs, attributes } = self;
        let position = Self::NAMES.iter().position(|&known| known == name)?;
        [output_type, loc, ip, unit_attrs, attributes].into_iter().nth(position)
    }

    pub(super) fn options(&self, owner: &Owner, target: &mut impl Target) -> PyResult<Options> {
        let Self { output_type, loc, ip, unit_attrs, attributes } = self;
        let mut options = Options::new();
        if let Some(ip) = ip {
            options = options.at(ip.cast::<InsertionPoint>()?.get().point_in(owner, target.module())?);
        }
        let context = target.context_mut();
        for ty in output_type.as_ref().map(one_or_many).transpose()?.unwrap_or_default() {
            options = options.output(Type::output(&ty, context)?);
        }
        if let Some(loc) = loc {
            options = options.loc(location(loc, context)?);
        }
        for name in unit_attrs.as_ref().map(one_or_many).transpose()?.unwrap_or_default() {
            let name = name.cast::<PyString>()?.to_str()?;
            if name.is_empty() {
                return Err(pyo3::exceptions::PyValueError::new_err("an attribute's name cannot be empty"));
            }
            options = options.unit_attr(name.to_owned());
        }
        for (name, value) in
            attributes.as_ref().map(|given| attr_entries(given, context)).transpose()?.unwrap_or_default()
        {
            options = options.attr(name, value);
        }
        Ok(options)
    }
}

fn one_or_many<'py>(given: &Any<'py>) -> PyResult<Vec<Any<'py>>> {
    match given.is_instance_of::<PyList>() || given.is_instance_of::<PyTuple>() {
        true => given.extract(),
        false => Ok(vec![given.clone()]),
    }
}
