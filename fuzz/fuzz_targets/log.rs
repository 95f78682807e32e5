//! Any text is searched for dumps, and each of those gives a module or an error.

#![no_main]

// The tools' crate would bring the GPU backend with it, and this part of it stands alone.
#[allow(dead_code, unused_imports)]
#[path = "../../tools/src/logs/mod.rs"]
mod logs;

use ttir_fuzz::{REGISTRY, target};
use ttir_ir::text::{ParseOptions, parse_module};

target!(check, tokens = 25);

fn check(log: &[u8]) {
    let lines = |text: &[u8]| text.iter().filter(|&&byte| byte == b'\n').count();
    let mut options = ParseOptions::default();
    options.is_paste = true;
    let read = |text: &[u8]| _ = parse_module(&REGISTRY, text, &options).and_then(|module| module.verify());
    let logs::Contents::Dumps(dumps) = logs::search(log, &|_| ()) else {
        logs::outline(log);
        return read(log);
    };
    for dump in dumps {
        let text = dump.text(log, &|_| ());
        assert!(dump.line + lines(&text) <= lines(log) + 1);
        read(&text);
    }
}
