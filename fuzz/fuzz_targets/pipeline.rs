//! The first line gives a pipeline or an error. A module may follow, on which the pipeline then runs.

#![no_main]

use ttir_fuzz::{PASSES, REGISTRY, modules, target};

target!(|bytes| _ = check(&String::from_utf8_lossy(bytes)), tokens = 65);

fn check(text: &str) -> Option<()> {
    let (pipeline, module) = text.split_once('\n').unwrap_or((text, ""));
    let pipeline = PASSES.pipeline(pipeline).ok()?;
    modules::transform(&mut modules::load(&REGISTRY, module.as_bytes()).ok()?, &pipeline).ok()
}
