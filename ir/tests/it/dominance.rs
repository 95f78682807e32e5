//! The dominance query, and `cse`, which follows it.

use ttir_ir::pass::Passes;
use ttir_ir::{Dominance, Module, OpRef};

use crate::toy::{function, module};

/// Replaces each `SUM` by a `low.plus` of `%x` that is kept in use, and `STORE` by a write to `%x`.
fn expand(text: &str) -> String {
    let sum = |index| {
        format!(r#"%s{index} = "low.plus"(%x, %x) : (!t, !t) -> !t "low.keep"(%s{index}) : (!t) -> ()"#)
    };
    let text = text.replace("STORE", r#""low.store"(%x) : (!t) -> ()"#);
    (0..text.matches("SUM").count()).fold(text, |text, index| text.replacen("SUM", &sum(index), 1))
}

/// A diamond, with a block that nothing reaches. The text names the join before the sides.
fn diamond([entry, join, left, right]: [&str; 4]) -> Module {
    module(&expand(&format!(
        r#"func.func @f(%x: !t) {{ {entry} "low.jump"()[^left, ^right] : () -> ()
          ^join: {join} return
          ^left: {left} "low.jump"()[^join] : () -> ()
          ^right: {right} "low.jump"()[^join] : () -> ()
          ^lost: return }}"#
    )))
}

fn in_loop(before: &str, inside: &str, after: &str) -> Module {
    function(&expand(&format!(
        r#"{before} %r = "low.loop"(%x) ({{ {inside} "low.next"(%x) : (!t) -> () }}) : (!t) -> !t {after}"#
    )))
}

fn count_after_cse(mut module: Module, name: &str) -> usize {
    Passes::generic().pipeline("cse").unwrap().run(&mut module).unwrap();
    module.to_string().matches(name).count()
}

#[test]
fn blocks_dominate_along_all_paths() {
    let (module, mut dominance) = (diamond([""; 4]), Dominance::new());
    let blocks: Vec<_> = module.body().first_op().unwrap().regions().next().unwrap().blocks().collect();
    let row =
        |&first| blocks.iter().map(|&second| u8::from(dominance.block_dominates(first, second))).collect();
    let table: Vec<Vec<_>> = blocks.iter().map(row).collect();
    assert_eq!(table, [[1, 1, 1, 1, 1], [0, 1, 0, 0, 1], [0, 0, 1, 0, 1], [0, 0, 0, 1, 1], [0, 0, 0, 0, 1]]);
}

#[test]
fn dominance_reaches_into_regions_but_not_out_of_them() {
    let (module, mut dominance) = (in_loop("SUM", "SUM", "SUM"), Dominance::new());
    let named = |name| module.root().walk().filter(|op| op.name() == name).collect::<Vec<OpRef<'_>>>();
    let (sums, owner) = (named("low.plus"), named("low.loop")[0]);
    assert!(dominance.op_dominates(sums[0], sums[1]) && dominance.op_dominates(owner, sums[2]));
    assert!(!dominance.op_dominates(sums[1], sums[2]) && !dominance.op_dominates(sums[0], sums[0]));
    assert!(dominance.value_dominates(sums[0].operand(0), sums[1]));
    assert!(!dominance.value_dominates(owner.result(0), sums[1]));
    assert!(dominance.block_dominates(owner.block().unwrap(), owner.body().unwrap()));
}

#[test]
fn cse_merges_only_into_an_op_that_dominates() {
    for (module, left) in [
        (diamond(["SUM"; 4]), 1),
        (diamond(["", "SUM SUM", "SUM", "SUM"]), 3),
        (in_loop("SUM", "SUM", "SUM"), 1),
        (in_loop("", "SUM SUM", "SUM SUM"), 2),
    ] {
        assert_eq!(count_after_cse(module, "low.plus"), left);
    }
}

#[test]
fn cse_never_crosses_an_op_that_may_be_isolated() {
    for owner in ["low.sealed", "other.op"] {
        let zero = |name| format!(r#"{name} = "low.zero"() : () -> !t "low.keep"({name}) : (!t) -> ()"#);
        let [before, first, second, after] = ["%a", "%b", "%c", "%r"].map(zero);
        let module =
            function(&format!(r#"{before} "{owner}"() ({{ {first} {second} }}) : () -> () {after}"#));
        assert_eq!(count_after_cse(module, "low.zero"), 2, "{owner}");
    }
}

#[test]
fn cse_never_crosses_a_write_on_any_path() {
    for (module, left) in [
        (diamond(["SUM SUM", "SUM", "", "STORE"]), 2),
        (in_loop("SUM", "SUM STORE", "SUM"), 3),
        (in_loop("SUM STORE SUM SUM", "", ""), 2),
    ] {
        assert_eq!(count_after_cse(module, "low.plus"), left);
    }
}
