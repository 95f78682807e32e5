//! Pipelines: their text, and the ops that their passes run on.

use ttir_ir::pass::{Pass, Passes};
use ttir_ir::{Attr, Module, Registry};

use crate::toy::{assert_same, module};

fn passes() -> Passes {
    let mut passes = Passes::generic();
    let mark = Pass::new("mark", "Marks the module.", |module, options| {
        let name = options.text("with").to_owned() + if options.flag("fast") { ".fast" } else { "" };
        module.set_attr(module.root().id(), &name, Attr::UNIT);
        Ok(())
    });
    passes.add(mark.text_option("with", "my.mark", "The attribute.").flag(
        "fast",
        false,
        "Adds to the name.",
    ));
    passes
}

const NESTED: &str = "module @top {
  func.func @a() { return }
  module @inner { func.func @b() { return } }
  func.func private @c()
}";

fn after(pipeline: &str, text: &str) -> Module {
    let mut module = module(text);
    passes().pipeline(pipeline).unwrap().run(&mut module).unwrap();
    module
}

/// The symbols of `module` that have the attribute `name`.
fn marked(module: &Module, name: &str) -> String {
    let ops = module.root().walk().filter(|op| op.attr(name).is_some());
    ops.filter_map(|op| op.symbol_name()).collect::<Vec<_>>().join(" ")
}

#[test]
fn nesting_spaces_and_options_are_read() {
    let module = after(" builtin.module( func.func(cse , mark{with='a b' fast}), any(cse),mark )", NESTED);
    assert_eq!([marked(&module, "a b.fast"), marked(&module, "my.mark")], ["a c", "top"]);
}

#[test]
fn an_option_may_hold_braces() {
    let module = after("mark{with='my.a}b'}, mark{with={my.c}}", NESTED);
    assert_eq!([marked(&module, "my.a}b"), marked(&module, "{my.c}")], ["top"; 2]);
}

#[test]
fn each_anchor_goes_one_level_in() {
    for (pipeline, symbols) in [
        ("builtin.module(mark)", "top"),
        ("any(mark)", "top"),
        ("builtin.module(func.func(mark))", "a c"),
        ("func.func(mark)", "a c"),
        ("builtin.module(builtin.module(mark))", "inner"),
        ("builtin.module(builtin.module(func.func(mark)))", "b"),
        ("builtin.module(any(mark))", "a inner c"),
        ("builtin.module(any(any(mark)))", "b"),
        ("builtin.module(func.func(func.func(mark)))", ""),
    ] {
        assert_eq!(marked(&after(pipeline, NESTED), "my.mark"), symbols, "{pipeline}");
    }
}

#[test]
fn a_pass_can_print_and_verify_its_anchor() {
    let mut passes = Passes::default();
    passes.add(Pass::new("show", "Fails with the text.", |module, _| {
        module.verify().and(Err(ttir_ir::Diagnostic::error(module.to_string())))
    }));
    let error = passes.pipeline("func.func(show)").unwrap().run(&mut module(NESTED)).unwrap_err();
    assert_eq!(error.message.trim(), "func.func @a() {\n  return\n}");
}

#[test]
fn an_anchor_that_cannot_hold_the_pass_is_named() {
    for (pipeline, why) in [
        (
            "func.func(low.loop(cse))",
            "the anchor 'low.loop' cannot hold a pass, since it is not isolated from above",
        ),
        ("func.fun(cse)", "the anchor 'func.fun' cannot hold a pass, since it is not a registered op"),
        ("func.func(inline)", "'func.func' op cannot hold a pass that works on a whole module"),
        ("any(any(symbol-dce))", "'func.func' op cannot hold a pass that works on a whole module"),
    ] {
        assert_eq!(passes().pipeline(pipeline).unwrap().run(&mut module(NESTED)).unwrap_err().message, why);
    }
}

#[test]
fn a_pass_on_a_function_knows_what_its_callees_write() {
    let text = r#"func.func @main(%x: !t) -> (!t, !t) {
      %0 = "high.double"(%x) : (!t) -> !t
      call @outer(%x) : (!t) -> ()
      %1 = "high.double"(%x) : (!t) -> !t
      return %0, %1 : !t, !t
    }
    func.func @outer(%x: !t) { call @inner(%x) : (!t) -> () return }
    func.func @inner(%x: !t) { "low.store"(%x) : (!t) -> () return }"#;
    assert_same(&after("func.func(cse)", text), &module(text));
    let harmless = after("func.func(cse)", &text.replace("low.store", "low.keep"));
    assert_eq!(harmless.to_string().matches("high.double").count(), 1);
}

#[test]
fn a_pass_keeps_what_may_be_used_from_outside_its_anchor() {
    let recursive = "func.func private @f(%x: !t) -> !t { %0 = call @f(%x) : (!t) -> !t return %x : !t }
      func.func @main(%x: !t) -> !t { %0 = call @f(%x) : (!t) -> !t return %0 : !t }";
    assert_same(&after("func.func(remove-dead-values)", recursive), &module(recursive));
    let symbols = |private| format!("module {{ module @inner {{ func.func nested @seen() {private} }} }}");
    let pruned = after("any(builtin.module(symbol-dce))", &symbols("func.func private @unseen()"));
    assert_same(&pruned, &module(&symbols("")));
}

#[test]
fn mistakes_are_named() {
    for (text, why) in [
        ("builtin.module(cse", "expected ')' at column 19 of the pipeline"),
        ("cse)", "unexpected ')' at column 4 of the pipeline"),
        ("cse,{a=1}", "expected the name of a pass at column 5 of the pipeline"),
        ("mark{fast", "unclosed '{' at column 5 of the pipeline"),
        (&"any(".repeat(201), "anchors nest more than 200 deep at column 801 of the pipeline"),
        ("inlne", "there is no pass 'inlne'; did you mean 'inline'?"),
        ("mark{slow}", "the pass 'mark' has no option 'slow'; it has with, fast"),
        ("mark{fast=2}", "the pass 'mark' takes one of false, true for 'fast', not '2'"),
        ("mark{with='a}", "unclosed '{' at column 5 of the pipeline"),
    ] {
        assert_eq!(passes().pipeline(text).err().unwrap().to_string(), why);
    }
}

#[test]
fn a_pass_that_breaks_the_module_is_named() {
    let pipeline = passes().pipeline("cse,mark{with=unprefixed},inline").unwrap();
    let error = pipeline.run(&mut Module::new(&Registry::new())).unwrap_err();
    assert_eq!(error.notes.last().unwrap().message, "the pass 'mark' made the module invalid");
}
