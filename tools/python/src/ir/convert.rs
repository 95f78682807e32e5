//! Python values as attributes and locations, and back.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyMapping, PySequence, PyString};
use ttir_ir::kinds::Symbol;
use ttir_ir::{
    Attr, AttrConstraint, AttrKind, AttrSpec, AttrValue, Context, ElementType, Loc, LocKind, OpDef, Options,
};

use super::{Attribute, Type, constants};
use crate::error::error;
use crate::registry::registry;
use crate::tensor::PyTensor;

/// How deep lists and dictionaries may nest. It also stops a list that holds itself.
const MAX_DEPTH: usize = 64;

/// `name` as Python would spell it: `reduce_type` for `reduceType`.
pub(crate) fn snake_case(name: &str) -> String {
    let (mut snake, mut follows_lower) = (String::new(), false);
    for letter in name.chars() {
        if follows_lower && letter.is_ascii_uppercase() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
        follows_lower = letter.is_ascii_lowercase() || letter.is_ascii_digit();
    }
    snake
}

/// The attributes that `op` declares: its own, and those of its attribute schema.
pub(crate) fn declared_attributes(op: &OpDef) -> Vec<AttrSpec> {
    let keyed = registry().attrs_type_key(op).and_then(|key| registry().attr_schema(&key));
    op.attributes.iter().chain(keyed.as_deref().unwrap_or_default()).cloned().collect()
}

/// The attribute of `specs` that is called `name`, or that in snake case.
pub(crate) fn find_attribute<'a>(specs: &'a [AttrSpec], name: &str) -> Option<&'a AttrSpec> {
    let exact = specs.iter().find(|spec| spec.name == name);
    exact.or_else(|| specs.iter().find(|spec| snake_case(&spec.name) == name))
}

/// Fits attributes that were given by name to what `op` declares: snake case, and arrays for lists.
pub(crate) fn fit_attributes(options: &mut Options, op: &str, context: &mut Context) {
    if options.attributes.is_empty() {
        return;
    }
    let specs = registry().get(op).map(|op| declared_attributes(&op)).unwrap_or_default();
    for (name, value) in &mut options.attributes {
        let Some(spec) = find_attribute(&specs, name) else { continue };
        name.clone_from(&spec.name);
        if let Some(lists) = lists_for(value, spec, context) {
            *value = lists;
        }
    }
}

/// An array as lists, where `spec` takes no constant.
fn lists_for(value: &AttrValue, spec: &AttrSpec, context: &mut Context) -> Option<AttrValue> {
    let is_refused = matches!(value, AttrValue::Dense(_)) && spec.kind.make(context, value).is_none();
    is_refused.then(|| constants::as_lists(value))?
}

/// A location from a name, or from an `Attribute` that is a `loc(...)`.
pub(crate) fn location(given: &Bound<'_, PyAny>, context: &mut Context) -> PyResult<Loc> {
    match attr_value(given, context)? {
        AttrValue::Str(name) => return Ok(context.name_loc(&name)),
        AttrValue::Attr(attr) => {
            if let AttrKind::Loc(loc) = context.attr_kind(attr) {
                return Ok(loc);
            }
        }
        _ => {}
    }
    Err(PyTypeError::new_err("a location is a name, or an Attribute such as loc(\"file\":1:2)"))
}

/// The inverse of [`location`].
pub(super) fn location_to_python<'py>(
    py: Python<'py>,
    context: &Context,
    loc: Loc,
) -> PyResult<Bound<'py, PyAny>> {
    match context.loc_kind(loc) {
        LocKind::Name { name, child: Loc::UNKNOWN } => context.str(name).into_bound_py_any(py),
        _ => Attribute::of(context, loc).into_bound_py_any(py),
    }
}

/// `given` as plain data, which a builder coerces to the kind that its op declares.
pub(crate) fn attr_value(given: &Bound<'_, PyAny>, context: &mut Context) -> PyResult<AttrValue> {
    nested_value(given, context, 0)
}

/// The entries of a mapping from names to attribute values.
pub(crate) fn attr_entries(
    given: &Bound<'_, PyAny>,
    context: &mut Context,
) -> PyResult<Vec<(String, AttrValue)>> {
    entries(given.cast()?, context, 0)
}

