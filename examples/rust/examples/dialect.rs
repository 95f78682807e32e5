//! A dialect with a type, an attribute, custom syntax, a region and a lowering: `cargo run --example dialect`.

use ttir_dialect::prelude::*;
use ttir_golden::{Entry, Evaluator, Tensor};
use ttir_ir::kinds::Ui32;
use ttir_ir::rewrite::{Conversion, Edit, Patterns, Rewriter, Target, TypeConverter};
use ttir_ir::text::{ParseOptions, parse_module};
use ttir_ir::{ElementType, OpError, OpRef, TensorType, Type, attrs, ensure, ops, types};

types! {
    /// A row of `f32` samples.
    struct Signal in "!toy.signal" { length: u32 } => format("`<` $length `>`");
}

attrs! {
    /// The line `x * factor + offset`.
    struct Gain in "#toy.gain" { factor: f64, offset: f64 = 0.0 };
}

ops! {
    /// Builders of a dialect of signals.
    trait ToyOps in "toy";

    /// Applies `gain` to each sample.
    Amplify = amplify(input: any<Signal>) -> (result: any<Signal>) { gain: Gain } [PURE]
        => infer(like_inputs), format("$input `by` $gain attr-dict");
    /// Adds two signals, sample by sample.
    Mix = mix(lhs: any<Signal>, rhs: any<Signal>) -> (result: any<Signal>) {} [PURE]
        => infer(like_inputs), format("$lhs `,` $rhs attr-dict");
    /// Runs `body` that many `times`: first on `input`, and then on what it last yielded.
    Repeat = repeat(input: any<Signal>) -> (result: any<Signal>) { times: Ui32 } [PURE | SINGLE_BLOCK]
        => region("body"), infer(like_inputs), check(feeds_itself),
        format("$times `times` `from` $input attr-dict with-arguments($body)");
    /// Ends one round of a `repeat`.
    Yield = yield_ as "yield" (value: any<Signal>) -> () {} [PURE | TERMINATOR] => format("$value attr-dict");
}

fn like_inputs(op: OpRef<'_>) -> Result<Type, OpError> {
    let ty = op.operand(0).type_id();
    ensure!(op.operands().type_ids().all(|other| other == ty), "needs signals of one length");
    Ok(ty)
}

fn feeds_itself(op: Repeat<'_>) -> Result<(), OpError> {
    let (ty, end) = (op.input().type_id(), op.body().and_then(|body| body.last_op()?.cast::<Yield<'_>>()));
    ensure!(op.body().is_some_and(|body| body.arguments().type_ids().eq([ty])), "must take its input's type");
    ensure!(end.is_some_and(|end| end.operands().type_ids().eq([ty])), "must yield its input's type");
    Ok(())
}

fn lower_amplify(op: Amplify<'_>) -> Option<impl Edit + use<>> {
    let (x, Gain { factor, offset }) = (op.input().id(), op.gain());
    Some(move |b: &mut Rewriter<'_>| {
        let (factor, offset) = (b.full(&[1], factor.into())?, b.full(&[1], offset.into())?);
        let scaled = b.multiply(x, factor)?;
        b.add(scaled, offset)
    })
}

fn lower_mix(op: Mix<'_>) -> Option<impl Edit + use<>> {
    let (lhs, rhs) = (op.lhs().id(), op.rhs().id());
    Some(move |b: &mut Rewriter<'_>| b.add(lhs, rhs))
}

fn unroll(op: Repeat<'_>) -> Option<impl Edit + use<>> {
    let (x, times, body) = (op.input().id(), op.times(), op.body()?.id());
    Some(move |b: &mut Rewriter<'_>| (0..times).try_fold(vec![x], |last, _| b.inline_copy(body, &last)))
}

fn to_ttir() -> Conversion {
    let types = TypeConverter::new().rule(|context, ty| {
        let Signal { length } = context.read(ty)?;
        Some(context.tensor_type(&TensorType::new([length.into()], ElementType::F32)))
    });
    let patterns = Patterns::new().add(lower_amplify).add(lower_mix).add(unroll);
    Conversion::new(Target::new().legal("ttir"), patterns).with_types(types)
}

const ECHO: &str = "func.func @main(%x: !toy.signal<4>) -> !toy.signal<4> {
  %echoed = toy.repeat 3 times from %x (%last: !toy.signal<4>) {
    %faded = toy.amplify %last by <offset = 0.0, factor = 0.5>
    %sum = toy.mix %faded, %x
    toy.yield %sum
  }
  return %echoed : !toy.signal<4>
}";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let registry = ttir_golden::registry();
    register(&registry)?;
    let mut module = parse_module(&registry, ECHO, &ParseOptions::default())?;
    module.verify()?;
    print!("{module}");
    to_ttir().apply_full(&mut module)?;
    print!("{module}");

    let (evaluator, x) = (Evaluator::default(), Tensor::from_slice(&[4], &[8.0f32, 0.0, -16.0, 1.0])?);
    let results = evaluator.run(Entry::public(&module)[0].function(), vec![x.into()])?;
    // Three echoes make 1 + 1/2 + 1/4 + 1/8 of each sample.
    assert_eq!(evaluator.fetch(&results[0])?[0].to_f64_vec(), [15.0, 0.0, -30.0, 1.875]);
    Ok(())
}
