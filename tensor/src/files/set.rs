//! The tensors of a file or a folder, by name.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::checkpoint::Checkpoint;
use super::error::Parsed;
use super::format::{self, Contents};
use super::key::{self, RESULT_PREFIXES};
use super::source::Source;
use super::stored::Lazy;
use super::{FileError, Key, Shards, Signature, StoredTensor, folder};
use crate::Tensor;

/// The tensors of a file or a folder, as `--inputs` and `--actual` take it, or of [several](Self::joined).
///
/// Opening reads only a file's header or a folder's listing. A damaged entry is an error only when
/// it is looked up. The set remembers what was looked up: see [`unclaimed`](Self::unclaimed).
pub struct TensorSet {
    path: Arc<Path>,
    entries: Vec<Entry>,
    pub(super) parts: Vec<Part>,
    pub(super) rounds: bool,
    /// The entries of each name, with their devices. `KEY@1` is found under both `KEY` and `KEY@1`.
    index: HashMap<String, Vec<(Option<usize>, usize)>>,
}

/// One file or folder of a set.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) path: Arc<Path>,
    pub(super) is_list: bool,
    pub(super) is_on_disk: bool,
    /// Of a Hugging Face checkpoint, whether it ties its word embeddings.
    pub(super) ties: Option<bool>,
    /// The file, unless this is a folder.
    source: Option<Source>,
}

struct Entry {
    name: String,
    place: Place,
    part: usize,
    claimed: AtomicBool,
}

#[derive(Clone)]
enum Place {
    Inside(Parsed<Vec<Lazy>>),
    /// Inside this file of a checkpoint.
    Shard(Arc<Path>, Parsed<Vec<Lazy>>),
    File(PathBuf),
}