fn nested_value(given: &Bound<'_, PyAny>, context: &mut Context, depth: usize) -> PyResult<AttrValue> {
    if depth > MAX_DEPTH {
        return Err(PyValueError::new_err(format!("an attribute may nest at most {MAX_DEPTH} deep")));
    }
    Ok(if let Ok(flag) = given.cast::<PyBool>() {
        AttrValue::Bool(flag.is_true())
    } else if given.is_instance_of::<PyInt>() {
        integer(given, context)?
    } else if let Ok(number) = given.cast::<PyFloat>() {
        AttrValue::Float(number.value())
    } else if let Ok(text) = given.cast::<PyString>() {
        text.to_str()?.into()
    } else if let Ok(bytes) = given.cast::<PyBytes>() {
        context.intern_attr(AttrKind::ByteString(bytes.as_bytes())).into()
    } else if let Ok(attribute) = given.cast::<Attribute>() {
        attribute.get().intern(context)?.into()
    } else if given.is_instance_of::<Type>() {
        Type::intern(given, context)?.into()
    } else if let Ok(items) = given.cast::<PySequence>() {
        let items = items.try_iter()?.map(|item| nested_value(&item?, context, depth + 1));
        AttrValue::List(items.collect::<PyResult<_>>()?)
    } else if let Ok(mapping) = given.cast::<PyMapping>() {
        AttrValue::Dict(entries(mapping, context, depth + 1)?)
    } else if given.is_instance(&given.py().import("numpy")?.getattr("generic")?)? {
        nested_value(&given.call_method0("item")?, context, depth + 1)?
    } else if given.hasattr("__dlpack__")? {
        constants::from_array(given)?.into()
    } else if given.hasattr("__index__")? {
        integer(given, context)?
    } else {
        return Err(PyTypeError::new_err(format!("a {} cannot be an attribute", given.get_type().name()?)));
    })
}

/// An integer that is too large for `i64` is a `ui64`.
fn integer(given: &Bound<'_, PyAny>, context: &mut Context) -> PyResult<AttrValue> {
    given.extract().map(AttrValue::Int).or_else(|_| {
        let (bits, ty) = (given.extract::<u64>()?, context.element_type(ElementType::UI64));
        Ok(context.int_attr(bits as i64, ty).into())
    })
}

fn entries(
    mapping: &Bound<'_, PyMapping>,
    context: &mut Context,
    depth: usize,
) -> PyResult<Vec<(String, AttrValue)>> {
    let entry = |item: Bound<'_, PyAny>| {
        let (name, value): (String, Bound<'_, PyAny>) = item.extract()?;
        if name.is_empty() {
            return Err(PyValueError::new_err("an attribute's name cannot be empty"));
        }
        Ok((name, nested_value(&value, context, depth)?))
    };
    mapping.items()?.iter().map(entry).collect()
}

/// `value` as an attribute of the kind that `spec` declares.
pub(super) fn coerce(value: &AttrValue, spec: &AttrSpec, op: &str, context: &mut Context) -> PyResult<Attr> {
    let (name, kind) = (&spec.name, &spec.kind);
    let lists = lists_for(value, spec, context);
    kind.make(context, lists.as_ref().unwrap_or(value)).ok_or_else(|| {
        error(format_args!("'{op}' op needs {kind} for attribute '{name}', but was given {value}"))
    })
}

