//! Adds two tensor ops, and runs them on the GPU: `cargo run --example tensor_op`.

use std::sync::Arc;

use ttir_builder::prelude::*;
use ttir_dialect::shapes::like_input;
use ttir_golden::{Expr, Graph, SemanticsTable, formulas};

ttir_ir::ops! {
    trait MyOps in "my";
    /// How much of its row's total each element is.
    Share = share(input) {} [PURE] => shape(like_input);
    /// The square root of each element.
    Root = root(input) {} [PURE] => shape(like_input);
}

fn share<'g>(g: &'g Graph, op: Share<'_>) -> Expr<'g> {
    let x = g.operand(op.input()).float();
    x / x.sum(&[x.axis(-1)])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (registry, mut semantics) = (ttir_golden::registry(), SemanticsTable::new());
    register(&registry)?;
    semantics.define(share); // A formula of our own.
    semantics.bind::<Root>(formulas::SQRT); // One that TTIR and StableHLO use too.
    semantics.register(&registry)?;
    let mut config = Config::new().registry(&registry);
    match ttir_wgpu::Gpu::open() {
        Ok(gpu) => config = config.backend(Arc::new(gpu)),
        Err(why) => println!("falling back to the CPU: {why}"),
    }
    let mut b = Builder::with_config(config)?;
    let x = b.input(Tensor::from_slice(&[2, 2], &[1.0f32, 3.0, 4.0, 4.0])?)?;
    let y = b.share(x)?;
    let shares = b.golden(y)?.to_f64_vec();
    println!("{shares:?} on {}", b.evaluator().backend().name());
    assert_eq!(shares, [0.25, 0.75, 0.5, 0.5]);
    let roots = b.root(y)?;
    assert_eq!(b.golden(roots)?.to_f64_vec()[0], 0.5);
    Ok(())
}
