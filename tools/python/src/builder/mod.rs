//! `ttir.Builder`. Its methods for ops are added from the registry, in `ttir/_methods.py`.

mod arrays;
mod keywords;
mod method;
mod operators;
mod parameters;
mod regions;
mod split;
mod start;
mod values;

use std::path::PathBuf;
use std::sync::Arc;

use arrays::{all_fitted, dense_elements, input_type, shard_dim};
use keywords::Keywords;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
pub(crate) use split::Piece;
use split::Pieces;
use ttir_builder::{Config, Input};
use ttir_golden::{dtype_of, stored_type};
use ttir_ir::{Build, Loc, OpId, OpRequest, ValueId};

use crate::any::Any;
use crate::error::{OrRaise, error};
use crate::ir::convert::{attr_entries, fit_attributes, location};
use crate::ir::{Attribute, Module, Type, Value};
use crate::owner::{Content, Owner};
use crate::runtime::stoppable;
use crate::tensor::{PyTensor, Sharing, import_shards};

pub(crate) fn add_to(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Builder>()?;
    module.add_class::<split::Piece>()?;
    module.add_function(wrap_pyfunction!(method::_build, module)?)?;
    module.add_function(wrap_pyfunction!(method::_follow_exposed_ops, module)?)?;
    module.add_class::<operators::Comparison>()?;
    module.add_function(wrap_pyfunction!(operators::_site, module)?)?;
    module.add_class::<regions::Region>()?;
    module.add_function(wrap_pyfunction!(parameters::_methods_of, module)?)?;
    module.add_function(wrap_pyfunction!(parameters::_describe, module)?)
}

/// Builds one function of a module, and knows the golden of each value. It has a method for every exposed op.
///
/// `backend` is `"auto"`, `"cpu"`, `"gpu"` or `"reference"`, and `adapter` picks a GPU by its number or name.
/// `seed` gives the inputs that have no value, `mesh` is the rows and columns of devices, and `name` is the
/// function's. `dialect` is `"ttir"` or `"stablehlo"`, for the ops that Python's operators build.
#[pyclass(frozen, subclass, module = "ttir")]
pub(crate) struct Builder {
    owner: Arc<Owner>,
    function: OpId,
    /// Whether it comes from `func`, so that the module's other functions may end later.
    is_secondary: bool,
}

impl Builder {
    /// Takes a turn with the module's builder, which is put in this function.
    fn with<T>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut ttir_builder::Builder) -> PyResult<T>,
    ) -> PyResult<T> {
        self.owner.with(py, |content| {
            let Content::Builder(builder) = content else {
                unreachable!("a builder's owner holds a builder")
            };
            enter(builder, self.function)?;
            work(builder)
        })
    }

    /// Runs `work`, which may compute goldens, without the GIL.
    fn compute<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> ttir_builder::Result<T> + Send,
    ) -> PyResult<T> {
        stoppable(py, work)?.or_raise_in(self.owner.source())
    }

    fn tuple<'py>(&self, py: Python<'py>, values: Vec<ValueId>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, values.into_iter().map(|id| Value::new(&self.owner, id)))
    }
}

fn enter(builder: &mut ttir_builder::Builder, function: OpId) -> PyResult<()> {
    if builder.current_function() == function { Ok(()) } else { builder.switch_to(function).or_raise() }
}

#[pymethods]
impl Builder {
    #[new]
    #[pyo3(signature = (backend = "auto", *, adapter = None, seed = 0, mesh = None, name = "main", dialect = None))]
    fn new(
        py: Python<'_>,
        backend: &str,
        adapter: Option<&Any<'_>>,
        seed: u64,
        mesh: Option<[usize; 2]>,
        name: &str,
        dialect: Option<&str>,
    ) -> PyResult<Self> {
        let config = start::config(py, (backend, adapter), seed, mesh)?.name(name);
        let builder = Self::holding(ttir_builder::Builder::with_config(config).or_raise()?, None);
        if let Some(dialect) = dialect {
            let known = ["ttir", "stablehlo"].into_iter().find(|&known| known == dialect);
            let unknown =
                || PyValueError::new_err(format!("dialect is ttir or stablehlo, but not {dialect}"));
            _ = builder.owner.dialect.set(known.ok_or_else(unknown)?);
        }
        Ok(builder)
    }

