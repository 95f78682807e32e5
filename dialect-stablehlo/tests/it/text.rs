//! Every file of `tests/text`, each of which is valid and as the printer writes it.

use std::collections::BTreeSet;

use ttir_ir::Module;
use ttir_ir::text::{PrintOptions, print_module};

use crate::files::{files_in, parse, verified};

fn printed(module: &Module, change: impl FnOnce(&mut PrintOptions)) -> String {
    let mut options = PrintOptions::default();
    change(&mut options);
    print_module(module, &options)
}

#[test]
fn each_file_comes_back_from_its_custom_and_its_generic_form() {
    for (name, text) in files_in("text") {
        let module = verified(&text);
        assert_eq!(module.to_string(), text, "{name}");
        for other in [printed(&module, |it| it.generic = true), printed(&module, |it| it.unique_ids = true)] {
            assert_eq!(verified(&other).to_string(), text, "{name}");
        }
    }
}

#[test]
fn the_files_hold_every_op() {
    let mut missing = BTreeSet::from_iter(ttir_stablehlo::registry().op_names());
    let count = |dialect| missing.iter().filter(|name| name.starts_with(dialect)).count();
    assert_eq!([count("stablehlo."), count("chlo.")], [118, 51]);
    for (_, text) in files_in("text") {
        verified(&text).root().walk().for_each(|op| _ = missing.remove(op.name()));
    }
    missing.retain(|name| !name.starts_with("builtin.") && !name.starts_with("func."));
    assert_eq!(missing, BTreeSet::new());
}

#[test]
fn other_spellings_are_read() {
    let cases = [
        ("%s = stablehlo.constant dense<1> : tensor<i8>
             stablehlo.dynamic_slice %s, sizes = [] : (tensor<i8>) -> tensor<i8>", "dynamic_slice %0, , sizes = []"),
        ("stablehlo.compare  EQ, %x, %x,  FLOAT : (!t, !t) -> tensor<1x2x1xi1>", "compare EQ, %arg0, %arg0, FLOAT :"),
        ("stablehlo.add %x, %x : (!t, !t) -> !t", "add %arg0, %arg0 : tensor<1x2x1xf32>"),
        ("stablehlo.constant() {value = dense<1> : tensor<i8>} : () -> tensor<i8>", "constant dense<1> : tensor<i8>"),
        ("stablehlo.constant() <{value = dense<1> : tensor<i8>}> : () -> tensor<i8>", "constant dense<1> : tensor<i8>"),
        (
            "stablehlo.convolution(%x, %x) dim_numbers = raw input_feature_dimension = 2, input_spatial_dimensions = [1],
               kernel_input_feature_dimension = 2, kernel_spatial_dimensions = [1],
               output_feature_dimension = 1, output_spatial_dimensions = [2],
               window = {reverse = [1], stride = [1],}
               {batch_group_count = 1, feature_group_count = 1} : (!t, !t) -> tensor<1x1x1xf32>",
            "[b, 0, f]x[o, 0, i]->[b, f, 0], window = {stride = [1], reverse = [true]}",
        ),
    ];
    for (op, expected) in cases {
        let text =
            verified(&format!("!t = tensor<1x2x1xf32> func.func @f(%x: !t) {{ {op} return }}")).to_string();
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn a_reduction_names_its_op_only_if_that_says_all() {
    for (body, is_named) in [
        ("add %a, %b", true),
        ("add %b, %a", false),
        ("subtract %a, %b", false),
        ("add %a, %b {my.note}", false),
    ] {
        let module = verified(&format!(
            "!t = tensor<f32>
            func.func @f(%x: !t) {{
              stablehlo.reduce(%x init: %x) across dimensions = [] : (!t, !t) -> !t
              reducer(%a: !t, %b: !t) {{ %c = stablehlo.{body} : !t stablehlo.return %c : !t }}
              return
            }}"
        ));
        assert_eq!(module.to_string().contains("applies"), is_named, "{body}");
    }
}

/// The verifier must not panic, and the printer must not lose what it is given, whatever a number is.
#[test]
fn a_text_with_an_extreme_number_is_refused_or_comes_back() {
    let numbers = ["0", "-1", "7", "9223372036854775807", "-9223372036854775808"];
    // The other files are long, and their only numbers are sizes that no op computes with.
    for (_, text) in files_in("text").into_iter().filter(|(_, text)| !text.contains("shift_left")) {
        let is_number = |&(at, _): &(usize, &str)| text[..at].ends_with([' ', '[', '<', '=', ':', '(']);
        for (at, _) in text.match_indices(|it: char| it.is_ascii_digit()).filter(is_number) {
            for number in numbers {
                let Ok(module) = parse(&[&text[..at], number, &text[at + 1..]].concat()) else { continue };
                let (is_valid, again) = (module.verify().is_ok(), parse(&module.to_string()).unwrap());
                assert_eq!(printed(&again, |it| it.generic = true), printed(&module, |it| it.generic = true));
                assert_eq!(again.verify().is_ok(), is_valid);
            }
        }
    }
}

#[test]
fn a_reduce_applies_no_unknown_op() {
    let text = "func.func @f(%s: tensor<f32>) {
      stablehlo.reduce(%s init: %s) applies stablhlo.add across dimensions = [] : (tensor<f32>, tensor<f32>) -> tensor<f32>
      return
    }";
    let error = parse(text).unwrap_err();
    assert!(error.message.contains("'stablhlo.add' is not a registered op"), "{error}");
}
