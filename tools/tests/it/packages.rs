//! Each library must build from its package alone.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::repository;

/// The files that the Rust sources under `folder` include by a literal path.
fn included_files(folder: &Path) -> Vec<PathBuf> {
    let mut included = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            included.extend(included_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let rests = ["include_str!(\"", "include_bytes!(\"", "include!(\"", "#[path = \""]
                .into_iter()
                .flat_map(|start| text.split(start).skip(1));
            included.extend(rests.map(|rest| folder.join(rest.split('"').next().unwrap())));
        }
    }
    included
}

#[test]
fn each_package_has_its_readme_its_licence_and_all_that_it_includes() {
    let mut count = 0;
    for folder in [
        "ir",
        "dialect-quant",
        "dialect-ttir",
        "dialect-stablehlo",
        "dialect-ttnn",
        "tensor",
        "kernels",
        "golden",
        "builder",
        "backend-wgpu",
        "tools",
    ] {
        let package = repository(folder).canonicalize().unwrap();
        assert!(package.join("README.md").is_file() && package.join("LICENSE").is_file(), "{folder}");
        for file in included_files(&package.join("src")) {
            assert!(file.canonicalize().unwrap().starts_with(&package), "{file:?} is outside {folder}");
            count += 1;
        }
    }
    assert!(count > 0);
}
