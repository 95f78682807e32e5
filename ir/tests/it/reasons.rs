//! Why patterns did not apply.

use std::fmt;

use ttir_ir::rewrite::{Edit, Patterns, Rewriter, decline, explain, require};

use crate::toy::function;
use crate::toy::high::*;
use crate::toy::low::LowOps;

const TWICE: &str = "%0 = \"high.double\"(%x) : (!t) -> !t\n%r = \"high.double\"(%0) : (!t) -> !t";

fn remarks(patterns: Patterns) -> Vec<String> {
    let (outcome, remarks) = explain(&mut function(TWICE), |module| patterns.apply(module));
    outcome.unwrap();
    remarks.iter().map(ToString::to_string).collect()
}

fn of_argument(op: Double<'_>) -> Option<impl Edit + use<>> {
    require(op.x().argument_index().is_some(), "its operand is computed")
        .or_else(|| decline("it is vague"))?;
    let x = op.x().id();
    Some(move |b: &mut Rewriter<'_>| b.plus(x, x))
}

#[test]
fn the_first_reason_is_given_once_however_often_the_pattern_is_tried() {
    let expected = "3:6: remark: 'high.double' op was not rewritten by of_argument: its operand is computed";
    assert_eq!(remarks(Patterns::new().add(of_argument)), [expected]);
}

#[test]
fn nothing_is_said_of_silent_patterns_or_of_ops_that_went() {
    fn merge(op: Double<'_>) -> Option<impl Edit + use<>> {
        let x = op.x().defining_op()?.operand(0).id();
        Some(move |b: &mut Rewriter<'_>| b.quadruple(x))
    }
    assert!(remarks(Patterns::new().add(of_argument).add(merge)).is_empty());
}

#[test]
fn an_edit_that_is_taken_back_says_why() {
    fn too_many(op: Double<'_>) -> Option<impl Edit + use<>> {
        let x = op.x().id();
        Some(move |_: &mut Rewriter<'_>| Ok((x, x)))
    }
    let all = remarks(Patterns::new().add(too_many));
    let why = "too_many: its edit was taken back: has 1 results, but 2 values replace them";
    assert!(all.len() == 2 && all[0].starts_with("2:") && all[0].ends_with(why), "{all:?}");
}

#[test]
fn a_reason_is_not_formatted_unless_someone_asks() {
    struct Costly;
    impl fmt::Display for Costly {
        fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
            panic!("the reason was formatted")
        }
    }
    fn never(_: Double<'_>) -> Option<ttir_ir::ValueId> {
        decline(Costly)
    }
    remarks(Patterns::new().add(of_argument));
    assert!(!Patterns::new().add(never).apply(&mut function(TWICE)).unwrap());
}
