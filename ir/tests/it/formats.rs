//! Ops whose custom form is a format string.

use ttir_ir::kinds::{AnyAttr, I64, Unit};
use ttir_ir::text::limits::MAX_NESTING;
use ttir_ir::text::{ParseOptions, PrintOptions, parse_module, print_module};
use ttir_ir::*;

use crate::lookalikes::device::{Config, DeviceOps, Move, Queue};
use crate::lookalikes::registry;

const SAMPLE: &str = include_str!("../text/formats.mlir");

fn parse(text: &str) -> Result<Module, Diagnostic> {
    parse_module(&registry(), text, &ParseOptions::default())
}

fn in_function(body: &str) -> String {
    format!("func.func @f(%t: tensor<2xf32>, %d: !dev.device) {{\n{body}\nreturn\n}}")
}

#[test]
fn custom_forms_print_as_they_are_read_and_say_all_that_generic_ones_do() {
    let module = parse(SAMPLE).unwrap();
    module.verify().unwrap();
    assert_eq!(module.to_string(), SAMPLE);

    let mut options = PrintOptions::default();
    options.generic = true;
    let generic = print_module(&module, &options);
    for property in
        ["direction = #hlo<direction EQ>", "dim = -1 : i64", "operandSegmentSizes = array<i32: 2, 1>"]
    {
        assert!(generic.contains(property), "{property}");
    }
    assert_eq!(parse(&generic).unwrap().to_string(), SAMPLE);
}

#[test]
fn a_text_with_a_byte_missing_is_refused_or_round_trips() {
    let registry = registry();
    let read = |text: &str| parse_module(&registry, text, &ParseOptions::default());
    for gap in (0..SAMPLE.len()).step_by(4) {
        if let Ok(module) = read(&[&SAMPLE[..gap], &SAMPLE[gap + 1..]].concat()) {
            let text = module.to_string();
            assert_eq!(read(&text).unwrap().to_string(), text);
        }
    }
}

#[test]
fn clauses_come_in_any_order() {
    let module = parse(&in_function("%0 = dev.move %t blocking with #dev.config<> to dram")).unwrap();
    assert!(module.to_string().contains("dev.move %arg0 with <> blocking\n"), "{module}");
}

#[test]
fn an_op_that_its_format_would_change_is_printed_generically() {
    let bodies = [
        // The result is not the inferred one.
        r#"%0 = "dev.move"(%t) : (tensor<2xf32>) -> tensor<2xf32, "other">"#,
        // The results stand in a group whose anchor is absent.
        r#"%0 = "hlo.barrier"() : () -> tensor<2xf32>"#,
        // Its declaration refuses it.
        r#"%0 = "hlo.join"(%t) <{dim = -9223372036854775808}> : (tensor<2xf32>) -> tensor<2xf32>"#,
        // The operand's type would not be known yet.
        r#"%0 = "dev.move"(%1) : (tensor<2xf32>) -> tensor<2xf32>  %1 = dev.move %t"#,
    ];
    for body in bodies {
        let text = parse(&in_function(body)).unwrap().to_string();
        assert!(text.contains("%0 = \""), "{text}");
        assert_eq!(parse(&text).unwrap().to_string(), text);
    }
}

#[test]
fn wrong_text_gets_its_place_and_cause() {
    let cases = [
        ("%0 = dev.move %t to l1 to l1", 24, "this clause is given twice"),
        ("%0 = dev.move %t scale blocking", 24, "expected a value, such as '%0'"),
        (
            "%0 = dev.move %later",
            15,
            "'%later' must be defined before this op, whose text does not give its type",
        ),
        ("%0 = dev.move %t#1", 15, "'%t' has no result #1: it has 1"),
        ("%0 = dev.queue %d, 0", 6, "'dev.queue' op needs room for an item"),
        (
            "%0 = dev.queue %t, 1",
            6,
            "'dev.queue' op needs !dev.device for operand 'device', but has tensor<2xf32>",
        ),
        ("%0, %1 = dev.queue %d, 1", 10, "'dev.queue' op defines 1 results but was provided 2 to bind"),
        (
            "hlo.scatter %t, %t at %t from",
            1,
            "'hlo.scatter' op needs equally many values for 'inputs' and 'updates'",
        ),
        ("%0 = hlo.compare UP, %t, %t", 18, "expected one of LT, EQ"),
        ("%0 = hlo.join %t, dim = 0 : () -> f32", 6, "'hlo.join' op has 1 operands but 0 operand types"),
        (
            "%0 = hlo.join dim = 0 {dim = 1}",
            23,
            "'dim' is given by the op's syntax, so it cannot be set here",
        ),
    ];
    for (body, column, message) in cases {
        let error = parse(&in_function(body)).unwrap_err();
        assert_eq!(
            (error.position, &*error.message),
            (Some(Position { line: 2, column }), message),
            "{body}"
        );
    }
}

