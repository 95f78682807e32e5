//! One value as the devices of a mesh hold it.

use std::collections::BTreeMap;

use super::{FileError, StoredTensor};
use crate::Tensor;

/// One stored value: a tensor that all devices hold, or a tensor for each. A dump may lack some devices.
#[derive(Debug, Clone)]
pub struct Shards {
    name: String,
    /// Under `None` lies the only tensor, if it is shared.
    tensors: BTreeMap<Option<usize>, StoredTensor>,
}

impl Shards {
    pub(super) fn new(name: &str, tensors: BTreeMap<Option<usize>, StoredTensor>) -> Self {
        Self { name: name.to_owned(), tensors }
    }

    /// One tensor for each device in turn; a list of one stands for its tensor.
    pub(super) fn listed(name: &str, tensors: Vec<StoredTensor>) -> Self {
        let several = tensors.len() > 1;
        let devices = (0..).map(|device| several.then_some(device));
        Self::new(name, devices.zip(tensors).collect())
    }

    /// The key or the file name under which the value was found, without device or extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The tensor that all devices hold, if there is just that one.
    pub fn shared(&self) -> Option<&StoredTensor> {
        self.tensors.get(&None)
    }

    /// The tensor that `device` holds.
    pub fn on_device(&self, device: usize) -> Option<&StoredTensor> {
        self.shared().or_else(|| self.tensors.get(&Some(device)))
    }

    /// Each tensor with its device, in order. A shared tensor has none.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Option<usize>, &StoredTensor)> {
        self.tensors.iter().map(|(&device, tensor)| (device, tensor))
    }

    /// Reads the one shared tensor, or those of the devices in order.
    pub fn load(&self) -> Result<Vec<Tensor>, FileError> {
        self.tensors.values().map(StoredTensor::load).collect()
    }

    /// These tensors under `shape`, which must be their own but for leading ones, unless they have rank 1 and as
    /// many elements.
    pub fn with_shape(&self, shape: &[usize]) -> Result<Self, FileError> {
        self.try_map(|tensor| tensor.with_shape(shape))
    }

    pub(super) fn try_map(
        &self,
        change: impl Fn(&StoredTensor) -> Result<StoredTensor, FileError>,
    ) -> Result<Self, FileError> {
        let tensors = self.iter().map(|(device, tensor)| Ok((device, change(tensor)?)));
        Ok(Self::new(&self.name, tensors.collect::<Result<_, FileError>>()?))
    }
}
