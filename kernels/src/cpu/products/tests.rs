//! Every instruction set of this CPU against the reference backend.
//!
//! Operands are small integers, whose sums are exact in any order, so results must match bit for bit.
//! Whatever a view leaves out of its buffer is NaN, which would show if it were read into a sum.

use ttir_tensor::{Number, Storage};

use super::*;
use crate::kernel::Window;
use crate::kernel::conformance::values::Random;
use crate::kernel::{Kernel, Layout};
use crate::{Backend, Buffer, Reference};
use DType::{BF16, F16, F32};

/// How a test operand lies in its buffer.
#[derive(Debug, Clone, Copy)]
enum Order {
    RowMajor,
    /// The last axis is stored before the given number of others.
    LastBefore(usize),
    /// Row-major, backwards along every axis, with gaps.
    Scattered,
    /// One value along the given axis.
    Repeated(usize),
}
use Order::*;

fn layout(shape: &[usize], order: Order) -> Layout {
    let mut layout = Layout::contiguous(shape);
    match order {
        RowMajor => {}
        LastBefore(others) => {
            let (mut stored, axis) = (shape.to_vec(), shape.len() - 1 - others);
            stored[axis..].rotate_right(1);
            layout = Layout::contiguous(&stored);
            layout.strides[axis..].rotate_left(1);
        }
        Scattered => layout.strides.iter_mut().for_each(|stride| *stride *= -2),
        Repeated(axis) => layout.strides[axis] = 0,
    }
    layout.offset = 1 - layout.bounds(shape).0;
    layout
}

fn view_of(dtype: DType, shape: &[usize], order: Order, value: impl Fn(usize) -> f32) -> View {
    let layout = layout(shape, order);
    let len = layout.bounds(shape).1 as usize + 2;
    let mut storage = Storage::allocate(len * dtype.size()).unwrap();
    let bytes = storage.bytes_mut().unwrap();
    bytes.fill(0xFF);
    for index in 0..shape.iter().product() {
        Number::F32(value(index)).write(dtype, bytes, layout.at(&unravel(index, shape)) as usize);
    }
    View { buffer: Buffer::on_host(dtype, storage), layout }
}

fn small_integer(index: usize) -> f32 {
    ((index as u64 + 1).pow(2).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 61) as f32 - 3.0
}

fn view(dtype: DType, shape: &[usize], order: Order) -> View {
    view_of(dtype, shape, order, |index| small_integer(index + shape[0]))
}

fn product(batch: &[usize], [m, k, n]: [usize; 3], dtypes: [DType; 3], orders: [Order; 2]) -> Matmul {
    let a = view(dtypes[0], &[batch, &[m, k]].concat(), orders[0]);
    let b = view(dtypes[1], &[batch, &[k, n]].concat(), orders[1]);
    Matmul::new(batch, [m, k, n], [a, b], Scalar::F32, dtypes[2])
}

fn window(input: usize, taps: usize, stride: usize, padding: i64) -> Window {
    let output = ((input as i64 + 2 * padding) as usize - taps) / stride + 1;
    Window { input, output, taps, stride, padding, ..Window::UNIT }
}

fn convolution(windows: [Window; 3], channels: [usize; 3], dtype: DType, orders: [Order; 2]) -> Conv {
    let ([groups, group_inputs, group_outputs], [z, y, x]) = (channels, windows);
    let input = view(dtype, &[2, z.input, y.input, x.input, groups * group_inputs], orders[0]);
    let weight = view(dtype, &[groups * group_outputs, z.taps, y.taps, x.taps, group_inputs], orders[1]);
    Conv {
        batch: 2,
        windows,
        groups,
        group_inputs,
        group_outputs,
        input,
        weight,
        accumulator: Scalar::F32,
        output: dtype,
    }
}

/// The elements, with `None` for any NaN.
fn values(dtype: DType, bytes: &[u8]) -> Vec<Option<f64>> {
    let values = (0..bytes.len() / dtype.size()).map(|index| Number::read(dtype, bytes, index).to_f64());
    values.map(|value| Some(value).filter(|value| !value.is_nan())).collect()
}

fn check(kernel: Kernel) {
    let (dtype, len) = kernel.output();
    let expected = Reference.download(&Reference.run(kernel.clone()).unwrap()).unwrap();
    let expected = values(dtype, expected.bytes());
    let pairs = match &kernel {
        Kernel::Matmul(kernel) => both_bf16(&kernel.a, &kernel.b),
        Kernel::Conv(kernel) => conv_takes_pairs(kernel),
        _ => unreachable!(),
    };
    for routines in Routines::available(pairs) {
        let mut out = vec![0x7B; len * dtype.size()];
        match &kernel {
            Kernel::Matmul(kernel) => matmul_with(&routines, kernel, &mut out).unwrap(),
            Kernel::Conv(kernel) => conv_with(&routines, kernel, &mut out).unwrap(),
            _ => unreachable!(),
        }
        let wrong = values(dtype, &out).iter().zip(&expected).position(|(found, expected)| found != expected);
        assert_eq!(wrong, None, "{} lanes of {}: {kernel:?}", routines.lanes, routines.per_word);
    }
}