#[test]
fn regions_nest_as_deep_as_the_limit() {
    let nested = |depth: u32| "dev.host { ".repeat(depth as usize) + &"}".repeat(depth as usize);
    assert_eq!(
        parse(&nested(MAX_NESTING)).unwrap().to_string().matches("dev.host").count(),
        MAX_NESTING as usize
    );
    assert!(parse(&nested(MAX_NESTING + 1)).unwrap_err().message.contains("nested deeper than the limit"));
}

#[test]
fn builders_and_the_verifier_know_declared_types_and_attributes() {
    let mut module = parse(&in_function("")).unwrap();
    let end = module.root().walk().last().unwrap();
    let [tensor, device] = [0, 1].map(|index| end.block().unwrap().argument(index).id());
    let point = InsertPoint::Before(end.id());
    let mut b = OpBuilder::new(&mut module, point);
    let queue = b.queue(device, 3).unwrap();
    assert!(b.queue(tensor, 3).is_err());
    let config = Config { format: None, is_exact: true, origin: None, scale: Some(0.5) };
    let moved = b.with(Options::new().attr("config", config.clone())).move_(tensor, None).unwrap();
    let wrong = AttrValue::Dict(vec![("scale".to_owned(), "large".into())]);
    assert_eq!(
        b.with(Options::new().attr("config", wrong)).move_(tensor, None).unwrap_err().message(),
        "cannot take its attribute 'config': 'scale' of '#dev.config': cannot take \"large\""
    );
    assert_eq!(module.value(queue).type_as::<Queue>().unwrap().depth[..], [3]);
    assert_eq!(module.value(moved).producer::<Move<'_>>().unwrap().config(), Some(config));
    module.verify().unwrap();

    let shallow =
        parse(&in_function(r#"%0 = "dev.queue"(%d) <{depth = 3}> : (!dev.device) -> !dev.queue<2xf32>"#));
    let message = shallow.unwrap().verify().unwrap_err().message;
    assert_eq!(message, "'dev.queue' op needs !dev.queue<3xf32> for its result, but has !dev.queue<2xf32>");
}

#[test]
fn a_wrong_format_is_refused_at_registration() {
    let cases = [
        ("$x $y", "nothing is called 'y', after \"$x $y\""),
        ("$x $x", "'x' is given twice"),
        ("$x operands", "is given twice"),
        ("$x `a b`", "a literal must be one keyword or one punctuation mark"),
        ("$x `open", "a literal is never closed"),
        ("$x )", "expected a literal, a variable or a directive"),
        ("$x größe", "is not a directive here"),
        ("$out", "a result can only stand in type(..)"),
        ("type($size)", "only operands and results have types"),
        ("$size^", "an anchor must be inside an optional group"),
        ("(`a` $size)?", "needs exactly one anchor"),
        ("(`a` $x^)?", "an anchor must be optional or variadic, or have a default"),
        ("(`a` $size^ $x)?", "'x' is required, so it cannot be left out"),
        ("($flag^)?", "must start with a literal or a variable"),
        ("$flag", "a unit attribute needs an optional group"),
        ("(`a` $size^ attr-dict)?", "attr-dict cannot be optional"),
        ("oilist($size)", "a clause must start with a literal"),
        ("custom<Odd>($x)", "no directive 'Odd' is declared"),
        ("custom<Pair>($x)", "'Pair' takes 2 arguments"),
        ("custom<Pair>($x, ref($size))", "ref(..) needs a variable that comes earlier"),
        ("bare($size)", "bare does not apply to 'size'"),
        ("dims($any)", "dims takes one array of integers"),
        ("((((((((((((((((((", "nested too deeply"),
        ("$x $body attr-dict", "it omits the types of the results"),
        ("$x $body type($out)", "it needs exactly one attr-dict"),
        ("$body attr-dict type($out)", "it lacks the operand 'x'"),
        ("$x attr-dict type($out)", "it must give all regions"),
        ("$x attr-dict $body type($out)", "use attr-dict-with-keyword"),
        ("$x $body $any attr-dict `:` type($out)", "would be read as its type"),
    ];
    for (format, expected) in cases {
        let schema = OpSchema::new("bad.op", "")
            .operand(ValueSpec::any("x", Count::Single))
            .result(ValueSpec::any("out", Count::Single))
            .attribute(AttrSpec::optional::<I64>("size"))
            .attribute(AttrSpec::optional::<Unit>("flag"))
            .attribute(AttrSpec::required::<AnyAttr>("any"));
        let declaration =
            OpDeclaration::new(schema).region("body").directive::<2>("Pair", |_, _| Ok(()), |_, _, _| {});
        let registry = Registry::new();
        let message = declaration.format(format).register(&registry).unwrap_err().to_string();
        assert!(
            message.starts_with("the format of 'bad.op' is wrong: ") && message.contains(expected),
            "{message}"
        );
        assert!(registry.get("bad.op").is_none());
    }
}
