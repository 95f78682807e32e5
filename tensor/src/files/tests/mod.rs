//! The files in `data` were written by PyTorch and NumPy: see `data/generate.py`.

mod binding;
mod checkpoints;
mod damage;
mod formats;
mod writing;

use std::path::{Path, PathBuf};

use super::*;
use crate::{DType, Tensor};

const CHECKPOINT: &[u8] = include_bytes!("data/checkpoint.pt");
const LEGACY: &[u8] = include_bytes!("data/legacy.pt");
const LIST: &[u8] = include_bytes!("data/list.pt");
const ARRAYS: &[u8] = include_bytes!("data/arrays.npz");

fn tensor(dtype: DType, shape: &[usize], values: impl IntoIterator<Item = i32>) -> Tensor {
    Tensor::from_values(dtype, shape, values).unwrap()
}

fn open(bytes: &[u8]) -> Result<TensorSet, FileError> {
    TensorSet::from_bytes("sample", bytes.to_vec())
}

fn load(set: &TensorSet, name: &str) -> Vec<Tensor> {
    set.get(name).unwrap().unwrap().load().unwrap()
}

/// Opens a file and loads all of it.
fn load_all(bytes: &[u8]) -> Result<Vec<Tensor>, FileError> {
    let set = open(bytes)?;
    let values = set.names().map(|name| set.get(name)?.unwrap().load());
    Ok(values.collect::<Result<Vec<_>, _>>()?.concat())
}

fn save<K: AsRef<str>>(path: &Path, tensors: &[(K, Tensor)]) -> PathBuf {
    let mut writer = TensorWriter::create(path).unwrap();
    tensors.iter().for_each(|(key, tensor)| writer.add(key.as_ref(), tensor).unwrap());
    writer.finish().unwrap();
    path.to_owned()
}

fn npy(header: &str, data: &[u8]) -> Vec<u8> {
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

/// A `.tensorbin` file of one matrix in 32x32 tiles.
fn tensorbin(dtype: u32, shape: [u32; 2], data: &[u8]) -> Vec<u8> {
    aligned_tensorbin(dtype, &shape, &[32, 32], data)
}

/// The same, for up to four dimensions that are each padded to their `alignments`.
fn aligned_tensorbin(dtype: u32, shape: &[u32], alignments: &[u32], data: &[u8]) -> Vec<u8> {
    // All tables share one vtable, in which field `n` is the word `n + 1` of the table.
    let mut words = vec![20, 14 | 24 << 16, 4 | 8 << 16, 12 | 16 << 16, 20];
    let (root, spec, layout, page, tile) = (5, 11, 17, 23, 29);
    let (sizes, alignment, shards, shard, place) = (35, 40, 45, 47, 53);
    words.resize(58, 0);
    [root, spec, layout, page, tile, shard].into_iter().for_each(|table| words[table] = 4 * table as u32 - 4);
    let links =
        [(root + 1, spec), (root + 3, shards), (spec + 1, sizes), (spec + 2, layout), (layout + 3, page)];
    let more = [(layout + 5, alignment), (page + 1, tile), (shards + 1, shard), (shard + 2, place)];
    links.into_iter().chain(more).for_each(|(from, to)| words[from] = 4 * (to - from) as u32);
    let mut put = |at: usize, values: &[u32]| words[at..][..values.len()].copy_from_slice(values);
    put(layout + 1, &[dtype, 2]);
    put(tile + 1, &[32, 32]);
    put(shard + 1, &[1]);
    put(sizes, &[&[shape.len() as u32], shape].concat());
    put(alignment, &[&[alignments.len() as u32], alignments].concat());
    put(shards, &[1]);
    put(place + 2, &[data.len() as u32]);
    [&(4 * words.len() as u64).to_le_bytes(), bytemuck::cast_slice(&words), data].concat()
}
