//! The choices that hold for a builder's whole life.

use std::fmt;
use std::sync::Arc;

use ttir_dialect::Mesh;
use ttir_golden::{Backend, Evaluator};
use ttir_ir::Registry;

/// How a [`Builder`](crate::Builder) works. By default it knows TTIR, and computes goldens on the CPU
/// for one device, from seed 0.
#[derive(Clone, Default)]
#[must_use]
pub struct Config {
    pub(crate) registry: Option<Registry>,
    pub(crate) evaluator: Evaluator,
    pub(crate) mesh: Option<Mesh>,
    pub(crate) name: Option<String>,
    pub(crate) seed: u64,
    pub(crate) skips_goldens: bool,
}

impl Config {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes ops and their semantics from `registry`. A module that is handed over keeps its own.
    pub fn registry(self, registry: &Registry) -> Self {
        Self { registry: Some(registry.clone()), ..self }
    }

    /// Computes goldens on `backend`.
    pub fn backend(self, backend: Arc<dyn Backend>) -> Self {
        self.evaluator(Evaluator::new(backend))
    }

    /// Computes goldens with `evaluator`.
    pub fn evaluator(self, evaluator: Evaluator) -> Self {
        Self { evaluator, ..self }
    }

    /// Declares `mesh` in a module that declares none.
    pub fn mesh(self, mesh: Mesh) -> Self {
        Self { mesh: Some(mesh), ..self }
    }

    /// Names the function to start in. By default it is a new `main`, or the first public one.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets the seed of generated inputs.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Evaluates no op: reading a golden is an error, and only inputs are saved.
    pub fn without_goldens(self) -> Self {
        Self { skips_goldens: true, ..self }
    }
}

impl fmt::Debug for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { registry, evaluator, mesh, name, seed, skips_goldens } = self;
        f.debug_struct("Config")
            .field("registry", registry)
            .field("backend", &evaluator.backend().name())
            .field("mesh", mesh)
            .field("name", name)
            .field("seed", seed)
            .field("skips_goldens", skips_goldens)
            .finish()
    }
}
