//! What a kernel is called, and about what it costs.

use super::{Attention, Kernel, Map, Reduce, Scatter, Store};

/// The multiply-adds of a product that a CPU does in the time of one elementwise position.
const POSITION: u64 = 32;
/// The same for one multiply-add of a chip's matrix unit.
const ON_UNIT: u64 = 8;

impl Kernel {
    /// The variant's name, in lower case.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Map(_) => "map",
            Self::Store(_) => "store",
            Self::Scatter(_) => "scatter",
            Self::Reduce(_) => "reduce",
            Self::Scan(_) => "scan",
            Self::Sort(_) => "sort",
            Self::Matmul(_) => "matmul",
            Self::Conv(_) => "conv",
            Self::Rows(_) => "rows",
            Self::Attention(_) => "attention",
        }
    }

    /// About how long a CPU takes over it, in multiply-adds of a large product.
    pub fn work(&self) -> u64 {
        let times = |factor: u64, sizes: &[usize]| {
            sizes.iter().fold(factor, |work, &size| work.saturating_mul(size as u64))
        };
        let outputs = self.output().1;
        match self {
            Self::Map(Map { shape, .. })
            | Self::Store(Store { shape, .. })
            | Self::Scatter(Scatter { shape, .. })
            | Self::Reduce(Reduce { shape, .. }) => times(POSITION, shape),
            Self::Sort(sort) => times(POSITION, &[sort.input.len(), sort.keep.ilog2() as usize + 1]),
            Self::Matmul(matmul) => times(matmul.unit.as_ref().map_or(1, |_| ON_UNIT), &[outputs, matmul.k]),
            Self::Conv(conv) => {
                let [depth, height, width] = conv.windows.map(|window| window.taps);
                times(1, &[outputs, conv.group_inputs, depth, height, width])
            }
            Self::Scan(_) | Self::Rows(_) => times(POSITION, &[outputs]),
            Self::Attention(attention) => {
                let Attention { batch, size, .. } = &**attention;
                let one_score = (size.width + size.value_width) as u64 + POSITION;
                times(times(one_score, batch), &[size.queries, size.keys])
            }
        }
    }
}
