//! A model as Hugging Face's libraries save it: a file of weights or several with an index, and `config.json`.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::error::{FileError, Parsed, ensure, fault};
use super::folder::children;
use super::format::{self, Contents};
use super::limits::{CHECKPOINT_SHARDS, JSON_BYTES};
use super::names::Name;
use super::source::Source;
use super::stored::Lazy;

/// The files of weights, by stem and extension. A folder often has several, and the first counts.
const WEIGHTS: [(&str, &str); 4] = [
    ("model", "safetensors"),
    ("diffusion_pytorch_model", "safetensors"),
    ("pytorch_model", "bin"),
    ("diffusion_pytorch_model", "bin"),
];
const INDEX_SUFFIX: &str = ".index.json";
const CONFIG: &str = "config.json";

const HEADS: &[&str] = &[
    "lm_head.weight",
    "lm_head.decoder.weight",
    "cls.predictions.decoder.weight",
    "vocab_projector.weight",
    "proj_out.weight",
    "embed_out.weight",
];
const EMBEDDINGS: &[&str] =
    &["shared.weight", "embed_tokens.weight", "wte.weight", "word_embeddings.weight", "embed_in.weight"];

/// The ends of names that a checkpoint may leave out, those that then stand in, and whether that is so only if the
/// config ties the word embeddings.
const TIES: [(&[&str], &[&str], bool); 6] = [
    (&["shared.weight"], &["embed_tokens.weight"], false),
    (&["embed_tokens.weight"], &["shared.weight"], false),
    (HEADS, EMBEDDINGS, true),
    (EMBEDDINGS, HEADS, true),
    (&["cls.predictions.decoder.bias"], &["cls.predictions.bias"], true),
    (&["lm_head.decoder.bias"], &["lm_head.bias"], true),
];

/// The ends of the names that may hold the parameter `name`, the likeliest first, each with its condition.
pub(super) fn stand_ins(name: &Name) -> impl Iterator<Item = (Name, bool)> {
    let ties = TIES.iter().filter(|(ends, ..)| ends.iter().any(|end| name.ends_in(Name::new(end).words())));
    ties.flat_map(|&(_, others, needs_tie)| others.iter().map(move |other| (Name::new(other), needs_tie)))
}

/// The files of a checkpoint.
pub(super) struct Checkpoint {
    weights: Weights,
    config: Option<PathBuf>,
}

enum Weights {
    Files(Vec<PathBuf>),
    Index(PathBuf),
}

/// A tensor's name, its file, and the tensor.
pub(super) type Located = (String, Arc<Path>, Parsed<Vec<Lazy>>);

#[derive(Deserialize)]
struct Index {
    weight_map: BTreeMap<String, PathBuf>,
}

#[derive(Deserialize)]
struct Config {
    tie_word_embeddings: Option<bool>,
    /// A model of several parts has a config for each.
    #[serde(flatten)]
    others: BTreeMap<String, serde_json::Value>,
}

impl Checkpoint {
    /// The checkpoint that `path` is the folder of, the index of, or the only file of weights of.
    pub(super) fn at(path: &Path) -> Option<Self> {
        let own = lowercase_name(path);
        let is_weights = WEIGHTS.iter().any(|(stem, extension)| own == format!("{stem}.{extension}"));
        let weights = match own.ends_with(INDEX_SUFFIX) {
            _ if path.is_dir() => Weights::among(&children(path).ok()?)?,
            true => Weights::Index(path.into()),
            false if is_weights => Weights::Files(vec![path.into()]),
            false => return None,
        };
        let folder = if path.is_dir() { path.into() } else { path.with_file_name(".") };
        let config =
            children(&folder).unwrap_or_default().into_iter().find(|it| lowercase_name(it) == CONFIG);
        // Any program may call its file `model.safetensors`.
        (config.is_some() || path.is_dir() || !is_weights).then_some(Self { weights, config })
    }

