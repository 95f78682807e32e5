//! Keeps one file of a command from taking the place of another.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use ttir_golden::files::{FileError, InputFiles, TensorSet};

use crate::job::Failure;

/// Reads the path of a tensor file to write. Its extension must not promise a format that the file will not have.
pub(crate) fn tensor_file() -> impl TypedValueParser<Value = PathBuf> {
    const OTHER_FORMATS: [&str; 9] = ["npy", "pt", "pth", "tensorbin", "mlir", "tc", "json", "csv", "txt"];
    PathBufValueParser::new().try_map(|path| {
        let extension = path.extension().unwrap_or_default();
        match OTHER_FORMATS.iter().find(|other| extension.eq_ignore_ascii_case(other)) {
            Some(other) => Err(format!("tensors are written as .safetensors or .npz, not as .{other}")),
            None if path == Path::new("-") => {
                Err("tensors are binary, so name a file, or /dev/stdout".into())
            }
            None => Ok(path),
        }
    })
}

/// The tensors of all `paths`, if any is given. One that is given twice counts once.
pub(crate) fn open_inputs(paths: &[PathBuf], rounds: bool) -> Result<Option<TensorSet>, FileError> {
    let is_new = |&(index, path): &(usize, &PathBuf)| !paths[..index].iter().any(|it| is_same_file(it, path));
    let sets = paths.iter().enumerate().filter(is_new).map(|(_, path)| TensorSet::open(path));
    Ok(TensorSet::joined(sets.collect::<Result<_, _>>()?).map(|set| set.with_rounding(rounds)))
}

/// Refuses `outputs` of which two are one file, or one is among the `modules` or the `tensors` that are read.
pub(crate) fn refuse_clashes<'a>(
    outputs: impl IntoIterator<Item = &'a PathBuf>,
    modules: impl IntoIterator<Item = &'a PathBuf> + Clone,
    tensors: &InputFiles,
) -> Result<(), Failure> {
    let mut taken = Vec::new();
    for output in outputs {
        tensors.refuse_as_output(output)?;
        let Some(file) = identity(output) else { continue };
        let why = if taken.contains(&file) {
            "two outputs name the same file"
        } else if modules.clone().into_iter().any(|input| identity(input).as_ref() == Some(&file)) {
            "this input would be replaced by a file of another kind"
        } else {
            taken.push(file);
            continue;
        };
        return Err(Failure::new(format!("{}: {why}", output.display())));
    }
    Ok(())
}

/// Whether `path` is standard input or output, a device or a pipe, and so has no place in a folder.
pub(crate) fn is_stream(path: &Path) -> bool {
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name));
    path == Path::new("-") || is_descriptor || path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// Whether both name one file, which need not exist yet.
pub(crate) fn is_same_file(first: &Path, second: &Path) -> bool {
    identity(first).is_some_and(|first| Some(first) == identity(second))
}

fn identity(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(Some(path).filter(|path| !is_stream(path))?).ok()?;
    path.canonicalize().ok().or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
}
