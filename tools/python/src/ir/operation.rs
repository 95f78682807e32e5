//! Ops in a module.

use pyo3::exceptions::{PyIndexError, PyKeyError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use ttir_ir::text::{PrintOptions, print_op};
use ttir_ir::{Attr, Build, OpBuilder, OpRef, OpRequest, Options};

use super::convert::{attr_entries, fit_attributes, location, to_python};
use super::{Attribute, Block, InsertionPoint, Module, Operation, Type, Value, edit, operands};
use crate::error::{OrRaise, error};

impl Operation {
    /// An instance of one of the list and dictionary classes, which are written in Python.
    fn view<'py>(&self, py: Python<'py>, class: &str, group: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
        self.read(py, |op| operands::positions(op, group))?;
        let class = py.import("ttir._views")?.getattr(class)?;
        match group {
            Some(group) => class.call1((self.clone(), group)),
            None => class.call1((self.clone(),)),
        }
    }
}

/// The name and the value of each attribute of `op`, its own first.
pub(crate) fn attributes_of(op: OpRef<'_>) -> impl Iterator<Item = (&str, Attr)> {
    let context = op.context();
    let entries = context.dict_entries(op.properties()).iter().chain(context.dict_entries(op.attributes()));
    entries.map(|entry| (context.str(entry.name), entry.value))
}

