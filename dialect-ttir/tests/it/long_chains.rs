//! Passes finish their work on chains that are too long to be crossed once for each link.

use std::fmt::Write;

use ttir_ir::text::{ParseOptions, parse_module};

fn after(pipeline: &str, text: &str) -> String {
    let mut module = parse_module(&ttir_dialect::registry(), text, &ParseOptions::default()).unwrap();
    ttir_dialect::passes().pipeline(pipeline).unwrap().run(&mut module).unwrap();
    module.to_string()
}

#[test]
fn permutes_cancel_in_either_direction() {
    const SWAPS: usize = 200;
    let mut text = "!t = tensor<2x2xf32>\nfunc.func @f(%x0: !t) -> !t {\n".to_owned();
    for link in 0..SWAPS {
        let swap = "<{permutation = array<i64: 1, 0>}>";
        writeln!(text, "%p{link} = \"ttir.permute\"(%x{link}) {swap} : (!t) -> !t").unwrap();
        writeln!(text, "%x{} = \"ttir.cos\"(%p{link}) : (!t) -> !t", link + 1).unwrap();
    }
    writeln!(text, "return %x{SWAPS} : !t }}").unwrap();
    for direction in ["upwards", "downwards"] {
        let output = after(&format!("ttir-erase-inverse-ops{{enable-commute-{direction}=false}}"), &text);
        let counts = ["ttir.permute", "ttir.cos"].map(|op| output.matches(op).count());
        assert_eq!(counts, [0, SWAPS], "without commuting {direction}");
    }
}

#[test]
fn an_unneeded_value_leaves_every_function_of_a_chain() {
    const DEPTH: usize = 200;
    let call = |callee| format!("%r:2 = call @f{callee}(%x, %y) : (!t, !t) -> (!t, !t)");
    let mut text = "!t = tensor<2xf32>\n".to_owned();
    writeln!(text, "func.func @main(%x: !t, %y: !t) -> !t {{ {} return %r#0 : !t }}", call(0)).unwrap();
    for level in 0..=DEPTH {
        write!(text, "func.func private @f{level}(%x: !t, %z: !t) -> (!t, !t) {{ ").unwrap();
        write!(text, "%y = \"ttir.neg\"(%z) : (!t) -> !t ").unwrap();
        match level {
            DEPTH => writeln!(text, "return %x, %y : !t, !t }}").unwrap(),
            _ => writeln!(text, "{} return %r#0, %r#1 : !t, !t }}", call(level + 1)).unwrap(),
        }
    }
    let output = after("remove-dead-values", &text);
    assert_eq!(output.matches("(%arg0: tensor<2xf32>) -> tensor<2xf32>").count(), DEPTH + 1);
    assert!(!output.contains("ttir.neg"));
}
