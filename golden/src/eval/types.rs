//! Which types of the IR have values, and how those are stored.

use ttir_dialect::Quantized;
use ttir_ir::{ElementType, FloatKind, Signedness, ValueRef};

use crate::DType;
use crate::kernel::Shape;

/// The most elements that a tensor may have to be evaluated.
pub(crate) const MAX_ELEMENTS: usize = 1 << 36;

/// The most dimensions that a tensor may have to be evaluated.
pub(crate) const MAX_RANK: usize = 32;

/// How elements of an integer or float type are stored, if they can be evaluated.
pub fn dtype_of(element: ElementType) -> Option<DType> {
    let element = match element {
        ElementType::Index => ElementType::I64,
        ElementType::Int { width: 1, .. } => ElementType::I1,
        ElementType::Int { width, signedness: Signedness::Signed } => {
            ElementType::Int { width, signedness: Signedness::Signless }
        }
        other => other,
    };
    DType::all().find(|&dtype| element_type_of(dtype) == element)
}

/// The MLIR type that has the name of `dtype`.
pub fn element_type_of(dtype: DType) -> ElementType {
    let width = 8 * dtype.size() as u32;
    match dtype {
        DType::Bool => ElementType::I1,
        DType::F16 => ElementType::Float(FloatKind::F16),
        DType::BF16 => ElementType::Float(FloatKind::BF16),
        DType::F32 => ElementType::Float(FloatKind::F32),
        DType::F64 => ElementType::Float(FloatKind::F64),
        _ if dtype.scalar().is_signed() => ElementType::Int { width, signedness: Signedness::Signless },
        _ => ElementType::Int { width, signedness: Signedness::Unsigned },
    }
}

/// The element type and shape of the tensors that `value` takes, or why it cannot be evaluated.
/// A quantized element is stored as its integer.
pub fn stored_type(value: ValueRef<'_>) -> Result<(DType, Shape), String> {
    let refuse = |why: &str| format!("a value of type {} {why}", value.context().display(value.type_id()));
    let ty = value.tensor_type().ok_or_else(|| refuse("is not a ranked tensor"))?;
    let quantized = Quantized::of(value.context(), ty.element()).map_err(|why| why.to_string())?;
    let element = quantized.map_or(ty.element(), |quantized| quantized.storage);
    let dtype = dtype_of(element).ok_or_else(|| refuse("has an element type without arithmetic here"))?;
    let shape = ty.shape().iter().map(|&size| usize::try_from(size).ok()).collect::<Option<Shape>>();
    let shape = shape.ok_or_else(|| refuse("has a dynamic shape; give every dimension its size"))?;
    if shape.len() > MAX_RANK {
        return Err(refuse(&format!("has more than {MAX_RANK} dimensions")));
    }
    if shape.iter().fold(1usize, |count, &size| count.saturating_mul(size.max(1))) > MAX_ELEMENTS {
        return Err(refuse(&format!("has more than {MAX_ELEMENTS} elements")));
    }
    Ok((dtype, shape))
}
