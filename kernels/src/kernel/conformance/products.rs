//! `Matmul` and `Conv`. Most operands are small whole numbers, so that any order of summing is exact.

use ttir_tensor::DType::{self, BF16, F16, F32, F64, I8, I32, I64, U8, U64};

use super::case::{Case, Tolerance};
use super::values::{Random, buffer};
use crate::kernel::{Conv, Kernel, Layout, Matmul, View, Window};

/// The types of the two operands and of the output.
type Types = [DType; 3];

/// The strides of `shape` when its axes are stored in `order`, outermost first.
fn stored(shape: &[usize], order: &[usize]) -> Vec<i64> {
    let dense = Layout::contiguous(&order.iter().map(|&axis| shape[axis]).collect::<Vec<_>>());
    let mut strides = vec![0; shape.len()];
    for (&axis, stride) in order.iter().zip(dense.strides) {
        strides[axis] = stride;
    }
    strides
}

pub(super) fn product(
    random: &mut Random,
    batch: &[usize],
    [m, k, n]: [usize; 3],
    strides: [&[i64]; 2],
    types: Types,
) -> Matmul {
    let a = random.view(types[0], &[batch, &[m, k]].concat(), strides[0]);
    let b = random.view(types[1], &[batch, &[k, n]].concat(), strides[1]);
    let accumulator = types[0].scalar().promote(types[1].scalar());
    Matmul::new(batch, [m, k, n], [a, b], accumulator, types[2])
}

pub(super) fn plain(
    random: &mut Random,
    [m, k, n]: [usize; 3],
    transposed: [bool; 2],
    types: Types,
) -> Matmul {
    let strides = |shape: [usize; 2], transposed| stored(&shape, if transposed { &[1, 0] } else { &[0, 1] });
    product(random, &[], [m, k, n], [&strides([m, k], transposed[0]), &strides([k, n], transposed[1])], types)
}

pub(super) fn matmuls() -> Vec<Case> {
    let random = &mut Random(8);
    let mut kernels = Vec::new();
    for size in [[1, 1, 1], [1, 131, 70], [70, 131, 1], [33, 1, 17], [5, 530, 19], [67, 35, 69], [32, 64, 64]]
    {
        for transposed in [[false, false], [false, true], [true, false], [true, true]] {
            kernels.extend([[F32; 3], [BF16; 3]].map(|types| plain(random, size, transposed, types)));
        }
    }
    let mixed = [[F16; 3], [F32, BF16, F32], [BF16, F32, F16], [F64; 3], [F32, F64, F64]];
    for types in mixed.into_iter().chain([[I8, I8, I32], [U8; 3], [I32; 3], [I64; 3], [U64; 3]]) {
        kernels
            .extend([false, true].map(|transposed| plain(random, [9, 37, 21], [false, transposed], types)));
    }
    kernels.extend([
        plain(random, [1, 66_001, 2], [false, true], [F32; 3]),
        product(random, &[2, 3], [7, 9, 11], [&[189, 63, 9, 1], &[0, 99, 1, 9]], [BF16; 3]),
        product(random, &[4], [7, 16, 18], [&[16, 64, 1], &[0, 18, 1]], [F32; 3]),
        product(random, &[2], [6, 10, 19], [&[-1, 25, -2], &[1, 0, -3]], [F32; 3]),
    ]);
    let mut cases: Vec<_> = kernels.into_iter().map(matmul_case).collect();
    let mut precise = plain(random, [18, 40, 35], [false, true], [F32; 3]);
    for view in [&mut precise.a, &mut precise.b] {
        view.buffer = random.reals(F32, view.buffer.len());
    }
    cases.push(matmul_case(precise).within(Tolerance { ulps: 0.0, absolute: 1e-5 }));
    let mut special = plain(random, [3, 2, 3], [false, false], [F32; 3]);
    special.a.buffer = buffer(F32, [f64::NAN, 1.0, 2.0, f64::INFINITY, 1.0, 0.0, 1.0]);
    special.b.buffer = buffer(F32, [f64::NAN, 1.0, 0.0, f64::NAN, 2.0, 3.0, 4.0]);
    cases.push(matmul_case(special));
    cases
}

pub(super) fn describe(View { buffer, layout }: &View) -> String {
    format!("{} by {:?}", buffer.dtype(), layout.strides)
}

