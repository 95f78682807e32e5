//! `Matmul` on a `MatrixUnit`, whose every bit is compared.

use ttir_tensor::DType::{self, BF16, F16, F32};

use super::case::Case;
use super::products::{describe, plain, product};
use super::values::{Random, buffer, edges};
use crate::kernel::{Kernel, Matmul, MatrixUnit, Spill};

const SPILLS: [Spill; 4] = [Spill::F32, Spill::BF16, Spill::Bfp8, Spill::Bfp4];

/// What an operand holds.
#[derive(Debug, Clone, Copy)]
enum Values {
    /// Numbers with exponents between these two, of which one in eight is zero.
    Spread(i32, i32),
    /// Few bits and few exponents, so that roundings often meet ties and sums often cancel.
    Coarse,
    /// Mostly zeros.
    Sparse,
    /// Zeros, and a few of the largest numbers, infinities and NaN.
    Edges,
}

impl Values {
    fn draw(self, random: &mut Random) -> f64 {
        let sign = [1.0, -1.0][random.below(2)];
        let power = |random: &mut Random, low: i32, high: i32| {
            2f64.powi(low + random.below((high - low + 1) as usize) as i32)
        };
        sign * match self {
            Self::Spread(low, high) if random.below(8) > 0 => {
                (1.0 + random.unit()) * power(random, low, high)
            }
            Self::Coarse => (1 + random.below(3)) as f64 * power(random, -6, 6),
            Self::Sparse if random.below(5) == 0 => Self::Spread(-20, 20).draw(random),
            Self::Edges if random.below(6) == 0 => {
                let edges = edges(F32);
                edges[random.below(edges.len())].to_f64()
            }
            _ => 0.0,
        }
    }
}

const USUAL: [Values; 2] = [Values::Spread(-3, 1); 2];

fn case(random: &mut Random, mut kernel: Matmul, values: [Values; 2], unit: MatrixUnit) -> Case {
    for (view, values) in [&mut kernel.a, &mut kernel.b].into_iter().zip(values) {
        view.buffer = buffer(view.buffer.dtype(), (0..view.buffer.len()).map(|_| values.draw(random)));
    }
    let Matmul { batch, m, k, n, a, b, .. } = kernel;
    let name =
        format!("{batch:?} {m}x{k}x{n}, {} times {}, {values:?}, {unit:?}", describe(&a), describe(&b));
    Case::new(name, Kernel::Matmul(Matmul::on_unit(&batch, [m, k, n], [a, b], unit)))
}

/// Each accumulator with each spill, and with none, some or all of its blocks apart.
fn units() -> impl Iterator<Item = MatrixUnit> {
    let memories = SPILLS.map(|spill| (0, spill)).into_iter();
    let memories = memories.chain([(2, Spill::F32), (3, Spill::BF16), (usize::MAX, Spill::BF16)]);
    let settings = memories.flat_map(|memory| [(false, memory), (true, memory)]).cycle().enumerate();
    settings.map(|(turn, (is_wide, (blocks_apart, spill)))| {
        let (phases, depth) = (4 - (turn + turn / 14) % 4, [32, 64, 32][turn % 3]);
        MatrixUnit { phases, is_wide, depth, blocks_apart, spill }
    })
}

/// The ways to lie in memory, at the edges of tiles and blocks.
fn layouts(random: &mut Random) -> Vec<Matmul> {
    let types = |a: DType, b| [a, b, F32];
    vec![
        plain(random, [1, 1, 1], [false, false], types(F32, F32)),
        plain(random, [1, 70, 131], [false, true], types(BF16, BF16)),
        plain(random, [131, 33, 1], [true, false], types(F32, F32)),
        plain(random, [33, 7, 17], [true, true], types(F32, BF16)),
        plain(random, [2, 96, 65], [false, false], types(BF16, BF16)),
        plain(random, [3, 65, 37], [false, false], types(F16, F32)),
        plain(random, [35, 64, 16], [false, true], types(F32, F32)),
        product(random, &[2, 3], [3, 41, 5], [&[369, 123, 41, 1], &[0, 205, 1, 41]], types(BF16, BF16)),
        product(random, &[2], [3, 40, 19], [&[-1, 85, -2], &[1, 0, -3]], types(F32, F32)),
        product(random, &[2, 2], [2, 70, 18], [&[3, 0, 0, 1], &[0, 1, -40, 2]], types(F32, F32)),
    ]
}

pub(super) fn cases() -> Vec<Case> {
    use Values::{Coarse, Edges, Sparse, Spread};
    let (random, units) = (&mut Random(10), &mut units());
    let mut cases = Vec::new();
    for (values, count) in [
        (USUAL, 56),
        ([Coarse; 2], 14),
        ([Sparse; 2], 14),
        ([Spread(-50, -46); 2], 4),
        ([Spread(28, 32); 2], 4),
        ([Spread(-66, -58); 2], 14),
        ([Spread(-130, -120), Spread(-2, 12)], 6),
        ([Spread(-2, 12), Spread(-130, -120)], 6),
        ([Spread(58, 62); 2], 14),
        ([Spread(-130, 127); 2], 4),
        ([Edges; 2], 14),
        ([USUAL[0], Edges], 14),
    ] {
        for unit in units.take(count) {
            let kernel = plain(random, [2, 150, 19], [false, false], [F32; 3]);
            cases.push(case(random, kernel, values, unit));
        }
    }
    for (kernel, unit) in [layouts(random), layouts(random)].concat().into_iter().zip(units) {
        cases.push(case(random, kernel, USUAL, unit));
    }
    // So many terms that a GPU takes them in several dispatches, which part inside a block.
    let unit = MatrixUnit { phases: 1, is_wide: true, depth: 4800, blocks_apart: 9, spill: Spill::F32 };
    let long = plain(random, [1, 66_001, 1], [false, true], [F32; 3]);
    cases.push(case(random, long, USUAL, unit));
    cases
}
