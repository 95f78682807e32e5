use super::*;

const MODULE: &str =
    "#a = 1\nmodule @m {\n  func.func @f() {\n    %0 = \"x.y\"() {s = \"}\"} : () -> i1\n  }\n}\n#b = 2\n";

/// Each dump's name, line and text.
fn found(log: &str) -> Vec<(String, usize, String)> {
    let Contents::Dumps(dumps) = search(log.as_bytes(), &|_| ()) else { return Vec::new() };
    let text = |dump: &Dump| String::from_utf8(dump.text(log.as_bytes(), &|_| ())).unwrap();
    dumps.iter().map(|dump| (dump.name.clone(), dump.line, text(dump))).collect()
}

fn tokens(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

/// Asserts that `log` has these dumps of `MODULE`, in which each character stands where it does in the log.
fn assert_holds(log: &str, names: &[&str]) {
    let dumps = found(log);
    assert_eq!(dumps.iter().map(|dump| dump.0.as_str()).collect::<Vec<_>>(), names, "{log}");
    for (_, line, text) in dumps {
        assert_eq!(tokens(&text), tokens(MODULE), "{log}");
        for (ours, theirs) in text.lines().zip(log.lines().skip(line)) {
            assert!(ours.bytes().zip(theirs.bytes()).all(|(a, b)| a == b || a == b' '), "{ours}\n{theirs}");
        }
    }
}

fn two_dumps() -> String {
    format!(
        "\x1b[2m09:15 1| MLIR Module ttir:\x1b[0m\n{MODULE}------ END OF MLIR MODULE\nnoise\n\
         // -----// IR Dump After CSE (cse) ('func.func' operation: @f) //----- //\n{MODULE}\n\n{MODULE}"
    )
}

fn prefixed(log: &str, prefix: impl Fn(usize) -> String) -> String {
    log.lines().enumerate().map(|(number, line)| format!("{}{line}\n", prefix(number))).collect()
}

#[test]
fn a_dump_runs_from_its_heading_to_the_end_of_its_aliases() {
    for log in [two_dumps(), two_dumps().replace('\n', "\r\n"), format!("\u{FEFF}{}", two_dumps())] {
        assert_holds(&log, &["ttir", "CSE (cse)"]);
    }
    let empty = "// -----// IR Dump Before Inliner (inline) //----- //\nMLIR Module ttir:";
    assert_eq!(
        found(empty),
        [("Before Inliner (inline)".into(), 1, "".into()), ("ttir".into(), 2, "".into())]
    );
}

#[test]
fn what_stands_before_every_line_is_left_out() {
    let prefixes: [fn(usize) -> String; 7] = [
        |line| format!("[{}] ", 1_767_225_598 + line),
        |line| format!("2026-03-04T09:15:{:02}.{}Z ", line, line * 977),
        |line| format!("build\tRun tests\t2026-03-04T09:15:{line:02}Z "),
        |line| format!("[{:8.3}] ", line as f64 * 7.5),
        |line| format!("{line:4}\t"),
        |_| "\x1b[1;36m(EngineCore pid=71)\x1b[0;0m ".into(),
        |_| "E   ".into(),
    ];
    for prefix in prefixes {
        assert_holds(&prefixed(&two_dumps(), prefix), &["ttir", "CSE (cse)"]);
        assert_holds(&prefixed(&format!("It printed:\n{MODULE}and ended"), prefix), &["module 0"]);
    }
}

#[test]
fn a_module_that_was_copied_with_the_logger_s_next_lines_needs_no_heading() {
    assert_holds(&format!("{MODULE}------ END OF MLIR MODULE\ntests/test_f.py passed\n"), &["module 0"]);
}

#[test]
fn a_heading_may_be_damaged_or_of_an_older_kind() {
    for (heading, name) in [
        ("1| MLIR Module ttnn:2026-03-04 09:15:10 | info | opened", "ttnn"),
        ("1| MLIR\u{A0}Module\u{A0}ttnn:", "ttnn"),
        ("// -----//\u{A0}IR\u{A0}Dump After\u{A0}CSE //----- //", "CSE"),
        ("1| TTNN Module:", "ttnn"),
        ("1| SHLO Module after frontend StableHLO pipeline:", "shlo_frontend"),
    ] {
        assert_holds(&format!("{heading}\n{MODULE}").repeat(2), &[name, name]);
    }
    assert_holds(&format!("TTIR Module:\n```\n{MODULE}```\n"), &["block 0"]);
    assert_eq!(found(&format!("#c = loc(\"MLIR Module a: b\")\n// TTIR Module:\n{MODULE}")), []);
}

#[test]
fn the_aliases_before_a_module_are_its_own() {
    assert_holds(&format!("It printed:\n{MODULE}").repeat(2), &["module 0", "module 1"]);
}

#[test]
fn the_lines_of_two_ranks_are_told_apart() {
    let [first, second] = [0, 1].map(|rank| prefixed(&two_dumps(), |_| format!("[1,{rank}]<stderr>:")));
    let log: String = first.lines().zip(second.lines()).map(|(a, b)| format!("{a}\n{b}\n")).collect();
    assert_holds(&log, &["ttir", "ttir", "CSE (cse)", "CSE (cse)"]);
}

#[test]
fn a_logger_may_write_between_the_lines_of_a_dump_and_into_them() {
    let message = "\x1b[0m\x1b[2m2026-03-04 09:15:10.125 (0.1s) buffer.cc:95 1| freed {\x1b[0m\n";
    let python = [
        "tests/test_f.py::test_g PASSED\n",
        "/lib/f.py:1: UserWarning: slow\n  warnings.warn(\n",
        "f.py:1: UserWarning: no source\n",
    ];
    for noise in
        [message, "WARNING:root: slow (\n", "      Device | INFO | Opening {\n"].into_iter().chain(python)
    {
        let module = MODULE.replace('\n', &format!("\n{noise}"));
        assert_holds(&format!("MLIR Module ttir:\n{noise}{module}"), &["ttir"]);
    }
    let broken = MODULE.replace("%0 = ", &format!("%{message}{message}0 = "));
    let [(_, _, text)] = &found(&format!("MLIR Module ttir:\n{broken}"))[..] else { panic!() };
    assert_eq!(*text, MODULE.replace("i1\n", "i1\n\n\n"));
}

#[test]
fn a_dump_that_is_cut_off_says_so() {
    let log = format!("MLIR Module shlo:\n{}\nMLIR Module ttir:\n{MODULE}", &MODULE[..30]);
    let Contents::Dumps(dumps) = search(log.as_bytes(), &|_| ()) else { panic!() };
    assert_eq!(dumps.iter().map(|dump| dump.is_cut_off).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn of_a_paste_the_blocks_with_functions_count_or_else_those_with_ops() {
    let ops = "```\nerror: this fails\n%1 = x.y %0 : i1\n```\n";
    let paste = format!("See `func.func`:\n```sh\nttir run\n```\n{ops}```mlir\n$ cat m.mlir\n{MODULE}```\n");
    assert_holds(&paste, &["block 0"]);
    assert_holds(&prefixed(&paste, |_| "> ".into()), &["block 0"]);
    assert_eq!(found(ops), [("block 0".into(), 1, "\n%1 = x.y %0 : i1\n".into())]);
}

#[test]
fn one_heading_and_mere_mentions_make_no_log() {
    let text =
        "#a = 1\n// -----// IR Dump After CSE //----- //\n// An IR Dump of an MLIR Module in ```\n// -----\n";
    assert_eq!(found(text), []);
    assert_eq!(found(MODULE), []);
}

#[test]
fn a_dump_ends_where_too_many_others_have_started() {
    let heading = "// -----// IR Dump After A //----- //";
    let is_whole = |others: usize| {
        let others = format!("[b] {heading}\n").repeat(others);
        found(&format!("[a] {heading}\n[a] module {{\n{others}[a] }}\n"))[0].2.contains('}')
    };
    assert_eq!([256, 257].map(is_whole), [true, false]);
    // These headings would pass for lines of the first dump.
    let disguised = found(&format!("%a {heading}\nmodule {{\n").repeat(300));
    assert_eq!(disguised[0].2.matches("module").count(), 257);
}

#[test]
fn each_of_many_processes_keeps_its_unannounced_module() {
    let module = |rank| prefixed("module {\nfunc.func @f() {\n}\n}\n", |_| format!("[rank{rank}]: "));
    let dumps = found(&(0..200).map(module).collect::<String>());
    assert_eq!(dumps.iter().filter(|dump| dump.2.matches('}').count() == 2).count(), 200);
}

proptest::proptest! {
    #[test]
    fn any_text_is_searched_without_a_panic(picks in proptest::collection::vec(0..24usize, 0..60)) {
        let pieces = [
            "\n", "\n", "\n", " ", "```", "MLIR Module a:", "// -----// IR Dump After A //----- //", "module {", "}",
            "func.func @f(", "#a = ", "%0 = ", "\"", "\\", "\x1b", "\x1b[2m", "2026-03-04 09:15", "[1,0]", "> ", "{-#",
            "\u{FEFF}", "tensor<", "\"func.func\"(", "1.5 ",
        ];
        let log: String = picks.iter().map(|&pick| pieces[pick]).collect();
        for (_, line, text) in found(&log) {
            assert!(line + text.lines().count() <= log.lines().count());
        }
    }
}
