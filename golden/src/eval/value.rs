//! The value of an SSA value while a function runs.

use std::error::Error;

use ttir_dialect::Quantized;
use ttir_ir::{ElementType, FloatKind, Signedness, ValueRef};

use crate::kernel::Shape;
use crate::lazy::{Lazy, Source, count};
use crate::{BackendError, DType, Tensor};

/// The most elements that a tensor may have to be evaluated.
pub const MAX_ELEMENTS: usize = 1 << 36;

/// The most dimensions that a tensor may have to be evaluated.
pub const MAX_RANK: usize = 32;

/// One tensor that all devices hold, or one for each device in row-major order.
///
/// It may live on a GPU, or not be computed yet: [`Evaluator::fetch`](crate::Evaluator::fetch) reads
/// it. Clones share their memory.
#[derive(Debug, Clone)]
pub struct Value {
    dtype: DType,
    shards: Vec<Lazy>,
}

impl Value {
    /// One tensor for each device. `None` unless there is at least one, and all have one type and shape.
    pub fn per_device(tensors: &[Tensor]) -> Option<Self> {
        Self::join(tensors.iter().map(Self::from).collect())
    }

    /// The devices of `values` one after another. `None` as for [`per_device`](Self::per_device).
    pub fn join(values: Vec<Self>) -> Option<Self> {
        let first = values.first()?;
        let dtype = first.dtype;
        let is_uniform = values.iter().all(|value| (value.dtype, value.shape()) == (dtype, first.shape()));
        is_uniform
            .then(|| Self { dtype, shards: values.into_iter().flat_map(|value| value.shards).collect() })
    }

    /// A tensor that `load` gives when it is first needed, and that is dropped after its last use.
    pub fn deferred<E: Error>(
        dtype: DType,
        shape: &[usize],
        load: impl Fn() -> Result<Tensor, E> + Send + 'static,
    ) -> Self {
        let len = count(shape);
        let source = Source::deferred(dtype, len, move |backend| match load() {
            Ok(tensor) if (tensor.dtype(), tensor.len()) == (dtype, len) => {
                backend.upload(dtype, tensor.storage())
            }
            Ok(_) => Err(BackendError::Input(format!("the tensor that was loaded is not {len} x {dtype}"))),
            Err(error) => Err(BackendError::Input(error.to_string())),
        });
        Self::new(dtype, vec![Lazy::whole(shape, source)])
    }

    /// The type of the elements.
    pub fn dtype(&self) -> DType {
        self.dtype
    }

    /// The shape of each device's tensor.
    pub fn shape(&self) -> &[usize] {
        self.shards[0].shape()
    }

    /// The number of tensors: 1 if all devices hold the same.
    pub fn shard_count(&self) -> usize {
        self.shards.len()
    }

    pub(crate) fn new(dtype: DType, shards: Vec<Lazy>) -> Self {
        Self { dtype, shards }
    }

    pub(crate) fn shards(&self) -> &[Lazy] {
        &self.shards
    }

    pub(crate) fn shard(&self, device: usize) -> &Lazy {
        &self.shards[device % self.shards.len()]
    }

    /// A device's tensor, which leaves this value unless other devices share it.
    pub(crate) fn take_shard(&mut self, device: usize, devices: usize) -> Lazy {
        let stand_in = Lazy::zeros(self.shape(), self.dtype.scalar());
        match self.shards.len() == devices {
            true => std::mem::replace(&mut self.shards[device], stand_in),
            false => self.shard(device).clone(),
        }
    }

    pub(crate) fn cast(self, dtype: DType) -> Self {
        if dtype == self.dtype { self } else { Self { dtype, ..self.map(|shard| shard.cast(dtype)) } }
    }

    pub(super) fn map(self, change: impl FnMut(Lazy) -> Lazy) -> Self {
        Self { dtype: self.dtype, shards: self.shards.into_iter().map(change).collect() }
    }
}

impl From<&Tensor> for Value {
    fn from(tensor: &Tensor) -> Self {
        Self::new(tensor.dtype(), vec![Lazy::of_tensor(tensor)])
    }
}

impl From<Tensor> for Value {
    fn from(tensor: Tensor) -> Self {
        Self::from(&tensor)
    }
}

impl DType {
    /// How elements of an integer or float type are stored, if they can be evaluated.
    pub fn of(element: ElementType) -> Option<Self> {
        let element = match element {
            ElementType::Index => ElementType::I64,
            ElementType::Int { width: 1, .. } => ElementType::I1,
            ElementType::Int { width, signedness: Signedness::Signed } => {
                ElementType::Int { width, signedness: Signedness::Signless }
            }
            other => other,
        };
        Self::ALL.into_iter().find(|dtype| dtype.element_type() == element)
    }

    /// The MLIR type of this name.
    pub fn element_type(self) -> ElementType {
        let width = 8 * self.size() as u32;
        match self {
            Self::Bool => ElementType::I1,
            Self::F16 => ElementType::Float(FloatKind::F16),
            Self::BF16 => ElementType::Float(FloatKind::BF16),
            Self::F32 => ElementType::Float(FloatKind::F32),
            Self::F64 => ElementType::Float(FloatKind::F64),
            _ if self.scalar().is_signed() => ElementType::Int { width, signedness: Signedness::Signless },
            _ => ElementType::Int { width, signedness: Signedness::Unsigned },
        }
    }
}

/// The element type and shape of the tensors that `value` takes, or why it cannot be evaluated.
/// A quantized element is stored as its integer.
pub fn stored_type(value: ValueRef<'_>) -> Result<(DType, Shape), String> {
    let refuse = |why: &str| format!("a value of type {} {why}", value.context().display(value.type_id()));
    let ty = value.tensor_type().ok_or_else(|| refuse("is not a ranked tensor"))?;
    let quantized = Quantized::of(value.context(), ty.element()).map_err(|why| why.to_string())?;
    let element = quantized.map_or(ty.element(), |quantized| quantized.storage);
    let dtype = DType::of(element).ok_or_else(|| refuse("has an element type without arithmetic here"))?;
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
