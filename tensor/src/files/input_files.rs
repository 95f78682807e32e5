//! The files that a job reads tensors from. They may be the only record of a device's run.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use file_id::{FileId, get_file_id};

use super::checkpoint::Checkpoint;
use super::{FileError, TensorSet, folder};

/// The tensor files of a job, which none of its outputs may replace. Clones are cheap.
///
/// ```
/// use ttir_tensor::files::InputFiles;
///
/// let dump = tempfile::tempdir()?;
/// std::fs::write(dump.path().join("arg0.npy"), "")?;
/// let inputs = InputFiles::at([dump.path()]);
/// assert!(inputs.refuse_as_output(dump.path().join("arg0.npy")).is_err());
/// inputs.refuse_as_output(dump.path().join("results.npz"))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct InputFiles(Arc<HashMap<FileId, Input>>);

#[derive(Debug, Clone)]
struct Input {
    /// Absolute, since a program may change its folder.
    path: PathBuf,
    len: u64,
}

impl InputFiles {
    /// The files that [`TensorSet::open`] finds at `paths`. What it cannot open is left for it to report.
    pub fn at(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let mut files = Self::default();
        paths.into_iter().for_each(|path| files.add_path(path.as_ref()));
        files
    }

    /// Adds the files of `set`, unless it was made in memory.
    pub fn add(&mut self, set: &TensorSet) {
        set.parts.iter().filter(|part| part.is_on_disk).for_each(|part| self.add_path(&part.path));
    }

    fn add_path(&mut self, path: &Path) {
        let mut files = match folder::list(path) {
            Ok(listed) => listed.into_iter().map(|(_, file)| file).collect(),
            Err(_) => vec![path.to_owned()],
        };
        files.extend(Checkpoint::at(path).iter().flat_map(Checkpoint::files));
        let describe = |file: PathBuf| {
            let len = file.metadata().ok().filter(|it| it.is_file())?.len();
            Some((get_file_id(&file).ok()?, Input { path: std::path::absolute(file).ok()?, len }))
        };
        Arc::make_mut(&mut self.0).extend(files.into_iter().filter_map(describe));
    }

    /// Fails if `output` is one of the files, by any name or link.
    pub fn refuse_as_output(&self, output: impl AsRef<Path>) -> Result<(), FileError> {
        let output = output.as_ref();
        let input = get_file_id(output).ok().and_then(|id| self.0.get(&id).filter(|input| input.is(id)));
        input.map_or(Ok(()), |input| {
            let input = input.path.display();
            Err(FileError::new(
                output,
                format!("the tensor input {input} would be replaced; name another output"),
            ))
        })
    }

    /// Fails if a file has become shorter. What it lost of its last page was read as zeros, without a fault.
    pub fn refuse_shrunk(&self) -> Result<(), FileError> {
        let has_shrunk = |&(&id, input): &(&FileId, &Input)| {
            input.path.metadata().is_ok_and(|now| now.len() < input.len) && input.is(id)
        };
        let shrunk = self.0.iter().find(has_shrunk);
        shrunk.map_or(Ok(()), |(_, input)| {
            Err(FileError::new(&input.path, "the file shrank while it was in use"))
        })
    }
}

impl Input {
    /// Whether the path still leads to that file. The id of a deleted file is soon given to another.
    fn is(&self, id: FileId) -> bool {
        get_file_id(&self.path).is_ok_and(|now| now == id)
    }
}
