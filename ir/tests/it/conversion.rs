//! Dialect conversion.

use ttir_ir::rewrite::{Conversion, Edit, Patterns, Rewriter, Target, TypeConverter, require};
use ttir_ir::*;

use crate::toy::high::*;
use crate::toy::low::*;
use crate::toy::{REPEAT, assert_same, function, module};

const DOUBLE: &str = r#"%r = "high.double"(%x) : (!t) -> !t"#;
const QUADRUPLE: &str = r#"%r = "high.quadruple"(%x) : (!t) -> !t"#;
const PLUS: &str = r#"%r = "low.plus"(%x, %x) : (!t, !t) -> !t"#;
const TWO_SUMS: &str = r#"%0 = "low.plus"(%x, %x) : (!t, !t) -> !t %r = "low.plus"(%0, %0) : (!t, !t) -> !t"#;
const NARROW: &str = "tensor<2xf32>";

fn lower_double(op: Double<'_>) -> Option<impl Edit + use<>> {
    let x = op.x().id();
    Some(move |b: &mut Rewriter<'_>| b.plus(x, x))
}

fn double_twice(op: Quadruple<'_>) -> Option<impl Edit + use<>> {
    let x = op.x().id();
    Some(move |b: &mut Rewriter<'_>| b.double(x).and_then(|once| b.double(once)))
}

fn unroll(op: Repeat<'_>) -> Option<impl Edit + use<>> {
    require(op.times() < 9, format_args!("{} times are too many", op.times()))?;
    let (x, times, body) = (op.x().id(), op.times(), op.body()?.id());
    Some(move |b: &mut Rewriter<'_>| (0..times).try_fold(vec![x], |x, _| b.inline_copy(body, &x)))
}

fn target() -> Target {
    Target::new().legal("low").illegal("high")
}

fn patterns() -> Patterns {
    Patterns::new().add(lower_double).add(double_twice).add(unroll)
}

fn narrowing() -> TypeConverter {
    TypeConverter::new().rule(|context, ty| {
        let narrow = context.as_tensor(ty)?.with_element(ElementType::F32);
        Some(context.tensor_type(&narrow))
    })
}

fn with_casts() -> TypeConverter {
    narrowing().cast(|b, x, ty| b.with(Options::new().output(ty)).cast_value(x))
}

fn narrowed(module_with_wide_types: &Module) -> Module {
    module(&module_with_wide_types.to_string().replace("tensor<2xi64>", NARROW))
}

#[track_caller]
fn check(conversion: &Conversion, mut module: Module, expected: &Module) {
    conversion.apply_full(&mut module).unwrap();
    assert_same(&module, expected);
}

/// The error of a full conversion, which must leave the function as it was.
#[track_caller]
fn failure(conversion: &Conversion, body: &str) -> String {
    let mut module = function(body);
    let error = conversion.apply_full(&mut module).unwrap_err();
    assert_same(&module, &function(body));
    error.to_string()
}

#[test]
fn signatures_calls_and_returns_follow_the_types() {
    let text = |body| {
        module(&format!(
            "func.func private @declared(!t, i1) -> !t
             func.func @f(%y: !t, %c: i1) -> !t {{ %x = call @declared(%y, %c) : (!t, i1) -> !t {body} return %r : !t }}"
        ))
    };
    check(
        &Conversion::new(target(), patterns()).with_types(narrowing()),
        text(DOUBLE),
        &narrowed(&text(PLUS)),
    );
}

#[test]
fn what_a_pattern_builds_or_copies_is_converted_too() {
    let conversion = Conversion::new(target(), patterns()).with_types(narrowing());
    let inner = REPEAT.replace("%x", "%b").replace("%r", "%i");
    let nested = format!(
        r#"%r = "high.repeat"(%x) <{{times = 1}}> ({{ ^bb0(%b: !t): {inner} "high.yield"(%i) : (!t) -> () }}) : (!t) -> !t"#
    );
    for body in [QUADRUPLE, REPEAT, &nested] {
        check(&conversion, function(body), &narrowed(&function(TWO_SUMS)));
    }
}

#[test]
fn a_moved_region_has_converted_arguments() {
    fn to_loop(op: Repeat<'_>) -> Option<impl Edit + use<>> {
        let (x, region) = (op.x().id(), op.regions().next()?.id());
        Some(move |b: &mut Rewriter<'_>| {
            let region = b.take_region(region);
            b.with(Options::new().region(region)).loop_(x)
        })
    }
    fn to_next(op: Yield<'_>) -> Option<impl Edit + use<>> {
        let value = op.value().id();
        Some(move |b: &mut Rewriter<'_>| b.next_value(value).map(|_| Vec::new()))
    }
    let patterns = Patterns::new().add(to_loop).add(to_next).add(lower_double);
    let after = r#"%r = "low.loop"(%x) ({ ^bb0(%a: !t):
      %d = "low.plus"(%a, %a) : (!t, !t) -> !t "low.next"(%d) : (!t) -> () }) : (!t) -> !t"#;
    let conversion = Conversion::new(target(), patterns).with_types(narrowing());
    check(&conversion, function(REPEAT), &narrowed(&function(after)));
}

#[test]
fn a_pattern_sees_converted_types_and_can_ask_for_the_old_ones() {
    fn note_types(op: Plus<'_>) -> Option<impl Edit + use<>> {
        let seen = op.operand(0).type_id();
        Some(move |b: &mut Rewriter<'_>| {
            b.set_attr(b.root(), "my.seen", seen)?;
            b.set_attr(b.root(), "my.operand", b.original_operand_type(1))?;
            b.set_attr(b.root(), "my.result", b.original_result_type(0))
        })
    }
    let is_float = |op: OpRef<'_>| op.result_type(0).element().is_float();
    let conversion =
        Conversion::new(target().legal_if("low.plus", is_float), Patterns::new().add(note_types));
    let after = module(&format!(
        r#"!n = {NARROW} func.func @f(%x: !n) -> !n {{
          %r = "low.plus"(%x, %x) {{my.seen = !n, my.operand = !t, my.result = !t}} : (!n, !n) -> !n return %r : !n }}"#
    ));
    check(&conversion.with_types(narrowing()), function(PLUS), &after);
}

