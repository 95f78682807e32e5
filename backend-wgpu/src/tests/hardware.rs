//! The paths for real GPUs that the conformance suite seldom takes, since its operands are small and never aligned.

use ttir_kernels::kernel::{
    Attention, AttentionSize, Binary, Combiner, Conv, Index, Kernel, Layout, Matmul, Program, Reduce,
    Reduction, Rows, Scatter, Step, Store, Unary, View, Window,
};
use ttir_kernels::{Backend, Buffer, Reference};
use ttir_tensor::DType::{self, BF16, F16, F32, I8, I32, I64};
use ttir_tensor::Scalar;

use super::{TINY, download, layout, load, map, noise, open, program, upload};
use crate::Tuning::{Hardware, Portable};

type Case<'c> = &'c dyn Fn(&dyn Backend) -> Kernel;

/// Whole numbers from -3 to 4, whose sums are exact in any order.
fn small(backend: &dyn Backend, dtype: DType, len: usize) -> Buffer {
    upload(backend, dtype, (0..len).map(|index| (noise(len + index) % 8) as i32 - 3))
}

/// Floats from -1 to 1 that use every bit, so that the order of a sum shows.
fn reals(backend: &dyn Backend, dtype: DType, len: usize) -> Buffer {
    upload(backend, dtype, (0..len).map(|index| noise(len + index) as i32 as f32 / 2f32.powi(31)))
}

fn dense(buffer: Buffer, shape: &[usize]) -> View {
    View { buffer, layout: Layout::contiguous(shape) }
}

fn result(backend: &dyn Backend, case: Case<'_>) -> Vec<f64> {
    download(backend, &backend.run(case(backend)).unwrap())
}

/// Asserts that each case gives the reference's values, whole and in pieces, and whole through a shader that holds `mark`.
fn assert_right(mark: &str, tolerance: f64, cases: &[Case<'_>]) {
    let (Some(whole), Some(cut)) = (open(None, Hardware), open(Some(TINY), Hardware)) else { return };
    for (number, &case) in cases.iter().enumerate() {
        let expected = result(&Reference, case);
        for (name, gpu) in [("whole", &whole), ("in pieces", &cut)] {
            let found = result(gpu, case);
            let is_right = |&at: &usize| (found[at] - expected[at]).abs() <= tolerance;
            let wrong = (0..expected.len()).find(|at| !is_right(at)).map(|at| (at, found[at], expected[at]));
            assert_eq!(wrong, None, "case {number}, {name}");
        }
        let (_, dispatches) = open(None, Hardware).unwrap().rehearse(|gpu| gpu.run(case(&*gpu)).unwrap());
        assert!(dispatches.iter().any(|dispatch| dispatch.wgsl.contains(mark)), "case {number} lacks {mark}");
    }
}

/// `x - y`, for two walks through `inputs`, the second through the last of them.
fn difference(inputs: &[&Buffer], strides: [&[i64]; 2]) -> Program {
    let scalar = inputs[0].dtype().scalar();
    let steps =
        [load(0, 0, scalar), load(inputs.len() - 1, 1, scalar), (Step::Binary(Binary::Sub, 0, 1), scalar)];
    program(&steps, &strides.map(|strides| layout(0, strides)), inputs)
}

#[test]
fn maps_write_four_elements_at_once() {
    let of_two = |[x, y, out]: [DType; 3], strides: &'static [i64]| {
        move |backend: &dyn Backend| {
            let inputs = [&small(backend, x, 37 * 100), &small(backend, y, 200)];
            map(&[37, 100], difference(&inputs, [&[100, 1], strides]), out)
        }
    };
    let gathered = |backend: &dyn Backend| {
        let gather = Step::Gather { input: 1, layout: 1, index: Index { node: 0, size: 4, stride: 400 } };
        let inputs = [&small(backend, I32, 5 * 400), &reals(backend, F32, 4 * 400)];
        let layouts = [layout(0, &[400, 1]), layout(0, &[0, 1])];
        map(&[5, 400], program(&[load(0, 0, Scalar::I32), (gather, Scalar::F32)], &layouts, &inputs), F32)
    };
    let aligned_and_not = |backend: &dyn Backend| {
        map(&[9, 12], difference(&[&small(backend, F32, 200)], [&[12, 1], &[13, 1]]), DType::Bool)
    };
    let cases: [Case<'_>; 5] = [
        &of_two([BF16, F32, BF16], &[0, 1]),
        &of_two([F32, F16, F32], &[1, 0]),
        &of_two([I8, I32, I8], &[0, 2]),
        &gathered,
        &aligned_and_not,
    ];
    assert_right("fn write_out(at: u32, quad", 0.0, &cases);
}

