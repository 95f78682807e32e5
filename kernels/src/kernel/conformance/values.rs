//! The elements that cases compute with.

use ttir_tensor::{DType, Number, Storage, Tensor};

use crate::Buffer;
use crate::kernel::{Layout, View};

/// The compute types other than `Bool`.
pub(super) const NUMERIC: [DType; 6] =
    [DType::F32, DType::F64, DType::I32, DType::U32, DType::I64, DType::U64];

pub(crate) fn buffer(dtype: DType, values: impl IntoIterator<Item = impl Into<Number>>) -> Buffer {
    let values: Vec<Number> = values.into_iter().map(Into::into).collect();
    let tensor = Tensor::from_values(dtype, &[values.len()], values).expect("cases are small");
    Buffer::on_host(dtype, tensor.storage().clone())
}

pub(crate) fn bytes(buffer: &Buffer) -> &[u8] {
    buffer.memory::<Storage>().expect("cases are made on the host").bytes()
}

/// A linear congruential generator.
pub(crate) struct Random(pub(crate) u64);

impl Random {
    /// A number in `[0, 1)`.
    pub(crate) fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    pub(crate) fn below(&mut self, limit: usize) -> usize {
        (self.unit() * limit as f64) as usize
    }

    /// Whole numbers from `low` to `high`, both included.
    pub(crate) fn whole(&mut self, dtype: DType, len: usize, low: i64, high: i64) -> Buffer {
        buffer(dtype, (0..len).map(|_| low + self.below((high - low + 1) as usize) as i64))
    }

    /// Whole numbers so small that their sums are exact in any order.
    pub(crate) fn small(&mut self, dtype: DType, len: usize) -> Buffer {
        self.whole(dtype, len, -4, 4)
    }

    /// Floats in `[-1, 1)` that use every bit.
    pub(super) fn reals(&mut self, dtype: DType, len: usize) -> Buffer {
        buffer(dtype, (0..len).map(|_| 2.0 * self.unit() - 1.0))
    }

    /// Small numbers under `layout`, which is moved so that it starts at an odd place.
    pub(crate) fn view(&mut self, dtype: DType, shape: &[usize], strides: &[i64]) -> View {
        let (low, high) = Layout { offset: 0, strides: strides.into() }.bounds(shape);
        let layout = Layout { offset: 1 - low, strides: strides.into() };
        View { buffer: self.small(dtype, (high - low + 2) as usize), layout }
    }
}

/// Values of `dtype` at which arithmetic tends to go wrong. No float is subnormal in `f32`.
pub(crate) fn edges(dtype: DType) -> Vec<Number> {
    let values: Vec<Number> = if dtype.is_float() {
        let sizes = [0.0, 1e-30, 1e-6, 0.1, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 6.0, 200.7, 7e4, 3e9, 1e19, 3e38];
        let signed = sizes.into_iter().chain([f64::INFINITY]).flat_map(|size| [size, -size]);
        signed.chain([f64::NAN]).map(Number::from).collect()
    } else {
        let top = 1i64 << (8 * dtype.size() - 1);
        let sizes =
            [1, 2, 3, 7, 31, 32, 33, 64, 200, 0xFFFF_FFFF, 0x1234_5678_9ABC_DEF1, top.wrapping_sub(1)];
        sizes.into_iter().flat_map(|size| [size, -size]).chain([0, top]).map(Number::from).collect()
    };
    let mut values: Vec<_> = values.into_iter().map(|value| value.cast(dtype)).collect();
    values.dedup();
    values
}

/// [`edges`], and values at which conversions round or saturate.
pub(crate) fn conversion_edges(dtype: DType) -> Vec<Number> {
    let near_ties = [-8, -11, -24].into_iter().flat_map(|half| {
        let half = 2f64.powi(half);
        [half, 3.0 * half, half + 2f64.powi(-22), half + 2f64.powi(-40)].map(|part| 1.0 + part)
    });
    let ends = [7, 8, 15, 16, 24, 31, 32, 53, 63, 64].into_iter().flat_map(|bits| {
        let end = 2f64.powi(bits);
        [end - 1.0, end * (1.0 - 2f64.powi(-24)), end, end + 1.0]
    });
    let floats = near_ties.chain(ends).chain([0.99, 3e-8, 2e-8, 6.1e-5, 65519.0, 65520.0, 3.4e38]);
    let signed = floats.flat_map(|size| [size, -size]).map(Number::from);
    let integers = [(1 << 40) + (1 << 16) + 1, (1i64 << 60) + (1 << 36) + 1].map(Number::from);
    edges(dtype).into_iter().chain(signed.chain(integers).map(|value| value.cast(dtype))).collect()
}
