//! Compute types in WGSL, and expressions that convert between them. `F64` never gets this far.

use ttir_tensor::{DType, Number, Scalar};

use super::Shader;

/// The WGSL type that holds a scalar.
pub(crate) fn wgsl(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::I64 | Scalar::U64 => "vec2<u32>",
        _ => suffix(scalar),
    }
}

/// The WGSL type that holds four.
pub(crate) fn quad(scalar: Scalar) -> String {
    match scalar {
        Scalar::I64 | Scalar::U64 => "array<vec2<u32>, 4>".to_owned(),
        _ => format!("vec4<{}>", wgsl(scalar)),
    }
}

/// A vector of what `element` gives for each of four slots.
pub(crate) fn four(element: impl Fn(usize) -> String) -> String {
    format!("vec4({})", [0, 1, 2, 3].map(element).join(", "))
}

/// How the names of the library's functions on a scalar end.
pub(crate) fn suffix(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "bool",
        Scalar::I32 => "i32",
        Scalar::U32 => "u32",
        Scalar::I64 => "i64",
        Scalar::U64 => "u64",
        Scalar::F32 => "f32",
        other => other.dtype().name(),
    }
}

/// The library's function for an op of the kernel set, such as `add_f32`.
pub(crate) fn function(op: impl std::fmt::Debug, scalar: Scalar) -> String {
    format!("{op:?}_{}", suffix(scalar)).to_lowercase()
}

/// Makes `value` a parameter, and gives the expression that reads it.
pub(crate) fn number(shader: &mut Shader, name: &str, value: Number) -> String {
    let dtype = value.scalar().dtype();
    let bits = match dtype.size() {
        8 => shader.wide_parameter(name, value.to_bits(dtype)),
        _ => shader.parameter(name, value.to_bits(dtype) as u32),
    };
    format!("unpack_{dtype}({bits})")
}

/// `value` in the compute type of `to`, such that packing it completes [`Number::cast`].
pub(crate) fn convert(value: &str, from: Scalar, to: DType) -> String {
    let (source, result) = (suffix(from), suffix(to.scalar()));
    match (from, to) {
        _ if from == to.scalar() => value.to_owned(),
        (Scalar::F32, DType::Bool) => format!("(magnitude({value}) != 0u)"),
        (Scalar::F32, DType::I8) => format!("clamp(i32_from_f32({value}), -128, 127)"),
        (Scalar::F32, DType::I16) => format!("clamp(i32_from_f32({value}), -32768, 32767)"),
        (Scalar::F32, DType::U8) => format!("min(u32_from_f32({value}), 255u)"),
        (Scalar::F32, DType::U16) => format!("min(u32_from_f32({value}), 65535u)"),
        _ if from.is_float() || to.is_float() => format!("{result}_from_{source}({value})"),
        (_, DType::Bool) => format!("any(widen_{source}({value}) != vec2(0u))"),
        (_, DType::I64 | DType::U64) => format!("widen_{source}({value})"),
        _ => format!("bitcast<{result}>(widen_{source}({value}).x)"),
    }
}

/// The bits that `to` stores for `value`.
pub(crate) fn bits(value: &str, from: Scalar, to: DType) -> String {
    format!("pack_{to}({})", convert(value, from, to))
}
