//! The classes and functions of PyTorch that a pickle may name.

use crate::DType;
use crate::files::format::float8::Float8;
use crate::files::format::pickle;

pub(super) type Pickle<'a> = pickle::Pickle<'a, Global>;
pub(super) type Value<'a> = pickle::Value<'a, Global>;

/// What a pickle may name. Anything else is foreign.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Global {
    Storage(DType),
    DType(DType),
    Float8(Float8),
    TensorClass,
    OrderedDict,
    /// `(storage, offset, shape, strides, requires_grad, hooks[, flags])`
    Rebuild,
    /// The same, with a dtype after `hooks`.
    RebuildWithDType,
    /// The first argument is the tensor.
    Wrap,
    /// `(rebuild, class, arguments, attributes)`
    RebuildAsClass,
}

/// PyTorch's names for the element type and for its storage class, in the order of [`DType::ALL`].
const DTYPE_NAMES: [(&str, Option<&str>); 13] = [
    ("bool", Some("BoolStorage")),
    ("int8", Some("CharStorage")),
    ("int16", Some("ShortStorage")),
    ("int32", Some("IntStorage")),
    ("int64", Some("LongStorage")),
    ("uint8", Some("ByteStorage")),
    ("uint16", None),
    ("uint32", None),
    ("uint64", None),
    ("float16", Some("HalfStorage")),
    ("bfloat16", Some("BFloat16Storage")),
    ("float32", Some("FloatStorage")),
    ("float64", Some("DoubleStorage")),
];

pub(super) fn allow(module: &str, name: &str) -> Option<Global> {
    match (module, name) {
        ("collections", "OrderedDict") => Some(Global::OrderedDict),
        ("torch.storage", "UntypedStorage") => Some(Global::Storage(DType::U8)),
        ("torch._tensor", "_rebuild_from_type_v2") => Some(Global::RebuildAsClass),
        ("torch._utils", "_rebuild_tensor_v2") => Some(Global::Rebuild),
        ("torch._utils", "_rebuild_tensor_v3") => Some(Global::RebuildWithDType),
        (
            "torch._utils",
            "_rebuild_parameter" | "_rebuild_parameter_with_state" | "_rebuild_device_tensor_from_cpu_tensor",
        ) => Some(Global::Wrap),
        ("torch", "Tensor") => Some(Global::TensorClass),
        ("torch", _) if let Some(kind) = Float8::named(name) => Some(Global::Float8(kind)),
        ("torch", _) => DType::ALL.into_iter().zip(DTYPE_NAMES).find_map(|(dtype, (element, storage))| {
            (name == element)
                .then_some(Global::DType(dtype))
                .or((storage == Some(name)).then_some(Global::Storage(dtype)))
        }),
        _ => None,
    }
}
