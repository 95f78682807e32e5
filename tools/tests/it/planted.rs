//! Passes with planted faults, and modules that show them.

use ttir_dialect::ops::{FillCache, Relu, Sin};
use ttir_ir::OpRef;
use ttir_ir::pass::{Pass, Passes};
use ttir_ir::rewrite::{Edit, Patterns, Rewriter};

/// relu(sin(x)) = sin(x), which holds for the first draw of a vector, since that lies between 0.5 and 1.
fn trust_sine(relu: Relu<'_>) -> Option<impl Edit + use<>> {
    relu.input().producer::<Sin<'_>>().map(|_| relu.input().id())
}

fn forget_write(write: FillCache<'_>) -> Option<impl Edit + use<>> {
    let write = write.id();
    Some(move |b: &mut Rewriter<'_>| b.erase_op(write))
}

fn planted(name: &'static str, patterns: Patterns) -> Pass {
    Pass::new(name, "Has a fault.", move |module, _| patterns.apply(module).map(drop))
}

/// TTIR's passes, with `trust-sine`, `forget-write` and `drop-functions`.
pub(crate) fn passes() -> Passes {
    let mut passes = ttir_dialect::passes();
    passes.add(planted("trust-sine", Patterns::new().add(trust_sine)));
    passes.add(planted("forget-write", Patterns::new().add(forget_write)));
    passes.add(Pass::new("drop-functions", "Has a fault.", |module, _| {
        let functions: Vec<_> = module.body().ops().map(OpRef::id).collect();
        functions.into_iter().for_each(|function| module.erase_op(function).unwrap());
        Ok(())
    }));
    passes
}

/// `func.func HEAD(%x)`, which applies `ops` in turn to a vector. Each `add` adds `%x`.
pub(crate) fn chain(head: &str, ops: &[&str]) -> String {
    let (ty, mut last) = ("tensor<16xf32>", "%x".to_owned());
    let mut text = format!("func.func {head}(%x: {ty}) -> {ty} {{\n");
    for (index, &op) in ops.iter().enumerate() {
        text += &match op {
            "add" => format!("  %{index} = \"ttir.add\"({last}, %x) : ({ty}, {ty}) -> {ty}\n"),
            _ if op.starts_with('@') => format!("  %{index} = call {op}({last}) : ({ty}) -> {ty}\n"),
            _ => format!("  %{index} = \"ttir.{op}\"({last}) : ({ty}) -> {ty}\n"),
        };
        last = format!("%{index}");
    }
    text + &format!("  return {last} : {ty}\n}}\n")
}

/// 100 ops, amid which a sine of negative values meets a relu.
pub(crate) fn hundred_ops() -> String {
    let ops = [["add", "tanh"].repeat(25), vec!["neg", "sin", "relu", "neg"], ["add", "neg"].repeat(23)];
    chain("@main", &ops.concat())
}

/// Fills a cache, reads it, and fills it again with what it read.
pub(crate) const CACHE: &str = r#"!t = tensor<1x1x4x8xf32>
func.func @step(%cache: !t, %x: !t) {
  %0 = "ttir.cos"(%x) : (!t) -> !t
  "ttir.fill_cache"(%cache, %0) <{batch_offset = 0 : i32}> : (!t, !t) -> ()
  %1 = "ttir.neg"(%cache) : (!t) -> !t
  %2 = "ttir.sin"(%1) : (!t) -> !t
  %3 = "ttir.relu"(%2) : (!t) -> !t
  "ttir.fill_cache"(%cache, %3) <{batch_offset = 0 : i32}> : (!t, !t) -> ()
  return
}
"#;
