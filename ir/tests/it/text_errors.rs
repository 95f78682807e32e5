//! Text that is refused: where, why, and within what resources.

use ttir_ir::Registry;
use ttir_ir::text::{ParseOptions, PrintOptions, UnknownOps, parse_module, print_module};

use crate::text::parse;

/// As `docs/limits.md` states it.
const MAX_NESTING: usize = 200;

/// `marked` has a `¦` where the error is.
#[track_caller]
fn check(marked: &str, message: &str) {
    let error = parse(marked.replace('¦', "")).expect_err(marked);
    assert!(error.message.contains(message), "{marked}: {error}");
    assert_eq!(error.position.map(|at| at.column as usize - 1), marked.find('¦'), "{marked}: {error}");
}

#[test]
fn malformed_ops() {
    check(r#""a.b"(¦%x) : (f32) -> ()"#, "undeclared SSA value name '%x'");
    check(r#"%0 = "a.b"() : () -> f32 ¦%0 = "a.b"() : () -> f32"#, "redefinition of SSA value '%0'");
    check(r#"%0 = "a.b"() : () -> f32 "a.c"(¦%0) : (i32) -> ()"#, "'i32' vs 'f32'");
    check(r#""a.c"(¦%0) : (i32) -> () %0 = "a.b"() : () -> f32"#, "'i32' vs 'f32'");
    check(r#"%0 = "a.b"() : () -> f32 "a.c"(¦%0#1) : (f32) -> ()"#, "has no result #1");
    check(r#"%0:2 = ¦"a.b"() : () -> f32"#, "defines 1 results but was provided 2");
    check(r#"¦"a.b"() : (f32) -> ()"#, "0 operands but 1 operand types");
    check(r#""a.b"() ({ "a.c"()[¦^x] : () -> () }) : () -> ()"#, "undefined block '^x'");
    check(r#""a.b"() ({ ^x: ¦^x: }) : () -> ()"#, "redefinition of block");
    check(r#""a.b"() : () -> () loc(¦#nowhere)"#, "undefined alias '#nowhere'");
    check("func.func @f() { return ¦%0 : f32 } func.func @g(%0: f32) { return }", "undeclared");
    check("func.func @f() { ¦retrun }", "did you mean 'func.return'?");
    check("¦func.func @f() {}", "needs a body");
    check("module {¦", "expected '}'");
}

#[test]
fn malformed_attributes_and_types() {
    check("#a = ¦256 : i8", "out of range");
    check("#a = ¦-1 : ui8", "out of range");
    check("#a = ¦128 : si8", "out of range");
    check("#a = ¦1 : f32", "trailing dot");
    check("#a = ¦1.0 : i32", "expected an integer");
    check("#a = {k, ¦k}", "duplicate key 'k'");
    check(r#"#a = "x¦\q""#, "unknown escape");
    check(r#"#a = ¦"open"#, "to end this string");
    check("#a = dense<[[1, 2], ¦[3]]> : tensor<2x2xi32>", "has 1 items, but its type says 2");
    check(r#"#a = dense<¦"0x000000"> : tensor<2xi16>"#, "3 bytes of elements do not fit");
    check("#a = dense<1> : ¦tensor<?xi32>", "static shape");
    check("#a = #my.thing<(¦]>", "expected ')'");
    check("#a = 1 ¦#a = 2", "redefinition of alias");
    check("!t = tensor<2x¦tensor<f32>>", "invalid tensor element type");
    check("!t = ¦tensor<4294967296x4294967296xf32>", "limit of 2^63 - 1");
    check(&format!("!t = tensor<{}1¦xf32>", "1x".repeat(64)), "limit of 64");
}

#[test]
fn other_formats_are_named() {
    let cases: [(&[u8], &str); 5] = [
        (b"ML\xEFR\x0D", "bytecode"),
        (b"ML\xEFR\x0DStableHLO_v1.9.0\0", "stablehlo-translate --deserialize"),
        (b"\xFF\xFEm\0", "UTF-16"),
        (b"m\0o\0d\0", "UTF-16"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
    ];
    for (bytes, name) in cases {
        assert!(parse(bytes).unwrap_err().message.contains(name));
    }
}

#[test]
fn each_mode_accepts_more_unknown_ops() {
    let registry = Registry::new();
    registry.close_dialect("func");
    let accepted = |mode| {
        let options = ParseOptions::default().with_unknown_ops(mode);
        ["my.op", "func.old"]
            .map(|name| parse_module(&registry, format!("\"{name}\"() : () -> ()"), &options).is_ok())
    };
    assert_eq!(accepted(UnknownOps::Refuse), [false, false]);
    assert_eq!(accepted(UnknownOps::AllowInOpenDialects), [true, false]);
    assert_eq!(accepted(UnknownOps::AllowAll), [true, true]);
}

#[test]
fn a_verifier_error_shows_the_line_and_the_location() {
    let text = "func.func @f() -> f32 {\r\n\treturn loc(\"here\")\r\n}";
    let rendered = parse(text).unwrap().verify().unwrap_err().render("m.mlir", text.as_bytes());
    assert!(rendered.starts_with("m.mlir:2:2: error: 'func.return' op "), "{rendered}");
    assert!(
        rendered.ends_with("\n return loc(\"here\")\n ^\nm.mlir:2:2: note: the op is at loc(\"here\")\n"),
        "{rendered}"
    );
}

#[test]
fn a_huge_line_is_clipped() {
    let text = format!("#a = [{0}?{0}]", "1, ".repeat(10_000));
    let rendered = parse(&text).unwrap_err().render("m.mlir", text.as_bytes());
    let [_, line, caret] = rendered.lines().collect::<Vec<_>>()[..] else { panic!("{rendered}") };
    assert!(line.len() < 400);
    assert_eq!(line.find('?'), caret.find('^'));
}

/// Texts that nest `depth` deep, each in another way.
fn nestings(depth: usize) -> Vec<String> {
    let nest = |open: &str, inner: &str, close: &str| {
        format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
    };
    let used = |definition: String| format!("#a = {definition} \"a.b\"() {{k = #a}} : () -> ()");
    let chain: String =
        (0..depth).map(|level| format!("#l{} = loc(\"n\"(#l{level}))\n", level + 1)).collect();
    vec![
        nest("module {", "", "}"),
        nest("func.func @f() {", "return", "}"),
        nest("\"a.b\"() ({", "", "}) : () -> ()"),
        used(nest("[", "", "]")),
        used(nest("{k = ", "1", "}")),
        used(nest("tuple<", "", ">")),
        used(nest("(", "f32", ") -> f32")),
        used(nest("tensor<f32, ", "1", ">")),
        used(nest("dense<1> : tensor<i8, ", "1", ">")),
        used(nest("loc(fused<", "1", ">[])")),
        used(format!("loc({})", nest("callsite(\"a\" at ", "\"b\"", ")"))),
        format!("#l0 = loc(unknown)\n{chain}\"a.b\"() : () -> () loc(#l{depth})"),
    ]
}

#[test]
fn nesting_fits_a_small_stack_up_to_the_limit_and_is_refused_beyond() {
    let check_all = || {
        for text in nestings(MAX_NESTING - 1) {
            let printed = print_module(&parse(&text).unwrap(), &PrintOptions::with_debug_info());
            assert!(printed.len() > MAX_NESTING);
        }
        for text in nestings(10_000) {
            assert!(parse(&text).unwrap_err().message.contains("nested deeper than the limit"));
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(check_all).unwrap().join().unwrap();
}

#[test]
fn aliases_that_double_are_refused() {
    for (first, double) in [("1", "[@, @]"), ("1", "#my.pair<@, @>"), ("loc(\"a\")", "loc(callsite(@ at @))")]
    {
        let level = |level| format!("#a{} = {}\n", level + 1, double.replace('@', &format!("#a{level}")));
        let text = format!("#a0 = {first}\n{}", (0..60).map(level).collect::<String>());
        assert!(parse(text).unwrap_err().message.contains("more than the limit"));
    }
}

#[test]
fn a_long_text_does_not_buy_aliases_room_to_be_copied() {
    let level = |level| format!("#a{} = [#a{level}, #a{level}]\n", level + 1);
    let levels: String = (0..20).map(level).collect();
    let text = format!("//{}\n#a0 = 1\n{levels}", "x".repeat(2 << 20));
    assert!(parse(&text).is_ok());
    assert!(parse(text + "#copy = #my.text<#a20>").unwrap_err().message.contains("more than the limit"));
}
