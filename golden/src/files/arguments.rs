//! Matching stored tensors to a function's arguments.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::key::ARGUMENT_PREFIXES;
use super::{FileError, Key, Shards, TensorSet};
use crate::DType;

/// Where checkpoints keep a model's parameters.
const CHECKPOINT_SCOPES: [&str; 4] = ["state_dict/", "model_state_dict/", "model/", "model/state_dict/"];

/// What a file needs to know of a function.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Signature {
    /// The `FUNC` of its keys: see [`Key::function_names`].
    pub name: String,
    /// Its arguments.
    pub parameters: Vec<Parameter>,
    /// The number of devices in the mesh; 1 by default.
    pub devices: usize,
    /// Its position among the public functions, as in tt-mlir's folder `program_N`; 0 by default.
    pub program: usize,
}

/// What a function declares of one argument.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Parameter {
    /// The type in which the elements are stored.
    pub dtype: DType,
    /// The shape on one device.
    pub shape: Vec<usize>,
    /// Its `ttir.name`.
    pub name: Option<String>,
}

/// What a [`TensorSet`] supplies to one function.
#[derive(Debug, Clone)]
pub struct Arguments {
    path: PathBuf,
    function: Signature,
    supplied: Vec<Option<Shards>>,
}

impl Parameter {
    /// An argument without a name.
    pub fn new(dtype: DType, shape: &[usize]) -> Self {
        Self { dtype, shape: shape.to_vec(), name: None }
    }

    /// This argument, with a `ttir.name`.
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..self }
    }
}

impl Signature {
    /// The first function of a module that runs on one device.
    pub fn new(name: &str, parameters: Vec<Parameter>) -> Self {
        Self { name: name.to_owned(), parameters, devices: 1, program: 0 }
    }

    /// What may precede the names of this function's tensors, the most specific first.
    pub(super) fn scopes(&self) -> [String; 3] {
        [format!("{}/", self.name), format!("program_{}/", self.program), String::new()]
    }

    fn describe(&self, index: usize) -> String {
        let name = self.parameters[index].name.as_ref().map(|name| format!(" (`{name}`)"));
        format!("argument {index}{} of @{}", name.unwrap_or_default(), self.name)
    }
}

impl TensorSet {
    /// The tensors for a function's arguments, each with the declared shape and type.
    ///
    /// A wrong shape or number of devices is an error now. A value that the declared type cannot
    /// hold is an error when the tensor is loaded. The caller decides whether arguments may be
    /// missing, by [`Arguments::require_all`] or [`Arguments::require_any`].
    pub fn arguments(&self, function: &Signature) -> Result<Arguments, FileError> {
        let (count, held) = (function.parameters.len(), self.names().len());
        if self.is_list() && held > count {
            return Err(self.error(format!("holds {held} tensors, but @{} takes {count}", function.name)));
        }
        let names = match self.is_list() {
            true => (0..count).map(|index| Some(index.to_string())).collect(),
            false => self.argument_names(function),
        };
        let supplied = names.iter().enumerate().map(|(index, name)| {
            let found = name.as_ref().map_or(Ok(None), |name| self.get(name))?;
            found.map(|shards| conform(&shards, function, index, self.path())).transpose()
        });
        let supplied = supplied.collect::<Result<_, _>>()?;
        Ok(Arguments { path: self.path().to_owned(), function: function.clone(), supplied })
    }

    /// The entry for each argument. `FUNC/argN` always wins. The other ways of naming arguments count
    /// by how many they supply, since one argument's `ttir.name` may read as another's position.
    fn argument_names(&self, function: &Signature) -> Vec<Option<String>> {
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

impl Arguments {
    /// For each argument: nothing, one shared tensor, or a tensor for every device.
    pub fn supplied(&self) -> &[Option<Shards>] {
        &self.supplied
    }

    /// The positions of the arguments that are not supplied.
    pub fn missing(&self) -> impl Iterator<Item = usize> {
        (0..self.supplied.len()).filter(|&index| self.supplied[index].is_none())
    }

    /// The arguments, or an error that names the first ones that are missing.
    pub fn require_all(self) -> Result<Vec<Shards>, FileError> {
        match self.missing().count() {
            0 => Ok(self.supplied.into_iter().flatten().collect()),
            _ => Err(self.shortage()),
        }
    }

    /// The arguments, or an error if the function has some and none is supplied.
    pub fn require_any(self) -> Result<Vec<Option<Shards>>, FileError> {
        match self.supplied.is_empty() || self.supplied.iter().any(Option::is_some) {
            true => Ok(self.supplied),
            false => Err(self.shortage()),
        }
    }

    fn shortage(&self) -> FileError {
        const NAMED: usize = 3;
        let mut missing: Vec<_> =
            self.missing().take(NAMED).map(|index| self.function.describe(index)).collect();
        let more = self.missing().count() - missing.len();
        missing.extend((more > 0).then(|| format!("and {more} more")));
        let hint = "tensors are matched by `FUNC/argN`, `argN`, `input_N`, `arr_N` or the `ttir.name`";
        FileError::new(&self.path, format!("has no tensor for {}; {hint}", missing.join(", ")))
    }
}
