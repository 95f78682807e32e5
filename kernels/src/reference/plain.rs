//! Each kernel as the plainest loop, a position at a time, and the tests that hold the reference to those.

use ttir_tensor::{DType, Number, Scalar, Storage};

use super::{Reference, products, scalar};
use crate::kernel::conformance::case::{Case, check};
use crate::kernel::conformance::values::{Random, bytes};
use crate::kernel::draft::Draft;
use crate::kernel::{
    Binary, Combiner, Conv, Kernel, Layout, Map, Matmul, Program, Reduce, Reduction, Scan, Scatter, Sort,
    Step, Store, Window, conformance, unravel,
};
use crate::{Backend, BackendError, Buffer, host};

struct Plain;

impl Backend for Plain {
    fn name(&self) -> &str {
        "plain"
    }

    fn upload(&self, dtype: DType, elements: &Storage) -> Result<Buffer, BackendError> {
        Reference.upload(dtype, elements)
    }

    fn download(&self, buffer: &Buffer) -> Result<Storage, BackendError> {
        Reference.download(buffer)
    }

    fn allocate(&self, dtype: DType, len: usize) -> Result<Buffer, BackendError> {
        Reference.allocate(dtype, len)
    }

    fn run(&self, kernel: Kernel) -> Result<Buffer, BackendError> {
        host::run(kernel, |kernel, out| {
            match kernel {
                Kernel::Map(Map { shape, program, output }) => {
                    results(shape, program).enumerate().for_each(|(at, value)| value.write(*output, out, at));
                }
                Kernel::Store(Store { shape, program, target, layout }) => {
                    for (position, value) in positions(shape).zip(results(shape, program)) {
                        value.write(target.dtype(), out, layout.at(&position) as usize);
                    }
                }
                Kernel::Scatter(kernel) => scatter(kernel, out),
                Kernel::Reduce(kernel) => reduce(kernel, out),
                Kernel::Scan(kernel) => scan(kernel, out),
                Kernel::Sort(kernel) => sort(kernel, out),
                Kernel::Matmul(kernel) if kernel.accumulator.is_float() => {
                    products::matmul::<f64>(kernel, out)?
                }
                Kernel::Conv(kernel) if kernel.accumulator.is_float() => products::conv::<f64>(kernel, out)?,
                _ => out.copy_from_slice(bytes(&Reference.run(kernel.clone())?)),
            }
            Ok(())
        })
    }
}

fn positions(shape: &[usize]) -> impl Iterator<Item = crate::kernel::Shape> {
    (0..shape.iter().product()).map(|index| unravel(index, shape))
}

fn element(buffer: &Buffer, place: i64) -> Number {
    Number::read(buffer.dtype(), bytes(buffer), place as usize)
}

/// The value of each node at `position`.
fn nodes(program: &Program, position: &[usize]) -> Vec<Number> {
    let mut values: Vec<Number> = Vec::with_capacity(program.nodes.len());
    for node in &program.nodes {
        let place = |layout: usize| program.layouts[layout].at(position);
        values.push(match node.step {
            Step::Const(value) => value,
            Step::Position { layout } => Number::I64(place(layout)).cast(node.scalar.dtype()),
            Step::Load { input, layout } => element(&program.inputs[input], place(layout)),
            Step::Gather { input, layout, index } => {
                let row = values[index.node].to_i128().clamp(0, index.size as i128 - 1) as i64;
                element(&program.inputs[input], place(layout) + row * index.stride)
            }
            Step::Unary(op, x) => scalar::unary(op, values[x]),
            Step::Binary(op, a, b) => scalar::binary(op, values[a], values[b]),
            Step::Compare(op, a, b) => Number::Bool(scalar::compare(op, values[a], values[b])),
            Step::Select(condition, a, b) => values[if values[condition].is_true() { a } else { b }],
            Step::Total { .. } => unreachable!("only rows have totals"),
            Step::Cast(dtype, x) => values[x].cast(dtype),
            Step::Bitcast { from, to, value } => Number::from_bits(to, values[value].to_bits(from)),
        });
    }
    values
}

fn results(shape: &[usize], program: &Program) -> impl Iterator<Item = Number> {
    positions(shape).map(|position| nodes(program, &position)[program.nodes.len() - 1])
}

fn scatter(Scatter { shape, serial: _, program, target, layout, index, combiner }: &Scatter, out: &mut [u8]) {
    for position in positions(shape) {
        let values = nodes(program, &position);
        let (value, row) = (values[values.len() - 1], values[index.node].to_i128());
        if (0..index.size as i128).contains(&row) {
            let at = (layout.at(&position) + row as i64 * index.stride) as usize;
            let old = Number::read(target.dtype(), out, at);
            let new = combiner.map_or(value, |with| scalar::binary(with.binary(value.scalar()), old, value));
            new.write(target.dtype(), out, at);
        }
    }
}

fn total(combiner: Combiner, a: Number, b: Number) -> Number {
    let wide = scalar::total_type(a.scalar());
    scalar::binary(combiner.binary(wide), a.cast(wide.dtype()), b.cast(wide.dtype()))
}

