//! Which types of the IR have values, and how those are stored.

use ttir_dialect::Quantized;
use ttir_dialect::kinds::LocalShape;
use ttir_ir::dialects::Func;
use ttir_ir::{ElementType, FloatKind, Signedness, ValueRef};
use ttir_ttnn::Storage;
use ttir_ttnn::kinds::{DataType, Device, GlobalSemaphore, TraceId};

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

/// Whether `value` stands for a device, a semaphore or a trace. It has no elements, and no key in a tensor file.
pub fn is_handle(value: ValueRef<'_>) -> bool {
    match value.tensor_type() {
        Some(ty) => ty.encoding().is_some_and(|encoding| value.context().read::<TraceId>(encoding).is_some()),
        None => value.type_as::<Device>().is_some() || value.type_as::<GlobalSemaphore>().is_some(),
    }
}

/// Whether the host takes result `index` of `function` for booleans, although a device holds it as numbers. It
/// then reads all but zero as true.
pub(crate) fn is_read_as_booleans(function: Func<'_>, index: usize) -> bool {
    let context = function.context();
    let is_boolean = |ty| context.as_tensor(ty).is_some_and(|ty| ty.element().is_bool());
    let local = context.dict_get(function.result_attrs(index), "ttcore.local_shape");
    local
        .and_then(|local| context.read::<LocalShape>(local))
        .is_some_and(|local| is_boolean(local.local_shape))
        && !is_boolean(function.result_types()[index])
}

/// The element type and shape of the tensors that `value` takes, or why it cannot be evaluated.
/// A quantized element is stored as its integer, a block float as a `bf16`, and a [handle](is_handle) as an
/// empty tensor.
pub fn stored_type(value: ValueRef<'_>) -> Result<(DType, Shape), String> {
    if is_handle(value) {
        return Ok((DType::Bool, Shape::from_elem(0, 1)));
    }
    let refuse = |why: &str| format!("a value of type {} {why}", value.context().display(value.type_id()));
    let ty = value.tensor_type().ok_or_else(|| refuse("is not a ranked tensor"))?;
    let quantized = Quantized::of(value.context(), ty.element()).map_err(|why| why.to_string())?;
    let element = match (quantized, Storage::data_type_of(value.context(), ty)) {
        (Some(quantized), _) => quantized.storage,
        (_, Some(DataType::BfpF8 | DataType::BfpF4 | DataType::BfpF2 | DataType::BfpBf2)) => {
            return Err(refuse("has a format that no chip's runtime supports"));
        }
        (_, Some(format)) if counts_numbers(value) => format.element_type(),
        _ => ty.element(),
    };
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

/// Whether `value` has tiles for elements only to name a format, so that its shape still counts numbers.
fn counts_numbers(value: ValueRef<'_>) -> bool {
    let Some(ty) = value.tensor_type().filter(|ty| matches!(ty.element(), ElementType::Other(_))) else {
        return false;
    };
    let is_block =
        matches!(DataType::of(value.context(), ty.element()), Some(DataType::BfpBf8 | DataType::BfpBf4));
    Storage::of(value).is_some() || is_block && ty.encoding().is_none()
}