#[test]
fn an_illegal_op_is_named_with_each_reason_and_nothing_changes() {
    fn shy(op: Repeat<'_>) -> Option<ValueId> {
        Some(op.x().id()).filter(|_| op.times() == 0)
    }
    fn to_stranger(_: Repeat<'_>) -> Option<impl Edit + use<>> {
        Some(|b: &mut Rewriter<'_>| {
            let ty = b.module().op(b.root()).result(0).type_id();
            let op = b.build_generic("other.op", &[ty], &[], &[], &[])?;
            Ok(b.module().op(op).results().to_vec())
        })
    }
    let conversion = Conversion::new(target(), patterns().add(shy).add(to_stranger)).with_types(narrowing());
    let body =
        format!("{}\n{}", QUADRUPLE.replace("%r", "%q"), REPEAT.replace("= 2", "= 9").replace("%x", "%q"));
    assert_eq!(
        failure(&conversion, &body),
        "3:6: error: 'high.repeat' op is illegal, and no pattern converted it\n\
         note: unroll did not apply: 9 times are too many\n\
         note: shy did not apply: it gave no reason\n\
         note: to_stranger did not apply: it leaves a 'other.op' op, which is not legal"
    );
}

#[test]
fn patterns_that_go_in_a_circle_give_way_to_another() {
    fn grow(op: Double<'_>) -> Option<impl Edit + use<>> {
        let x = op.x().id();
        Some(move |b: &mut Rewriter<'_>| b.quadruple(x))
    }
    let circle = Patterns::new().add(grow).add(double_twice);
    let error = failure(&Conversion::new(target(), circle), DOUBLE);
    assert!(error.ends_with("(grow did not apply: it led to this op))"), "{error}");
    check(
        &Conversion::new(target(), Patterns::new().add(grow).add(lower_double)),
        function(DOUBLE),
        &function(PLUS),
    );
}

#[test]
fn copying_for_ever_is_an_error() {
    fn copy(_: Double<'_>) -> Option<impl Edit + use<>> {
        Some(|b: &mut Rewriter<'_>| {
            let copy = b.clone_mapped(b.root(), &mut Mapping::new())?;
            Ok(b.module().op(copy).results().to_vec())
        })
    }
    assert!(failure(&Conversion::new(target(), Patterns::new().add(copy)), DOUBLE).contains("may never end"));
}

#[test]
fn only_a_partial_conversion_leaves_unknown_ops() {
    let conversion = Conversion::new(target(), patterns());
    let [before, after] = [DOUBLE, PLUS].map(|op| format!("\"other.op\"() : () -> () {op}"));
    let error = "2:1: error: 'other.op' op is unknown to the target, and there is no pattern for it";
    assert_eq!(failure(&conversion, &before), error);
    let mut module = function(&before);
    conversion.apply_partial(&mut module).unwrap();
    assert_same(&module, &function(&after));
    assert!(Conversion::new(target(), Patterns::new()).apply_partial(&mut function(DOUBLE)).is_err());
}

#[test]
fn an_op_that_stays_keeps_its_types_behind_casts() {
    let conversion = Conversion::new(target().legal("high.repeat").legal("high.yield"), patterns());
    let after = module(&format!(
        r#"!n = {NARROW} func.func @f(%x: !n) -> !n {{
          %0 = "low.cast"(%x) : (!n) -> !t
          %1 = "high.repeat"(%0) <{{times = 2}}> ({{ ^bb0(%a: !t):
            %2 = "low.cast"(%a) : (!t) -> !n
            %3 = "low.plus"(%2, %2) : (!n, !n) -> !n
            %4 = "low.cast"(%3) : (!n) -> !t
            "high.yield"(%4) : (!t) -> ()
          }}) : (!t) -> !t
          %r = "low.cast"(%1) : (!t) -> !n
          return %r : !n }}"#
    ));
    check(&conversion.clone().with_types(with_casts()), function(REPEAT), &after);
    assert_eq!(
        failure(&conversion.with_types(narrowing()), REPEAT),
        "2:6: error: 'high.repeat' op needs tensor<2xi64> for operand 0, but would get tensor<2xf32>: \
         the type converter has no cast"
    );
}

#[test]
fn a_written_value_is_converted_but_never_shared_or_cast() {
    fn drop_double(op: Double<'_>) -> Option<ValueId> {
        Some(op.x().id())
    }
    let [before, after] = [DOUBLE, PLUS].map(|op| format!(r#"{op} "low.store"(%r) : (!t) -> ()"#));
    let conversion = Conversion::new(target(), patterns());
    check(&conversion, function(&before), &function(&after));
    let sharing = Conversion::new(target(), Patterns::new().add(drop_double));
    assert!(failure(&sharing, &before).ends_with("would make a write reach another value"));
    assert!(failure(&conversion.with_types(with_casts()), &before).contains("written in place"));
}
