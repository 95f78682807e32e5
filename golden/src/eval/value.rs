//! The value of an SSA value while a function runs.

use std::error::Error;
use std::sync::Arc;

use ttir_ir::DenseElements;

use crate::lazy::{Lazy, Source, count};
use crate::{BackendError, DType, Number, Storage, Tensor};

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
    pub(crate) fn shard_count(&self) -> usize {
        self.shards.len()
    }

    /// The elements of a constant under `shape`, without a copy, or why they cannot be evaluated.
    pub(crate) fn from_dense(dense: &DenseElements, shape: &[usize]) -> Result<Self, String> {
        let (element, bytes) = (dense.ty().element(), dense.bytes());
        let dtype = crate::dtype_of(element).ok_or_else(|| format!("{element} has no arithmetic here"))?;
        if dense.is_splat() && !dense.is_empty() {
            let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            return Ok(Self::new(dtype, vec![Lazy::splat(shape, Number::from_bits(dtype, bits))]));
        }
        let storage = Storage::borrowed(Arc::new(bytes.clone()), 0..dense.len() * dtype.size());
        Tensor::new(dtype, shape, storage.unwrap_or_default()).map(Self::from).map_err(|why| why.to_string())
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

    /// Gives `device`, of `devices`, the tensor that it has in `other`.
    pub(super) fn replace_shard(&mut self, device: usize, devices: usize, other: &Self) {
        if !self.dtype.holds(other.dtype) {
            *self = self.take().cast(self.dtype.scalar().promote(other.dtype.scalar()).dtype());
        }
        self.shards.resize(devices, self.shards[0].clone());
        self.shards[device] = other.shard(device).clone().cast(self.dtype);
    }

    /// Leaves a value without tensors, which must be replaced.
    pub(super) fn take(&mut self) -> Self {
        Self::new(self.dtype, std::mem::take(&mut self.shards))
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
