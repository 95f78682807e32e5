//! Types as plain values, which belong to no module.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple, PyType};
use ttir_ir::text::limits::MAX_RANK;
use ttir_ir::{Context, DYNAMIC, Dims, ElementType, OutputType, TensorType};

use crate::error::{OrRaise, parsed};
use crate::registry::registry;

/// Any MLIR type, from its text, as in `Type("tensor<2x3xf32>")`. It is immutable, and belongs to no module.
#[pyclass(frozen, eq, hash, from_py_object, module = "ttir")]
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct Type {
    text: String,
    /// The shape and the element type of a ranked tensor.
    tensor: Option<(Dims, String)>,
}

impl Type {
    pub(crate) fn of(context: &Context, ty: ttir_ir::Type) -> Self {
        let tensor =
            context.as_tensor(ty).map(|tensor| (tensor.shape().into(), context.spell(tensor.element())));
        Self { text: context.spell(ty), tensor }
    }

    /// Interns what a user gave for a type: a `Type`, its text, or a NumPy or PyTorch dtype.
    pub(crate) fn intern(given: &Bound<'_, PyAny>, context: &mut Context) -> PyResult<ttir_ir::Type> {
        if let Ok(ty) = given.cast::<Self>() {
            return context.parse_type(&ty.get().text).or_raise();
        }
        let text = given.cast::<PyString>().ok().map(|text| text.to_str()).transpose()?;
        let element = match text {
            Some(text) => match ElementType::from_name(text).or_else(|| element_called(text)) {
                Some(element) => element,
                None => return parsed(text, context.parse_type(text)),
            },
            None => element_of_dtype(given)?,
        };
        Ok(context.element_type(element))
    }

    /// Interns the tensor type of `shape` and `dtype`. A size of `None` is dynamic.
    pub(crate) fn intern_tensor(
        shape: &[Option<i64>],
        dtype: &Bound<'_, PyAny>,
        context: &mut Context,
    ) -> PyResult<ttir_ir::Type> {
        if shape.len() > MAX_RANK || shape.iter().flatten().any(|&size| size < 0) {
            let message = format!("a shape has at most {MAX_RANK} sizes, and no negative one");
            return Err(PyValueError::new_err(message));
        }
        let element = Self::intern(dtype, context)?;
        let tensor =
            TensorType::new(shape.iter().map(|size| size.unwrap_or(DYNAMIC)), context.as_element(element));
        let ty = context.tensor_type(&tensor);
        match tensor.element() {
            // The parser knows which types a tensor may hold.
            ElementType::Other(_) => {
                let text = context.spell(ty);
                parsed(&text, context.parse_type(&text))
            }
            _ => Ok(ty),
        }
    }

    /// Reads `output_type`: an element type keeps the inferred shape, and any other type replaces it.
    pub(crate) fn output(given: &Bound<'_, PyAny>, context: &mut Context) -> PyResult<OutputType> {
        let ty = Self::intern(given, context)?;
        Ok(if context.as_tensor(ty).is_some() { ty.into() } else { context.as_element(ty).into() })
    }
}

#[pymethods]
impl Type {
    #[new]
    fn new(text: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut context = Context::with_registry(registry());
        Self::intern(text, &mut context).map(|ty| Self::of(&context, ty))
    }

    /// A ranked tensor type. `dtype` is an element type, or a NumPy or PyTorch dtype.
    #[staticmethod]
    fn tensor(shape: Vec<Option<i64>>, dtype: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut context = Context::with_registry(registry());
        Self::intern_tensor(&shape, dtype, &mut context).map(|ty| Self::of(&context, ty))
    }

    /// The sizes of a ranked tensor, with `None` for a dynamic one. Any other type raises `TypeError`.
    #[getter]
    pub(crate) fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (shape, _) = self.ranked()?;
        PyTuple::new(py, shape.iter().map(|&size| (size != DYNAMIC).then_some(size)))
    }

    /// The element type of a ranked tensor, such as `"bf16"`. Any other type raises `TypeError`.
    #[getter]
    pub(crate) fn dtype(&self) -> PyResult<String> {
        Ok(self.ranked()?.1.clone())
    }

    /// Whether it is a ranked tensor type.
    #[getter]
    fn is_tensor(&self) -> bool {
        self.tensor.is_some()
    }

    fn __str__(&self) -> &str {
        &self.text
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("ttir.Type({})", PyString::new(py, &self.text).repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.text.clone(),))
    }
}

impl Type {
    fn ranked(&self) -> PyResult<&(Dims, String)> {
        self.tensor
            .as_ref()
            .ok_or_else(|| PyTypeError::new_err(format!("{} is not a ranked tensor", self.text)))
    }
}

/// The element type that NumPy and PyTorch call `name`.
fn element_called(name: &str) -> Option<ElementType> {
    let short = match name {
        "bool" => "i1".to_owned(),
        "bfloat16" => "bf16".to_owned(),
        _ => [("float", "f"), ("int", "i"), ("uint", "ui")]
            .into_iter()
            .find_map(|(long, short)| Some(format!("{short}{}", name.strip_prefix(long)?)))?,
    };
    ElementType::from_name(&short)
}

fn element_of_dtype(dtype: &Bound<'_, PyAny>) -> PyResult<ElementType> {
    let text = dtype.str()?;
    let element = match text.to_str()?.strip_prefix("torch.") {
        Some(name) => element_called(name),
        // NumPy takes `None` for `float64`.
        None if dtype.is_none() => None,
        None => match dtype.py().import("numpy")?.call_method1("dtype", (dtype,)) {
            Ok(dtype) => element_called(&dtype.getattr("name")?.extract::<String>()?),
            Err(_) => None,
        },
    };
    element
        .ok_or_else(|| PyTypeError::new_err(format!("expected a type, its text or a dtype, but got {text}")))
}