impl TensorSet {
    /// Opens a folder, or a file of any supported format, which is told from its content. The folder of a
    /// Hugging Face model, and its index of shards, give the model's weights.
    ///
    /// Files are mapped, so no other process may change them while the set or its tensors live.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let checkpoint = Checkpoint::at(path);
        let mut set = if path.is_dir() || checkpoint.is_some() {
            let files = if path.is_dir() { folder::list(path) } else { Ok(Vec::new()) };
            let files = files.map_err(|error| FileError::new(path, error))?;
            let taken: HashSet<_> = files.iter().map(|(name, _)| name.clone()).collect();
            let weights = checkpoint.as_ref().map(Checkpoint::tensors).transpose()?.into_iter().flatten();
            let weights = weights.filter(|(name, ..)| !taken.contains(name));
            let files = files.into_iter().map(|(name, file)| (name, Place::File(file)));
            Self::new(path, files.chain(weights.map(|(name, file, value)| (name, Place::Shard(file, value)))))
        } else {
            Self::read(path, &Source::map(path).map_err(|fault| fault.in_file(path))?)?
        };
        set.parts[0].is_on_disk = true;
        set.parts[0].ties = checkpoint.as_ref().map(Checkpoint::ties_embeddings).transpose()?;
        Ok(set)
    }

    /// The tensors of all `sets`, if there are any. Among several, a file of one tensor is named as in a folder, and
    /// tensors that no name binds supply the arguments that are left, in order.
    pub fn joined(mut sets: Vec<Self>) -> Option<Self> {
        if sets.len() < 2 {
            return sets.pop();
        }
        let paths: Vec<_> = sets.iter().map(|set| set.path.display().to_string()).collect();
        let (mut parts, mut entries) = (Vec::new(), Vec::new());
        for set in sets {
            let (stem, is_list, count) = (folder::stem(&set.path), set.is_list(), set.entries.len());
            for Entry { name, place, part, .. } in set.entries {
                let name = match (is_list, count) {
                    (false, _) => name,
                    (true, 1) => stem.clone(),
                    (true, _) => format!("{stem} #{name}"),
                };
                entries.push((name, place, parts.len() + part));
            }
            parts.extend(set.parts);
        }
        Some(Self::of_parts(Path::new(&paths.join(" + ")), parts, entries.into_iter()))
    }

    /// Sets whether [`arguments`](Self::arguments) rounds floats to their declared type, to nearest even.
    pub fn with_rounding(self, rounds: bool) -> Self {
        Self { rounds, ..self }
    }

    /// Opens a file that is already in memory. Errors call it `name`.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: Vec<u8>) -> Result<Self, FileError> {
        Self::read(name.as_ref(), &Source::owned(bytes))
    }

    /// Tensors that are in memory, by name: for each, one that all devices hold, or one for each device.
    /// Errors call the set `name`.
    pub fn from_named(
        name: impl AsRef<Path>,
        values: impl IntoIterator<Item = (String, Vec<Tensor>)>,
    ) -> Self {
        let place = |tensors: Vec<Tensor>| Place::Inside(tensors.into_iter().map(Lazy::loaded).collect());
        Self::new(name.as_ref(), values.into_iter().map(|(name, tensors)| (name, place(tensors))))
    }

    /// As [`from_named`](Self::from_named), for a [list](Self::is_list).
    pub fn from_list(name: impl AsRef<Path>, values: impl IntoIterator<Item = Vec<Tensor>>) -> Self {
        let named = values.into_iter().enumerate().map(|(position, value)| (position.to_string(), value));
        Self::from_named(name, named).into_list()
    }

    fn into_list(mut self) -> Self {
        self.parts[0].is_list = true;
        self
    }

    fn read(path: &Path, source: &Source) -> Result<Self, FileError> {
        let mut set = match format::read(source).map_err(|fault| fault.in_file(path))? {
            Contents::Named(values) => {
                Self::new(path, values.into_iter().map(|(name, value)| (name, Place::Inside(value))))
            }
            Contents::List(values) => {
                let entry = |(position, value): (usize, _)| (position.to_string(), Place::Inside(Ok(value)));
                Self::new(path, values.into_iter().enumerate().map(entry)).into_list()
            }
        };
        set.parts[0].source = Some(source.clone());
        Ok(set)
    }

    fn new(path: &Path, places: impl Iterator<Item = (String, Place)>) -> Self {
        let part = Part { path: path.into(), is_list: false, is_on_disk: false, ties: None, source: None };
        Self::of_parts(path, vec![part], places.map(|(name, place)| (name, place, 0)))
    }

    fn of_parts(path: &Path, parts: Vec<Part>, places: impl Iterator<Item = (String, Place, usize)>) -> Self {
        let entries: Vec<_> =
            places.map(|(name, place, part)| Entry { name, place, part, claimed: false.into() }).collect();
        let mut index = HashMap::<_, Vec<_>>::new();
        for (position, Entry { name, .. }) in entries.iter().enumerate() {
            index.entry(name.clone()).or_default().push((None, position));
            if let Some((shared, device)) = key::split_device(name) {
                index.entry(shared.to_owned()).or_default().push((Some(device), position));
            }
        }
        Self { path: path.into(), entries, parts, rounds: false, index }
    }

    /// Brings a small file into memory ahead of its use. It is work for a thread that would be idle.
    pub fn preload(&self) {
        const SMALL: usize = 32 << 20;
        let sources = self.parts.iter().filter_map(|part| part.source.as_ref());
        sources.filter(|source| source.len() <= SMALL).for_each(Source::preload);
    }

    /// The file or folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the file holds one tensor or a list, without names. They are then named `0`, `1`, ...,
    /// and stand for the arguments or the results in order, whichever are asked for.
    pub fn is_list(&self) -> bool {
        matches!(&self.parts[..], [part] if part.is_list)
    }

    /// Every key, or every file name without its extension. Keys of nested dicts are joined by `/`.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.entries.iter().map(|entry| entry.name.as_str())
    }

    /// The value with this name, gathered from its devices' entries if it has those.
    pub fn get(&self, name: &str) -> Result<Option<Shards>, FileError> {
        let Some(found) = self.index.get(name) else { return Ok(None) };
        found.iter().for_each(|&(_, entry)| self.entries[entry].claimed.store(true, Relaxed));
        // A device's own entry says more than one that names no device.
        let by_device = found.iter().any(|(device, _)| device.is_some());
        let mut chosen = BTreeMap::new();
        for &(device, entry) in found.iter().filter(|(device, _)| device.is_some() == by_device) {
            let entry = &self.entries[entry];
            if let Some(other) = chosen.insert(device, entry) {
                return Err(self.error(match [other, entry].map(|entry| self.file_of(entry)) {
                    [first, second] if first != second && self.parts.len() > 1 => {
                        format!("both {} and {} hold `{name}`", first.display(), second.display())
                    }
                    _ => format!("both {other} and {entry} hold `{name}`"),
                }));
            }
        }
        let mut shards = BTreeMap::new();
        for (device, entry) in chosen {
            let mut tensors = self.tensors(entry)?;
            match (device, tensors.len()) {
                (_, 0) => return Err(self.error(format!("{entry} holds no tensor"))),
                (None, _) => return Ok(Some(Shards::listed(name, tensors))),
                (_, 1) => shards.insert(device, tensors.remove(0)),
                (_, count) => return Err(self.error(format!("{entry} holds {count} tensors for one device"))),
            };
        }
        Ok(Some(Shards::new(name, shards)))
    }

    /// The value under `key`.
    pub fn value(&self, key: &Key) -> Result<Option<Shards>, FileError> {
        self.get(&key.to_string())
    }

    /// A function's result: `FUNC/resultN`, `resultN`, `device_output_N[_device_D]`, or item `N` of a list.
    pub fn result(&self, function: &Signature, index: usize) -> Result<Option<Shards>, FileError> {
        match self.is_list() {
            true => self.get(&index.to_string()),
            false => self.first_of(function, &RESULT_PREFIXES.map(|prefix| format!("{prefix}{index}"))),
        }
    }

    /// What tt-mlir dumped for the ops at a location, from its files `<loc>_<device>_device.pt`.
    ///
    /// `location` is the name alone, as in `add.5`, or the whole of `loc("add.5")`. Locations that
    /// differ only in characters that file names cannot hold give the same [`Shards::name`].
    pub fn at_location(&self, function: &Signature, location: &str) -> Result<Option<Shards>, FileError> {
        let mut spellings = vec![key::location_stem(&format!("loc(\"{location}\")"))];
        spellings.extend(location.starts_with("loc(").then(|| key::location_stem(location)));
        self.first_of(function, &spellings)
    }

    /// The names that no lookup has asked for, apart from arguments and tt-mlir's own goldens.
    pub fn unclaimed(&self) -> impl Iterator<Item = &str> {
        let left = self.entries.iter().filter(|entry| !entry.claimed.load(Relaxed));
        left.map(|entry| entry.name.as_str()).filter(|name| !key::is_input_or_golden(name))
    }

    /// Whether any tensor is named after a location.
    pub fn has_locations(&self) -> bool {
        self.names().any(|name| name.contains("loc("))
    }

    /// This set, and flat copies of those `values` whose keys it lacks. Nothing has been looked up in it.
    pub fn extended(&self, values: Vec<(Key, Shards)>) -> Self {
        let mut places: Vec<_> =
            self.entries.iter().map(|it| (it.name.clone(), it.place.clone(), it.part)).collect();
        let mut added = HashSet::new();
        for (key, shards) in values {
            if self.contains(&key.to_string()) || !added.insert(key.clone()) {
                continue;
            }
            for (device, tensor) in shards.iter() {
                let mut flat = tensor.lazy.clone();
                flat.shape = vec![flat.shape.iter().product()];
                let name = device.map_or(key.clone(), |device| key.on_device(device)).to_string();
                places.push((name, Place::Inside(Ok(vec![flat])), 0));
            }
        }
        Self::of_parts(&self.path, self.parts.clone(), places.into_iter()).with_rounding(self.rounds)
    }

    /// The position of the file or folder that holds `name`, which the set must contain.
    pub(super) fn part_of(&self, name: &str) -> usize {
        self.entries[self.index[name][0].1].part
    }

    /// The [`Part::ties`] of that.
    pub(super) fn ties_of(&self, name: &str) -> Option<bool> {
        self.parts[self.part_of(name)].ties
    }

    /// What is wrong with each entry that cannot be read, such as a pickled class.
    pub(super) fn faults(&self) -> impl Iterator<Item = String> {
        self.entries.iter().filter_map(|entry| match &entry.place {
            Place::Inside(Err(fault)) => Some(format!("{entry} was skipped: {}", fault.0)),
            _ => None,
        })
    }

    fn file_of(&self, entry: &Entry) -> Arc<Path> {
        match &entry.place {
            Place::Inside(_) => self.parts[entry.part].path.clone(),
            Place::Shard(file, _) => file.clone(),
            Place::File(file) => file.as_path().into(),
        }
    }

    pub(super) fn contains(&self, name: &str) -> bool {
        self.index.contains_key(name)
    }

    /// An error about this file or folder.
    pub fn error(&self, cause: impl fmt::Display) -> FileError {
        FileError::new(&self.path, cause)
    }

    fn first_of(&self, function: &Signature, names: &[String]) -> Result<Option<Shards>, FileError> {
        let scopes = function.scopes();
        let mut names =
            scopes.iter().flat_map(|scope| names.iter().map(move |name| format!("{scope}{name}")));
        names.find(|name| self.contains(name)).map_or(Ok(None), |name| self.get(&name))
    }

    fn tensors(&self, entry: &Entry) -> Result<Vec<StoredTensor>, FileError> {
        let (subject, value) = match &entry.place {
            Place::Inside(value) | Place::Shard(_, value) => (format!("tensor {entry}"), value.clone()),
            Place::File(file) => ("its tensor".to_owned(), folder::read_value(file)),
        };
        let path = self.file_of(entry);
        let value = value.map_err(|fault| match entry.place {
            Place::Inside(_) | Place::Shard(..) => fault.in_file(&path).about(&subject),
            Place::File(_) => fault.in_file(&path),
        })?;
        Ok(value.into_iter().map(|lazy| StoredTensor::new(lazy, &path, &subject)).collect())
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Place::Inside(_) | Place::Shard(..) => write!(f, "`{}`", self.name),
            Place::File(file) => write!(f, "`{}`", file.file_name().unwrap_or_default().display()),
        }
    }
}

impl fmt::Debug for TensorSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TensorSet({} entries in {})", self.entries.len(), self.path.display())
    }
}
