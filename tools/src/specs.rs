//! `--ops [NS=]FILE.tc`, which both tools take.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use ttir_ir::Registry;

use crate::source::{Source, SourceError};

#[derive(clap::Args, Default)]
pub(crate) struct Specs {
    /// Load the ops of a .tc spec, as NS.NAME or else tc.NAME; may be repeated
    #[arg(long = "ops", global = true, value_name = "[NS=]FILE.tc", value_hint = clap::ValueHint::FilePath)]
    specs: Vec<OsString>,
}

impl Specs {
    pub(crate) fn load(&self, registry: &Registry) -> Result<(), SourceError> {
        self.specs.iter().try_for_each(|spec| {
            let (namespace, path) = split(spec);
            let source = Source::read(path)?;
            ttir_golden::tc::load(registry, namespace, &source.text()[..])
                .map(drop)
                .map_err(|error| source.error(&error))
        })
    }

    /// The value of each `--ops`.
    pub(crate) fn given(&self) -> impl Iterator<Item = &OsStr> {
        self.specs.iter().map(OsString::as_os_str)
    }
}

/// A file whose own name holds `=` is taken whole.
fn split(spec: &OsStr) -> (&str, &Path) {
    match spec.to_str().and_then(|spec| spec.split_once('=')) {
        Some((namespace, path)) if !Path::new(spec).exists() && !namespace.contains(['/', '\\']) => {
            (namespace, Path::new(path))
        }
        _ => ("tc", Path::new(spec)),
    }
}
