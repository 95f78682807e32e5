//! An attribute as its exact text.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use ttir_ir::text::Printable;
use ttir_ir::{Attr, Context};

use crate::error::parsed;
use crate::registry::registry;

/// Any MLIR attribute, from its text, as in `Attribute("1 : si32")`: for those that no plain Python value
/// stands for. It is immutable, and belongs to no module.
#[pyclass(frozen, eq, hash, module = "ttir")]
#[derive(PartialEq, Hash)]
pub(crate) struct Attribute(String);

impl Attribute {
    pub(crate) fn of(context: &Context, attr: impl Into<Printable>) -> Self {
        Self(context.spell(attr))
    }

    pub(crate) fn intern(&self, context: &mut Context) -> PyResult<Attr> {
        parsed(&self.0, context.parse_attr(&self.0))
    }
}

#[pymethods]
impl Attribute {
    #[new]
    fn new(text: String) -> PyResult<Self> {
        let mut context = Context::with_registry(registry());
        Self(text).intern(&mut context).map(|attr| Self::of(&context, attr))
    }

    fn __str__(&self) -> &str {
        &self.0
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("ttir.Attribute({})", PyString::new(py, &self.0).repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.clone(),))
    }
}
