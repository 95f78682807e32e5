//! Every file of `tests/passes`. `TTIR_PASS=cse,inline` selects some.
//!
//! `// -----` separates parts. Each has a `// RUN:` line with pass flags, or takes the one before.
//! Its `// CHECK:` texts must appear in the output in order, and no `// CHECK-NOT:` text between them.
//! Unless a pass lowers precision or the part says `// CHANGES-VALUES`, every function's results are kept.

use ttir_golden::{Entry, Evaluator, Tensor, generate_arguments};
use ttir_ir::Module;
use ttir_ir::pass::{Numerics, Pipeline};

use crate::support::{close_on_each_device, load, repository};

/// Reads `--a --b="x=1 y=2"`.
fn pipeline(flags: &str) -> Result<Pipeline, String> {
    let step = |flag: &str| match flag.trim().split_once('=') {
        Some((name, options)) => format!("{name}{{{}}}", options.trim_matches('"')),
        None => flag.into(),
    };
    let steps: Vec<_> = flags.split("--").skip(1).map(step).collect();
    ttir_dialect::passes().pipeline(&steps.join(",")).map_err(|error| error.to_string())
}

fn directive<'t>(line: &'t str, name: &str) -> Option<&'t str> {
    Some(line.trim().strip_prefix("// ")?.strip_prefix(name)?.trim())
}

fn check_text(part: &str, output: &str) -> Result<(), String> {
    let (mut rest, mut forbidden) = (output, Vec::new());
    let refuse = |forbidden: &[&str], text: &str| match forbidden.iter().find(|word| text.contains(*word)) {
        Some(word) => Err(format!("`{word}` appears in\n{output}")),
        None => Ok(()),
    };
    for line in part.lines() {
        forbidden.extend(directive(line, "CHECK-NOT:"));
        if let Some(wanted) = directive(line, "CHECK:") {
            let (skipped, after) =
                rest.split_once(wanted).ok_or_else(|| format!("`{wanted}` is missing from\n{output}"))?;
            refuse(&std::mem::take(&mut forbidden), skipped)?;
            rest = after;
        }
    }
    refuse(&forbidden, rest)
}

/// The results of `entry`, and what it writes to its arguments, on arguments that suit `original`.
fn outputs(entry: &Entry<'_>, original: &Entry<'_>) -> Result<Vec<Vec<Tensor>>, Box<dyn std::error::Error>> {
    let evaluator = Evaluator::default();
    let outputs = evaluator.start(entry.function(), generate_arguments(original.function(), 0)?)?.finish()?;
    let values = outputs.results.iter().chain(outputs.written.iter().map(|(_, value)| value));
    Ok(values.map(|value| evaluator.fetch(value)).collect::<Result<_, _>>()?)
}

fn check_values(before: &Module, after: &Module) -> Result<(), String> {
    let public = |module| Entry::all(module).into_iter().filter(|entry| entry.function().is_public());
    for (old, new) in public(before).zip(public(after)) {
        // A function with dynamic shapes shows that a pass declines, and has no values.
        let Ok(expected) = outputs(&old, &old) else { continue };
        let actual = outputs(&new, &old).map_err(|error| error.to_string())?;
        assert_eq!(actual.len(), expected.len(), "@{} has other outputs", old.name());
        for (actual, expected) in actual.iter().zip(&expected) {
            let retyped: Vec<_> =
                actual.iter().map(|tensor| tensor.cast(expected[0].dtype()).unwrap()).collect();
            close_on_each_device(&retyped, expected).map_err(|why| format!("@{}: {why}", old.name()))?;
        }
    }
    Ok(())
}

fn check_part(name: &str, part: &str, flags: &str) -> Result<(), String> {
    let (before, pipeline) = (load(name, part)?, pipeline(flags)?);
    if pipeline.steps.is_empty() || !part.contains("// CHECK") {
        return Err("a part needs a pass to run and something to check".into());
    }
    let mut after = before.clone();
    pipeline.run(&mut after).map_err(|error| error.render(name, part.as_bytes()))?;
    check_text(part, &after.to_string())?;
    let keeps_values = pipeline.steps.iter().all(|step| step.pass().numerics() == Numerics::Kept);
    if keeps_values && !part.contains("// CHANGES-VALUES") { check_values(&before, &after) } else { Ok(()) }
}

#[test]
fn each_file_gives_its_text_and_keeps_its_values() {
    let (selected, mut failures, mut parts) = (std::env::var("TTIR_PASS").ok(), Vec::new(), 0);
    for entry in std::fs::read_dir(repository("tools/tests/passes")).unwrap() {
        let path = entry.unwrap().path();
        let (name, text) =
            (path.file_stem().unwrap().to_str().unwrap(), std::fs::read_to_string(&path).unwrap());
        if selected.as_ref().is_some_and(|names| names.split(',').all(|wanted| wanted != name)) {
            continue;
        }
        let mut flags = "";
        for (index, part) in text.split("// -----").enumerate() {
            flags = part.lines().find_map(|line| directive(line, "RUN:")).unwrap_or(flags);
            failures.extend(
                check_part(name, part, flags).err().map(|why| format!("{name}, part {index}: {why}")),
            );
            parts += 1;
        }
    }
    assert!(parts > 0, "no file is selected");
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