fn matmul_case(kernel: Matmul) -> Case {
    let Matmul { batch, m, k, n, a, b, output, .. } = &kernel;
    let name = format!("{batch:?} {m}x{k}x{n}, {} times {} to {output}", describe(a), describe(b));
    Case::new(name, Kernel::Matmul(kernel))
}

/// `steps` are the stride, the dilation and the input's dilation. Both ends get `padding`.
fn window(input: usize, taps: usize, [stride, dilation, input_dilation]: [usize; 3], padding: i64) -> Window {
    let padded = (((input - 1) * input_dilation + 1) as i64 + 2 * padding) as usize;
    let output = (padded - (taps - 1) * dilation - 1) / stride + 1;
    Window { input, output, taps, stride, dilation, input_dilation, padding }
}

/// A name, the windows, and the number of groups, of each one's inputs and of its outputs.
type Geometry = (&'static str, [Window; 3], [usize; 3]);

fn geometries() -> [Geometry; 13] {
    let plane = |taps, steps, padding| {
        [Window::UNIT, window(7, taps, steps, padding), window(9, taps, steps, padding)]
    };
    let volume = [window(4, 2, [1; 3], 0), window(5, 3, [2, 1, 1], 1), window(3, 2, [1, 2, 1], 1)];
    [
        ("3x3", plane(3, [1; 3], 1), [1, 5, 19]),
        ("pointwise", plane(1, [1; 3], 0), [1, 33, 18]),
        ("strided pointwise", plane(1, [2, 1, 1], 0), [1, 16, 8]),
        ("stem", plane(7, [2, 1, 1], 3), [1, 3, 8]),
        ("dilated", plane(3, [1, 2, 1], 2), [1, 4, 3]),
        ("cropped", plane(2, [1; 3], -1), [1, 2, 3]),
        ("grouped", plane(3, [1; 3], 0), [3, 4, 5]),
        ("depthwise", plane(3, [1; 3], 1), [19, 1, 1]),
        ("strided depthwise with a multiplier", plane(3, [2, 1, 1], 1), [5, 1, 2]),
        ("transposed", plane(3, [1, 1, 2], 2), [1, 3, 4]),
        ("transposed and grouped", plane(2, [1, 2, 3], 1), [2, 2, 1]),
        ("one dimension", [Window::UNIT, Window::UNIT, window(70, 4, [3, 1, 1], 5)], [1, 6, 7]),
        ("three dimensions", volume, [1, 3, 5]),
    ]
}

fn convolution(random: &mut Random, geometry: Geometry, orders: [[usize; 5]; 2], types: Types) -> Case {
    let (name, windows, [groups, group_inputs, group_outputs]) = geometry;
    let [z, y, x] = windows;
    let input = [2, z.input, y.input, x.input, groups * group_inputs];
    let weight = [groups * group_outputs, z.taps, y.taps, x.taps, group_inputs];
    let mut strides = stored(&weight, &orders[1]);
    if x.input_dilation > 1 {
        strides[1..4].iter_mut().for_each(|stride| *stride = -*stride);
    }
    let weight = random.view(types[1], &weight, &strides);
    let input = random.view(types[0], &input, &stored(&input, &orders[0]));
    let name = format!("{name}, {} with {}", describe(&input), describe(&weight));
    let (accumulator, output) = (types[0].scalar(), types[2]);
    let conv =
        Conv { batch: 2, windows, groups, group_inputs, group_outputs, input, weight, accumulator, output };
    Case::new(name, Kernel::Conv(conv))
}

pub(super) fn convolutions() -> Vec<Case> {
    const CHANNELS_LAST: [usize; 5] = [0, 1, 2, 3, 4];
    const CHANNELS_FIRST: [usize; 5] = [0, 4, 1, 2, 3];
    const OUTPUTS_LAST: [usize; 5] = [1, 2, 3, 4, 0];
    let random = &mut Random(9);
    let mut cases = Vec::new();
    for geometry in geometries() {
        cases.extend([
            convolution(random, geometry, [CHANNELS_LAST, CHANNELS_FIRST], [BF16; 3]),
            convolution(random, geometry, [CHANNELS_FIRST, CHANNELS_LAST], [F32; 3]),
            convolution(random, geometry, [CHANNELS_LAST, OUTPUTS_LAST], [F32; 3]),
        ]);
    }
    for types in [[F16; 3], [F32, BF16, BF16], [F64; 3], [I8, I8, I32], [I64; 3]] {
        cases.push(convolution(random, geometries()[6], [CHANNELS_LAST; 2], types));
    }
    cases
}
