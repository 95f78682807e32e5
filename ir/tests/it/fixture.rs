//! A small dialect, and a function to build it in.

use ttir_ir::kinds::*;
use ttir_ir::*;

enum_attr! {
    pub(crate) enum Rounding in "#test.rounding" { Up = "up", Down = "down" }
}

ops! {
    pub(crate) trait TestOps in "test";

    /// Three groups of any size.
    Groups = groups(first: variadic, second: variadic, third: variadic) {} [] => infer(scalar);
    Affine = affine(input, scale: optional, shift: optional) {} [] => infer(like_input), check(scales_by_a_scalar);
    Fixed = fixed(inputs: variadic) {} [] => infer(scalar), fixed_operands();
    Store = store(target: written, value) -> () {} [WRITES_MEMORY];
    Halves = halves(input) -> (low, high) {} [PURE] => infer(halved);
    Round = round(input) {
        digits: Si32,
        mode: Rounding = Rounding::Up,
        is_exact as "isExact": Bool = false,
        axes: Option<I32List>,
    } [PURE] => shape(like_input);
    Opaque = opaque() {} [];
    Scope = scope() -> () {} [NO_TERMINATOR] => regions(1);
    Sealed = sealed() -> () {} [NO_TERMINATOR | ISOLATED_FROM_ABOVE | SINGLE_BLOCK] => regions(1);
    Jump = jump() -> () {} [TERMINATOR] => successors(None);
}

fn scalar(_: OpRef<'_>) -> Result<TensorType, OpError> {
    Ok(TensorType::new([], ElementType::F32))
}

fn like_input(op: OpRef<'_>) -> Result<TensorType, OpError> {
    Ok(op.operands().tensors().at(0).ty().clone())
}

fn scales_by_a_scalar(op: Affine<'_>) -> Result<(), OpError> {
    ensure!(op.scale().is_none_or(|scale| scale.ty().rank() == 0), "needs a scalar scale");
    Ok(())
}

fn halved(op: Halves<'_>) -> Result<[TensorType; 2], OpError> {
    let input = op.input().ty();
    ensure!(input.rank() == 1 && input.dim(0) % 2 == 0, "needs a vector of even length");
    Ok([(); 2].map(|()| input.with_shape([input.dim(0) / 2])))
}

/// `@f(%vector: tensor<6xf32>, %x: tensor<f32>, %y: tensor<f32>)`, which holds only its return.
pub(crate) struct Fixture {
    pub(crate) module: Module,
    pub(crate) function: OpId,
    pub(crate) block: BlockId,
    pub(crate) end: OpId,
    pub(crate) vector: ValueId,
    pub(crate) x: ValueId,
    pub(crate) y: ValueId,
}

impl Fixture {
    pub(crate) fn new() -> Self {
        let registry = Registry::new();
        register(&registry).unwrap();
        let mut module = Module::new(&registry);
        let [vector, scalar] = [&[6][..], &[]].map(|shape| module.context_mut().tensor_type(&floats(shape)));
        let point = InsertPoint::End(module.body().id());
        let function = module.create_function(point, "f", &[vector, scalar, scalar], &[]).unwrap();
        let body = module.op(function).body().unwrap();
        let (block, [vector, x, y]) = (body.id(), [0, 1, 2].map(|index| body.argument(index).id()));
        let end = dialects::FuncOps::return_(&mut OpBuilder::new(&mut module, InsertPoint::End(block)), &[])
            .unwrap();
        Self { module, function, block, end, vector, x, y }
    }

    /// A builder that inserts before the return.
    pub(crate) fn builder(&mut self) -> OpBuilder<'_> {
        OpBuilder::new(&mut self.module, InsertPoint::Before(self.end))
    }

    pub(crate) fn builder_in(&mut self, block: BlockId) -> OpBuilder<'_> {
        OpBuilder::new(&mut self.module, InsertPoint::End(block))
    }

    pub(crate) fn producer(&self, value: ValueId) -> OpRef<'_> {
        self.module.value(value).defining_op().unwrap()
    }

    /// Inserts an op without checking it, as the parser does.
    pub(crate) fn raw(
        &mut self,
        name: &str,
        operands: &[ValueId],
        results: &[TensorType],
        properties: Attr,
    ) -> OpId {
        let context = self.module.context_mut();
        let result_types: Vec<_> = results.iter().map(|ty| context.tensor_type(ty)).collect();
        let mut state = OpState::new(context.name(name));
        (state.operands, state.result_types, state.properties) = (operands, &result_types, properties);
        let op = self.module.create_op(state);
        self.module.insert_op(op, InsertPoint::Before(self.end)).unwrap();
        op
    }

    /// The message of the first error.
    pub(crate) fn error(&self) -> String {
        self.module.verify().unwrap_err().message
    }
}

pub(crate) fn floats(shape: &[i64]) -> TensorType {
    TensorType::new(shape.iter().copied(), ElementType::F32)
}

pub(crate) fn segments(op: OpRef<'_>) -> &[i64] {
    op.read::<I32Array>(OPERAND_SEGMENT_SIZES).unwrap()
}

pub(crate) fn names(block: BlockRef<'_>) -> Vec<&str> {
    block.ops().map(OpRef::name).collect()
}
