//! What the rewrite driver does for every pattern.

use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::text::{ParseOptions, parse_module};
use ttir_ir::*;

ops! {
    trait ToyOps in "toy";

    Flip = flip(input) {} [PURE] => infer(like_input);
    Same = same(input) {} [PURE] => infer(like_input);
    Short = short(input) {} [PURE] => infer(like_input), check(is_short);
    Store = store(target: written, value) -> () {} [WRITES_MEMORY];
}

fn like_input(op: OpRef<'_>) -> Result<TensorType, OpError> {
    Ok(op.operands().tensors().at(0).ty().clone())
}

fn is_short(op: Short<'_>) -> Result<(), OpError> {
    ensure!(op.input().ty().dim(0) < 4, "needs a short vector");
    Ok(())
}

const FIRST: &str = r#"%0 = "toy.flip"(%x) : (!t) -> !t"#;
const SECOND: &str = r#"%1 = "toy.flip"(%0) : (!t) -> !t"#;

fn store(target: &str) -> String {
    format!(r#""toy.store"({target}, %y) : (!t, !t) -> ()"#)
}

/// A function of `%x` and `%y` that returns `%1`.
fn function(lines: &[&str]) -> Module {
    let registry = Registry::new();
    register(&registry).unwrap();
    let text = format!(
        "!t = tensor<8xf32>\nfunc.func @f(%x: !t, %y: !t) -> !t {{\n{}\nreturn %1 : !t\n}}",
        lines.join("\n")
    );
    parse_module(&registry, text, &ParseOptions::default()).unwrap()
}

/// Whether `patterns` change the function, which must be what the driver says.
fn changes(patterns: &Patterns, lines: &[&str]) -> bool {
    let mut module = function(lines);
    let before = module.to_string();
    let has_changed = patterns.apply(&mut module).unwrap();
    module.verify().unwrap();
    assert_eq!(module.to_string() != before, has_changed, "{module}");
    has_changed
}

fn cancel(outer: Flip<'_>) -> Option<impl Edit + use<>> {
    Some(outer.input().producer::<Flip<'_>>()?.input().id())
}

fn cancel_by_copy(outer: Flip<'_>) -> Option<impl Edit + use<>> {
    let x = outer.input().producer::<Flip<'_>>()?.input().id();
    Some(move |b: &mut Rewriter<'_>| b.same(x))
}

#[test]
fn a_pattern_that_never_ends_is_named() {
    fn rebuild(op: Flip<'_>) -> Option<impl Edit + use<>> {
        let x = op.input().id();
        Some(move |b: &mut Rewriter<'_>| b.flip(x))
    }
    let error = Patterns::new().add(rebuild).apply(&mut function(&[FIRST, SECOND])).unwrap_err();
    assert!(error.message.contains("still being rewritten") && error.message.ends_with("rebuild"), "{error}");
}

#[test]
fn a_refused_edit_is_taken_back_and_the_next_pattern_is_tried() {
    fn shorten(op: Flip<'_>) -> Option<impl Edit + use<>> {
        let x = op.input().id();
        Some(move |b: &mut Rewriter<'_>| b.same(x).and_then(|copy| b.short(copy)))
    }
    assert!(!changes(&Patterns::new().add(shorten), &[FIRST, SECOND]));
    assert!(changes(&Patterns::new().add(shorten).add(cancel), &[FIRST, SECOND]));
}

#[test]
fn a_read_never_moves_across_a_write() {
    for patterns in [Patterns::new().add(cancel), Patterns::new().add(cancel_by_copy)] {
        assert!(changes(&patterns, &[&store("%x"), FIRST, SECOND]));
        assert!(!changes(&patterns, &[FIRST, &store("%x"), SECOND]));
        assert!(!changes(&patterns, &[FIRST, &store("%0"), SECOND]));
    }
}

#[test]
fn a_later_write_never_reaches_a_result() {
    assert!(!changes(&Patterns::new().add(cancel), &[FIRST, SECOND, &store("%x")]));
    assert!(!changes(&Patterns::new().add(cancel), &[FIRST, SECOND, &store("%1")]));
}
