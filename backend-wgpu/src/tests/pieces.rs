//! Kernels that do not fit one binding, one buffer or one dispatch.

use ttir_kernels::kernel::{
    Binary, Combiner, Index, Kernel, Matmul, Reduce, Reduction, Scatter, Step, Store, View,
};
use ttir_kernels::{Backend, Buffer};
use ttir_tensor::{DType, Number, Scalar};

use super::{TINY, download, layout, load, map, noise, on_both, open, program, upload};
use crate::Tuning::{Hardware, Software};

fn below(backend: &dyn Backend, dtype: DType, len: usize, limit: u32) -> Buffer {
    upload(backend, dtype, (0..len).map(|index| noise(len + index) % limit))
}

fn gather(input: usize, layout: usize, index: Index, scalar: Scalar) -> (Step, Scalar) {
    (Step::Gather { input, layout, index }, scalar)
}

fn sum(shape: &[usize], kept: usize, program: ttir_kernels::kernel::Program, output: DType) -> Kernel {
    Kernel::Reduce(Reduce::new(shape, kept, program, Reduction::Combine(Combiner::Sum), output))
}

/// `table[links[ids[position]]]`, where `links` and `table` each need several windows.
fn nested_gather(backend: &dyn Backend, strides: &[i64]) -> ttir_kernels::kernel::Program {
    let inputs = [(DType::I32, 600, 3000), (DType::I32, 3000, 7000), (DType::BF16, 7000, 100)]
        .map(|(dtype, len, limit)| below(backend, dtype, len, limit));
    let steps = [
        load(0, 0, Scalar::I32),
        gather(1, 1, Index { node: 0, size: 3000, stride: 1 }, Scalar::I32),
        gather(2, 2, Index { node: 1, size: 7000, stride: -1 }, Scalar::F32),
    ];
    let still = vec![0; strides.len()];
    program(&steps, &[layout(0, strides), layout(0, &still), layout(6999, &still)], &inputs.each_ref())
}

#[test]
fn nested_gathers_reach_every_window() {
    let Some(gpu) = open(Some(TINY), Software) else { return };
    let [found, expected] = on_both(&gpu, |backend| map(&[599], nested_gather(backend, &[1]), DType::BF16));
    assert_eq!(found, expected);
    let [found, expected] =
        on_both(&gpu, |backend| sum(&[30, 20], 1, nested_gather(backend, &[20, 1]), DType::BF16));
    assert_eq!(found, expected);
}

#[test]
fn a_scatter_keeps_its_order_when_its_gathers_take_several_passes() {
    let Some(gpu) = open(Some(TINY), Software) else { return };
    let [found, expected] = on_both(&gpu, |backend| {
        let program = nested_gather(backend, &[1, 20]);
        let store = Store::new(&[20, 30], program, below(backend, DType::F16, 7000, 9), layout(0, &[0, 0]));
        Kernel::Scatter(Scatter::new(store, Index { node: 1, size: 7000, stride: 1 }, 2, None))
    });
    assert_eq!(found, expected);
}

#[test]
fn a_scatter_keeps_its_order_when_an_inner_serial_axis_is_the_widest() {
    let Some(gpu) = open(Some(TINY), Software) else { return };
    let [found, expected] = on_both(&gpu, |backend| {
        let inputs = [below(backend, DType::I32, 5000, 700), below(backend, DType::F32, 5000, 1000)];
        let steps = [load(0, 0, Scalar::I32), load(1, 0, Scalar::F32)];
        let program = program(&steps, &[layout(0, &[1, 10])], &inputs.each_ref());
        let store = Store::new(&[10, 500], program, below(backend, DType::F32, 700, 9), layout(0, &[0, 0]));
        Kernel::Scatter(Scatter::new(store, Index { node: 0, size: 700, stride: 1 }, 2, None))
    });
    assert_eq!(found, expected);
}

#[test]
fn one_input_is_read_at_places_further_apart_than_a_binding() {
    let Some(gpu) = open(Some(TINY), Software) else { return };
    let [found, expected] = on_both(&gpu, |backend| {
        let steps = [
            load(0, 0, Scalar::U32),
            load(0, 1, Scalar::U32),
            (Step::Binary(Binary::Xor, 0, 1), Scalar::U32),
        ];
        let input = below(backend, DType::U8, 40_001, 256);
        map(&[39_998], program(&steps, &[layout(3, &[1]), layout(40_000, &[-1])], &[&input]), DType::U8)
    });
    assert_eq!(found, expected);
}

