//! `ttir.Op`: the registry, as Python sees it.

mod attr_schema;
mod callbacks;
mod columns;
mod specs;

use pyo3::exceptions::{PyAttributeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyMapping, PyTuple};
use ttir_ir::{ArgInfo, Arguments, Count, OpDef, OpSchema, RegistryError, Traits};

use crate::registry::registry;

pub(crate) fn add_to(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Op>()?;
    module.add_function(wrap_pyfunction!(specs::load_ops, module)?)?;
    module.add_function(wrap_pyfunction!(specs::parse_ops, module)?)
}

/// An entry of the registry: what an op is, apart from any module. The same op is always the same object.
#[pyclass(frozen, module = "ttir")]
pub(crate) struct Op(OpDef);

impl Op {
    /// The one object that stands for `def`.
    pub(crate) fn of<'py>(py: Python<'py>, def: &OpDef) -> PyResult<Bound<'py, PyAny>> {
        static OBJECTS: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
        let objects = OBJECTS.get_or_init(py, || PyDict::new(py).unbind()).bind(py);
        objects.call_method1("setdefault", (def.index(), Self(def.clone())))
    }

    /// The operands that were documented, or else those that the op declares.
    fn operands(&self) -> Arguments {
        let documented = registry().signature(&self.0).args;
        if self.0.is_open || documented != Arguments::default() {
            return documented;
        }
        match self.0.operands.split_last() {
            Some((tail, fixed)) if tail.count == Count::Variadic => {
                Arguments::new(fixed.iter().map(|group| &*group.name)).and_variadic(&*tail.name)
            }
            _ => Arguments::new(self.0.operands.iter().map(|group| &*group.name)),
        }
    }
}

