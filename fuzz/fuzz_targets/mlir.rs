//! Any text gives a module or an error, and a module reads back as it prints.

#![no_main]

use ttir_dialect::upgrade::{find_misread_op, parse_upgraded};
use ttir_fuzz::{REGISTRY, modules, target};
use ttir_ir::text::{ParseOptions, PrintOptions, UnknownOps, parse_module};
use ttir_ir::{Diagnostic, Module};

target!(check, tokens = 25);

fn check(text: &[u8]) {
    let options = ParseOptions::default().with_unknown_ops(UnknownOps::AllowAll);
    for parsed in [parse_module(&REGISTRY, text, &options), parse_upgraded(&REGISTRY, text, &options)] {
        if let Err(error) = parsed.and_then(|module| reads_back(&module, text.len(), &options)) {
            assert!(error.render("input", text).contains("error: "));
        }
    }
}

fn reads_back(module: &Module, style: usize, parsing: &ParseOptions) -> Result<(), Diagnostic> {
    module.verify()?;
    find_misread_op(module);
    let mut options = PrintOptions::default();
    [options.generic, options.debug_info] = [1, 2].map(|bit| style & bit != 0);
    modules::read_back(module, &options, parsing);
    Ok(())
}
