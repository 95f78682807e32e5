//! The commands and flags that running text names.

use std::process::Command;

use super::pages::{self, Part};

/// The flags of other programs that the manual names on their own.
const FOREIGN_FLAGS: &[&str] = &[
    "--benchmark",
    "--disable-ttrt-callbacks",
    "--enable-golden",
    "--init",
    "--mlir-print-debuginfo",
    "--mlir-print-ir-after-all",
    "--mlir-print-ir-tree-dir",
    "--save-artifacts",
    "--save-golden-tensors",
];

#[test]
fn every_flag_that_the_manual_names_exists() {
    let help = |program: &str, command: Option<&str>| {
        let output = Command::new(program).args(command).arg("--help").output().unwrap();
        assert!(output.status.success(), "there is no command {command:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let ttir = |command| help(env!("CARGO_BIN_EXE_ttir"), Some(command));
    let opt = help(env!("CARGO_BIN_EXE_ttir-opt"), None);
    let any = ["run", "check", "bisect", "precision", "split", "reduce", "ops"].map(ttir).concat()
        + &opt
        + &FOREIGN_FLAGS.join(" ");
    for page in pages::all() {
        for part in pages::parts(&page) {
            let Part::Span(span) = part else { continue };
            let words: Vec<_> = span.split([' ', '=']).collect();
            let help = match words[..] {
                ["ttir", command, ..] if !command.starts_with('-') => {
                    help(env!("CARGO_BIN_EXE_ttir"), Some(command))
                }
                ["ttir-opt", ..] => opt.clone(),
                [flag, ..] if flag.starts_with("--") => any.clone(),
                _ => continue,
            };
            for flag in
                words.iter().take_while(|word| !word.starts_with('\'')).filter(|word| word.starts_with("--"))
            {
                assert!(help.split([' ', '[', '\n']).any(|word| word == *flag), "{page}: `{span}` is stale");
            }
        }
    }
}
