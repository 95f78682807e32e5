//! Reading and setting goldens.

use ttir_golden::files::TensorSet;
use ttir_golden::{Entry, EvalError, InputSources, Tensor, Value, stored_type};
use ttir_ir::{OpRef, ValueId, ValueRef};

use crate::error::misuse;
use crate::goldens::Version;
use crate::{Builder, Error, Result};

impl Builder {
    /// The tensor that `value` holds at the end of its function, after any writes in place. It is an error
    /// if devices hold different ones.
    ///
    /// It changes only if a golden that it depends on is set, or if an op is added that writes one.
    pub fn golden(&mut self, value: ValueId) -> Result<Tensor> {
        let mut tensors = self.shards(value, true)?;
        match tensors[1..].iter().all(|tensor| *tensor == tensors[0]) {
            true => Ok(tensors.swap_remove(0)),
            false => Err(misuse!("the devices hold different tensors; ask for the golden of each")),
        }
    }

    /// As [`golden`](Self::golden), with one tensor for each device in row-major order.
    pub fn device_goldens(&mut self, value: ValueId) -> Result<Vec<Tensor>> {
        self.on_each_device(value, true)
    }

    /// As [`device_goldens`](Self::device_goldens), before any op has written `value` in place.
    pub fn initial_goldens(&mut self, value: ValueId) -> Result<Vec<Tensor>> {
        self.on_each_device(value, false)
    }

    /// Makes `tensor` what `value` holds where it is defined, on every device. What depends on it follows,
    /// and writes in place are replayed over it. An input with `shard_dims` takes the whole tensor.
    pub fn set_golden(&mut self, value: ValueId, tensor: Tensor) -> Result<()> {
        self.set_device_goldens(value, &[tensor])
    }

    /// As [`set_golden`](Self::set_golden), with one tensor for each device.
    pub fn set_device_goldens(&mut self, value: ValueId, tensors: &[Tensor]) -> Result<()> {
        let declared = self.live(value)?;
        let tensors = match (self.goldens.sharding(value), tensors) {
            (Some(sharding), [whole]) => &sharding.cut(whole)?,
            _ => tensors,
        };
        let mesh = self.evaluator().mesh_of(owner(declared))?;
        if tensors.len() != 1 && tensors.len() != mesh.device_count() {
            return Err(misuse!("{} tensors were given, but the mesh is {mesh}", tensors.len()));
        }
        let (dtype, shape) = stored_type(declared).map_err(Error::Usage)?;
        if let Some(misfit) = tensors.iter().find(|it| (it.dtype(), it.shape()) != (dtype, &shape[..])) {
            let (given, given_shape) = (misfit.dtype(), misfit.shape());
            return Err(misuse!(
                "a device would hold {given}{given_shape:?}, but the value is {dtype}{shape:?}"
            ));
        }
        self.goldens.set(&self.module, value, Value::per_device(tensors).expect("the tensors have one type"));
        Ok(())
    }

    /// Sets the arguments of the current function that `files` supplies, and gives the positions of the
    /// others. No tensor is read before it is needed.
    pub fn load_inputs(&mut self, files: &TensorSet) -> Result<Vec<usize>> {
        self.input_files.add(files);
        self.update_signatures();
        let entry = Entry::all(&self.module).into_iter().find(|entry| entry.function().id() == self.function);
        let entry = entry.ok_or_else(|| misuse!("the current function is not in the module"))?;
        let inputs = entry.inputs(self.evaluator(), InputSources::new(Some(files), Some(0)))?;
        for (index, (argument, golden)) in self.arguments().into_iter().zip(inputs.values).enumerate() {
            if inputs.generated.binary_search(&index).is_err() {
                self.goldens.set(&self.module, argument, golden);
            }
        }
        Ok(inputs.generated)
    }

    pub(crate) fn ensure_goldens(&self) -> Result<()> {
        if self.skips_goldens { Err(misuse!("goldens are switched off in this builder")) } else { Ok(()) }
    }

    /// One tensor that all devices hold, or one for each.
    pub(crate) fn fetch(&mut self, version: Version) -> Result<Vec<Tensor>> {
        let golden = self.goldens.get(&self.module, version)?;
        let op = owner(self.module.value(version.value));
        Ok(self.evaluator().fetch(&golden).map_err(|error| EvalError::backend(op, error))?)
    }

    fn shards(&mut self, value: ValueId, after_writes: bool) -> Result<Vec<Tensor>> {
        self.ensure_goldens()?;
        self.live(value)?;
        self.goldens.refresh(&self.module);
        self.fetch(if after_writes { self.goldens.latest(value) } else { value.into() })
    }

    fn on_each_device(&mut self, value: ValueId, after_writes: bool) -> Result<Vec<Tensor>> {
        let shards = self.shards(value, after_writes)?;
        let mesh = self.evaluator().mesh_of(owner(self.module.value(value)))?;
        Ok(shards.into_iter().cycle().take(mesh.device_count()).collect())
    }

    fn live(&self, value: ValueId) -> Result<ValueRef<'_>> {
        let live = self.module.is_value_live(value).then(|| self.module.value(value));
        live.ok_or_else(|| misuse!("{value} is not a value of this module"))
    }
}

/// The op that defines `value` or has it as an argument.
fn owner(value: ValueRef<'_>) -> OpRef<'_> {
    value.defining_op().or_else(|| value.block()?.parent_op()).unwrap_or(value.module().root())
}
