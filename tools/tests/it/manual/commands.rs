//! Runs the commands of each page in order, and compares each `output` block with the last one's output.

use super::pages::{self, Part};
use super::scratch::Scratch;
use crate::support::{Finished, repository};

/// A span that starts with one of these, and has more words, is a command.
const PROGRAMS: [&str; 9] =
    ["ttir", "ttir-opt", "ttrt", "cargo", "pip", "python", "python3", "pytest", "maturin"];

/// Why a command is not run here.
enum Excuse {
    /// `.ci/run` runs it or does the same job, in a line that has this text.
    InCi(&'static str),
    /// It takes minutes. The packages, targets and scripts that it names must exist.
    Slow,
    /// It needs a Tenstorrent device.
    Device,
}

/// By the start of the command.
const NOT_RUN: &[(&str, Excuse)] = &[
    ("cargo test -p ttir-wgpu -- --ignored", Excuse::Slow),
    ("cargo test", Excuse::InCi("cargo test --workspace")),
    ("cargo install --locked --path tools", Excuse::InCi("cargo install --locked --path tools")),
    ("cargo install --locked --git URL ttir-tools", Excuse::Slow),
    ("cargo run --example dialect", Excuse::InCi("for example in dialect tensor_op")),
    ("cargo run --example tensor_op", Excuse::InCi("for example in dialect tensor_op")),
    ("cargo bench", Excuse::Slow),
    ("python benches/", Excuse::Slow),
    ("python examples/jax/gpt2_precision.py", Excuse::Slow),
    ("pip install .", Excuse::InCi("maturin build")),
    ("pip wheel --no-deps .", Excuse::InCi("maturin build")),
    ("pip install maturin pytest numpy && maturin develop", Excuse::InCi("maturin build")),
    ("pytest", Excuse::InCi("bin/pytest")),
    ("python -P tools/python/generate_", Excuse::InCi("bin/pytest")),
    ("cargo install cargo-fuzz", Excuse::Slow),
    ("python3 fuzz/seed.py", Excuse::InCi("python3 fuzz/seed.py")),
    ("cargo fuzz run", Excuse::Slow),
    ("ttrt run", Excuse::Device),
];

/// The commands that do not exit with 0, by a part of their text, with their status and words.
const FAILING: &[(&str, i32, &str)] = &[
    ("bisect model.mlir wrong.mlir", 1, "is the first that is known to differ"),
    ("--actual device.safetensors", 1, "first guilty op"),
    ("--actual results.safetensors", 1, "first guilty span"),
    ("--actual dump.safetensors --report", 1, "first guilty op"),
    ("--against unreduced.mlir", 1, "devices 0 and 1 to hold equal tensors"),
    ("bisect examples/irs/compile.log", 1, "is the first that is known to differ"),
    ("--against repro/after.mlir", 1, "FAILED"),
    ("--passes '--canonicalize --ttir-fusing'", 2, "the passes change no result"),
];

#[test]
fn every_command_of_the_manual_works_as_shown() {
    let runs: usize = pages::all().iter().map(|page| run_page(page)).sum();
    assert!(runs >= 30, "only {runs} commands were found");
}

/// Gives the number of commands that ran.
fn run_page(page: &str) -> usize {
    // The README's reader has installed the tools, and has none of our files.
    let folder = if page == "README.md" { Scratch::empty } else { Scratch::new };
    let (scratch, mut runs) = (std::cell::LazyCell::new(folder), Vec::new());
    for part in pages::parts(page) {
        let lines = match &part {
            Part::Block { language, text } if language == "sh" => commands(text),
            Part::Block { language, text } if language == "output" => {
                let last: &Finished =
                    runs.last().unwrap_or_else(|| panic!("{page}: no command gives\n{text}"));
                assert!(
                    shows(text, &last.stdout),
                    "{page} shows\n{text}\nbut the output is\n{}",
                    last.stdout
                );
                vec![]
            }
            Part::Block { language, .. } => {
                let is_known = ["rust", "python", "mlir", "toml", "text"].contains(&language.as_str());
                assert!(is_known, "{page}: nothing tests a block of {language}");
                vec![]
            }
            Part::Span(span) if is_command(span) => vec![span.as_str()],
            _ => vec![],
        };
        for line in lines.into_iter().map(installed_form).filter(|line| !is_excused(page, line)) {
            let finished = scratch.run(&line);
            let failing = FAILING.iter().find(|(part, ..)| line.contains(part));
            let (status, words) = failing.map_or((0, ""), |&(_, status, words)| (status, words));
            let has_words = finished.stdout.contains(words) || finished.stderr.contains(words);
            assert!(finished.status == Some(status) && has_words, "{page}: `{line}` gave {finished:#?}");
            runs.push(finished);
        }
    }
    runs.len()
}

/// The lines of a script. One that starts a here-document includes it.
fn commands(mut script: &str) -> Vec<&str> {
    let mut commands = Vec::new();
    while let Some(line) = script.lines().next() {
        let ending = if line.ends_with("<<'EOF'") { "\nEOF\n" } else { "\n" };
        let end = script.find(ending).expect("the command ends") + ending.len();
        commands.push(script[..end].trim_end());
        script = &script[end..];
    }
    commands
}

/// `ttir check --against` only names a command; `flags.rs` tests those.
fn is_command(span: &str) -> bool {
    match span.split_once(' ') {
        Some(("ttir" | "ttir-opt", rest)) => rest.contains(".mlir"),
        Some((program, _)) => PROGRAMS.contains(&program),
        None => false,
    }
}

fn installed_form(line: &str) -> String {
    let built =
        ["cargo run --bin ", "cargo run --release --bin "].iter().find_map(|run| line.strip_prefix(run));
    built.map_or(line.into(), |line| line.replacen(" -- ", " ", 1))
}

fn is_excused(page: &str, line: &str) -> bool {
    let words: Vec<_> = line.split_whitespace().skip_while(|word| word.contains('=')).collect();
    let command = words.join(" ");
    let Some((_, excuse)) = NOT_RUN.iter().find(|(start, _)| command.starts_with(start)) else {
        let can_run = words.first().is_none_or(|it| ["ttir", "ttir-opt", "sed", "cat", "#"].contains(it));
        assert!(can_run, "{page}: no test can run `{line}`; give the reason in NOT_RUN");
        return false;
    };
    if let Excuse::InCi(text) = excuse {
        assert!(pages::text(".ci/run").contains(text), "{page}: .ci/run does not run `{line}`");
    }
    assert!(names_what_exists(&words), "{page}: `{line}` names something that does not exist");
    true
}

fn names_what_exists(words: &[&str]) -> bool {
    let manifests = pages::names("").into_iter().map(|folder| folder + "/Cargo.toml");
    let manifests: Vec<_> =
        manifests.filter(|path| repository(path).exists()).map(|path| pages::text(&path)).collect();
    let targets = words.windows(2).filter(|pair| ["-p", "--bench", "URL"].contains(&pair[0]));
    let names: Vec<_> = targets.map(|pair| format!("name = \"{}\"", pair[1])).collect();
    words.iter().all(|word| !word.ends_with(".py") || repository(word).exists())
        && manifests.iter().any(|manifest| names.iter().all(|name| manifest.contains(name)))
}

/// Whether the lines of `shown` are in `output`, with a gap only where one of them is `...`.
fn shows(shown: &str, output: &str) -> bool {
    let (shown, output): (Vec<_>, Vec<_>) = (shown.lines().collect(), output.lines().collect());
    let mut rest = &output[..];
    shown.split(|line| line.trim() == "...").filter(|run| !run.is_empty()).all(|run| {
        let start = rest.windows(run.len()).position(|lines| run.iter().zip(lines).all(|(a, b)| alike(a, b)));
        start.inspect(|start| rest = &rest[start + run.len()..]).is_some()
    })
}

/// The same words. Figures may differ a little, as the order of sums does between machines.
fn alike(shown: &str, line: &str) -> bool {
    let is_near = |(a, b): (&str, &str)| match [a, b].map(|word| word.trim_end_matches(',').parse::<f64>()) {
        [Ok(a), Ok(b)] => (a - b).abs() <= 1e-3 + 0.01 * a.abs(),
        _ => a == b,
    };
    let (shown, line) = (shown.split_whitespace(), line.split_whitespace());
    shown.clone().count() == line.clone().count() && shown.zip(line).all(is_near)
}

#[test]
fn a_stale_output_is_noticed() {
    let output = "a 1.0\nb 2.0\nc 3.0\n";
    assert!(shows("a  1.001\n...\nc 3", output));
    for stale in ["a 1.1", "a 1.0\nc 3.0", "c 3.0\n...\na 1.0", "a", "d 1.0"] {
        assert!(!shows(stale, output), "{stale}");
    }
}
