//! The tests of the dialect, as one program.

mod attributes;
mod builders;
mod cases;
mod layouts;
mod rules;

use std::sync::LazyLock;

use ttir_ir::text::{ParseOptions, parse_module};
use ttir_ir::{Diagnostic, Module, Registry};

static REGISTRY: LazyLock<Registry> = LazyLock::new(ttir_ttnn::registry);

fn verified(text: &str) -> Result<Module, Diagnostic> {
    let module = parse_module(&REGISTRY, text, &ParseOptions::default())?;
    module.verify().map(|()| module)
}
