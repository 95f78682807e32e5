//! `Rows` and `Attention`.

use ttir_tensor::DType::{self, BF16, F16, F32, I32};

use super::case::{Case, Tolerance};
use super::values::{Random, buffer};
use crate::kernel::Combiner::{Max, Min, Product, Sum};
use crate::kernel::draft::Draft;
use crate::kernel::{Attention, AttentionSize, Binary, Kernel, Layout, Rows, Step, Unary, View};
use crate::{Backend, Buffer};

/// A name, a shape, how many axes are kept, and the strides of the input and of the output.
type Space = (&'static str, &'static [usize], usize, &'static [i64], &'static [i64]);

const SPACES: [Space; 9] = [
    ("pairs", &[301, 2], 1, &[2, 1], &[2, 1]),
    ("odd rows", &[67, 37], 1, &[37, 1], &[37, 1]),
    ("rows", &[7, 1300], 1, &[1301, 1], &[1300, 1]),
    ("one row", &[4096], 0, &[1], &[1]),
    ("long rows", &[2, 33_001], 1, &[33_001, 1], &[33_001, 1]),
    ("transposed rows", &[3, 5, 64], 2, &[1, 192, 3], &[320, 64, 1]),
    ("rows of two axes", &[5, 6, 11], 1, &[11, 55, -1], &[66, 11, 1]),
    ("columns", &[33, 70], 1, &[1, 33], &[1, 33]),
    ("groups of channels", &[2, 3, 21, 5], 2, &[315, 5, 15, 1], &[315, 5, 15, 1]),
];

/// The cases that `backend` asks for.
pub(super) fn rows(backend: &dyn Backend) -> Vec<Case> {
    let random = &mut Random(9);
    let mut cases = Vec::new();
    let mut case = |formula: &str, (name, shape, kept, _, written): Space, draft: Draft, output, absolute| {
        let kernel = Rows::new(shape, kept, draft.0, Layout { offset: 0, strides: written.into() }, output);
        if backend.supports_rows(kernel.size()) {
            let ulps = if output == F32 { 32.0 } else { 1.0 };
            let case = Case::new(format!("{formula} of {name} as {output}"), Kernel::Rows(kernel));
            cases.push(case.within(Tolerance { ulps, absolute }));
        }
    };
    for space @ (_, shape, kept, strides, _) in SPACES {
        let loading = |view: View| Draft::loading(&view.buffer, view.layout.offset, strides);
        case("a softmax", space, softmax(loading(random.view(F32, shape, strides)), shape, kept), F32, 0.0);
        let norm = layer_norm(loading(random.view(BF16, shape, strides)), shape, kept, random);
        case("a layer norm", space, norm, BF16, 1e-5);
    }
    let space @ (_, shape, kept, strides, _) = SPACES[1];
    let special = |at: usize| match (at / 37, at % 37) {
        (1, 36) => f64::NAN,
        (2, 0) => f64::INFINITY,
        (3, _) | (4, ..30) => f64::NEG_INFINITY,
        (_, column) => (column % 7) as f64,
    };
    let input = Draft::loading(&buffer(F16, (0..67 * 37).map(special)), 0, strides);
    case("a softmax with infinities", space, softmax(input, shape, kept), F16, 0.0);
    let mut draft = Draft::loading(&random.whole(I32, 67 * 37, 1, 9), 0, strides);
    let [least, product] = [Min, Product].map(|combiner| draft.total(combiner, 0, shape, kept));
    let shifted = draft.push(Step::Binary(Binary::Sub, 0, least));
    draft.push(Step::Binary(Binary::Add, shifted, product));
    case("integer totals", space, draft, I32, 0.0);
    cases
}

fn softmax(mut draft: Draft, shape: &[usize], kept: usize) -> Draft {
    let peak = draft.total(Max, 0, shape, kept);
    let shifted = draft.push(Step::Binary(Binary::Sub, 0, peak));
    let power = draft.push(Step::Unary(Unary::Exp, shifted));
    let total = draft.total(Sum, power, shape, kept);
    draft.push(Step::Binary(Binary::Div, power, total));
    draft
}

fn layer_norm(mut draft: Draft, shape: &[usize], kept: usize, random: &mut Random) -> Draft {
    let len: usize = shape[kept..].iter().product();
    let mean = |draft: &mut Draft, node| {
        let total = draft.total(Sum, node, shape, kept);
        draft.with(Binary::Div, total, len as f64)
    };
    let centre = mean(&mut draft, 0);
    let centred = draft.push(Step::Binary(Binary::Sub, 0, centre));
    let square = draft.push(Step::Binary(Binary::Mul, centred, centred));
    let variance = mean(&mut draft, square);
    let variance = draft.with(Binary::Add, variance, 1e-3);
    let deviation = draft.push(Step::Unary(Unary::Sqrt, variance));
    let standard = draft.push(Step::Binary(Binary::Div, centred, deviation));
    let mut along_row = Layout::contiguous(shape).strides;
    along_row[..kept].fill(0);
    let weight = draft.load(&random.reals(F32, len), 0, &along_row);
    draft.push(Step::Binary(Binary::Mul, standard, weight));
    draft
}

