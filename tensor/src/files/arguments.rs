//! Matching stored tensors to a function's arguments.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;

use super::key::ARGUMENT_PREFIXES;
use super::{FileError, Key, Parameter, Shards, Signature, TensorSet};

/// Where checkpoints keep a model's parameters.
const CHECKPOINT_SCOPES: [&str; 4] = ["state_dict/", "model_state_dict/", "model/", "model/state_dict/"];

impl TensorSet {
    /// For each argument: nothing, one shared tensor, or a tensor for every device, in the declared type
    /// and shape. A value that this type cannot hold is an error only when the tensor is loaded.
    pub fn arguments(&self, function: &Signature) -> Result<Vec<Option<Shards>>, FileError> {
        let (count, held) = (function.parameters.len(), self.names().len());
        if self.is_list() && held > count {
            return Err(self.error(format!("holds {held} tensors, but @{} takes {count}", function.name)));
        }
        let names = self.argument_names(function);
        let supplied = names.iter().enumerate().map(|(index, name)| {
            let found = name.as_ref().map_or(Ok(None), |name| self.get(name))?;
            found.map(|shards| conform(&shards, function, index, self.path())).transpose()
        });
        supplied.collect()
    }

    /// For each argument, the shape of the one tensor that is stored for all devices, if there is such.
    pub fn argument_shapes(&self, function: &Signature) -> Vec<Option<Vec<usize>>> {
        let shape = |name: Option<String>| Some(self.get(&name?).ok()??.shared()?.shape().to_vec());
        self.argument_names(function).into_iter().map(shape).collect()
    }

    /// The entry for each argument. `FUNC/argN` always wins. The other ways of naming arguments count
    /// by how many they supply, since one argument's `ttir.name` may read as another's position.
    fn argument_names(&self, function: &Signature) -> Vec<Option<String>> {
        if self.is_list() {
            return (0..function.parameters.len()).map(|index| Some(index.to_string())).collect();
        }
        let spell = |name: &dyn Fn(usize, &Parameter) -> Option<String>| -> Vec<Option<String>> {
            let names =
                function.parameters.iter().enumerate().map(|(index, parameter)| name(index, parameter));
            names.map(|name| name.filter(|name| self.contains(name))).collect()
        };
        let scopes = function.scopes();
        let mut schemes = Vec::new();
        for scope in scopes.iter().map(String::as_str).chain(CHECKPOINT_SCOPES) {
            schemes.push(spell(&|_, parameter| Some(format!("{scope}{}", parameter.name.as_ref()?))));
            let positions = |prefix| spell(&|index, _| Some(format!("{scope}{prefix}{index}")));
            schemes.extend(ARGUMENT_PREFIXES.map(positions));
        }
        schemes.sort_by_cached_key(|names| Reverse(names.iter().flatten().count()));

        let mut chosen = spell(&|index, _| Some(Key::argument(&function.name, index).to_string()));
        for scheme in schemes {
            let taken: HashSet<String> = chosen.iter().flatten().cloned().collect();
            for (slot, name) in chosen.iter_mut().zip(scheme).filter(|(slot, _)| slot.is_none()) {
                *slot = name.filter(|name| !taken.contains(name));
            }
        }
        chosen
    }
}

fn conform(shards: &Shards, function: &Signature, index: usize, path: &Path) -> Result<Shards, FileError> {
    let (parameter, argument) = (&function.parameters[index], function.describe(index));
    let devices = || shards.iter().filter_map(|(device, _)| device);
    if shards.shared().is_none() && !devices().eq(0..function.devices) {
        let (found, mesh) = (devices().collect::<Vec<_>>(), function.devices);
        let cause = format!("`{}` has tensors for devices {found:?}, but the mesh has {mesh}", shards.name());
        return Err(FileError::new(path, cause).about(argument));
    }
    shards.try_map(|tensor| {
        let mut tensor = tensor.clone();
        tensor.subject = format!("{}, for {argument}", tensor.subject).into();
        tensor.with_shape(&parameter.shape)?.with_dtype(parameter.dtype)
    })
}
