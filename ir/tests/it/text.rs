//! Text in, text out. Expected texts are `mlir-opt`'s.

use ttir_ir::text::{ParseOptions, PrintOptions, UnknownOps, parse_module, print_module};
use ttir_ir::{Context, Count, Diagnostic, Module, OpSchema, Registry, ValueSpec};

const FEATURES: &str = include_str!("../text/features.mlir");

pub(crate) fn parse_with(registry: &Registry, text: impl AsRef<[u8]>) -> Result<Module, Diagnostic> {
    parse_module(
        registry,
        text,
        &ParseOptions::new("features.mlir").with_unknown_ops(UnknownOps::AllowInOpenDialects),
    )
}

pub(crate) fn parse(text: impl AsRef<[u8]>) -> Result<Module, Diagnostic> {
    parse_with(&Registry::new(), text)
}

/// Each set of options, with what it makes of [`FEATURES`].
fn forms() -> [(PrintOptions, &'static str); 3] {
    let (mut generic, mut local) = (PrintOptions::with_debug_info(), PrintOptions::with_debug_info());
    generic.generic = true;
    local.local_scope = true;
    local.elide_elements_above = Some(3);
    [
        (PrintOptions::default(), include_str!("../text/features.custom.mlir")),
        (generic, include_str!("../text/features.generic.mlir")),
        (local, include_str!("../text/features.local.mlir")),
    ]
}

#[test]
fn prints_every_construct_as_mlir_opt_does_and_reads_that_back() {
    for (options, expected) in forms() {
        for text in [FEATURES, expected] {
            assert_eq!(print_module(&parse(text).unwrap(), &options), expected.replace('\r', ""));
        }
    }
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let windows = format!("\u{FEFF}{}", FEATURES.replace('\n', "\r\n"));
    let [plain, windows] = [FEATURES, &windows]
        .map(|text| print_module(&parse(text).unwrap(), &PrintOptions::with_debug_info()));
    assert_eq!(plain, windows);
}

#[test]
fn no_cut_of_a_file_panics() {
    let errors = (0..FEATURES.len()).filter_map(|len| parse(&FEATURES[..len]).err());
    assert!(errors.filter(|error| error.position.is_some()).count() > FEATURES.len() / 2);
}

#[test]
fn attributes_and_types_take_their_canonical_spelling() {
    let cases = [
        (
            "[1, 2.0, 3 : i32, 0x7FF0000000000000 : f64]",
            "[1, 2.000000e+00, 3 : i32, 0x7FF0000000000000 : f64]",
        ),
        ("[255 : i8, 255 : ui8, 1 : i1, -0x10 : si8]", "[-1 : i8, 255 : ui8, true, -16 : si8]"),
        ("18446744073709551615 : ui64", "18446744073709551615 : ui64"),
        ("-18446744073709551616 : i128", "-18446744073709551616 : i128"),
        (r#""a\n\\\"é\FF""#, r#""a\0A\\\22\C3\A9\FF""#),
        (r#"@"a b"::@"c""#, r#"@"a b"::@c"#),
        ("{b = unit, a = {}}", "{a = {}, b}"),
        (
            "[array<i64>, array<i1: true>, array<f32: 1.5>]",
            "[array<i64>, array<i1: true>, array<f32: 1.500000e+00>]",
        ),
        ("dense<[7, 7]> : tensor<2xi8>", "dense<7> : tensor<2xi8>"),
        (
            r#"dense<"0x0000803F00000040"> : tensor<2xf32>"#,
            "dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>",
        ),
        (r#"dense<"0x05"> : tensor<3xi1>"#, "dense<[true, false, true]> : tensor<3xi1>"),
        ("dense<0x7F80> : tensor<2xbf16>", "dense<0x7F80> : tensor<2xbf16>"),
        ("dense<[[], []]> : tensor<2x0xi32>", "dense<> : tensor<2x0xi32>"),
        (
            "dense<(1.0, 2.0)> : tensor<complex<f32>>",
            "dense<(1.000000e+00,2.000000e+00)> : tensor<complex<f32>>",
        ),
        ("tensor<0 x 1xf32>", "tensor<0x1xf32>"),
        ("(tensor<*xindex>) -> (none)", "(tensor<*xindex>) -> none"),
        ("#my<words (a) -> b>", "#my<words (a) -> b>"),
        (r#"loc(fused["a", fused["a", "b"]])"#, r#"loc(fused["a", "b"])"#),
    ];
    let mut context = Context::new();
    for (text, expected) in cases {
        let attr = context.parse_attr(text).unwrap();
        assert_eq!(context.spell(attr), expected);

        let mut other = Context::new();
        let copy = other.import_attr(&context, attr);
        assert_eq!(other.parse_attr(expected), Ok(copy));
    }
}

#[test]
fn aliases_inside_unknown_attributes_are_expanded_and_dialects_choose_their_own() {
    let registry = Registry::new();
    registry.alias_attributes("#my.layout<", "layout");
    let text = r##"
        #dram = #my.space<dram>
        !half = bf16
        %0:2 = "my.op"() : () -> (tensor<2xf32, #my.layout<(d0) -> (d0), !half, #dram, "#dram">>, tensor<f32, #my.layout<>>)"##;
    let expected = r##"#layout = #my.layout<(d0) -> (d0), bf16, #my.space<dram>, "#dram">
#layout1 = #my.layout<>
module {
  %0:2 = "my.op"() : () -> (tensor<2xf32, #layout>, tensor<f32, #layout1>)
}
"##;
    assert_eq!(parse_with(&registry, text).unwrap().to_string(), expected);
}

#[test]
fn several_results_are_named_after_their_groups_in_each_function() {
    let registry = Registry::new();
    let groups = ["values", "indices"].map(|name| ValueSpec::any(name, Count::Single));
    registry.register(groups.into_iter().fold(OpSchema::new("my.sort", ""), OpSchema::result)).unwrap();
    let sort = r#""my.sort"() <{stale}> : () -> (f32, i32)"#;
    let function = |name| format!("func.func @{name}() {{ %a:2 = {sort} %b:2 = {sort} return }}");
    let printed = parse_with(&registry, function("f") + &function("g")).unwrap().to_string();
    assert_eq!(printed.matches("%values, %indices = \"my.sort\"() : ").count(), 2, "{printed}");
    assert_eq!(printed.matches("%values_0, %indices_1 = ").count(), 2, "{printed}");
}

#[test]
fn an_op_that_its_custom_form_cannot_hold_is_printed_generically() {
    let text = r#""func.func"() <{function_type = (i32) -> (), sym_name = "f"}> ({ "func.return"() : () -> () }) : () -> ()"#;
    let printed = parse(text).unwrap().to_string();
    assert!(printed.contains("\"func.func\"()") && printed.contains(" func.return\n"), "{printed}");
    assert_eq!(parse(&printed).unwrap().to_string(), printed);
}

#[test]
fn one_op_is_printed_with_the_names_of_its_function() {
    let module = parse(FEATURES).unwrap();
    let call = module.root().walk().filter(|op| op.name() == "func.call").last().unwrap();
    assert_eq!(call.to_string(), "%4 = func.call @declared(%arg1, %0) : (i32, f32) -> i32");
    assert_eq!(call.operand(1).spelled_name().unwrap().to_text(module.context()), "%scale");
}

#[test]
fn a_location_has_one_handle_in_any_order_of_arrival() {
    let (mut context, lines) = (Context::new(), [5, 9, 2, 7, 12, 2, 9, 5, 12, 7]);
    let locs = lines.map(|line| context.parse_attr(&format!("loc(\"file\":{line}:1)")).unwrap());
    for (first, second) in (0..lines.len()).flat_map(|first| (0..first).map(move |second| (first, second))) {
        assert_eq!(locs[first] == locs[second], lines[first] == lines[second]);
    }
}

#[test]
fn the_parser_releases_the_text_that_it_has_passed() {
    let text = format!("\"my.op\"() : () -> () // {}\n", "-".repeat(1 << 20)).repeat(5);
    let (options, released) = (ParseOptions::default(), std::cell::Cell::new(0));
    let options = options.with_unknown_ops(UnknownOps::AllowInOpenDialects);
    let release = |part: &[u8]| released.set(released.get() + part.len());
    ttir_ir::text::parse_module_releasing(&Registry::new(), text.as_bytes(), &options, &release).unwrap();
    assert_eq!(released.get(), text.len() / 5 * 4);
}

#[test]
fn signatures_that_start_alike_stay_apart_in_a_large_module() {
    const TYPES: [&str; 5] = [
        "tensor<2xf32>",
        "tensor<2xf32, 1 : i8>",
        "tensor<2xcomplex<f32>>",
        "tensor<2xcomplex<f32>, 1 : i8>",
        "i1",
    ];
    let op = |index: usize| format!("  %{index} = \"my.op\"() : () -> {}\n", TYPES[index % TYPES.len()]);
    let text = format!("module {{\n{}}}\n", (0..17_000).map(op).collect::<String>());
    let mut written = Vec::new();
    ttir_ir::text::write_module(&parse(&text).unwrap(), &PrintOptions::default(), &mut written).unwrap();
    assert!(written == text.as_bytes());
}
