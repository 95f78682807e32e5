//! A short name for any Python object.

use pyo3::prelude::*;

pub(crate) type Any<'py> = Bound<'py, PyAny>;
