//! The ops that are counted, each as a module of its own.

use ttir_golden::{DType, Entry, Evaluator, Storage, Tensor};
use ttir_ir::text::{ParseOptions, parse_module};
use ttir_wgpu::{Adapter, Dispatch, Gpu, Tuning};

use crate::Result;

type Type = (Vec<usize>, DType);

pub(crate) struct Op {
    name: &'static str,
    properties: String,
    operands: Vec<Type>,
    result: Type,
}

impl Op {
    /// An op whose result has the type of its first operand.
    fn like_first(name: &'static str, properties: &str, operands: &[Type]) -> Self {
        Self { name, properties: properties.into(), operands: operands.into(), result: operands[0].clone() }
    }

    fn text(&self) -> String {
        let written = |(shape, dtype): &Type| {
            format!("tensor<{}{dtype}>", shape.iter().map(|size| format!("{size}x")).collect::<String>())
        };
        let list = |item: &dyn Fn(usize, String) -> String| {
            self.operands
                .iter()
                .enumerate()
                .map(|(n, ty)| item(n, written(ty)))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let (arguments, values) = (list(&|n, ty| format!("%x{n}: {ty}")), list(&|n, _| format!("%x{n}")));
        let (Self { name, properties, .. }, types, result) = (self, list(&|_, ty| ty), written(&self.result));
        format!(
            r#"func.func @main({arguments}) -> {result} {{
                 %y = "ttir.{name}"({values}) <{{{properties}}}> : ({types}) -> {result}
                 return %y : {result}
               }}"#
        )
    }

    /// What the hardware kernels would run to give the result in row-major order.
    pub(crate) fn dispatches(&self, adapter: &Adapter) -> Result<Vec<Dispatch>> {
        let module = parse_module(&ttir_golden::registry(), self.text(), &ParseOptions::default())?;
        module.verify()?;
        let mut arguments = Vec::new();
        for (shape, dtype) in &self.operands {
            let bytes = Storage::allocate(shape.iter().product::<usize>() * dtype.size())?;
            arguments.push(Tensor::new(*dtype, shape, bytes)?.into());
        }
        let (outcome, dispatches) = Gpu::tuned(adapter, Tuning::Hardware)?.rehearse(|gpu| -> Result<()> {
            let evaluator = Evaluator::new(gpu).without_fallback();
            for result in evaluator.run(Entry::public(&module)[0].function(), arguments)? {
                evaluator.fetch(&result)?;
            }
            Ok(())
        });
        outcome?;
        if dispatches.is_empty() {
            Err(format!("{} ran no shader", self.name).into())
        } else {
            Ok(dispatches)
        }
    }
}

fn bf16(shape: &[usize]) -> Type {
    (shape.into(), DType::BF16)
}

pub(crate) fn softmax(shape: [usize; 2]) -> Op {
    Op::like_first("softmax", "dimension = -1 : si32", &[bf16(&shape)])
}

fn norm(name: &'static str, shape @ [_, len]: [usize; 2], has_bias: bool) -> Op {
    let segments = format!("operandSegmentSizes = array<i32: 1, 1, {}>", u8::from(has_bias));
    let properties = format!("normalized_shape = array<i64: {len}>, epsilon = 1.0e-5 : f32, {segments}");
    Op::like_first(
        name,
        &properties,
        &[bf16(&shape), bf16(&[len]), bf16(&[len])][..2 + usize::from(has_bias)],
    )
}

pub(crate) fn layer_norm(shape: [usize; 2]) -> Op {
    norm("layer_norm", shape, true)
}

pub(crate) fn rms_norm(shape: [usize; 2]) -> Op {
    norm("rms_norm", shape, false)
}

/// It is causal if there is a query for each key.
pub(crate) fn attention(heads: usize, [queries, keys, width]: [usize; 3]) -> Op {
    let properties =
        format!("is_causal = {}, operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>", queries == keys);
    let operands = [queries, keys, keys].map(|positions| bf16(&[1, heads, positions, width]));
    Op::like_first("scaled_dot_product_attention", &properties, &operands)
}

pub(crate) fn matmul([m, k, n]: [usize; 3], dtype: DType, transpose_b: bool) -> Op {
    Op {
        name: "matmul",
        properties: format!("transpose_a = false, transpose_b = {transpose_b}"),
        operands: vec![(vec![m, k], dtype), (if transpose_b { vec![n, k] } else { vec![k, n] }, dtype)],
        result: (vec![m, n], dtype),
    }
}

pub(crate) fn transpose(side: usize) -> Op {
    Op::like_first("permute", "permutation = array<i64: 1, 0>", &[bf16(&[side, side])])
}

pub(crate) fn scatter(len: usize) -> Op {
    let operands = [DType::F32, DType::I32, DType::F32].map(|dtype| (vec![len], dtype));
    Op::like_first("scatter", "dim = 0 : i32, scatter_reduce_type = #ttcore.reduce_type<sum>", &operands)
}