#[test]
fn transposes_are_tiled() {
    // Each matrix less its own transpose.
    let square = |dtype, side: usize| {
        move |backend: &dyn Backend| {
            let (row, all) = (side as i64, (side * side) as i64);
            let x = small(backend, dtype, 2 * side * side);
            map(&[2, side, side], difference(&[&x], [&[all, 1, row], &[all, row, 1]]), dtype)
        }
    };
    let into_columns = |backend: &dyn Backend| {
        let inputs = [&small(backend, F32, 44 * 72), &small(backend, BF16, 72)];
        let target = small(backend, BF16, 48 * 72);
        Kernel::Store(Store::new(
            &[44, 72],
            difference(&inputs, [&[72, 1], &[0, 1]]),
            target,
            layout(4, &[1, 48]),
        ))
    };
    assert_right("fn stage(", 0.0, &[&square(F32, 36), &square(I8, 35), &square(I64, 9), &into_columns]);
}

fn sum(input: &Buffer, shape: [usize; 2], strides: [i64; 2]) -> Kernel {
    let values = program(&[load(0, 0, input.dtype().scalar())], &[layout(0, &strides)], &[input]);
    let output = input.dtype().scalar().dtype();
    Kernel::Reduce(Reduce::new(&shape, 1, values, Reduction::Combine(Combiner::Sum), output))
}

#[test]
fn reductions_read_four_elements_at_once() {
    let case = |dtype, shape: [usize; 2], strides| {
        move |backend: &dyn Backend| sum(&small(backend, dtype, shape[0] * shape[1]), shape, strides)
    };
    let cases: [Case<'_>; 4] = [
        &case(BF16, [67, 36], [36, 1]),
        &case(BF16, [2, 9004], [9004, 1]),
        &case(F32, [44, 3], [1, 44]),
        &case(F32, [12, 1100], [1, 12]),
    ];
    assert_right("var<private> quad", 0.0, &cases);
}

fn softmax(input: &Buffer, [rows, len]: [usize; 2]) -> Kernel {
    let steps = [
        Step::Load { input: 0, layout: 0 },
        Step::Total { combiner: Combiner::Max, value: 0, layout: 1 },
        Step::Binary(Binary::Sub, 0, 1),
        Step::Unary(Unary::Exp, 2),
        Step::Total { combiner: Combiner::Sum, value: 3, layout: 1 },
        Step::Binary(Binary::Div, 3, 4),
    ];
    let layouts = [layout(0, &[len as i64, 1]), layout(0, &[1, 0])];
    let program = program(&steps.map(|step| (step, Scalar::F32)), &layouts, &[input]);
    Kernel::Rows(Rows::new(&[rows, len], 1, program, layouts[0].clone(), F32))
}

#[test]
fn rows_are_read_four_elements_at_once() {
    let case = |shape: [usize; 2]| {
        move |backend: &dyn Backend| softmax(&reals(backend, F16, shape[0] * shape[1]), shape)
    };
    assert_right("var<private> quad", 1e-7, &[&case([35, 20]), &case([3, 2052])]);
}

#[test]
fn a_long_sum_of_few_products_is_split() {
    // Neither depth falls into equal parts.
    let matmul = |backend: &dyn Backend| {
        let a = dense(small(backend, BF16, 6 * 548), &[6, 548]);
        let b = View { buffer: small(backend, BF16, 548 * 36), layout: layout(0, &[1, 548]) };
        Kernel::Matmul(Matmul::new(&[], [6, 548, 36], [a, b], Scalar::F32, BF16))
    };
    let conv = |backend: &dyn Backend| {
        let window = Window { input: 3, output: 3, taps: 3, padding: 1, ..Window::UNIT };
        let input = dense(small(backend, F32, 9 * 68), &[1, 1, 3, 3, 68]);
        let weight = dense(small(backend, F32, 8 * 9 * 68), &[8, 1, 3, 3, 68]);
        Kernel::Conv(Conv::new(
            1,
            [Window::UNIT, window, window],
            [1, 68, 8],
            [input, weight],
            Scalar::F32,
            F32,
        ))
    };
    assert_right("fn team_number", 0.0, &[&matmul, &conv]);
}

