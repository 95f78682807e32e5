//! Any text is searched for dumps. They are sorted into stages, each of which gives a module or an error.

#![no_main]
#![allow(dead_code, unused_imports)]

// The tools' crate would bring the GPU backend with it, and these parts of it stand alone.
#[path = "../../tools/src/logs/mod.rs"]
mod logs;
#[path = "../../tools/src/outdated.rs"]
mod outdated;
#[path = "../../tools/src/source.rs"]
mod source;
#[path = "../../tools/src/source_text.rs"]
mod source_text;
#[path = "../../tools/src/stages/mod.rs"]
mod stages;

use source::Source;
use stages::{Reading, Stages};
use ttir_fuzz::{REGISTRY, target};

/// A stage may be made of all those before it.
const MOST_STAGES: usize = 8;

target!(check, tokens = 25);

fn check(log: &[u8]) {
    let lines = |text: &[u8]| text.iter().filter(|&&byte| byte == b'\n').count();
    if let logs::Contents::Dumps(dumps) = logs::search(log, &|_| ()) {
        assert!(dumps.iter().all(|dump| dump.line + lines(&dump.text(log, &|_| ())) <= lines(log) + 1));
    }
    let mut stages = Stages::default();
    stages.add(Source::from_text("log", String::from_utf8_lossy(log).into_owned()));
    for stage in (0..stages.all().len()).rev().take(MOST_STAGES) {
        if let Err((error, source)) = stages.load(stage, &Reading::new(&REGISTRY)) {
            assert!(error.render(source).contains("error: "));
        }
    }
}