fn refused(error: RegistryError) -> PyErr {
    match error {
        RegistryError::DuplicateOp(_) | RegistryError::UnknownColumn(_) => {
            PyAttributeError::new_err(error.to_string())
        }
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// An entry of a signature: a name, or a name and its documentation.
fn read_arg(entry: &Bound<'_, PyAny>) -> PyResult<ArgInfo> {
    let pair = entry.extract().map(|name| (name, String::new())).or_else(|_: PyErr| entry.extract());
    let (name, doc): (String, String) =
        pair.map_err(|_| PyTypeError::new_err(format!("expected a name or (name, doc), but got {entry}")))?;
    Ok((&*name, &*doc).into())
}

fn read_arguments(fixed: &[Bound<'_, PyAny>], tail: Option<&Bound<'_, PyAny>>) -> PyResult<Arguments> {
    let fixed = Arguments::new(fixed.iter().map(read_arg).collect::<PyResult<Vec<_>>>()?);
    Ok(match tail {
        Some(tail) => fixed.and_variadic(read_arg(tail)?),
        None => fixed,
    })
}

fn arg_info<'py>(py: Python<'py>, arg: &ArgInfo) -> PyResult<Bound<'py, PyAny>> {
    py.import("ttir._registry")?.call_method1("ArgInfo", (&arg.name, &arg.doc))
}

fn fixed_info(py: Python<'_>, arguments: Arguments) -> PyResult<Bound<'_, PyTuple>> {
    PyTuple::new(py, arguments.fixed.iter().map(|arg| arg_info(py, arg)).collect::<PyResult<Vec<_>>>()?)
}

fn tail_info(py: Python<'_>, arguments: Arguments) -> PyResult<Option<Bound<'_, PyAny>>> {
    arguments.variadic.map(|arg| arg_info(py, &arg)).transpose()
}

#[pymethods]
impl Op {
    /// The op called `name`. `AttributeError` if there is none.
    #[staticmethod]
    fn get<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let unknown = || {
            let hint = registry().nearest_name(name).map(|nearest| format!("; did you mean '{nearest}'?"));
            PyAttributeError::new_err(format!("op '{name}' is not registered{}", hint.unwrap_or_default()))
        };
        Self::of(py, &registry().get(name).ok_or_else(unknown)?)
    }

    /// Adds an op that takes any operands and attributes. `AttributeError` if the name is taken.
    #[staticmethod]
    #[pyo3(signature = (name, doc = ""))]
    fn register<'py>(py: Python<'py>, name: &str, doc: &str) -> PyResult<Bound<'py, PyAny>> {
        let schema =
            OpSchema::open(name.to_owned(), doc.to_owned()).with_traits(Traits::RESIZABLE_OPERAND_LIST);
        Self::of(py, &registry().register(schema).map_err(refused)?)
    }

    /// The name of every op, sorted.
    #[staticmethod]
    fn list_op_names() -> Vec<String> {
        registry().op_names()
    }

    /// The name of every column, sorted.
    #[staticmethod]
    fn list_attr_names() -> Vec<String> {
        registry().column_names().into_iter().filter(|column| columns::exists(column)).collect()
    }

    /// A live, read-only mapping from ops to their values in `column`, or `None` if there is no such column.
    #[staticmethod]
    fn get_attr_map<'py>(py: Python<'py>, column: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        columns::exists(column)
            .then(|| py.import("ttir._registry")?.call_method1("AttrMap", (column,)))
            .transpose()
    }

    /// Adds a list of attributes for `set_attrs_type_key`. Each name maps to a kind as `ttir ops` shows it,
    /// such as `"f32"`, or to `(kind, default)`, where a default of `None` makes it optional.
    #[staticmethod]
    fn register_attr_schema(key: &str, attributes: &Bound<'_, PyMapping>) -> PyResult<()> {
        registry().register_attr_schema(key, attr_schema::read(attributes)?).map_err(refused)
    }

    /// Gives the op a value in `column`. `ValueError` if the value is `None`, or if it has one already and
    /// `override` is false. The columns `"infer"`, `"golden"` and `"verify"` take callables.
    #[pyo3(signature = (column, value, r#override = false))]
    fn set_attr(&self, column: &str, value: &Bound<'_, PyAny>, r#override: bool) -> PyResult<()> {
        columns::set(&self.0, column, value, r#override)
    }

    /// The op's value in `column`, or `None`. `AttributeError` if there is no such column.
    fn get_attr(&self, py: Python<'_>, column: &str) -> PyResult<Option<Py<PyAny>>> {
        columns::get(py, &self.0, column)
    }

    /// Whether `column` exists, even if this op has no value in it.
    fn has_attr(&self, column: &str) -> bool {
        columns::exists(column)
    }

    /// Removes the op's value in `column`, if it has one.
    fn reset_attr(&self, py: Python<'_>, column: &str) -> PyResult<()> {
        columns::reset(py, &self.0, column)
    }

    /// Names the operands and the type arguments, each as `name` or `(name, doc)`. The verifier then checks
    /// both counts, unless the op has a `"verify"` function.
    #[pyo3(
        signature = (args = Vec::new(), *, ty_args = Vec::new(), var_args = None, var_ty_args = None),
        text_signature = "($self, args=(), *, ty_args=(), var_args=None, var_ty_args=None)"
    )]
    fn set_signature(
        &self,
        args: Vec<Bound<'_, PyAny>>,
        ty_args: Vec<Bound<'_, PyAny>>,
        var_args: Option<&Bound<'_, PyAny>>,
        var_ty_args: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        registry().set_signature(
            &self.0,
            read_arguments(&args, var_args)?,
            read_arguments(&ty_args, var_ty_args)?,
        );
        Ok(())
    }

    /// Documents one more operand, and imposes no count.
    fn add_arg(&self, name: &str, doc: &str) {
        registry().add_arg(&self.0, (name, doc));
    }

    /// Documents one more type argument, and imposes no count.
    fn add_ty_arg(&self, name: &str, doc: &str) {
        registry().add_ty_arg(&self.0, (name, doc));
    }

    /// Gives the op the attributes that are registered under `key`. `ValueError` if there are none.
    fn set_attrs_type_key(&self, key: &str) -> PyResult<()> {
        registry().set_attrs_type_key(&self.0, key).map_err(refused)
    }

    /// Publishes the op as a method of every builder, and in `ttir.ops`, under its name without the dialect.
    /// A method that has that name already is kept.
    fn expose(&self) {
        registry().expose(&self.0);
    }

    /// The full name, such as `"ttir.add"`.
    #[getter]
    fn name(&self) -> &str {
        &self.0.name
    }

    /// What the op does.
    #[getter]
    fn doc(&self) -> &str {
        &self.0.doc
    }

    /// Its position in the registry, which never changes.
    #[getter]
    fn index(&self) -> usize {
        self.0.index()
    }

    /// The leading operands.
    #[getter]
    fn args_info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        fixed_info(py, self.operands())
    }

    /// The variadic tail of the operands, or `None`.
    #[getter]
    fn var_args_info<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        tail_info(py, self.operands())
    }

    /// The leading type arguments.
    #[getter]
    fn ty_args_info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        fixed_info(py, registry().signature(&self.0).ty_args)
    }

    /// The variadic tail of the type arguments, or `None`.
    #[getter]
    fn var_ty_args_info<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        tail_info(py, registry().signature(&self.0).ty_args)
    }

    /// The key of its attribute schema, or `None`.
    #[getter]
    fn attrs_type_key(&self) -> Option<String> {
        registry().attrs_type_key(&self.0)
    }

    fn __repr__(&self) -> String {
        format!("<ttir.Op {}>", self.0.name)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (&str,))> {
        Ok((py.get_type::<Self>().getattr("get")?, (self.name(),)))
    }
}