#[test]
fn a_sorted_scatter_keeps_the_order_of_its_writes() {
    // Windows of three elements, which overlap, at 300 indices for each of four columns.
    let case = |dtype, combiner, index_strides: &'static [i64]| {
        move |backend: &dyn Backend| {
            let indices = upload(backend, I32, (0..1200).map(|at| (noise(at) % 30) as i32 - 3));
            let steps = [load(0, 0, Scalar::I32), load(1, 1, Scalar::F32)];
            let layouts = [layout(0, index_strides), layout(0, &[900, 3, 1])];
            let values = program(&steps, &layouts, &[&indices, &reals(backend, F32, 3600)]);
            let store = Store::new(&[4, 300, 3], values, reals(backend, dtype, 110), layout(97, &[1, 0, 4]));
            Kernel::Scatter(Scatter::new(store, Index { node: 0, size: 24, stride: -4 }, 2, combiner))
        }
    };
    let sum = Some(Combiner::Sum);
    let cases: [Case<'_>; 3] =
        [&case(F32, sum, &[300, 1, 0]), &case(BF16, sum, &[0, 1, 0]), &case(F32, None, &[0, 1, 0])];
    assert_right("Writes to one element follow one another", 0.0, &cases);
}

/// Two heads that share their keys, which are so many that they are split, with everything that an attention may have.
fn attention(backend: &dyn Backend) -> Kernel {
    let size @ AttentionSize { queries, keys, width, value_width } =
        AttentionSize { queries: 5, keys: 600, width: 20, value_width: 72 };
    let shared = |buffer, row: usize| View { buffer, layout: layout(0, &[0, row as i64, 1]) };
    let query = dense(reals(backend, F32, 2 * queries * width), &[2, queries, width]);
    let [key, value] = [width, value_width].map(|row| shared(reals(backend, BF16, keys * row), row));
    let mut kernel = Attention::new(&[2], size, [query, key, value], 0.5, F32);
    // The third query's keys are all hidden by the lowest finite number, and so weigh the same.
    let mask = (0..queries * keys).map(|at| if at / keys == 2 { f32::MIN } else { (at % 5) as f32 });
    kernel.mask = Some(shared(upload(backend, F32, mask), keys));
    kernel.visible = Some(shared(upload(backend, I32, [0, 600, 255, 257, 100, 300, 7, 7, 520, 599]), 2));
    let sinks = [2.0, -1.0, f32::NEG_INFINITY, f32::NEG_INFINITY, 9.0];
    kernel.sink = Some(View { buffer: upload(backend, F32, sinks), layout: layout(0, &[0, 1]) });
    Kernel::Attention(Box::new(kernel))
}

#[test]
fn the_keys_of_few_queries_are_split() {
    assert_right("write_scores(at.peak", 1e-6, &[&attention]);
}

#[test]
fn subgroups_give_the_bits_of_workgroup_memory() {
    let (Some(with), Some(without)) = (open(None, Hardware), open(None, Portable)) else { return };
    let cases: [Case<'_>; 4] = [
        &|backend| sum(&reals(backend, F32, 3 * 5001), [3, 5001], [5001, 1]),
        &|backend| sum(&reals(backend, F32, 5 * 301), [5, 301], [1, 5]),
        &|backend| softmax(&reals(backend, F32, 7 * 1000), [7, 1000]),
        &attention,
    ];
    for (number, case) in cases.into_iter().enumerate() {
        assert!(result(&with, case) == result(&without, case), "case {number}");
    }
    let offered = with.adapter().handle.features().contains(wgpu::Features::SUBGROUP);
    for (gpu, expected) in [(with, offered), (without, false)] {
        let shaders = gpu.with_device(|device| Ok(device.shaders())).unwrap();
        assert_eq!(shaders.iter().any(|wgsl| wgsl.contains("subgroupShuffleXor")), expected);
    }
}