#[test]
fn loops_within_a_long_scatter_run_to_their_end() {
    let Some(gpu) = open(None, Software) else { return };
    let [found, expected] = on_both(&gpu, |backend| {
        let input = upload(backend, DType::I64, (0..3000).map(|index| i64::from(noise(index)) << 20));
        let seven = (Step::Const(Number::I64(7)), Scalar::I64);
        let steps = [load(0, 0, Scalar::I64), seven, (Step::Binary(Binary::Rem, 0, 1), Scalar::I64)];
        let program = program(&steps, &[layout(0, &[1])], &[&input]);
        let store = Store::new(&[3000], program, below(backend, DType::I64, 7, 9), layout(0, &[0]));
        Kernel::Scatter(Scatter::new(store, Index { node: 2, size: 7, stride: 1 }, 1, Some(Combiner::Sum)))
    });
    assert_eq!(found, expected);
}

/// Small tensors get small blocks, so the conformance suite does not reach the large ones.
#[test]
fn the_largest_blocks_and_tiles_are_right_at_ragged_edges() {
    for (tuning, [m, k, n]) in
        [(Software, [250, 1100, 252]), (Software, [61, 1100, 68]), (Hardware, [1450, 12, 1452])]
    {
        let Some(gpu) = open(None, tuning) else { return };
        let (a, b) = (|at: usize| noise(at) % 8, |at: usize| noise(at + (1 << 30)) % 8);
        let view = |buffer, row: usize| View { buffer, layout: layout(0, &[row as i64, 1]) };
        let views = (
            view(upload(&gpu, DType::BF16, (0..m * k).map(a)), k),
            view(upload(&gpu, DType::BF16, (0..k * n).map(b)), n),
        );
        let matmul = Matmul::new(&[], [m, k, n], views.into(), Scalar::F32, DType::F32);
        let found = download(&gpu, &gpu.run(Kernel::Matmul(matmul)).unwrap());
        for at in (0..m * n).rev().step_by(101) {
            let expected: u32 = (0..k).map(|term| a(at / n * k + term) * b(term * n + at % n)).sum();
            assert_eq!(found[at], f64::from(expected), "element {at} of {m}x{k}x{n}");
        }
    }
}

#[test]
#[ignore = "needs 3 GB of device memory"]
fn a_table_of_over_2_gib_is_written_gathered_and_multiplied() {
    const ROWS: usize = 300_000;
    const WIDTH: usize = 4096;
    let Some(gpu) = open(None, Software) else { return };
    let element = |at: usize| (at % 251) as f64;
    let (position, modulus) = (Step::Position { layout: 0 }, Step::Const(Number::I32(251)));
    let steps = [position, modulus, Step::Binary(Binary::Rem, 0, 1)].map(|step| (step, Scalar::I32));
    let table = gpu.run(map(&[ROWS * WIDTH], program(&steps, &[layout(0, &[1])], &[]), DType::BF16)).unwrap();

    let ids = [ROWS - 1, 0, 262_143, 262_144, 77_777];
    let inputs = [&upload(&gpu, DType::I32, ids.map(|id| id as i32)), &table];
    let steps = [
        load(0, 0, Scalar::I32),
        gather(1, 1, Index { node: 0, size: ROWS, stride: WIDTH as i64 }, Scalar::F32),
    ];
    let rows = map(
        &[ids.len(), WIDTH],
        program(&steps, &[layout(0, &[1, 0]), layout(0, &[0, 1])], &inputs),
        DType::BF16,
    );
    let expected: Vec<_> = ids.iter().flat_map(|id| (id * WIDTH..).take(WIDTH).map(element)).collect();
    assert!(download(&gpu, &gpu.run(rows).unwrap()) == expected);

    for (k_stride, n_stride) in [(1, WIDTH), (ROWS, 1)] {
        let a = View {
            buffer: upload(&gpu, DType::BF16, (0..WIDTH as u32).map(|k| k % 3)),
            layout: layout(0, &[0, 1]),
        };
        let b = View { buffer: table.clone(), layout: layout(0, &[k_stride as i64, n_stride as i64]) };
        let matmul = Matmul::new(&[], [1, WIDTH, ROWS], [a, b], Scalar::F32, DType::F32);
        let found = download(&gpu, &gpu.run(Kernel::Matmul(matmul)).unwrap());
        for n in (0..ROWS).rev().step_by(997).chain([262_143, 262_144]) {
            let terms = (0..WIDTH).map(|k| (k % 3) as f64 * element(k * k_stride + n * n_stride));
            assert_eq!(found[n], terms.sum::<f64>(), "column {n}");
        }
    }
}
