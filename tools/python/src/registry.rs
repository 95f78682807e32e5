//! The one registry that all of Python's modules share.

use std::sync::LazyLock;

use ttir_ir::Registry;

/// The registry. The ops of the `ttir` dialect are exposed from the start.
pub(crate) fn registry() -> &'static Registry {
    static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
        let registry = ttir_golden::registry();
        registry.ops().iter().filter(|op| op.dialect() == "ttir").for_each(|op| registry.expose(op));
        registry
    });
    &REGISTRY
}
