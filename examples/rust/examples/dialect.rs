//! A small dialect on `ttir-ir` alone, with a region, branches and a rewrite: `cargo run --example dialect`.

use ttir_ir::dialects::FuncOps;
use ttir_ir::kinds::I64;
use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::text::{ParseOptions, parse_module};
use ttir_ir::{Build, InsertPoint, Module, OpBuilder, OpError, OpRef, Options, Registry, Type, ensure, ops};

ops! {
    /// Builders of a dialect of integers and control flow.
    trait FlowOps in "flow";

    /// The integer `value`.
    Number = number() -> (result: any) { value: I64 } [PURE] => infer(integer);
    /// The sum of two integers, which wraps.
    Plus = plus(lhs: any, rhs: any) -> (result: any) {} [PURE] => infer(integer);
    /// Runs its region, and gives what that yields.
    Scope = scope() -> (result: any) {} [] => regions(1), infer(integer);
    /// Leaves a scope with `value`.
    Yield = yield_ as "yield" (value: any) -> () {} [TERMINATOR] => check(is_in_scope);
    /// Goes to its first successor if `condition` is not 0, and otherwise to its second.
    Branch = branch(condition: any) -> () {} [TERMINATOR] => successors(2);
}

fn integer(_: OpRef<'_>) -> Result<Type, OpError> {
    Ok(Type::I64)
}

fn is_in_scope(op: Yield<'_>) -> Result<(), OpError> {
    ensure!(op.parent().is_some_and(|parent| parent.is::<Scope<'_>>()), "must be directly inside a scope");
    Ok(())
}

/// plus(number(a), number(b)) = number(a + b)
fn fold_sum(op: Plus<'_>) -> Option<impl Edit + use<>> {
    let (lhs, rhs): (Number<'_>, Number<'_>) = (op.lhs().producer()?, op.rhs().producer()?);
    let sum = lhs.value().wrapping_add(rhs.value());
    Some(move |b: &mut Rewriter<'_>| b.number(sum))
}

/// `choose(x) = if x != 0 { 40 + 2 } else { x + 40 }`
fn build_choose(module: &mut Module) -> Result<(), OpError> {
    let end = InsertPoint::End(module.body().id());
    let function = module.create_function(end, "choose", &[Type::I64], &[Type::I64])?;
    let body = module.op(function).body().expect("a new function has a block");
    let (x, body) = (body.argument(0).id(), body.id());
    let (region, entry) = module.create_region_with_block(&[]);
    let [then, otherwise] = [(); 2].map(|()| module.create_block(&[]));
    module.append_block(region, then)?;
    module.append_block(region, otherwise)?;

    let mut b = OpBuilder::new(module, InsertPoint::End(body));
    let chosen = b.with(Options::new().region(region)).scope()?;
    assert_eq!(b.yield_(x).unwrap_err().to_string(), "'flow.yield' op must be directly inside a scope");
    b.return_(&[chosen])?;

    b.cursor.point = InsertPoint::End(entry);
    let (forty, two) = (b.number(40)?, b.number(2)?);
    b.with(Options::new().successor(then).successor(otherwise)).branch(x)?;
    for (block, addend) in [(then, two), (otherwise, x)] {
        b.cursor.point = InsertPoint::End(block);
        let sum = b.plus(addend, forty)?;
        b.yield_(sum)?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let registry = Registry::new();
    register(&registry)?;
    let mut module = Module::new(&registry);
    build_choose(&mut module)?;
    module.verify()?;

    Patterns::new().add(fold_sum).apply(&mut module)?;
    module.verify()?;
    let text = module.to_string();
    print!("{text}");
    let numbers = module.root().walk().filter_map(OpRef::cast).map(Number::value);
    assert_eq!(numbers.collect::<Vec<_>>(), [40, 42], "one sum is folded, and the unused 2 is gone");
    assert_eq!(parse_module(&registry, &text, &ParseOptions::default())?.to_string(), text);
    Ok(())
}
