//! The texts that the tests read.

use std::fs;
use std::path::Path;

use ttir_ir::text::{ParseOptions, parse_module};
use ttir_ir::{Diagnostic, Module};

/// The name and the text of each file in `tests/FOLDER`.
pub(crate) fn files_in(folder: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect()
}

pub(crate) fn parse(text: &str) -> Result<Module, Diagnostic> {
    static REGISTRY: std::sync::LazyLock<ttir_ir::Registry> =
        std::sync::LazyLock::new(ttir_stablehlo::registry);
    parse_module(&REGISTRY, text, &ParseOptions::default())
}

#[track_caller]
pub(crate) fn verified(text: &str) -> Module {
    let module = parse(text).unwrap();
    module.verify().unwrap();
    module
}
