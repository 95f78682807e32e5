//! `Map` on every element type, and over layouts, positions and gathers.

use ttir_tensor::{DType, Scalar};

use super::case::Case;
use super::values::{Random, buffer, conversion_edges, edges};
use crate::kernel::draft::Draft;
use crate::kernel::{Binary, Index, MAX_INPUTS, Step};

pub(super) fn cases() -> Vec<Case> {
    let random = &mut Random(2);
    let mut cases = conversions();
    cases.extend(layouts(random));
    cases.extend(gathers(random));
    cases.extend([separate_roundings(random), many_inputs(random), constant(), hash(), far_positions()]);
    cases
}

/// Loads of every type from an odd place, and conversions on the way out.
fn conversions() -> Vec<Case> {
    use DType::*;
    let copies = DType::all().map(|dtype| (dtype, dtype));
    let rounded = [Bool, I8, U16, I32, U64, F16, BF16, F64].map(|to| (F32, to));
    let others =
        [(I64, Bool), (I64, U8), (I64, BF16), (U64, F64), (I32, I16), (Bool, F16), (F64, BF16), (F64, F16)];
    let case = |(from, to)| {
        let input = buffer(from, conversion_edges(from));
        let len = (input.len() - 2) | 1;
        Case::new(format!("{from} to {to}"), Draft::loading(&input, 1, &[1]).map(&[len], to))
    };
    copies.into_iter().chain(rounded).chain(others).map(case).collect()
}

/// A name, a shape, and the strides of two operands.
type Layouts = (&'static str, &'static [usize], [&'static [i64]; 2]);

const LAYOUTS: [Layouts; 14] = [
    ("rank 0", &[], [&[], &[]]),
    ("one element", &[1], [&[1], &[0]]),
    ("a long row", &[70_001], [&[1], &[0]]),
    ("reversed and stepped", &[1031], [&[-1], &[3]]),
    ("a bias on short rows", &[701, 3], [&[3, 1], &[0, 1]]),
    ("a scale for each short row", &[701, 3], [&[3, 1], &[1, 0]]),
    ("a scale for each long row", &[3, 2100], [&[2100, 1], &[1, 0]]),
    ("a slice of rows", &[37, 64], [&[130, 1], &[-64, 1]]),
    ("an outer product", &[45, 33], [&[1, 0], &[0, 1]]),
    ("a transpose", &[70, 131], [&[1, 70], &[131, 1]]),
    ("a bias for each plane", &[2, 19, 49], [&[931, 49, 1], &[0, 1, 0]]),
    ("a transpose of outer and inner", &[35, 3, 41], [&[1, 35, 105], &[0, -1, 3]]),
    ("swapped heads", &[5, 7, 32], [&[32, 160, 1], &[0, 32, 1]]),
    ("rank 7", &[2, 3, 1, 2, 3, 2, 5], [&[1, 2, 9, 6, 12, 36, 72], &[0, 5, 0, -15, 0, 30, 1]]),
];

fn layouts(random: &mut Random) -> Vec<Case> {
    let mut cases = Vec::new();
    for (name, shape, strides) in LAYOUTS {
        let [a, b] =
            [(DType::BF16, 0), (DType::F32, 1)].map(|(dtype, i)| random.view(dtype, shape, strides[i]));
        let mut draft = Draft::loading(&a.buffer, a.layout.offset, strides[0]);
        let b = draft.load(&b.buffer, b.layout.offset, strides[1]);
        let scaled = draft.with(Binary::Mul, b, 16.0);
        draft.push(Step::Binary(Binary::Sub, 0, scaled));
        cases.push(Case::new(name, draft.map(shape, DType::BF16)));
    }
    cases
}

fn gathers(random: &mut Random) -> Vec<Case> {
    let mut cases = Vec::new();
    for (dtype, index_type) in [(DType::BF16, DType::I32), (DType::F32, DType::U64), (DType::I8, DType::I64)]
    {
        let indices = buffer(index_type, edges(index_type));
        let (rows, width) = (indices.len(), 37);
        let table = random.whole(dtype, 40 * width, -100, 100);
        let mut case = |name: &str, index_strides: &[i64], offset, strides: &[i64], stride| {
            let mut draft = Draft::loading(&indices, 0, index_strides);
            draft.gather(&table, offset, strides, Index { node: 0, size: 34, stride });
            let name = format!("{name} of {dtype} by {index_type}");
            cases.push(Case::new(name, draft.map(&[rows, rows], dtype)));
        };
        case("gathered rows", &[1, 0], 1, &[0, 1], width as i64);
        case("gathered columns", &[0, 1], 0, &[width as i64, 0], 1);
        case("rows gathered from the end", &[1, 0], 39 * width as i64, &[0, 1], -(width as i64));
    }
    cases
}

/// The difference has other bits if the product is fused with it.
fn separate_roundings(random: &mut Random) -> Case {
    let (x, y) = (random.reals(DType::F32, 100), random.reals(DType::F32, 100));
    let mut draft = Draft::loading(&x, 0, &[1]);
    let y = draft.load(&y, 0, &[1]);
    let product = draft.push(Step::Binary(Binary::Mul, 0, y));
    let rounded = draft.push(Step::Cast(DType::BF16, product));
    draft.push(Step::Binary(Binary::Sub, product, rounded));
    Case::new("each step rounds on its own", draft.map(&[100], DType::F32))
}

fn many_inputs(random: &mut Random) -> Case {
    let mut draft = Draft::loading(&random.small(DType::F32, 99), 0, &[1]);
    let others = [DType::F16, DType::U8, DType::Bool, DType::I64];
    others[..MAX_INPUTS - 1].iter().fold(0, |sum, &dtype| {
        let term = draft.load(&random.small(dtype, 99), 0, &[1]);
        let term = draft.push(Step::Cast(DType::F32, term));
        draft.push(Step::Binary(Binary::Add, sum, term))
    });
    Case::new("the most inputs", draft.map(&[99], DType::F32))
}

fn constant() -> Case {
    let mut draft = Draft::new();
    draft.push(Step::Const(f32::NEG_INFINITY.into()));
    Case::new("a constant", draft.map(&[3, 7], DType::F16))
}

fn hash() -> Case {
    let mut draft = Draft::new();
    let position = draft.position(Scalar::I32, -50, &[1000, -3]);
    let counter = draft.push(Step::Cast(DType::U32, position));
    let product = draft.with(Binary::Mul, counter, 0x9E37_79B9u32);
    let high = draft.with(Binary::Shr, product, 15);
    draft.push(Step::Binary(Binary::Xor, product, high));
    Case::new("a hash of the position", draft.map(&[21, 101], DType::U32))
}

fn far_positions() -> Case {
    let mut draft = Draft::new();
    draft.position(Scalar::I64, (1 << 32) - 20, &[-(1 << 33), 1]);
    Case::new("positions beyond 32 bits", draft.map(&[3, 41], DType::I64))
}
