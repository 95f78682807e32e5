//! The textual form of pipelines.

use ttir_ir::pass::{Pass, Passes};
use ttir_ir::{Attr, Module, Registry};

fn passes() -> Passes {
    let mut passes = Passes::generic();
    let mark = Pass::new("mark", "Marks the module.", |module, options| {
        module.set_attr(module.root().id(), options.text("with"), Attr::UNIT);
        Ok(())
    });
    passes.add(mark.text_option("with", "my.mark", "The attribute.").flag("fast", false, "Nothing."));
    passes
}

#[test]
fn nesting_spaces_and_options_are_read() {
    let text = " builtin.module( func.func(cse , mark{with='a b' fast}), any(inline),mark )";
    let steps = passes().pipeline(text).unwrap().steps;
    assert_eq!(
        steps.iter().map(|step| step.pass().name()).collect::<Vec<_>>(),
        ["cse", "mark", "inline", "mark"]
    );
    let options = [1, 3].map(|step| (steps[step].options().text("with"), steps[step].options().flag("fast")));
    assert_eq!(options, [("a b", true), ("my.mark", false)]);
}

#[test]
fn mistakes_are_named() {
    for (text, why) in [
        ("builtin.module(cse", "expected ')' at column 19 of the pipeline"),
        ("cse)", "unexpected ')' at column 4 of the pipeline"),
        ("cse,{a=1}", "expected the name of a pass at column 5 of the pipeline"),
        ("mark{fast", "unclosed '{' at column 5 of the pipeline"),
        ("inlne", "there is no pass 'inlne'; did you mean 'inline'?"),
        ("mark{slow}", "the pass 'mark' has no option 'slow'; it has with, fast"),
        ("mark{fast=2}", "the pass 'mark' takes one of false, true for 'fast', not '2'"),
        ("mark{with='a}", "the pass 'mark' has options with an unclosed '"),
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
