//! Edits that make, move and copy regions, and how they are taken back.

use ttir_ir::rewrite::{Edit, Patterns, Rewriter, explain};
use ttir_ir::*;

use crate::toy::high::*;
use crate::toy::low::*;
use crate::toy::{REPEAT, assert_same, function};

/// The parts of a `high.repeat`.
#[derive(Clone, Copy)]
struct Parts {
    x: ValueId,
    region: RegionId,
    body: BlockId,
}

type Step = fn(&mut Rewriter<'_>, Parts) -> Result<ValueId, OpError>;

fn pattern(step: Step, then_fails: bool) -> Patterns {
    let pattern = move |op: Repeat<'_>| edit(op, step, then_fails);
    Patterns::new().add(pattern)
}

fn edit(op: Repeat<'_>, step: Step, then_fails: bool) -> Option<impl Edit + use<>> {
    let parts = Parts { x: op.x().id(), region: op.regions().next()?.id(), body: op.body()?.id() };
    Some(move |b: &mut Rewriter<'_>| {
        let value = step(b, parts)?;
        b.replace_op(b.root(), &[value])?;
        ensure!(!then_fails, "has second thoughts");
        Ok(())
    })
}

/// Checks what `step` makes of `before`, and that a failure after it restores the text and the uses.
#[track_caller]
fn check(before: &str, step: Step, after: &str) {
    let uses = |module: &Module| -> Vec<_> {
        module.root().walk().flat_map(OpRef::defined_values).map(|x| (x.id(), x.uses().count())).collect()
    };
    let mut module = function(before);
    assert!(!pattern(step, true).apply_once(&mut module).unwrap());
    assert_same(&module, &function(before));
    assert_eq!(uses(&module), uses(&function(before)));
    pattern(step, false).apply_once(&mut module).unwrap();
    assert_same(&module, &function(after));
}

/// Why the edit of `step` is taken back.
fn refusal(body: &str, step: Step) -> String {
    let mut module = function(body);
    let (outcome, remarks) = explain(&mut module, |module| pattern(step, false).apply(module));
    assert!(!outcome.unwrap());
    assert_same(&module, &function(body));
    remarks[0].message.split_once("taken back: ").unwrap().1.to_owned()
}

fn as_loop(text: &str) -> String {
    text.replace(r#""high.repeat"(%x) <{times = 2}>"#, r#""low.loop"(%x)"#)
}

#[test]
fn a_region_is_created_with_blocks() {
    let step: Step = |b, Parts { x, .. }| {
        let (region, entry) = b.create_region(&[b.module().value(x).type_id()]);
        let (exit, argument) = (b.create_block(region, &[]), b.module().block(entry).argument(0).id());
        let result = b.with(Options::new().region(region)).loop_(x)?;
        b.set_point(InsertPoint::End(entry));
        b.with(Options::new().successor(exit)).jump()?;
        b.set_point(InsertPoint::End(exit));
        let sum = b.plus(argument, x)?;
        b.next_value(sum).map(|_| result)
    };
    let after = r#"%r = "low.loop"(%x) ({ ^bb0(%a: !t): "low.jump"()[^bb1] : () -> ()
      ^bb1: %s = "low.plus"(%a, %x) : (!t, !t) -> !t  "low.next"(%s) : (!t) -> () }) : (!t) -> !t"#;
    check(REPEAT, step, after);
}

#[test]
fn a_region_is_moved_or_copied_into_a_new_op() {
    let moves: Step = |b, Parts { x, region, .. }| {
        let region = b.take_region(region);
        b.with(Options::new().region(region)).loop_(x)
    };
    let copies: Step = |b, Parts { x, region, .. }| {
        let region = b.clone_region(region, &mut Mapping::new());
        b.with(Options::new().region(region)).loop_(x)
    };
    check(REPEAT, moves, &as_loop(REPEAT));
    check(REPEAT, copies, &as_loop(REPEAT));
}

