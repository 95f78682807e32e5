//! Matrix products and convolutions. Sums are kept in the operands' promoted compute type.

use super::{Expr, Graph};
use crate::kernel::{AttentionSize, MatrixUnit, Window};
use crate::lazy::Lazy;
use crate::{DType, Scalar};

impl Graph {
    /// Whether an attention of this size is to be [one kernel](Self::attend). A chip's is not: it has other products.
    pub(crate) fn fuses_attention(&self, size: AttentionSize) -> bool {
        let is_ideal = self.plan.is_none() && self.weights.is_none() && self.float == Scalar::F32;
        let is_empty = [size.queries, size.keys, size.width, size.value_width].contains(&0);
        is_ideal && !is_empty && self.launcher.engine.backend.supports_attention(size)
    }

    /// See [`Lazy::attention`].
    pub(crate) fn attend<'g>(
        &'g self,
        operands: [Expr<'g>; 3],
        options: [Option<Expr<'g>>; 3],
        setting: (AttentionSize, f32),
        output: DType,
    ) -> Expr<'g> {
        let (operands, options) = (operands.map(Expr::lazy), options.map(|option| option.map(Expr::lazy)));
        self.add(Lazy::attention(operands, options, setting, output, &self.launcher))
    }
}

impl Expr<'_> {
    /// `[.., m, k]` times `[.., k, n]`, unrounded. The leading dimensions broadcast.
    pub fn matmul(self, other: Self) -> Self {
        self.matmul_as(other, self.accumulator(other).dtype())
    }

    /// A [`matmul`](Self::matmul) that converts each sum to `output` as it stores it.
    /// A chip leaves that to the end of the op.
    pub(crate) fn matmul_as(self, other: Self, output: DType) -> Self {
        match self.graph.plan.filter(|_| self.accumulator(other).is_float()) {
            Some(plan) => plan.matmul(self.float(), other.float()),
            None => {
                let other = self.graph.weights.map_or(other, |weights| weights.converted(other.float()));
                self.graph.add(Lazy::matmul(self.factors(other), output, None, &self.graph.launcher))
            }
        }
    }

    /// A [`matmul`](Self::matmul) of the ideal machine, whichever runs the op.
    pub(crate) fn ideal_matmul(self, other: Self) -> Self {
        let output = self.accumulator(other).dtype();
        self.graph.add(Lazy::matmul(self.factors(other), output, None, &self.graph.launcher))
    }

    /// A [`matmul`](Self::matmul) as a chip's matrix unit computes it. Gives the accumulator, as `f32`.
    pub(crate) fn matmul_on(self, other: Self, unit: MatrixUnit) -> Self {
        let factors = [self, other].map(|factor| factor.lazy().cast(DType::F32));
        self.graph.add(Lazy::matmul(factors, DType::F32, Some(unit), &self.graph.launcher))
    }

    /// Slides `weight`, `[outputs, taps.., inputs / groups]`, over this `[batch, positions.., inputs]`,
    /// with a window for each of up to three dimensions. Gives `[batch, positions.., outputs]`,
    /// converted to `output` if there is one.
    pub fn conv(self, weight: Self, windows: &[Window], groups: usize, output: Option<DType>) -> Self {
        if let Some(plan) = self.graph.plan.filter(|_| self.accumulator(weight).is_float()) {
            return plan.conv(self.float(), weight.float(), windows, groups);
        }
        let mut all = [Window::UNIT; 3];
        let missing = 3 - windows.len();
        all[missing..].copy_from_slice(windows);
        let [input, weight] = [self, weight].map(|x| x.reshape_dims(1..1, &[1; 3][..missing]));
        let output = output.unwrap_or(self.accumulator(weight).dtype());
        let result = Lazy::conv(input.factors(weight), all, groups, output, &self.graph.launcher);
        self.graph.add(result).reshape_dims(1..1 + missing, &[])
    }

    fn accumulator(self, other: Self) -> Scalar {
        self.graph.arithmetic(self.scalar().promote(other.scalar()))
    }

    fn factors(self, other: Self) -> [Lazy; 2] {
        [self, other].map(|factor| factor.lazy().cast(self.accumulator(other).dtype()))
    }
}
