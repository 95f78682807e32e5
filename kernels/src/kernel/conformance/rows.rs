//! `Reduce`, `Scan` and `Sort`.

use ttir_tensor::{DType, Number};

use super::case::{Case, Tolerance};
use super::values::{NUMERIC, Random, buffer, edges};
use crate::Buffer;
use crate::kernel::Combiner::{self, Max, Min, Product, Sum};
use crate::kernel::Reduction::{ArgMax, Combine};
use crate::kernel::draft::Draft;
use crate::kernel::{Binary, Kernel, Scan, Sort, Step};

const COMBINERS: [Combiner; 4] = [Sum, Product, Max, Min];
/// More than the turns that some GPU drivers allow a loop.
const LONG: usize = 70_001;

/// A name, a shape, how many axes are kept, and strides.
const REDUCED: [(&str, &[usize], usize, &[i64]); 12] = [
    ("rank 0", &[], 0, &[]),
    ("no axis", &[37], 1, &[1]),
    ("one long row", &[LONG], 0, &[1]),
    ("short rows", &[301, 3], 1, &[3, 1]),
    ("rows", &[7, 1300], 1, &[1301, 1]),
    ("reversed rows", &[5, 130], 1, &[130, -1]),
    ("columns", &[67, 300], 1, &[1, 67]),
    ("long columns", &[2, 34_000], 1, &[1, 2]),
    ("a repeated value", &[5, 40], 1, &[1, 0]),
    ("the middle axis", &[3, 33, 20], 2, &[660, 1, 33]),
    ("the outer and inner axes", &[6, 5, 49], 1, &[49, 294, 1]),
    ("pooling windows", &[4, 5, 19, 3, 3], 3, &[418, 38, 1, 209, 19]),
];

pub(super) fn reductions() -> Vec<Case> {
    let random = &mut Random(5);
    let mut cases = Vec::new();
    for (name, shape, kept, strides) in REDUCED {
        let view = random.view(DType::BF16, shape, strides);
        for (reduction, output) in [(Combine(Sum), DType::F32), (ArgMax, DType::I32)] {
            let draft = Draft::loading(&view.buffer, view.layout.offset, strides);
            cases.push(Case::new(
                format!("{reduction:?} of {name}"),
                draft.reduce(shape, kept, reduction, output),
            ));
        }
    }
    for dtype in NUMERIC.into_iter().chain([DType::Bool]) {
        let all = [Combine(Max), Combine(Min), Combine(Sum), Combine(Product), ArgMax];
        for &reduction in &all[..if dtype == DType::Bool { 2 } else { all.len() }] {
            let input = awkward(random, dtype, 61 * 5, matches!(reduction, Combine(Sum | Product)));
            let output = if reduction == ArgMax { DType::I32 } else { dtype };
            let kernel = Draft::loading(&input, 0, &[5, 1]).reduce(&[61, 5], 1, reduction, output);
            cases.push(Case::new(format!("{reduction:?} of {dtype}"), kernel));
        }
    }
    cases.extend([long_sum(), late_maximum(), squares(random)]);
    cases
}

/// Edge values. Floats that are to be added or multiplied give exact results in any order.
fn awkward(random: &mut Random, dtype: DType, len: usize, arithmetic: bool) -> Buffer {
    let mut choices = edges(dtype);
    if arithmetic && dtype.is_float() {
        choices.retain(|value| !value.to_f64().is_finite() || (0.5..=6.0).contains(&value.to_f64().abs()));
    }
    buffer(dtype, (0..len).map(|_| choices[random.below(choices.len())]))
}

fn long_sum() -> Case {
    let draft = Draft::loading(&buffer(DType::F32, [0.1]), 0, &[0]);
    let kernel = draft.reduce(&[4 * LONG], 0, Combine(Sum), DType::F32);
    Case::new("the error of a long sum", kernel).within(Tolerance::ulps(64.0))
}

fn late_maximum() -> Case {
    let values = (0..LONG).map(|at| if at == 66_000 || at == 69_000 { f64::NAN } else { at as f64 });
    let draft = Draft::loading(&buffer(DType::BF16, values), 0, &[1]);
    Case::new("the first NaN of a long row", draft.reduce(&[LONG], 0, ArgMax, DType::I32))
}

fn squares(random: &mut Random) -> Case {
    let mut draft = Draft::loading(&random.small(DType::F16, 9 * 200), 0, &[200, 1]);
    let mean = draft.load(&random.small(DType::F32, 9), 0, &[1, 0]);
    let centred = draft.push(Step::Binary(Binary::Sub, 0, mean));
    draft.push(Step::Binary(Binary::Mul, centred, centred));
    Case::new("a sum of centred squares", draft.reduce(&[9, 200], 1, Combine(Sum), DType::BF16))
}

pub(super) fn scans() -> Vec<Case> {
    let random = &mut Random(6);
    let mut cases = Vec::new();
    let mut case = |input: Buffer, row, combiner| {
        let name = format!("{combiner:?} of {} in rows of {row}", input.dtype());
        cases.push(Case::new(name, Kernel::Scan(Scan { input, row, combiner })));
    };
    for dtype in NUMERIC {
        for combiner in COMBINERS {
            case(awkward(random, dtype, 61 * 5, matches!(combiner, Sum | Product)), 5, combiner);
        }
    }
    for (rows, row) in [(1, 1), (9, 1), (5, 257), (3, 1030), (1, LONG)] {
        case(random.small(DType::F32, rows * row), row, Sum);
    }
    cases
}

pub(super) fn sorts() -> Vec<Case> {
    let random = &mut Random(7);
    let mut cases = Vec::new();
    let mut case = |input: Buffer, row, keep, descending| {
        let name = format!("{keep} of {row} {}, descending: {descending}", input.dtype());
        cases.push(Case::new(name, Kernel::Sort(Sort { input, row, keep, descending })));
    };
    for descending in [false, true] {
        for dtype in NUMERIC {
            case(awkward(random, dtype, 3 * 77, false), 77, 77, descending);
        }
        for (rows, row, keep) in [(4, 1, 1), (33, 2, 2), (5, 64, 1), (2, 1030, 50)] {
            case(random.small(DType::F32, rows * row), row, keep, descending);
        }
    }
    // Nearly sorted, so that the reference is quick.
    let values = (0..LONG).map(|at| Number::from(if at % 9000 == 0 { 5e4 } else { at as f64 }));
    case(buffer(DType::F32, values), LONG, LONG - 1, false);
    cases
}
