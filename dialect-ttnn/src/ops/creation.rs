//! Ops that make a tensor from attributes, or draw random numbers.

use ttir_ir::ops;

use crate::kinds::*;

ops! {
    /// Builders of ops that make tensors.
    pub trait CreationOps in "ttnn" on crate::Ttnn;

    /// A tensor of `shape` whose elements are all 0.
    Zeros = zeros(device: optional_any<Device>) { shape: Shape } [PURE | CREATION];
    /// A tensor of `shape` whose elements are all 1.
    Ones = ones(device: optional_any<Device>) { shape: Shape } [PURE | CREATION];
    /// A tensor of `shape` whose elements are all `fill_value`.
    Full = full(device: optional_any<Device>) { shape: Shape, fill_value: F32OrI32 } [PURE | CREATION];
    /// A tensor of `shape` whose elements are not yet written.
    Empty = empty(device: any<Device>) { shape: Shape } [CREATION | NON_CACHEABLE];
    /// A tensor at `address` in a memory, whose elements are not yet written.
    Alloc = alloc() { address: I64, size: I64, buffer_type: BufferType } [CREATION];
    /// The tensor `value`, in the result's layout.
    Constant = constant(device: optional_any<Device>) { value: Elements } [PURE | CREATION];
    /// The numbers from `start` on, `step` apart, that come before `end`.
    Arange = arange(device: optional_any<Device>) { start: Si64, end: Si64, step: Si64 } [PURE | CREATION];
    /// A tensor of shape `size`, drawn uniformly from `[low, high)`.
    Rand = rand(device: any<Device>) { size: Shape, low: F32 = 0.0, high: F32 = 1.0, seed: Ui32 = 0 }
        [PURE | CREATION | NON_CACHEABLE];
    /// Replaces each element by 0 with probability `prob`, and multiplies the others by `scale`.
    Dropout = dropout(input) {
        prob: F32 = 0.0, scale: F32 = 1.0, seed: Ui32 = 0, use_per_device_seed: Bool = true,
    } [NON_CACHEABLE];
}
