//! Any spec gives ops or an error. A module that uses them may follow `// -----`, and is run.

#![no_main]

use ttir_fuzz::{modules, target};
use ttir_ir::Diagnostic;

target!(|text| _ = check(text).map_err(|error| error.render("input", text)), tokens = 50);

fn check(text: &[u8]) -> Result<(), Diagnostic> {
    let end = text.windows(8).position(|window| window == b"// -----").unwrap_or(text.len());
    let (registry, (spec, module)) = (ttir_golden::registry(), text.split_at(end));
    ttir_golden::tc::load(&registry, "tc", spec)?;
    modules::load(&registry, module).map(|module| modules::run(&module))
}
