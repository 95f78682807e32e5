//! The declared formats of StableHLO, Shardy and TTNN lose nothing: of an op, a type or an attribute.

#![no_main]

use ttir_fuzz::{REGISTRY, modules, target};
use ttir_ir::text::{ParseOptions, PrintOptions, print_module};
use ttir_ir::{Context, Diagnostic};

target!(|text| _ = check(text).map_err(|error| error.render("input", text)), tokens = 35);

fn check(bytes: &[u8]) -> Result<(), Diagnostic> {
    let (text, mut context) = (String::from_utf8_lossy(bytes), Context::with_registry(&REGISTRY));
    if let Ok(attr) = context.parse_attr(&text) {
        let printed = context.spell(attr);
        let again = context.parse_attr(&printed).unwrap_or_else(|error| panic!("{printed}: {error}"));
        assert_eq!(context.spell(again), printed);
        return Ok(());
    }
    let (module, mut generic) = (modules::load(&REGISTRY, bytes)?, PrintOptions::default());
    generic.generic = true;
    let [by_format, plain] = [&PrintOptions::default(), &generic]
        .map(|style| modules::read_back(&module, style, &ParseOptions::default()));
    assert_eq!(by_format.to_string(), plain.to_string());
    assert_eq!(print_module(&by_format, &generic), print_module(&plain, &generic));
    Ok(())
}
