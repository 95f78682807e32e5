//! Starting a builder, on a new module or on one that exists.

use std::sync::Arc;

use pyo3::prelude::*;
use ttir_builder::Config;
use ttir_golden::Entry;
use ttir_golden::files::TensorSet;

use super::Builder;
use crate::any::Any;
use crate::checking::module_from;
use crate::error::OrRaise;
use crate::owner::{Content, Owner};
use crate::registry::registry;
use crate::runtime::{evaluator, mesh_of};
use crate::source::Source;
use crate::tensor::{Sharing, import_set, import_shards};

pub(super) fn config(
    py: Python<'_>,
    (backend, adapter): (&str, Option<&Any<'_>>),
    seed: u64,
    mesh: Option<[usize; 2]>,
) -> PyResult<Config> {
    let evaluator = evaluator(py, backend, adapter.map(ToString::to_string).as_deref())?;
    let config = Config::new().registry(registry()).evaluator(evaluator).seed(seed);
    Ok(mesh.map(mesh_of).transpose()?.into_iter().fold(config, Config::mesh))
}

impl Builder {
    pub(super) fn holding(builder: ttir_builder::Builder, source: Option<Arc<Source>>) -> Self {
        let function = builder.current_function();
        Self { owner: Owner::new(Content::Builder(Box::new(builder)), source), function, is_secondary: false }
    }

    pub(super) fn over(module: &Any<'_>, inputs: Option<&Any<'_>>, config: Config) -> PyResult<Self> {
        let py = module.py();
        let inputs =
            inputs.map(|inputs| import_set(inputs, "inputs", |array| import_shards(array, Sharing::Copy)));
        let (inputs, (module, source)) = (inputs.transpose()?, module_from(module, None)?);
        let builder = py.detach(|| {
            let mut builder = ttir_builder::Builder::from_module(Arc::unwrap_or_clone(module), &[], config)?;
            let supplied = inputs.filter(|inputs| !inputs.is_list() || inputs.names().len() > 0);
            supplied.map_or(Ok(()), |inputs| load(&mut builder, &inputs)).map(|()| builder)
        });
        Ok(Self::holding(builder.or_raise_in(source.as_deref())?, source))
    }
}

/// Sets the arguments of the current function, and of each other one that keys name.
fn load(builder: &mut ttir_builder::Builder, inputs: &TensorSet) -> ttir_builder::Result<()> {
    let current = builder.current_function();
    let is_named = |entry: &&Entry<'_>| {
        let prefix = format!("{}/arg", entry.name());
        inputs.names().any(|key| key.starts_with(&prefix))
    };
    let named: Vec<_> =
        Entry::all(builder.module()).iter().filter(is_named).map(|it| it.function().id()).collect();
    for function in named.into_iter().filter(|&function| function != current).chain([current]) {
        builder.switch_to(function)?;
        builder.load_inputs(inputs)?;
    }
    Ok(())
}
