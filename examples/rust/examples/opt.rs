//! A `ttir-opt` with one more dialect and one more pass, which `--check-numerics` checks as any other:
//! `cargo run --example opt -- FILE --my-squares --check-numerics`.

use std::process::ExitCode;

use ttir_dialect::ops::Multiply;
use ttir_dialect::shapes::like_input;
use ttir_golden::{Expr, Graph, SemanticsTable};
use ttir_ir::pass::Pass;
use ttir_ir::rewrite::{Edit, Patterns, Rewriter};

ttir_ir::ops! {
    trait MyOps in "my";
    /// Each element times itself.
    Square = square(input) {} [PURE] => shape(like_input);
}

fn square<'g>(g: &'g Graph, op: Square<'_>) -> Expr<'g> {
    g.operand(op.input()) * g.operand(op.input())
}

/// x * x = square(x)
fn use_square(op: Multiply<'_>) -> Option<impl Edit + use<>> {
    let x = op.lhs().id();
    (x == op.rhs().id()).then_some(move |b: &mut Rewriter<'_>| b.square(x))
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let (registry, mut semantics) = (ttir_golden::registry(), SemanticsTable::new());
    register(&registry)?;
    semantics.define(square);
    semantics.register(&registry)?;
    let (mut passes, patterns) = (ttir_dialect::passes(), Patterns::new().add(use_square));
    passes.add(Pass::new("my-squares", "Uses my.square.", move |ir, _| patterns.apply(ir).map(drop)));
    Ok(ttir_tools::opt::main(&registry, &passes, std::env::args_os()))
}
