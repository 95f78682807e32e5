//! What other libraries call the element types.

use std::ffi::CStr;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use ttir_golden::DType;
use ttir_ir::Context;

use crate::ir::Type;

/// The code of Python's `struct` module.
pub(super) fn buffer_format(dtype: DType) -> Option<&'static CStr> {
    Some(match dtype {
        DType::Bool => c"?",
        DType::I8 => c"b",
        DType::I16 => c"h",
        DType::I32 => c"i",
        DType::I64 if LONG_IS_WIDE => c"l",
        DType::I64 => c"q",
        DType::U8 => c"B",
        DType::U16 => c"H",
        DType::U32 => c"I",
        DType::U64 if LONG_IS_WIDE => c"L",
        DType::U64 => c"Q",
        DType::F16 => c"e",
        DType::F32 => c"f",
        DType::F64 => c"d",
        _ => return None,
    })
}

/// DLPack's `DLDataTypeCode`.
pub(super) fn dlpack_code(dtype: DType) -> u8 {
    match dtype {
        DType::Bool => 6,
        DType::BF16 => 4,
        _ if dtype.is_float() => 2,
        _ => ttir_golden::element_type_of(dtype).is_unsigned().into(),
    }
}

/// NumPy's `int64` is C's `long` wherever that is wide enough, and it tells the two apart.
const LONG_IS_WIDE: bool = size_of::<std::ffi::c_long>() == 8;

/// The type that a name, or a NumPy or PyTorch dtype, stands for.
pub(crate) fn dtype_of(given: &Bound<'_, PyAny>) -> PyResult<DType> {
    let mut context = Context::new();
    let ty = Type::intern(given, &mut context).ok();
    let refusal = || PyTypeError::new_err(format!("a tensor cannot have elements of type {given}"));
    ty.and_then(|ty| ttir_golden::dtype_of(context.as_element(ty))).ok_or_else(refusal)
}
