//! Ops that make a tensor from attributes, or draw random numbers.

use ttir_dialect::shapes::{dims_of, size};
use ttir_ir::{ElementType, OpError, OpRef, TensorType, ensure, ops};

use crate::kinds::*;

ops! {
    /// Builders of ops that make tensors.
    pub trait CreationOps in "ttnn" on crate::Ttnn;

    /// A tensor of `shape` whose elements are all 0.
    Zeros = zeros(device: optional_any<Device>) { shape: Shape } [PURE | CREATION] => shape(of_its_shape);
    /// A tensor of `shape` whose elements are all 1.
    Ones = ones(device: optional_any<Device>) { shape: Shape } [PURE | CREATION] => shape(of_its_shape);
    /// A tensor of `shape` whose elements are all `fill_value`.
    Full = full(device: optional_any<Device>) { shape: Shape, fill_value: F32OrI32 } [PURE | CREATION]
        => shape(of_its_shape);
    /// A tensor of `shape` whose elements are not yet written.
    Empty = empty(device: any<Device>) { shape: Shape } [CREATION | NON_CACHEABLE] => shape(of_its_shape);
    /// A tensor at `address` in a memory, whose elements are not yet written.
    Alloc = alloc() { address: I64, size: I64, buffer_type: BufferType } [CREATION] => check(takes_memory);
    /// The tensor `value`, in the result's layout.
    Constant = constant(device: optional_any<Device>) { value: Elements } [PURE | CREATION] => like("ttir.constant");
    /// The numbers from `start` on, `step` apart, that come before `end`.
    Arange = arange(device: optional_any<Device>) { start: Si64, end: Si64, step: Si64 } [PURE | CREATION]
        => suggest(counting_line), check(holds_its_numbers);
    /// A tensor of shape `size`, drawn uniformly from `[low, high)`.
    Rand = rand(device: any<Device>) { size: Shape, low: F32 = 0.0, high: F32 = 1.0, seed: Ui32 = 0 }
        [PURE | CREATION | NON_CACHEABLE] => shape(drawn);
    /// Replaces each element by 0 with probability `prob`, and multiplies the others by `scale`.
    Dropout = dropout(input) {
        prob: F32 = 0.0, scale: F32 = 1.0, seed: Ui32 = 0, use_per_device_seed: Bool = true,
    } [NON_CACHEABLE] => like("ttir.dropout");
}

fn floats(Shape { shape }: Shape) -> Result<TensorType, OpError> {
    ensure!(shape.iter().all(|&size| size >= 0), "cannot have a negative size in the shape {shape:?}");
    Ok(TensorType::new(shape, ElementType::F32))
}

fn of_its_shape(op: OpRef<'_>) -> Result<TensorType, OpError> {
    floats(op.read::<Shape>("shape").expect("each of these ops requires a shape"))
}

fn takes_memory(op: Alloc<'_>) -> Result<(), OpError> {
    ensure!(op.size() > 0, "needs a positive 'size', but has {}", op.size());
    Ok(())
}

/// The numbers of whole steps and of started ones. The compiler counts the first, and the runtime the second.
fn steps(op: Arange<'_>) -> Result<[i64; 2], OpError> {
    let (start, end, step) = (op.start(), op.end(), op.step());
    let distance = (i128::from(end) - i128::from(start)) * i128::from(step.signum());
    ensure!(step != 0 && distance >= 0, "cannot count from {start} to {end} in steps of {step}");
    let step = i128::from(step).abs();
    Ok([size(distance / step)?, size((distance + step - 1) / step)?])
}

fn counting_line(op: Arange<'_>) -> Result<TensorType, OpError> {
    Ok(TensorType::new([steps(op)?[1]], ElementType::SI32))
}

fn holds_its_numbers(op: Arange<'_>) -> Result<(), OpError> {
    let ([length], counts) = (dims_of(op.result_type(0), "its result")?, steps(op)?);
    ensure!(counts.contains(&length), "counts {} values, but its result has {length}", counts[1]);
    Ok(())
}

fn drawn(op: Rand<'_>) -> Result<TensorType, OpError> {
    let (low, high) = (op.low(), op.high());
    ensure!(
        low < high && (high - low).is_finite(),
        "needs finite bounds with low < high, but has {low} and {high}"
    );
    floats(op.size())
}
