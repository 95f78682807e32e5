//! Whatever verifies runs or is refused, before and after passes.

#![no_main]

use libfuzzer_sys::Corpus;
use ttir_fuzz::{PASSES, REGISTRY, modules, refit::refit, target};
use ttir_ir::text::parse_module;

target!(check, tokens = 97);

fn check(text: &[u8]) -> Corpus {
    let Ok(mut module) = parse_module(&REGISTRY, text, &Default::default()) else { return Corpus::Reject };
    if !refit(&mut module) {
        return Corpus::Reject;
    }
    modules::run(&module);
    // Every seventh pass, from a start that any change of the text moves.
    let start = text.iter().map(|&byte| usize::from(byte)).sum::<usize>() % 7;
    let names: Vec<_> = PASSES.iter().skip(start).step_by(7).map(|pass| pass.name()).collect();
    _ = modules::transform(&mut module, &PASSES.pipeline(&names.join(",")).unwrap());
    Corpus::Keep
}
