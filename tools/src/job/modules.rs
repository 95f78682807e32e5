//! Which modules a command line names.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fs, io};

use super::failure::Failure;

/// A module's file.
#[non_exhaustive]
pub struct Found {
    /// Its path.
    pub path: PathBuf,
    /// Its path within the folder that was named, or its own name.
    pub relative: PathBuf,
}

/// One of several equal parts of a list of modules.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Shard {
    index: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(index, count): (&str, &str)| {
            Some(Self { index: index.parse().ok()?, count: count.parse().ok()? })
        };
        let shard = text
            .split_once('/')
            .and_then(parse)
            .filter(|shard| shard.count > 0 && shard.index <= shard.count);
        shard.ok_or("expected I/N with I from 1 to N, such as 2/4")
    }
}

/// The files among `paths`, and the `.mlir` files anywhere in the folders, in order of their names.
pub fn find_modules(paths: &[PathBuf]) -> Result<Vec<Found>, Failure> {
    find_shard(paths, None)
}

pub(crate) fn find_shard(paths: &[PathBuf], shard: Option<Shard>) -> Result<Vec<Found>, Failure> {
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            found.push(Found { path: path.clone(), relative: path.file_name().unwrap_or_default().into() });
            continue;
        }
        let inside =
            search(path).map_err(|why| Failure::new(format!("cannot list '{}': {why}", path.display())))?;
        let relative = |file: &Path| file.strip_prefix(path).unwrap_or(file).to_owned();
        found.extend(inside.into_iter().map(|path| Found { relative: relative(&path), path }));
    }
    let (total, Shard { index, count }) = (found.len(), shard.unwrap_or(Shard { index: 1, count: 1 }));
    // Shard 0 is shard N, so that counting from either 0 or 1 covers every file.
    let taken: Vec<_> =
        found.into_iter().skip(index.checked_sub(1).unwrap_or(count - 1)).step_by(count).collect();
    match (taken.len(), total) {
        (_, 0) => Err(Failure::new("nothing was compared: no .mlir file was found")),
        (0, _) => Err(Failure::new(format!(
            "nothing was compared: shard {index}/{count} of {total} files is empty"
        ))),
        _ => Ok(taken),
    }
}

/// Links to folders are not followed, since they may form a loop.
fn search(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut files, mut folders) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let path = entry.path();
            if entry.file_type()?.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("mlir")) {
                files.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}