const ORDERS: [[Order; 2]; 6] = [
    [RowMajor, RowMajor],
    [RowMajor, LastBefore(1)],
    [LastBefore(1), RowMajor],
    [LastBefore(1), LastBefore(1)],
    [Scattered, Scattered],
    [Repeated(1), Repeated(0)],
];

#[test]
fn matmul_of_awkward_sizes_in_every_order() {
    let sizes = [
        [1, 1, 1],
        [7, 1, 9],
        [1, 64, 37],
        [3, 131, 20],
        [17, 33, 70],
        [16, 96, 45],
        [23, 70, 2],
        [10, 7, 48],
    ];
    for (size, orders) in sizes.into_iter().flat_map(|size| ORDERS.map(|orders| (size, orders))) {
        for dtype in [F32, BF16] {
            check(Kernel::Matmul(product(&[], size, [dtype; 3], orders)));
        }
    }
}

#[test]
fn matmul_of_mixed_types() {
    for dtypes in [[F16; 3], [F32, BF16, F16], [BF16, F16, DType::I8], [BF16, BF16, DType::F64]] {
        for orders in ORDERS {
            check(Kernel::Matmul(product(&[], [9, 21, 19], dtypes, orders)));
        }
    }
}

#[test]
fn matmul_in_several_passes_and_blocks() {
    let (along_k, along_n) = ([RowMajor, LastBefore(1)], [RowMajor, RowMajor]);
    for (size, orders) in [
        ([7, 4201, 50], along_n),
        ([32, 8300, 33], along_k),
        ([1, 16501, 7], along_k),
        ([131, 9, 530], along_k),
        ([16, 128, 1100], along_k),
        ([7, 139, 1030], along_n),
    ] {
        check(Kernel::Matmul(product(&[], size, [BF16, BF16, F32], orders)));
    }
    check(Kernel::Matmul(product(&[], [3, 70, 1030], [F32; 3], along_n)));
}

#[test]
fn matmul_of_a_transposed_left_operand_that_is_copied() {
    for dtypes in [[F32; 3], [BF16; 3], [F16, BF16, F32]] {
        check(Kernel::Matmul(product(&[2], [83, 301, 17], dtypes, [LastBefore(1), RowMajor])));
    }
    let mut shared = product(&[3, 2], [18, 19, 20], [F32; 3], [LastBefore(1), RowMajor]);
    shared.a.layout.strides[0] = 0;
    check(Kernel::Matmul(shared));
}

#[test]
fn matmul_of_batches() {
    for orders in
        [[RowMajor, RowMajor], [RowMajor, Repeated(1)], [Repeated(1), Repeated(1)], [Scattered, Repeated(0)]]
    {
        for size in [[1, 32, 16], [5, 9, 18]] {
            check(Kernel::Matmul(product(&[2, 3, 1], size, [F32; 3], orders)));
        }
    }
    check(Kernel::Matmul(product(&[150], [6, 48, 48], [BF16; 3], [RowMajor, LastBefore(1)])));
}

#[test]
fn an_infinity_reaches_only_its_own_row_and_column() {
    let spiked = |index| if index == 5 * 19 - 1 { f32::INFINITY } else { small_integer(index) };
    for orders in ORDERS {
        let mut kernel = product(&[], [5, 19, 5], [BF16; 3], orders);
        kernel.a = view_of(BF16, &[5, 19], orders[0], spiked);
        kernel.b = view_of(BF16, &[19, 5], orders[1], spiked);
        check(Kernel::Matmul(kernel));
    }
}

#[test]
fn sums_do_not_depend_on_the_number_of_threads() {
    for [m, k, n] in [[150, 200, 90], [16, 300, 700]] {
        let mut kernel = product(&[], [m, k, n], [F32; 3], [RowMajor, LastBefore(1)]);
        kernel.a = view_of(F32, &[m, k], RowMajor, |index| (index as f32).sin());
        let [one, five] = [1, 5].map(|threads| {
            let mut out = vec![0; m * n * 4];
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| matmul(&kernel, &mut out)).unwrap();
            out
        });
        assert!(one == five);
    }
}