fn reduce(Reduce { shape, kept, program, reduction, output }: &Reduce, out: &mut [u8]) {
    let values: Vec<_> = results(shape, program).collect();
    for (at, row) in values.chunks(shape[*kept..].iter().product()).enumerate() {
        let found = match *reduction {
            Reduction::Combine(combiner) => row
                .iter()
                .copied()
                .reduce(|a, b| total(combiner, a, b))
                .unwrap()
                .cast(program.scalar().dtype()),
            Reduction::ArgMax => {
                Number::I32((0..row.len()).min_by(|&a, &b| scalar::rank_order(row[b], row[a])).unwrap() as i32)
            }
        };
        found.write(*output, out, at);
    }
}

fn scan(Scan { input, row, combiner }: &Scan, out: &mut [u8]) {
    let mut so_far = Number::Bool(false);
    for at in 0..input.len() {
        let value = element(input, at as i64);
        so_far = if at % row == 0 { value } else { total(*combiner, so_far, value) };
        so_far.write(input.dtype(), out, at);
    }
}

fn sort(Sort { input, row, keep, descending }: &Sort, out: &mut [u8]) {
    for index in 0..input.len() / row {
        let mut positions: Vec<usize> = (0..*row).collect();
        positions.sort_by(|a, b| {
            let [a, b] = [a, b].map(|at| element(input, (index * row + at) as i64));
            if *descending { scalar::rank_order(b, a) } else { scalar::rank_order(a, b) }
        });
        for (rank, &position) in positions[..*keep].iter().enumerate() {
            Number::I32(position as i32).write(DType::I32, out, index * keep + rank);
        }
    }
}

#[test]
fn every_conformance_case_gives_what_the_plain_loops_give() {
    use conformance::*;
    for suite in [map, store, scatter, reduce, scan, sort, matmul, conv] {
        suite(&Plain).unwrap();
    }
}

/// Shapes that end in part of a tile, and that are shared between threads.
#[test]
fn tiles_cover_each_position_once() {
    let (random, mut cases) = (&mut Random(1), Vec::new());
    let spaces: [(&[usize], &[i64]); 4] = [
        (&[197, 170], &[1, 197]),
        (&[70, 3, 165], &[1, -70, 210]),
        (&[2, 2100, 4, 2], &[8, 16, 2, 1]),
        (&[17, 2050], &[0, 2]),
    ];
    for (shape, strides) in spaces {
        let (view, len) = (random.view(DType::BF16, shape, strides), shape.iter().product::<usize>());
        let draft = || {
            let mut draft = Draft::loading(&view.buffer, view.layout.offset, strides);
            draft.with(Binary::Div, 0, 3.0);
            draft
        };
        let target = random.small(DType::F32, view.buffer.len() + len);
        let layout = if strides.contains(&0) { Layout::contiguous(shape) } else { view.layout.clone() };
        let kernels = [
            draft().map(shape, DType::BF16),
            Kernel::Store(Store::new(shape, draft().0, target, layout)),
            draft().reduce(shape, 1, Reduction::Combine(Combiner::Sum), DType::F32),
            draft().reduce(shape, shape.len() - 1, Reduction::ArgMax, DType::I32),
        ];
        cases.extend(kernels.map(|kernel| Case::new(format!("{shape:?} by {strides:?}"), kernel)));
    }
    check(&Plain, cases).unwrap();
}

#[test]
fn products_of_several_blocks_give_what_the_plain_loops_give() {
    use super::dense::{COLUMNS, DEPTH, PIXELS, ROWS};
    let (random, mut kernels) = (&mut Random(2), Vec::new());
    for [m, k, n] in [[ROWS + 1, 3, 9], [2, DEPTH + 5, 9], [5, DEPTH + 1, 1], [3, 2, COLUMNS + 7]] {
        for strides in [[0, 1, k as i64], [1, 2 * n as i64, 2]] {
            let a = random.view(DType::BF16, &[2, m, k], &Layout::contiguous(&[2, m, k]).strides);
            let operands = [a, random.view(DType::F32, &[2, k, n], &strides)];
            kernels.push(Kernel::Matmul(Matmul::new(&[2], [m, k, n], operands, Scalar::F64, DType::F32)));
        }
    }
    let side = PIXELS.isqrt() + 1;
    let window = Window { input: side, output: side, taps: 3, padding: 1, ..Window::UNIT };
    for channels @ [groups, inputs, outputs] in [[2, 2, 8], [4, 1, 1]] {
        let operands = [[1, 1, side, side, groups * inputs], [groups * outputs, 1, 3, 3, inputs]]
            .map(|shape| random.view(DType::BF16, &shape, &Layout::contiguous(&shape).strides));
        let windows = [Window::UNIT, window, window];
        kernels.push(Kernel::Conv(Conv::new(1, windows, channels, operands, Scalar::F64, DType::F32)));
    }
    let cases =
        kernels.into_iter().enumerate().map(|(index, kernel)| Case::new(format!("product {index}"), kernel));
    check(&Plain, cases).unwrap();
}
