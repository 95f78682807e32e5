//! A model's folder gives a function its arguments, or an error.
//!
//! The input has the arguments' names, one a line. Each line `=== NAME` then starts a file. A safetensors file is
//! written as the names of its tensors.

#![no_main]

use std::path::Path;

use ttir_fuzz::target;
use ttir_tensor::files::{FileError, InputFiles, Parameter, Signature, TensorSet, TensorWriter};
use ttir_tensor::{DType, Tensor};

const MOST_FILES: usize = 8;

target!(|bytes| check(&String::from_utf8_lossy(bytes)));

fn check(text: &str) {
    let mut parts = text.split("\n=== ");
    let parameter = |name: &str| Parameter { dtype: DType::F32, shape: vec![], name: Some(name.into()) };
    let parameters = parts.next().into_iter().flat_map(str::lines).map(parameter).collect();
    let function = Signature { name: "main".into(), parameters, devices: 1, program: Some(0) };

    let folder = tempfile::tempdir().unwrap();
    let is_plain = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
    let files = parts.filter_map(|part| part.split_once('\n')).filter(|(name, _)| is_plain(name));
    let files: Vec<_> =
        files.take(MOST_FILES).map(|(name, content)| (folder.path().join(name), content)).collect();
    for (path, content) in &files {
        match path.extension().is_some_and(|extension| extension == "safetensors") {
            true => _ = write_weights(path, content),
            false => _ = std::fs::write(path, content),
        }
    }
    let first = files.iter().map(|(path, _)| path).find(|path| path.is_file());
    for path in [folder.path()].into_iter().chain(first.map(|path| &**path)) {
        InputFiles::at([path]).refuse_shrunk().unwrap();
        _ = bind(path, &function).map_err(|error| error.to_string());
    }
}

/// Each tensor holds the length of its name.
fn write_weights(path: &Path, names: &str) -> Result<(), FileError> {
    let mut writer = TensorWriter::create(path)?;
    for name in names.lines() {
        writer.add(name, &Tensor::from_slice(&[], &[name.len() as f32]).unwrap())?;
    }
    writer.finish()
}

fn bind(path: &Path, function: &Signature) -> Result<(), FileError> {
    let set = TensorSet::open(path)?;
    set.notes(function);
    assert_eq!(set.parameter_patterns(function).len(), function.parameters.len());
    for shards in set.arguments(function)?.into_iter().flatten() {
        for tensor in shards.load()? {
            assert_eq!((tensor.dtype(), tensor.shape()), (DType::F32, &[][..]));
        }
    }
    Ok(())
}