    /// All files that are read.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let weights = match &self.weights {
            Weights::Files(files) => files.clone(),
            Weights::Index(path) => {
                let shards = read_index(path).into_iter().flat_map(|index| index.weight_map.into_values());
                let shards = shards.collect::<BTreeSet<_>>().into_iter();
                shards.map(|shard| path.with_file_name(shard)).chain([path.clone()]).collect()
            }
        };
        weights.into_iter().chain(self.config.clone()).collect()
    }

    /// Whether the output head is the input embedding. A config that does not say means that it is.
    pub(super) fn ties_embeddings(&self) -> Result<bool, FileError> {
        let Some(path) = &self.config else { return Ok(false) };
        // Python writes these two words for floats, although JSON lacks them. No number is read here.
        let standard = |text: String| text.replace("Infinity", "0").replace("NaN", "0");
        let Config { tie_word_embeddings: stated, others } = read_json(path, standard)?;
        let parts = ["text_config", "llm_config", "language_config", "decoder"];
        let nested = || parts.iter().find_map(|&part| others.get(part)?["tie_word_embeddings"].as_bool());
        Ok(stated.or_else(nested).unwrap_or(true))
    }

    /// Every tensor. A shard that an index names and that is missing or damaged spoils only its own.
    pub(super) fn tensors(&self) -> Result<Vec<Located>, FileError> {
        let mut tensors = Vec::new();
        match &self.weights {
            Weights::Files(files) => {
                for file in files {
                    let (path, found) =
                        (Arc::from(&**file), named(file).map_err(|fault| fault.in_file(file))?);
                    tensors.extend(found.into_iter().map(|(name, value)| (name, Arc::clone(&path), value)));
                }
            }
            Weights::Index(index) => {
                let mut shards = HashMap::new();
                for (name, file) in read_index(index)?.weight_map {
                    if !file.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
                    {
                        let cause = format!("`{name}` lies in {}, outside the folder", file.display());
                        return Err(FileError::new(index, cause));
                    }
                    let (path, held) = shards.entry(file).or_insert_with_key(|file| {
                        let path: Arc<Path> = index.with_file_name(file).into();
                        let held = named(&path).map(HashMap::<_, _>::from_iter);
                        (path, held)
                    });
                    let absent = || Err(fault!("the index puts it in this file, which lacks it"));
                    let value = match held {
                        Ok(held) => held.remove(&name).unwrap_or_else(absent),
                        Err(fault) => Err(fault.clone()),
                    };
                    tensors.push((name, path.clone(), value));
                }
            }
        }
        Ok(tensors)
    }
}

impl Weights {
    fn among(files: &[PathBuf]) -> Option<Self> {
        let called = |name: String| files.iter().find(|file| lowercase_name(file) == name).cloned();
        // Such as `model.fp16.safetensors`, or Mistral's `consolidated.safetensors`.
        let sole = || {
            let holds_tensors = |file: &&PathBuf| {
                [".safetensors", ".npy", ".npz", ".pt", ".tensorbin"]
                    .iter()
                    .any(|end| lowercase_name(file).ends_with(end))
            };
            let all: Vec<_> = files.iter().filter(holds_tensors).cloned().collect();
            let is_sole = matches!(&all[..], [file] if lowercase_name(file).ends_with(".safetensors"));
            (is_sole && called(CONFIG.into()).is_some()).then_some(Self::Files(all))
        };
        let usual = WEIGHTS.iter().find_map(|(stem, extension)| {
            let is_shard = |file: &&PathBuf| {
                let name = lowercase_name(file);
                let numbers = || name.strip_prefix(stem)?.strip_prefix('-')?.strip_suffix(extension);
                numbers().is_some_and(|numbers| numbers.contains("-of-"))
            };
            let shards = || Some(files.iter().filter(is_shard).cloned().collect::<Vec<_>>());
            (called(format!("{stem}.{extension}")).map(|file| Self::Files(vec![file])))
                .or_else(|| called(format!("{stem}.{extension}{INDEX_SUFFIX}")).map(Self::Index))
                .or_else(|| shards().filter(|shards| !shards.is_empty()).map(Self::Files))
        });
        usual.or_else(sole)
    }
}

fn named(path: &Path) -> Parsed<Vec<(String, Parsed<Vec<Lazy>>)>> {
    match format::read(&Source::map(path)?)? {
        Contents::Named(values) => Ok(values),
        Contents::List(_) => Err(fault!("its tensors have no names")),
    }
}

fn read_index(path: &Path) -> Result<Index, FileError> {
    let (index, mut shards): (Index, _) = (read_json(path, |text| text)?, HashSet::new());
    if index.weight_map.values().any(|shard| shards.insert(shard) && shards.len() > CHECKPOINT_SHARDS) {
        return Err(FileError::new(path, format!("it may name {CHECKPOINT_SHARDS} files at most")));
    }
    Ok(index)
}

fn read_json<T: DeserializeOwned>(path: &Path, prepare: fn(String) -> String) -> Result<T, FileError> {
    let read = || -> Parsed<T> {
        let metadata = path.metadata()?;
        ensure!(metadata.is_file(), "not a regular file");
        ensure!(
            metadata.len() <= JSON_BYTES,
            "it has {} bytes, but may have {JSON_BYTES} at most",
            metadata.len()
        );
        Ok(serde_json::from_str(prepare(fs::read_to_string(path)?).trim_start_matches('\u{feff}'))?)
    };
    read().map_err(|fault| fault.in_file(path))
}

fn lowercase_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
