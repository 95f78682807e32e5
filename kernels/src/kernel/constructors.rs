//! How another crate makes kernels, whose descriptions may gain fields.

use ttir_tensor::{DType, Scalar};

use super::{
    Combiner, Conv, Index, Layout, Map, Matmul, MatrixUnit, Program, Reduce, Reduction, Scan, Scatter, Sort,
    Store, View, Window,
};
use crate::Buffer;

impl Map {
    /// The values of `program` over `shape`, stored as `output`.
    #[inline]
    pub fn new(shape: &[usize], program: Program, output: DType) -> Self {
        Self { shape: shape.into(), program, output }
    }
}

impl Store {
    /// The values of `program` over `shape`, written to `target` through `layout`.
    #[inline]
    pub fn new(shape: &[usize], program: Program, target: Buffer, layout: Layout) -> Self {
        Self { shape: shape.into(), program, target, layout }
    }
}

impl Scatter {
    /// The writes of `store`, each further on by `index`.
    #[inline]
    pub fn new(store: Store, index: Index, serial: usize, combiner: Option<Combiner>) -> Self {
        let Store { shape, program, target, layout } = store;
        Self { shape, serial, program, target, layout, index, combiner }
    }
}

impl Reduce {
    /// The `reduction` of the values of `program` over all axes of `shape` but the first `kept`.
    #[inline]
    pub fn new(shape: &[usize], kept: usize, program: Program, reduction: Reduction, output: DType) -> Self {
        Self { shape: shape.into(), kept, program, reduction, output }
    }
}

impl Scan {
    /// The running totals of each run of `row` elements of `input`.
    #[inline]
    pub fn new(input: Buffer, row: usize, combiner: Combiner) -> Self {
        Self { input, row, combiner }
    }
}

impl Sort {
    /// The first `keep` ranks of each run of `row` elements of `input`.
    #[inline]
    pub fn new(input: Buffer, row: usize, keep: usize, descending: bool) -> Self {
        Self { input, row, keep, descending }
    }
}

impl Matmul {
    /// The product of `a` and `b`.
    #[inline]
    pub fn new(
        batch: &[usize],
        [m, k, n]: [usize; 3],
        [a, b]: [View; 2],
        accumulator: Scalar,
        output: DType,
    ) -> Self {
        Self { batch: batch.into(), m, k, n, a, b, accumulator, output, unit: None }
    }

    /// The product of `a` and `b`, whose compute type is `F32`, as `unit` computes it.
    #[inline]
    pub fn on_unit(batch: &[usize], sizes: [usize; 3], operands: [View; 2], unit: MatrixUnit) -> Self {
        Self { unit: Some(unit), ..Self::new(batch, sizes, operands, Scalar::F32, DType::F32) }
    }
}

impl Conv {
    /// The cross-correlation of `input` with `weight`.
    #[inline]
    pub fn new(
        batch: usize,
        windows: [Window; 3],
        [groups, group_inputs, group_outputs]: [usize; 3],
        [input, weight]: [View; 2],
        accumulator: Scalar,
        output: DType,
    ) -> Self {
        Self { batch, windows, groups, group_inputs, group_outputs, input, weight, accumulator, output }
    }
}
