//! A small dialect with a type, an attribute, custom syntax and a region: `cargo run --example dialect`.

use ttir_ir::kinds::Ui32;
use ttir_ir::text::{ParseOptions, parse_module};
use ttir_ir::{ElementType, OpError, OpRef, Registry, TensorType, Type, attrs, ensure, ops, types};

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

impl Signal {
    fn tensor(&self) -> TensorType {
        TensorType::new([self.length.into()], ElementType::F32)
    }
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
    let registry = Registry::new();
    register(&registry)?;
    let module = parse_module(&registry, ECHO, &ParseOptions::default())?;
    module.verify()?;
    print!("{module}");
    let amplify: Amplify<'_> = module.root().walk().find_map(OpRef::cast).ok_or("nothing amplifies")?;
    assert_eq!(amplify.gain(), Gain { factor: 0.5, offset: 0.0 });
    assert_eq!(amplify.input().type_as::<Signal>().map(|signal| signal.tensor().dim(0)), Some(4));
    Ok(())
}
