//! Declared types and attributes.

use ttir_ir::text::limits::MAX_NESTING;
use ttir_ir::*;

use crate::lookalikes::device::*;
use crate::lookalikes::registry;

fn context() -> Context {
    Context::with_registry(&registry())
}

#[test]
fn all_spellings_of_a_value_are_one_handle() {
    let cases = [
        ("!dev.tile<32 x 16,bf16>", "!dev.tile<32x16, bf16>"),
        ("!dev<tile<32x16, #dev.format<bf16>>>", "!dev.tile<32x16, bf16>"),
        ("!dev<device>", "!dev.device"),
        ("!dev.queue<?x0x3xcomplex<f32>>", "!dev.queue<?x0x3xcomplex<f32>>"),
        ("#dev<offset 0x10>", "#dev<offset 0x10>"),
        ("#hlo<direction \n LT>", "#hlo<direction LT>"),
        (r#"#dev.spread<"even">"#, "#dev.spread<even>"),
        (r#"#dev.spread<"by row">"#, r#"#dev.spread<"by row">"#),
        ("#dev.config<isExact = false>", "#dev.config<>"),
        (
            "#dev.config<scale = 2, origin = #dev.core<1, 0x2, 18446744073709551615>, isExact = true,>",
            "#dev.config<isExact = true, origin = <1, 2, 18446744073709551615>, scale = 2.000000e+00>",
        ),
        (
            "#hlo.gather<index = 1, offsets = [], collapsed = [0,2]>",
            "#hlo.gather<collapsed = [0, 2], index = 1>",
        ),
        ("#dev.cores<[]>", "#dev.cores<>"),
        (
            r#"#dev.kernel<cores = <>, symbol = @"a b", args = [1 : i8, unit]>"#,
            r#"#dev.kernel<symbol = @"a b", cores = <>, args = [1 : i8, unit]>"#,
        ),
        ("#dev.chip<ethernet | pcie, <l1>>", "#dev.chip<pcie | ethernet, <l1>>"),
        ("#dev.chip<none, #dev.buffer<l1>, from -1 to 2>", "#dev.chip<none, <l1>, from -1 to 2>"),
        ("#dev.layout<affine_map<(i)->(i+1)>, <2>, f32>", "#dev.layout<(d0) -> (d0 + 1), <2>, f32>"),
        ("#dev.layout<() -> (), <2>, f32, #dev.cores<>>", "#dev.layout<() -> (), <2>, f32, #dev.cores<>>"),
        ("#dev.layout<() -> (), <2>, f32, padded=true>", "#dev.layout<() -> (), <2>, f32, padded = true>"),
        ("#dev.tree<#dev.tree<>, <<>>>", "#dev.tree<<>, <<>>>"),
        ("#dev.unknown< a,b >", "#dev.unknown< a,b >"),
    ];
    let mut context = context();
    for (text, expected) in cases {
        let attr = context.parse_attr(text).unwrap();
        assert_eq!(context.spell(attr), expected);
        assert_eq!(context.parse_attr(expected), Ok(attr), "{text}");

        let mut other = self::context();
        other.string_attr("so that the handles differ");
        let copy = other.import_attr(&context, attr);
        assert_eq!(other.parse_attr(expected), Ok(copy));
    }
}

#[test]
fn values_are_built_and_read_as_structs() {
    let mut context = context();
    let origin = Some(Core { x: 1, y: 2, lane: None });
    let config = Config { format: Some(Format::Block8), is_exact: false, origin, scale: None };
    let attr = context.intern(&config).unwrap();
    assert_eq!(context.parse_attr("#dev.config<origin = <1, 2>, format = block8>"), Ok(attr));
    assert_eq!(context.read(attr), Some(config));
    assert_eq!(context.read::<Core>(attr), None);

    let tile = context.intern(&Tile { shape: [8, 8][..].into(), format: Format::Bf16 }).unwrap();
    let queue = Queue { depth: [2][..].into(), item: ElementType::Other(tile) };
    let ty = context.intern(&queue).unwrap();
    assert_eq!(context.spell(ty), "!dev.queue<2x!dev.tile<8x8, bf16>>");
    assert_eq!(context.read(ty), Some(queue));
}

#[test]
fn a_value_that_could_not_be_read_back_is_not_built() {
    let mut context = context();
    let chip = Chip { links: Links::PCIE, buffer: Buffer::L1, low: Some(1), high: None };
    let layout = |map: &str, size| Layout {
        map: AffineMapText(map.to_owned()),
        grid: [size][..].into(),
        memory: Type::F32,
        spread: None,
        cores: None,
        is_padded: false,
    };
    let refusals = [
        (context.intern(&chip), "'#dev.chip' cannot have 'low' without the anchor of its group"),
        (context.intern(&Links::from_bits_retain(2)), "'value' of '#dev.links': cannot take 2"),
        (context.intern(&layout("affine_map<() -> ()>", 0)), "'#dev.layout' needs a grid with a core"),
        (context.intern(&layout("nonsense", 1)), "'map' of '#dev.layout': cannot take \"nonsense\""),
    ];
    for (refusal, expected) in refusals {
        assert_eq!(refusal.unwrap_err().message(), expected);
    }
}

#[test]
fn a_misfit_gets_its_place_and_cause() {
    let cases = [
        ("#dev.buffer<tape>", 13, "expected one of dram, l1"),
        ("#dev.links<pcie | usb>", 19, "expected one of pcie, ethernet, none"),
        ("#dev.core<1, -2>", 14, "integer constant out of range for type 'ui32'"),
        ("#dev.core<1>", 12, "expected ','"),
        ("#dev.config<speed = 1>", 13, "expected one of the keys format, isExact, origin, scale"),
        ("#dev.config<scale = 1.0, scale = 2.0>", 26, "'scale' is given twice"),
        ("#dev.config<origin = #dev.buffer<l1>>", 22, "expected #dev.core<...>"),
        ("#dev.kernel<symbol = @k, args = []>", 24, "expected a value for 'cores'"),
        ("#dev.layout<() -> (), <0>, f32>", 12, "'#dev.layout' needs a grid with a core"),
        ("#dev<offset 1x2 3>", 17, "expected '>'"),
        ("!dev.tile<8x8", 14, "expected ',', but the text ends"),
    ];
    for (text, column, message) in cases {
        let error = context().parse_attr(text).unwrap_err();
        assert_eq!((error.position.unwrap().column, &*error.message), (column, message), "{text}");
    }
}

#[test]
fn a_dialect_can_keep_its_misfits_as_text() {
    let registry = registry();
    registry.keep_misfits_as_text("dev");
    let mut context = Context::with_registry(&registry);
    let [known, older] =
        ["#dev.buffer<l1>", "#dev.buffer<tape>"].map(|text| context.parse_attr(text).unwrap());
    assert_eq!(context.read(known), Some(Buffer::L1));
    assert_eq!(context.as_opaque(older), Some("#dev.buffer<tape>"));
    assert!(context.parse_attr("#hlo<direction UP>").is_err());
}

#[test]
fn nesting_is_bounded() {
    let tree = |depth: u32| format!("#dev.tree{}{}", "<".repeat(depth as usize), ">".repeat(depth as usize));
    let registry = registry();
    registry.keep_misfits_as_text("dev");
    for mut context in [context(), Context::with_registry(&registry)] {
        let deepest = context.parse_attr(&tree(MAX_NESTING)).unwrap();
        assert_eq!(context.spell(deepest), tree(MAX_NESTING));
        assert!(
            context.parse_attr(&tree(100_000)).unwrap_err().message.contains("nested deeper than the limit")
        );
    }
}

#[test]
fn a_wrong_declaration_is_refused() {
    attrs! {
        struct Partial in "#bad.partial" { a: i64, b: i64 } => format("`<` $a `>`");
        struct Holder in "#bad.holder" { inner: Partial };
        struct Misnamed in "!bad.misnamed" {};
        struct Twin in "#dev.core" {};
    }
    let registry = registry();
    let refusals = [
        (registry.declare::<Holder>(), "the format of '#bad.partial' is wrong: it lacks the parameter 'b'"),
        (registry.declare::<Misnamed>(), "its name must have the form '#dialect.name'"),
        (registry.declare::<Twin>(), "'#dev.core' is already declared"),
    ];
    for (refusal, expected) in refusals {
        let message = refusal.unwrap_err().to_string();
        assert!(message.ends_with(expected), "{message}");
    }
    assert!(Context::new().intern(&Partial { a: 1, b: 2 }).is_err());
    assert!(Context::with_registry(&registry).parse_attr("#bad.holder<as text>").is_ok());
}
