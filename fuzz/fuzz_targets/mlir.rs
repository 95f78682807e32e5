//! Any text gives a module or an error, and a module reads back as it prints.

#![no_main]

use ttir_dialect::upgrade::{find_misread_op, parse_upgraded};
use ttir_fuzz::{REGISTRY, target};
use ttir_ir::text::{ParseOptions, PrintOptions, UnknownOps, parse_module, print_module};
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
    let printed = print_module(module, &options);
    let again = parse_module(&REGISTRY, &printed, parsing).and_then(|again| again.verify().map(|()| again));
    let again = again.unwrap_or_else(|error| panic!("{}", error.render("printed", printed.as_bytes())));
    assert_eq!(print_module(&again, &options), printed);
    Ok(())
}