/// `value` in the form of `old`, the attribute that it replaces, if it fits that: `2` keeps `: si32`.
pub(super) fn like(value: &AttrValue, old: Attr, context: &mut Context) -> Option<Attr> {
    match (context.attr_kind(old), value) {
        (AttrKind::Unit, AttrValue::Bool(true)) => Some(old),
        (AttrKind::Dense { elements, .. }, AttrValue::Dense(new)) => {
            constants::retyped(new, elements).map(|new| context.dense_attr(&new))
        }
        (AttrKind::DenseArray { .. } | AttrKind::Array(_), AttrValue::Dense(_)) => {
            like(&constants::as_lists(value)?, old, context)
        }
        (AttrKind::Int { ty, .. }, &AttrValue::Int(value)) => {
            holds(context.as_element(ty), value).then(|| context.int_attr(value, ty))
        }
        (AttrKind::Float { kind, .. }, _) => Some(context.float_attr(value.as_float()?, kind)),
        (AttrKind::DenseArray { element, .. }, AttrValue::List(items)) => {
            let bits = |item: &AttrValue| match (element, item) {
                (ElementType::Float(kind), _) => Some(kind.encode(item.as_float()?) as i64),
                (_, &AttrValue::Bool(flag)) => Some(flag.into()),
                _ => item.as_int().filter(|&value| holds(element, value)),
            };
            Some(context.dense_array_attr(element, &items.iter().map(bits).collect::<Option<Vec<_>>>()?))
        }
        (AttrKind::Array(olds), AttrValue::List(items)) => {
            let olds = olds.to_vec();
            let item = |(index, item): (usize, &AttrValue)| {
                let old = olds.get(index).or(olds.last());
                old.and_then(|&old| like(item, old, context)).unwrap_or_else(|| item.intern(context))
            };
            let items: Vec<_> = items.iter().enumerate().map(item).collect();
            Some(context.array_attr(&items))
        }
        (AttrKind::Dict(_), AttrValue::Dict(entries)) => {
            let entry = |(key, value): &(String, AttrValue)| {
                let kept = context.dict_get(old, key).and_then(|old| like(value, old, context));
                (key.clone(), kept.map_or_else(|| value.clone(), AttrValue::Attr))
            };
            let entries = entries.iter().map(entry).collect();
            Some(AttrValue::Dict(entries).intern(context))
        }
        _ => None,
    }
}

fn holds(element: ElementType, value: i64) -> bool {
    element.wrap(value) == value && (value >= 0 || !element.is_unsigned())
}

/// `attr` as a Python value. Where `spec` declares an enum or a symbol, that is a string.
pub(crate) fn to_python<'py>(
    py: Python<'py>,
    context: &Context,
    attr: Attr,
    spec: Option<&AttrSpec>,
) -> PyResult<Bound<'py, PyAny>> {
    if let Some(text) = spec.and_then(|spec| declared_string(context, attr, spec)) {
        return text.into_bound_py_any(py);
    }
    let list = |items: PyResult<Vec<Bound<'py, PyAny>>>| Ok(PyList::new(py, items?)?.into_any());
    match context.attr_kind(attr) {
        AttrKind::Unit => true.into_bound_py_any(py),
        AttrKind::Bool(flag) => flag.into_bound_py_any(py),
        AttrKind::Int { value, ty } => number(py, context.as_element(ty), value),
        AttrKind::Float { bits, kind } => kind.decode(bits).into_bound_py_any(py),
        AttrKind::String(text) => text.into_bound_py_any(py),
        AttrKind::ByteString(bytes) => Ok(PyBytes::new(py, bytes).into_any()),
        AttrKind::Type(ty) => Type::of(context, ty).into_bound_py_any(py),
        AttrKind::Array(items) => {
            list(items.iter().map(|&item| to_python(py, context, item, None)).collect())
        }
        AttrKind::DenseArray { element, values } => {
            list(values.iter().map(|&bits| number(py, element, bits)).collect())
        }
        AttrKind::Dict(entries) => {
            let dict = PyDict::new(py);
            for entry in entries {
                dict.set_item(context.str(entry.name), to_python(py, context, entry.value, None)?)?;
            }
            Ok(dict.into_any())
        }
        _ => match context.as_dense(attr).as_ref().and_then(constants::to_tensor) {
            Some(tensor) => PyTensor(tensor).into_bound_py_any(py),
            None => Attribute::of(context, attr).into_bound_py_any(py),
        },
    }
}

fn declared_string<'a>(context: &'a Context, attr: Attr, spec: &AttrSpec) -> Option<&'a str> {
    if spec.kind.name() == Symbol::NAME {
        return context.as_symbol(attr);
    }
    let AttrKind::Declared(instance) = context.attr_kind(attr) else { return None };
    let case = context.as_string((*instance.parameters().first()?)?)?;
    (spec.kind.cases().contains(&case) && spec.kind.accepts(context, attr)).then_some(case)
}

fn number(py: Python<'_>, element: ElementType, bits: i64) -> PyResult<Bound<'_, PyAny>> {
    match element {
        ElementType::Float(kind) => kind.decode(bits as u64).into_bound_py_any(py),
        ElementType::I1 => (bits != 0).into_bound_py_any(py),
        ElementType::UI64 => (bits as u64).into_bound_py_any(py),
        _ => bits.into_bound_py_any(py),
    }
}
