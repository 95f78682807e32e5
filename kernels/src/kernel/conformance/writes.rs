//! `Store` and `Scatter`.

use ttir_tensor::DType;

use super::case::Case;
use super::values::{Random, buffer, edges};
use crate::Buffer;
use crate::kernel::draft::{Draft, layout};
use crate::kernel::{Binary, Combiner, Index, Kernel, Layout, Scatter, Store};

const PLACES: [(&str, &[usize], &[i64]); 7] = [
    ("one element", &[], &[]),
    ("a long run", &[66_001], &[1]),
    ("parts of rows", &[9, 37], &[51, 1]),
    ("a column", &[33, 1], &[3, 1]),
    ("every other element, backwards", &[5, 21], &[-50, -2]),
    ("a transpose", &[35, 67], &[1, 35]),
    ("interleaved rows", &[3, 40], &[2, 3]),
];

pub(super) fn stores() -> Vec<Case> {
    let random = &mut Random(3);
    let mut cases = Vec::new();
    for (name, shape, strides) in PLACES {
        let len = shape.iter().product();
        let dtypes = [DType::BF16, DType::Bool, DType::I8, DType::F32, DType::I64];
        for &dtype in &dtypes[..if shape.len() == 2 { dtypes.len() } else { 1 }] {
            let target = random.view(dtype, shape, strides);
            let values = random.whole(DType::F32, len, -1, 30);
            let program = Draft::loading(&values, 0, &Layout::contiguous(shape).strides).0;
            let store = Store { shape: shape.into(), program, target: target.buffer, layout: target.layout };
            cases.push(Case::new(format!("{name} of {dtype}"), Kernel::Store(store)));
        }
    }
    let target = random.small(DType::F32, 3000);
    let mut draft = Draft::loading(&target, 2999, &[-1]);
    draft.with(Binary::Add, 0, 10.0);
    let store = Store { shape: [2900][..].into(), program: draft.0, target, layout: layout(7, &[1]) };
    cases.push(Case::new("a program that reads its target", Kernel::Store(store)));
    cases
}

/// Writes `values`, `[width, indices]`, into `target`, `[rows, width]`.
fn rows_into(
    target: Buffer,
    width: usize,
    indices: &Buffer,
    values: &Buffer,
    combiner: Option<Combiner>,
) -> Kernel {
    let mut draft = Draft::loading(indices, 0, &[0, 1]);
    draft.load(values, 0, &[indices.len() as i64, 1]);
    Kernel::Scatter(Scatter {
        shape: [width, indices.len()][..].into(),
        serial: 1,
        program: draft.0,
        index: Index { node: 0, size: target.len() / width, stride: width as i64 },
        target,
        layout: layout(0, &[1, 0]),
        combiner,
    })
}

pub(super) fn scatters() -> Vec<Case> {
    use {Combiner::*, DType::*};
    let random = &mut Random(4);
    let mut cases = Vec::new();
    let joins = [None, Some(Sum), Some(Product), Some(Max), Some(Min)];
    let others = [(BF16, Some(Sum)), (I8, Some(Product)), (I64, None), (U32, Some(Max)), (Bool, Some(Max))];
    for (dtype, combiner) in joins.map(|join| (F32, join)).into_iter().chain(others) {
        let (target, indices) = (random.small(dtype, 7 * 5), random.whole(I32, 23, -2, 8));
        let edges = edges(dtype);
        let values = buffer(dtype, (0..5 * 23).map(|_| edges[random.below(edges.len())]));
        let kernel = rows_into(target, 5, &indices, &values, combiner);
        cases.push(Case::new(format!("{combiner:?} into {dtype}"), kernel));
    }
    for index_type in [U32, I64, U64] {
        let indices = buffer(index_type, edges(index_type));
        let values = random.small(F32, 3 * indices.len());
        let kernel = rows_into(random.small(F32, 3 * 33), 3, &indices, &values, None);
        cases.push(Case::new(format!("indices of {index_type} out of range"), kernel));
    }
    let (indices, values) = (random.whole(I32, 66_000, 0, 9), random.small(F32, 66_000));
    cases.push(Case::new(
        "a long serial axis",
        rows_into(random.small(F32, 10), 1, &indices, &values, Some(Sum)),
    ));
    cases.push(distinct_rows(random));
    cases
}

fn distinct_rows(random: &mut Random) -> Case {
    let mut draft = Draft::loading(&buffer(DType::I32, [4, 0, 9, 2]), 0, &[1, 0]);
    draft.load(&random.reals(DType::F32, 4 * 33), 0, &[33, 1]);
    let scatter = Scatter {
        shape: [4, 33][..].into(),
        serial: 0,
        program: draft.0,
        target: random.small(DType::BF16, 6 * 35),
        layout: layout(5 * 35 + 1, &[0, 1]),
        index: Index { node: 0, size: 6, stride: -35 },
        combiner: None,
    };
    Case::new("distinct rows, from the end", Kernel::Scatter(scatter))
}