#[pymethods]
impl Operation {
    /// Makes any op, registered or not, at `ip`. Each entry of `regions` gives a region of one empty block,
    /// and lists the types of that block's arguments.
    #[staticmethod]
    #[pyo3(
        signature = (name, results = Vec::new(), operands = Vec::new(), attributes = None, *, regions = Vec::new(), loc = None, ip),
        text_signature = "(name, results=(), operands=(), attributes=None, *, regions=(), loc=None, ip)"
    )]
    fn create(
        name: &str,
        results: Vec<Bound<'_, PyAny>>,
        operands: Vec<Value>,
        attributes: Option<&Bound<'_, PyAny>>,
        regions: Vec<Vec<Bound<'_, PyAny>>>,
        loc: Option<&Bound<'_, PyAny>>,
        ip: &Bound<'_, InsertionPoint>,
    ) -> PyResult<Self> {
        if name.is_empty() {
            return Err(PyValueError::new_err("an op's name cannot be empty"));
        }
        let owner = &ip.get().owner;
        owner.edit(ip.py(), |module| {
            let (point, operands) =
                (ip.get().point_in(owner, module)?, Value::ids_in(&operands, owner, module)?);
            edit::ensure_room(module, point, regions.len().min(1))?;
            let context = module.context_mut();
            let mut types = |given: &Vec<Bound<'_, PyAny>>| -> PyResult<Vec<_>> {
                given.iter().map(|ty| Type::intern(ty, context)).collect()
            };
            let mut options = Options::new().outputs(types(&results)?);
            let regions = regions.iter().map(types).collect::<PyResult<Vec<_>>>()?;
            for (name, value) in
                attributes.map(|given| attr_entries(given, context)).transpose()?.into_iter().flatten()
            {
                options = options.attr(name, value);
            }
            fit_attributes(&mut options, name, context);
            if let Some(loc) = loc {
                options = options.loc(location(loc, context)?);
            }
            options.regions = regions.iter().map(|types| module.create_region_with_block(types).0).collect();
            let groups = [&operands[..]];
            let mut request = OpRequest::new(name, &groups, options);
            request.is_generic = true;
            Ok(Self::new(owner, OpBuilder::new(module, point).build(request).or_raise()?))
        })
    }

    /// The full name, such as `"ttir.add"`.
    #[getter]
    fn name(&self, py: Python<'_>) -> PyResult<String> {
        self.read(py, |op| Ok(op.name().to_owned()))
    }

    /// All operands, as a live list. Its length can change only if the op is resizable.
    #[getter]
    fn operands<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.view(py, "Operands", None)
    }

    /// The operands of the group that the op declares as `name`, as a live list.
    fn operand_group<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        self.view(py, "Operands", Some(name))
    }

    /// The attributes, own and discardable, as a live dictionary of Python values.
    #[getter]
    fn attributes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.view(py, "Attributes", None)
    }

    /// The attribute called `name` with its exact type, which the Python value leaves out.
    fn exact_attribute(&self, py: Python<'_>, name: &str) -> PyResult<Attribute> {
        self.read(py, |op| {
            let attr = op.attr(&edit::resolve_attribute(op, name).0);
            Ok(Attribute::of(op.context(), attr.ok_or_else(|| PyKeyError::new_err(name.to_owned()))?))
        })
    }

    /// The results.
    #[getter]
    fn results<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.read(py, |op| Value::tuple(py, &self.owner, op.results()))
    }

    /// The result of an op that has exactly one.
    #[getter]
    fn result(&self, py: Python<'_>) -> PyResult<Value> {
        self.read(py, |op| match op.results().len() {
            1 => Ok(Value::new(&self.owner, op.result(0))),
            count => Err(error(format_args!("'{}' op has {count} results, not one", op.name()))),
        })
    }

    /// The blocks of each region.
    #[getter]
    fn regions(&self, py: Python<'_>) -> PyResult<Vec<Vec<Block>>> {
        let block = |block: ttir_ir::BlockRef<'_>| Block::new(&self.owner, block);
        self.read(py, |op| Ok(op.regions().map(|region| region.blocks().map(block).collect()).collect()))
    }

    /// The first block of the first region, for an op that has one.
    #[getter]
    pub(super) fn body(&self, py: Python<'_>) -> PyResult<Block> {
        self.read(py, |op| {
            let body = op.body().ok_or_else(|| error(format_args!("'{}' op has no body", op.name())))?;
            Ok(Block::new(&self.owner, body))
        })
    }

    /// The blocks that control may go to.
    #[getter]
    fn successors(&self, py: Python<'_>) -> PyResult<Vec<Block>> {
        self.read(py, |op| Ok(op.successors().iter().map(|&block| Block::new(&self.owner, block)).collect()))
    }

    /// The block that it is in; `None` for the outermost op.
    #[getter]
    fn block(&self, py: Python<'_>) -> PyResult<Option<Block>> {
        self.read(py, |op| Ok(op.block().map(|block| Block::new(&self.owner, block))))
    }

    /// The op that it is directly inside; `None` for the outermost op.
    #[getter]
    fn parent(&self, py: Python<'_>) -> PyResult<Option<Self>> {
        self.read(py, |op| Ok(op.parent().map(|parent| Self::new(&self.owner, parent))))
    }

    /// The module that holds it.
    #[getter]
    fn module(&self) -> Module {
        Module::held_by(&self.owner)
    }

    /// The location: the name in `loc("name")`, and any other as an `Attribute`. Either can be set.
    #[getter]
    fn loc<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.read(py, |op| super::convert::location_to_python(py, op.context(), op.loc()))
    }

    #[setter]
    fn set_loc(&self, py: Python<'_>, loc: &Bound<'_, PyAny>) -> PyResult<()> {
        self.edit(py, |module, op| location(loc, module.context_mut()).map(|loc| module.set_loc(op, loc)))
    }

    /// Whether it has been erased.
    #[getter]
    fn is_erased(&self, py: Python<'_>) -> PyResult<bool> {
        self.owner.read(py, |module| Ok(!module.is_live(self.id)))
    }

    /// This op and all inside it, or those called `name`, in the order of the text. The loop may edit the
    /// module: it skips ops that are erased on the way, and does not visit new ones.
    #[pyo3(signature = (name = None))]
    pub(super) fn walk<'py>(&self, py: Python<'py>, name: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
        let ops: Vec<Self> = self.read(py, |op| {
            let wanted = op.walk().filter(|op| name.is_none_or(|name| op.name() == name));
            Ok(wanted.map(|op| Self::new(&self.owner, op)).collect())
        })?;
        py.import("ttir._views")?.call_method1("survivors", (ops,))
    }

    /// Erases it with all that it holds. No other op may still use their values.
    fn erase(&self, py: Python<'_>) -> PyResult<()> {
        self.edit(py, |module, op| module.erase_op(op).or_raise())
    }

    /// Makes the users of each result use the matching one of `values`, and erases the op.
    #[pyo3(signature = (*values))]
    fn replace_with(&self, py: Python<'_>, values: Vec<Value>) -> PyResult<()> {
        self.edit(py, |module, op| {
            let values = Value::ids_in(&values, &self.owner, module)?;
            edit::replace(module, op, &values)
        })
    }

    /// Moves it to `ip`.
    fn move_to(&self, py: Python<'_>, ip: &InsertionPoint) -> PyResult<()> {
        self.edit(py, |module, op| {
            ip.point_in(&self.owner, module).and_then(|to| edit::move_to(module, op, to))
        })
    }

    /// Puts a copy with the same operands at `ip`.
    fn clone_to(&self, py: Python<'_>, ip: &InsertionPoint) -> PyResult<Self> {
        self.edit(py, |module, op| {
            let point = ip.point_in(&self.owner, module)?;
            Ok(Self::new(&self.owner, edit::clone_to(module, op, point)?))
        })
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        self.read(py, |op| Ok(py.detach(|| print_op(op, &PrintOptions::default()))))
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        self.describe(py, |op| match op.symbol_name() {
            Some(symbol) => format!("{} @{symbol}", op.name()),
            None => op.name().to_owned(),
        })
    }

    fn _operand_count(&self, py: Python<'_>, group: Option<&str>) -> PyResult<usize> {
        self.read(py, |op| Ok(operands::positions(op, group)?.len()))
    }

    fn _operand(&self, py: Python<'_>, group: Option<&str>, index: usize) -> PyResult<Value> {
        self.read(py, |op| {
            let position = operands::positions(op, group)?.nth(index);
            let position = position.ok_or_else(|| PyIndexError::new_err("operand index out of range"))?;
            Ok(Value::new(&self.owner, op.operand(position)))
        })
    }

    fn _splice(
        &self,
        py: Python<'_>,
        group: Option<&str>,
        start: usize,
        stop: usize,
        values: Vec<Value>,
    ) -> PyResult<()> {
        self.edit(py, |module, op| {
            let values = Value::ids_in(&values, &self.owner, module)?;
            operands::splice(module, op, group, start..stop, &values)
        })
    }

    fn _attribute_names(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.read(py, |op| Ok(attributes_of(op).map(|(name, _)| name.to_owned()).collect()))
    }

    fn _attribute<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        self.read(py, |op| {
            let (name, spec) = edit::resolve_attribute(op, name);
            to_python(
                py,
                op.context(),
                op.attr(&name).ok_or_else(|| PyKeyError::new_err(name))?,
                spec.as_ref(),
            )
        })
    }

    fn _set_attribute(&self, py: Python<'_>, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        self.edit(py, |module, op| edit::set_attribute(module, op, name, value))
    }

    fn _remove_attribute(&self, py: Python<'_>, name: &str) -> PyResult<()> {
        self.edit(py, |module, op| edit::remove_attribute(module, op, name))
    }
}