#[test]
fn convolutions_of_every_kind() {
    let unit = Window::UNIT;
    let transposed = Window { input_dilation: 2, output: 8, ..window(4, 3, 1, 1) };
    let dilated = Window { dilation: 2, output: 5, ..window(7, 3, 1, 1) };
    for windows in [
        [unit, window(3, 1, 1, 0), window(5, 1, 1, 0)],
        [unit, window(5, 1, 2, 0), window(6, 1, 2, 0)],
        [unit, window(4, 3, 1, 1), window(6, 3, 2, 2)],
        [unit, window(3, 3, 1, 0), window(2, 2, 1, 0)],
        [window(3, 2, 1, 0), dilated, window(6, 2, 1, -1)],
        [unit, unit, transposed],
        [unit, unit, dilated],
        [unit, window(2, 3, 1, 1), window(67, 3, 1, 1)],
    ] {
        for channels in [[1, 5, 18], [3, 2, 3], [1, 34, 1], [19, 1, 1], [2, 1, 2], [2, 32, 5]] {
            for (dtype, orders) in [
                (BF16, [RowMajor, LastBefore(3)]),
                (F32, [RowMajor, RowMajor]),
                (BF16, [LastBefore(3), LastBefore(3)]),
                (F16, [Scattered, Scattered]),
            ] {
                check(Kernel::Conv(convolution(windows, channels, dtype, orders)));
            }
        }
    }
}

#[test]
fn a_convolution_whose_passes_split_a_tap() {
    let windows = [Window::UNIT, window(2, 3, 1, 1), window(3, 3, 1, 1)];
    for channels in [470, 471] {
        check(Kernel::Conv(convolution(windows, [1, channels, 50], BF16, [RowMajor, LastBefore(3)])));
    }
}

#[test]
fn convolutions_with_windows_of_any_geometry() {
    let mut random = Random(1);
    let mut below = |limit| random.below(limit);
    for _ in 0..100 {
        let [height, width] = [3, 9].map(|longest| Window {
            input: 1 + below(longest),
            output: 1 + below(longest),
            taps: 1 + below(3),
            stride: 1 + below(2),
            dilation: 1 + below(3) / 2,
            input_dilation: 1 + below(4) / 3,
            padding: [0, 0, 1, 3, -1][below(5)],
        });
        let channels = [1 + below(2), [1, 3, 16, 32][below(4)], [1, 2, 7][below(3)]];
        let orders = [(); 2]
            .map(|()| [RowMajor, RowMajor, LastBefore(3), Scattered, Repeated(3), Repeated(4)][below(6)]);
        let dtype = [F32, BF16][below(2)];
        check(Kernel::Conv(convolution([Window::UNIT, height, width], channels, dtype, orders)));
    }
}

/// Whether Winograd's way gives the result, for each instruction set that multiplies `f32`.
fn winograd_answers(kernel: &Conv) -> bool {
    let mut out = vec![0; Kernel::Conv(kernel.clone()).output().1 * kernel.output.size()];
    Routines::available(false).all(|routines| {
        winograd::suits(&routines, kernel)
            && winograd::convolve(&routines, kernel, &kernel.input, &mut out).unwrap()
    })
}

fn large_3x3(padding: i64, dtype: DType, orders: [Order; 2]) -> Conv {
    let windows = [
        Window::UNIT,
        window(13 - 2 * padding as usize, 3, 1, padding),
        window(16 - 2 * padding as usize, 3, 1, padding),
    ];
    convolution(windows, [1, 64, 72], dtype, orders)
}

#[test]
fn large_3x3_convolutions_take_fewer_products_for_the_same_result() {
    for (padding, dtype, orders) in [(1, BF16, [RowMajor, LastBefore(3)]), (0, F16, [Scattered, RowMajor])] {
        let kernel = large_3x3(padding, dtype, orders);
        assert!(winograd_answers(&kernel));
        assert!(!winograd_answers(&Conv { output: F32, ..kernel.clone() }));
        check(Kernel::Conv(kernel));
    }
}

#[test]
fn infinities_and_outliers_that_a_filter_ignores_are_convolved_plainly() {
    for outlier in [f32::INFINITY, 1e9] {
        let value = |at: usize| if at == 64 * 50 { outlier } else { small_integer(at) };
        let is_centre = |at: usize| f32::from(at / 64 % 9 == 4 && at % 64 == at / (9 * 64) % 64);
        let kernel = Conv {
            input: view_of(BF16, &[2, 1, 11, 14, 64], RowMajor, value),
            weight: view_of(BF16, &[72, 1, 3, 3, 64], RowMajor, is_centre),
            ..large_3x3(1, BF16, [RowMajor; 2])
        };
        assert!(!winograd_answers(&kernel));
        check(Kernel::Conv(kernel));
    }
}
