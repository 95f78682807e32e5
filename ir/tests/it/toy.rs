//! Two small dialects on any types, for the tests of regions, conversion and passes.

use ttir_ir::kinds::I64;
use ttir_ir::text::{ParseOptions, UnknownOps, parse_module};
use ttir_ir::*;

pub(crate) mod high {
    use super::*;

    ops! {
        pub(crate) trait HighOps in "high";

        Double = double(x: any) -> (result: any) {} [PURE] => infer(like_operand);
        Quadruple = quadruple(x: any) -> (result: any) {} [PURE] => infer(like_operand);
        /// Applies its body `times` times.
        Repeat = repeat(x: any) -> (result: any) { times: I64 } [] => regions(1), infer(like_operand);
        Yield = yield_ as "yield" (value: any) -> () {} [TERMINATOR];
    }
}

pub(crate) mod low {
    use super::*;

    ops! {
        pub(crate) trait LowOps in "low";

        Plus = plus(x: any, y: any) -> (result: any) {} [PURE] => infer(like_operand);
        Zero = zero() -> (result: any) {} [PURE];
        Cast = cast_value as "cast" (x: any) -> (result: any) {} [PURE];
        Keep = keep(values: variadic_any) -> () {} [];
        Store = store(target: written) -> () {} [WRITES_MEMORY];
        Loop = loop_ as "loop" (x: any) -> (result: any) {} [] => regions(1), infer(like_operand);
        Sealed = sealed() -> () {} [NO_TERMINATOR | ISOLATED_FROM_ABOVE] => regions(1);
        Next = next_value as "next" (value: any) -> () {} [TERMINATOR];
        Jump = jump() -> () {} [TERMINATOR] => successors(None);
    }
}

fn like_operand(op: OpRef<'_>) -> Result<Type, OpError> {
    Ok(op.operand(0).type_id())
}

/// A verified module, in whose text `!t` is a tensor type.
pub(crate) fn module(text: &str) -> Module {
    let registry = Registry::new();
    high::register(&registry).and_then(|()| low::register(&registry)).unwrap();
    let options = ParseOptions::default().with_unknown_ops(UnknownOps::AllowInOpenDialects);
    let module = parse_module(&registry, format!("!t = tensor<2xi64> {text}"), &options).unwrap();
    module.verify().unwrap();
    module
}

/// A function of `%x`, whose `body` starts on line 2 and ends by defining `%r`.
pub(crate) fn function(body: &str) -> Module {
    module(&format!("func.func @f(%x: !t) -> !t {{\n{body}\nreturn %r : !t\n}}"))
}

/// Checks that `actual` is valid, and prints as `expected` does.
#[track_caller]
pub(crate) fn assert_same(actual: &Module, expected: &Module) {
    actual.verify().unwrap();
    assert_eq!(actual.to_string(), expected.to_string());
}

/// `%r` is `%x` doubled twice.
pub(crate) const REPEAT: &str = r#"%r = "high.repeat"(%x) <{times = 2}> ({ ^bb0(%a: !t):
  %d = "high.double"(%a) : (!t) -> !t
  "high.yield"(%d) : (!t) -> ()
}) : (!t) -> !t"#;
