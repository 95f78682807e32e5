//! The file formats, and telling them apart.

mod archive;
mod contents;
mod flatbuffer;
mod float8;
pub(super) mod npy;
mod pickle;
pub(super) mod safetensors;
mod strided;
mod tensorbin;
mod torch;

use super::error::{Parsed, fault};
use super::source::Source;
use archive::Archive;
pub(super) use contents::Contents;

/// Lists a file's tensors without reading their elements.
pub(super) fn read(source: &Source) -> Parsed<Contents> {
    let contents = match &source[..] {
        bytes if bytes.starts_with(npy::MAGIC) => {
            npy::read(source).map(|tensor| Contents::List(vec![vec![tensor]]))
        }
        bytes if torch::is_legacy(bytes) => torch::read_legacy(source),
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => read_zip(&Archive::open(source)?),
        bytes if safetensors::is_likely(bytes) => safetensors::read(source),
        bytes if tensorbin::is_likely(bytes) => {
            tensorbin::read(source).map(|shards| Contents::List(vec![shards]))
        }
        bytes => Err(fault!("{}", describe_unknown(bytes))),
    };
    source.release();
    contents
}

fn read_zip(archive: &Archive) -> Parsed<Contents> {
    match torch::folder_in(archive) {
        Some(folder) => torch::read_zip(archive, &folder),
        None => Ok(npy::read_zip(archive)),
    }
}

fn describe_unknown(bytes: &[u8]) -> &'static str {
    match bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes) {
        [] => "the file is empty",
        [b'<', ..] => "this is a web page or XML, not a tensor file",
        text if text.starts_with(b"version https://git-lfs") => {
            "this is a Git LFS pointer; `git lfs pull` fetches its tensors"
        }
        [b'M', b'L', 0xEF, b'R', ..] => "this is MLIR bytecode, not a tensor file",
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => "this is UTF-16 text, not a tensor file",
        [0x80, 2..=5, ..] => "this is a plain pickle, not a file from `torch.save`",
        _ => "not a safetensors, .npy, .npz, .pt or .tensorbin file, or truncated in its header",
    }
}