#[test]
fn a_body_is_inlined_as_a_copy_and_then_itself() {
    let step: Step = |b, Parts { x, body, .. }| {
        let once = b.inline_copy(body, &[x])?;
        Ok(b.inline_block(body, &once)?[0])
    };
    check(REPEAT, step, r#"%0 = "high.double"(%x) : (!t) -> !t  %r = "high.double"(%0) : (!t) -> !t"#);
}

#[test]
fn a_mapping_reaches_into_the_regions_of_a_copy() {
    let step: Step = |b, Parts { x, .. }| {
        let mut mapping = Mapping::from_iter([(x, b.quadruple(x)?)]);
        b.clone_mapped(b.root(), &mut mapping)?;
        Ok(mapping.get(b.module().op(b.root()).result(0).id()).unwrap())
    };
    let captures = REPEAT.replace("(%a)", "(%x)");
    check(
        &captures,
        step,
        &format!(r#"%q = "high.quadruple"(%x) : (!t) -> !t {}"#, captures.replace("%x", "%q")),
    );
}

#[test]
fn changes_to_old_ops_are_taken_back() {
    let step: Step = |b, Parts { x, .. }| {
        let (root, keep) = (b.root(), b.module().op(b.root()).prev().unwrap().id());
        let (sum, ty) = (b.plus(x, x)?, b.module().value(x).type_id());
        b.set_attr(keep, "my.mark", 1)?;
        b.move_op(keep, InsertPoint::After(root))?;
        b.splice_operands(keep, "values", 0..0, &[sum, sum])?;
        b.set_operand(keep, 2, sum)?;
        b.set_type(x, Type::F32);
        b.set_type(x, ty);
        Ok(x)
    };
    let after = r#"%s = "low.plus"(%x, %x) : (!t, !t) -> !t
      "low.keep"(%s, %s, %s) {my.mark = 1} : (!t, !t, !t) -> ()  %r = "high.double"(%x) : (!t) -> !t"#;
    let repeat = REPEAT.replace("%r", "%p");
    check(
        &format!(r#""low.keep"(%x) : (!t) -> () {repeat} %r = "high.double"(%p) : (!t) -> !t"#),
        step,
        after,
    );
}

#[test]
fn mistakes_with_regions_are_named() {
    let too_few: Step = |b, parts| b.inline_block(parts.body, &[]).map(|_| parts.x);
    let forgets_owner: Step = |b, parts| {
        b.clone_region(parts.region, &mut Mapping::new());
        Ok(parts.x)
    };
    assert_eq!(refusal(REPEAT, too_few), "has a block with 1 argument, but it is inlined with 0");
    assert_eq!(refusal(REPEAT, forgets_owner), "would leave ops in a region that no op owns");
}

#[test]
fn a_region_never_takes_a_read_across_a_write() {
    fn rebuild(b: &mut Rewriter<'_>, parts: Parts) -> Result<ValueId, OpError> {
        let region = b.take_region(parts.region);
        b.with(Options::new().region(region)).loop_(parts.x)
    }
    let body = format!(
        r#"%c = "high.double"(%x) : (!t) -> !t {} "low.store"(%c) : (!t) -> ()"#,
        REPEAT.replace("(%a)", "(%c)")
    );
    check(&body, rebuild, &as_loop(&body));
    let later: Step = |b, parts| {
        b.set_point(InsertPoint::After(b.module().op(b.root()).next().unwrap().id()));
        rebuild(b, parts)
    };
    assert_eq!(refusal(&body, later), "would read a value on the other side of a write to it");
}

#[test]
fn a_body_that_writes_its_own_value_is_unrolled() {
    let step: Step = |b, Parts { x, body, .. }| {
        b.inline_copy(body, &[x])?;
        Ok(b.inline_copy(body, &[x])?[0])
    };
    let body = r#"%d = "high.double"(%a) : (!t) -> !t "low.keep"(%d) : (!t) -> () "low.store"(%d) : (!t) -> ()
      %e = "high.double"(%d) : (!t) -> !t "low.keep"(%e) : (!t) -> ()"#;
    let before = format!(
        r#"%r = "high.repeat"(%x) <{{times = 2}}> ({{ ^bb0(%a: !t): {body} "high.yield"(%e) : (!t) -> () }}) : (!t) -> !t"#
    );
    let first = body.replace("%a", "%x");
    let after = format!("{first} {}", first.replace("%d", "%g").replace("%e", "%r"));
    check(&before, step, &after);

    // The copies of the written value must not become the argument, to which the write would then go.
    fn drop_double(op: Double<'_>) -> Option<ValueId> {
        Some(op.x().id())
    }
    let mut module = function(&before);
    pattern(step, false).add(drop_double).apply(&mut module).unwrap();
    assert_same(&module, &function(&after));
}
