//! Finding the tensor files of a folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::error::{Parsed, ensure};
use super::format::{self, Contents};
use super::source::Source;
use super::stored::Lazy;

/// Files with these extensions count as tensor files even if damaged, so that the damage is reported.
const EXTENSIONS: [&str; 8] = ["safetensors", "npy", "npz", "pt", "pth", "ckpt", "bin", "tensorbin"];

/// The tensor files of `folder` and of the folders just inside it, named `STEM` and `INNER/STEM`.
pub(super) fn list(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for path in children(folder)? {
        if path.is_dir() {
            let inner = path.file_name().unwrap_or_default().to_string_lossy();
            let paths = children(&path).unwrap_or_default().into_iter().filter(|path| has_extension(path));
            files.extend(paths.map(|path| (format!("{inner}/{}", stem(&path)), path)));
        } else if has_extension(&path) || open(&path).is_ok() {
            files.push((stem(&path), path));
        }
    }
    Ok(files)
}

/// The one value that a file of a folder holds: a tensor, or one for each device.
pub(super) fn read_value(path: &Path) -> Parsed<Vec<Lazy>> {
    let values = match open(path)? {
        Contents::List(values) => values,
        Contents::Named(entries) => {
            ensure!(entries.len() == 1, "holds {} named tensors, but one is expected", entries.len());
            entries.into_iter().map(|(_, value)| value).collect::<Parsed<_>>()?
        }
    };
    ensure!(!values.is_empty(), "holds no tensor");
    Ok(values.into_iter().flatten().collect())
}

fn open(path: &Path) -> Parsed<Contents> {
    format::read(&Source::map(path)?)
}

pub(super) fn children(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn has_extension(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