fn dense(buffer: Buffer, shape: &[usize]) -> View {
    View { buffer, layout: Layout::contiguous(shape) }
}

/// The same `buffer` for each of two batch axes.
fn shared(buffer: Buffer, shape: &[usize]) -> View {
    let mut view = dense(buffer, shape);
    view.layout.strides.insert_many(0, [0, 0]);
    view
}

/// Two key heads, each of which three query heads share.
fn grouped(random: &mut Random, [queries, keys, width, value_width]: [usize; 4], dtype: DType) -> Attention {
    let query = dense(random.reals(dtype, 6 * queries * width), &[2, 3, queries, width]);
    let [key, value] = [width, value_width].map(|width| {
        let mut view = dense(random.reals(dtype, 2 * keys * width), &[2, 1, keys, width]);
        view.layout.strides[1] = 0;
        view
    });
    Attention::new(
        &[2, 3],
        AttentionSize { queries, keys, width, value_width },
        [query, key, value],
        0.7,
        dtype,
    )
}

/// The cases that `backend` asks for.
pub(super) fn attentions(backend: &dyn Backend) -> Vec<Case> {
    let random = &mut Random(10);
    let mut kernels = Vec::new();
    let sizes = [
        [1, 1, 1, 1],
        [1, 300, 64, 64],
        [70, 67, 16, 16],
        [9, 33, 100, 7],
        [2, 20, 256, 130],
        [1, 9001, 2, 1],
    ];
    for (size, dtype) in sizes.into_iter().zip([F32, BF16, F32, F16, F32, F32]) {
        kernels.push((format!("{size:?} of {dtype}"), grouped(random, size, dtype)));
    }
    let (queries, keys) = (37, 70);
    let plain = grouped(random, [queries, keys, 8, 12], F32);
    let mut variant = |name: &str, change: &mut dyn FnMut(&mut Attention)| {
        let mut kernel = plain.clone();
        change(&mut kernel);
        kernels.push((name.into(), kernel));
    };
    let ranges = |range: fn(i64) -> [i64; 2]| {
        let limits = (0..queries as i64).flat_map(range).map(|limit| limit.clamp(0, keys as i64));
        Some(shared(buffer(I32, limits), &[queries, 2]))
    };
    let mask = |dtype, at: fn(usize, usize) -> f64| {
        Some(shared(buffer(dtype, (0..queries * keys).map(|it| at(it / keys, it % keys))), &[queries, keys]))
    };
    let sink = Some(shared(random.small(BF16, queries), &[queries]));
    variant("causal", &mut |it| it.visible = ranges(|i| [0, i + 1]));
    variant("a window, which the first queries lack", &mut |it| {
        it.visible = ranges(|i| [2 * i - 20, 2 * i - 3])
    });
    variant("a range that ends before it starts", &mut |it| it.visible = ranges(|i| [i, 20]));
    variant("a sink", &mut |it| (it.sink, it.visible) = (sink.clone(), ranges(|i| [0, i])));
    variant("a mask that hides whole rows and first keys", &mut |it| {
        it.mask = mask(BF16, |i, j| if i % 5 == 0 || j < 2 * i { f64::NEG_INFINITY } else { (j % 3) as f64 });
    });
    variant("scores that would overflow", &mut |it| {
        it.mask = mask(F32, |_, j| if j == 66 { 300.0 } else { -300.0 })
    });
    variant("NaN scores, seen and hidden", &mut |it| {
        it.mask = mask(F32, |_, j| if j == 20 { f64::NAN } else { 0.0 });
        it.visible = ranges(|i| [0, i + 1]);
    });
    variant("transposed keys and reversed values of other types", &mut |it| {
        it.key = random.view(BF16, &[2, 3, keys, 8], &[0, 560, 1, 70]);
        it.value = random.view(F16, &[2, 3, keys, 12], &[12, 0, -24, 1]);
    });
    let case = |(name, kernel): (String, Attention)| {
        let ulps = if kernel.output == F32 { 32.0 } else { 1.0 };
        Case::new(name, Kernel::Attention(Box::new(kernel))).within(Tolerance { ulps, absolute: 1e-5 })
    };
    kernels.into_iter().filter(|(_, kernel)| backend.supports_attention(kernel.size)).map(case).collect()
}