    /// A builder that goes on in a copy of `module`, before the return of the function `name`, or else of the
    /// first public one. `module` and `inputs` are as `ttir.run` takes them; other arguments are generated.
    #[staticmethod]
    #[pyo3(signature = (module, inputs = None, *, backend = "auto", adapter = None, seed = 0, mesh = None, name = None))]
    fn parse(
        module: &Any<'_>,
        inputs: Option<&Any<'_>>,
        backend: &str,
        adapter: Option<&Any<'_>>,
        seed: u64,
        mesh: Option<[usize; 2]>,
        name: Option<&str>,
    ) -> PyResult<Self> {
        let config =
            name.into_iter().fold(start::config(module.py(), (backend, adapter), seed, mesh)?, Config::name);
        Self::over(module, inputs, config)
    }

    /// The module as it grows, read-only. `finish` gives a copy that is verified and can be edited.
    #[getter]
    fn module(&self) -> Module {
        Module::held_by(&self.owner)
    }

    /// The function's arguments.
    #[getter]
    fn inputs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.with(py, |builder| self.tuple(py, builder.arguments()))
    }

    /// What the function returns so far.
    #[getter]
    fn outputs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.with(py, |builder| self.tuple(py, builder.results()))
    }

    /// Adds an argument. `shape` may also be a whole type. Without `value`, it is generated to suit its users.
    ///
    /// `value` is an array, or a list with one for each device; it supplies the shape and `dtype` that are not given.
    /// `shard_dims` names, for the mesh's rows and then its columns, the dimension that is cut, or `None`.
    #[pyo3(signature = (shape = None, dtype = None, *, value = None, shard_dims = None, attributes = None, loc = None))]
    #[allow(clippy::too_many_arguments)]
    fn input<'py>(
        &self,
        py: Python<'py>,
        shape: Option<&Any<'py>>,
        dtype: Option<&Any<'py>>,
        value: Option<&Any<'_>>,
        shard_dims: Option<[Option<isize>; 2]>,
        attributes: Option<&Any<'_>>,
        loc: Option<&Any<'_>>,
    ) -> PyResult<Value> {
        let tensors = value.map(|value| import_shards(value, Sharing::Copy)).transpose()?;
        self.with(py, |builder| {
            let context = builder.context_mut();
            let ty = input_type(py, shape, dtype, tensors.as_ref().map(|tensors| &tensors[0]), context)?;
            let mut input = Input::from(ty);
            if let Some(tensors) = tensors {
                let dtype = context.as_tensor(ty).and_then(|ty| dtype_of(ty.element()));
                input = input.per_device(all_fitted(py, tensors, dtype)?);
            }
            if let Some([rows, columns]) = shard_dims {
                input = input.shard_dims([shard_dim(rows)?, shard_dim(columns)?]);
            }
            for (name, value) in
                attributes.map(|given| attr_entries(given, context)).transpose()?.unwrap_or_default()
            {
                input = input.attr(name, value);
            }
            if let Some(loc) = loc {
                input = input.loc(location(loc, context)?);
            }
            Ok(Value::new(&self.owner, builder.input(input).or_raise()?))
        })
    }

    /// Builds a `ttir.constant` that holds the array `value`, converted to any `output_type`.
    #[pyo3(signature = (value, *, output_type = None, loc = None, ip = None, unit_attrs = None, attributes = None))]
    fn constant<'py>(
        &self,
        value: &Any<'py>,
        output_type: Option<Any<'py>>,
        loc: Option<Any<'py>>,
        ip: Option<Any<'py>>,
        unit_attrs: Option<Any<'py>>,
        attributes: Option<Any<'py>>,
    ) -> PyResult<Value> {
        let keywords = Keywords { output_type, loc, ip, unit_attrs, attributes };
        self.with(value.py(), |builder| {
            let mut options = keywords.options(&self.owner, builder)?;
            options = match value.cast::<Attribute>() {
                Ok(exact) => options.attr("value", exact.get().intern(builder.context_mut())?),
                Err(_) => {
                    let elements = dense_elements(value, options.outputs.first(), builder.context_mut())?;
                    options.attr("value", elements)
                }
            };
            let op = builder.build_named("ttir.constant", &[], options).or_raise()?;
            Ok(Value::new(&self.owner, builder.module().op(op).result(0)))
        })
    }

    /// Builds any op, registered or not, with exactly the types `results`, and gives a tuple of its results.
    /// An entry of `operands` may be a list, for an op with several groups of operands.
    #[pyo3(
        signature = (name, results = Vec::new(), operands = Vec::new(), attributes = None, *, loc = None, ip = None, unit_attrs = None),
        text_signature = "($self, name, results=(), operands=(), attributes=None, *, loc=None, ip=None, unit_attrs=None)"
    )]
    #[allow(clippy::too_many_arguments)]
    fn build_generic<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        results: Vec<Any<'py>>,
        operands: Vec<Any<'py>>,
        attributes: Option<Any<'py>>,
        loc: Option<Any<'py>>,
        ip: Option<Any<'py>>,
        unit_attrs: Option<Any<'py>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        if name.is_empty() {
            return Err(PyValueError::new_err("an op's name cannot be empty"));
        }
        let keywords = Keywords { output_type: None, loc, ip, unit_attrs, attributes };
        self.with(py, |builder| {
            let mut options = keywords.options(&self.owner, builder)?;
            fit_attributes(&mut options, name, builder.context_mut());
            for ty in &results {
                options = options.output(Type::intern(ty, builder.context_mut())?);
            }
            let groups = operands.iter().map(|given| values::group(given, &self.owner, builder.module()));
            let mut groups = groups.collect::<PyResult<Vec<_>>>()?;
            if operands.iter().all(|given| given.is_instance_of::<Value>()) {
                groups = vec![groups.concat()];
            }
            let groups: Vec<_> = groups.iter().map(Vec::as_slice).collect();
            let mut request = OpRequest::new(name, &groups, options);
            request.is_generic = true;
            let op = builder.build(request).or_raise()?;
            Value::tuple(py, &self.owner, builder.module().op(op).results())
        })
    }

    /// The tensor that `value` holds, after any writes in place. Where devices differ, name the `device`.
    #[pyo3(signature = (value, device = None))]
    fn golden(&self, py: Python<'_>, value: &Value, device: Option<usize>) -> PyResult<PyTensor> {
        self.with(py, |builder| {
            let value = value.id_in(&self.owner, builder.module())?;
            let mut shards = self.compute(py, || builder.device_goldens(value))?;
            match (device, shards.len()) {
                (Some(device), count) if device >= count => {
                    Err(PyIndexError::new_err(format!("there is no device {device} in a mesh of {count}")))
                }
                (None, _) if shards[1..].iter().any(|shard| *shard != shards[0]) => {
                    Err(error("the devices hold different tensors; choose one with device=N"))
                }
                _ => Ok(PyTensor(shards.swap_remove(device.unwrap_or(0)))),
            }
        })
    }

    /// Makes a copy of `array` the golden of `value`; all that depends on it follows. A list holds an array for
    /// each device.
    fn set_golden(&self, py: Python<'_>, value: &Value, array: &Any<'_>) -> PyResult<()> {
        let tensors = import_shards(array, Sharing::Copy)?;
        self.with(py, |builder| {
            let value = value.id_in(&self.owner, builder.module())?;
            let dtype = stored_type(builder.module().value(value)).ok().map(|(dtype, _)| dtype);
            builder.set_device_goldens(value, &all_fitted(py, tensors, dtype)?).or_raise()
        })
    }

    /// A builder for a new function of this module. Unless it is `public`, it runs only through calls.
    #[pyo3(signature = (name, *, public = false))]
    fn func(&self, py: Python<'_>, name: &str, public: bool) -> PyResult<Self> {
        self.with(py, |builder| {
            let function =
                if public { builder.start_function(name) } else { builder.start_private_function(name) };
            Ok(Self { owner: self.owner.clone(), function: function.or_raise()?, is_secondary: true })
        })
    }

    /// Calls a finished function, given as its builder or its name. The results are as an op's method gives them.
    #[pyo3(signature = (function, args = Vec::new(), *, loc = None), text_signature = "($self, function, args=(), *, loc=None)")]
    fn call<'py>(&self, function: &Any<'py>, args: Vec<Value>, loc: Option<&Any<'py>>) -> PyResult<Any<'py>> {
        self.with(function.py(), |builder| {
            let (callee, args) = (
                self.callee(function, builder.module())?,
                Value::ids_in(&args, &self.owner, builder.module())?,
            );
            builder.cursor_mut().loc =
                loc.map_or(Ok(Loc::UNKNOWN), |loc| location(loc, builder.context_mut()))?;
            let results = builder.call_function(callee, &args);
            builder.cursor_mut().loc = Loc::UNKNOWN;
            values::unpacked(function.py(), &self.owner, &results.or_raise()?)
        })
    }

    /// Makes the function return `results`, or without any what it returns already, and gives a verified copy of
    /// the module. Building can go on. A builder that comes from `func` gives its `module`, unverified.
    #[pyo3(signature = (*results))]
    fn finish(&self, py: Python<'_>, results: Vec<Any<'_>>) -> PyResult<Module> {
        self.with(py, |builder| {
            let groups = results.iter().map(|given| values::group(given, &self.owner, builder.module()));
            let groups = groups.collect::<PyResult<Vec<_>>>()?;
            let results = if groups.is_empty() { builder.results() } else { groups.concat() };
            if self.is_secondary {
                return builder.end_function(&results).or_raise().map(|()| self.module());
            }
            let copy = self.compute(py, || builder.finish(&results).cloned())?;
            Ok(Module::alone(copy, self.owner.shared_source()))
        })
    }

    /// Writes `module.mlir`, and `module.safetensors` with the inputs and every golden, in `folder`.
    fn save(&self, py: Python<'_>, folder: PathBuf) -> PyResult<()> {
        self.with(py, |builder| self.compute(py, || builder.save(folder)))
    }

    /// Yields a `Piece` for each op of every public function, as the module is now. It must be finished.
    fn split(&self, py: Python<'_>) -> PyResult<Pieces> {
        let snapshot = self.with(py, |builder| Ok(builder.clone()))?;
        self.compute(py, || Pieces::new(&self.owner, snapshot))
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let name = self.owner.read(py, |module| Ok(module.op(self.function).symbol_name().map(String::from)));
        name.ok()
            .flatten()
            .map_or("<ttir.Builder (busy)>".into(), |name| format!("<ttir.Builder of @{name}>"))
    }
}

impl Builder {
    fn callee(&self, given: &Any<'_>, module: &ttir_ir::Module) -> PyResult<OpId> {
        if let Ok(name) = given.cast::<PyString>() {
            let found = module.op(self.function).lookup_symbol(name.to_str()?).map(|function| function.id());
            return found.ok_or_else(|| error(format_args!("the module has no function @{name}")));
        }
        let other = given.cast::<Self>()?.get();
        self.owner.ensure_is(&other.owner, "function").map(|()| other.function)
    }
}
