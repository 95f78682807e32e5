//! `--verify-roundtrip`.

use ttir_ir::text::{ParseOptions, PrintOptions, UnknownOps, parse_module, print_module};
use ttir_ir::{Diagnostic, Module};

/// How much of a line that differs is quoted.
const MOST_QUOTED: usize = 200;

/// Checks that the custom and the generic text of `module` both read back as `module`.
pub(super) fn check(module: &Module, unknown_ops: UnknownOps) -> Result<(), Diagnostic> {
    // Some custom forms have no place for the locations in their regions.
    for (form, mut options) in
        [("custom", PrintOptions::default()), ("generic", PrintOptions::with_debug_info())]
    {
        options.generic = form == "generic";
        let text = &print_module(module, &options);
        options.generic = true;
        let expected = print_module(module, &options);
        let failure = |note: String| {
            Diagnostic::error(format!("the module does not survive a round trip through its {form} form"))
                .with_note(note)
        };
        let copy =
            parse_module(module.registry(), text, &ParseOptions::default().with_unknown_ops(unknown_ops))
                .map_err(|error| failure(format!("its text cannot be read: {}", error.message)))?;
        let actual = print_module(&copy, &options);
        if actual != expected {
            let (was, is) =
                expected.lines().zip(actual.lines()).find(|(was, is)| was != is).unwrap_or_default();
            return Err(failure(format!(
                "`{:.MOST_QUOTED$}` became `{:.MOST_QUOTED$}`",
                was.trim(),
                is.trim()
            )));
        }
    }
    Ok(())
}
