//! The backend against the reference, at every vector level and with several numbers of threads.

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};
use ttir_tensor::{Number, Scalar};

use super::*;
use crate::kernel::conformance;
use crate::kernel::conformance::case::{Case, check};
use crate::kernel::conformance::values::{Random, buffer, bytes};
use crate::kernel::draft::Draft;
use crate::kernel::{
    Binary, Combiner, Compare, Index, Layout, Reduction, RowsSize, Scatter, Step, Store, Unary,
};

/// [`Cpu`], which also insists on the same bits from each level and from one thread and from five.
struct Everywhere;

impl Backend for Everywhere {
    fn name(&self) -> &str {
        Cpu.name()
    }

    fn supports_matrix_unit(&self) -> bool {
        Cpu.supports_matrix_unit()
    }

    /// All sizes, since the CPU takes those in `f64` from a backend that asked for them.
    fn supports_rows(&self, _: RowsSize) -> bool {
        true
    }

    fn upload(&self, dtype: DType, elements: &Storage) -> Result<Buffer, BackendError> {
        Cpu.upload(dtype, elements)
    }

    fn download(&self, buffer: &Buffer) -> Result<Storage, BackendError> {
        Cpu.download(buffer)
    }

    fn allocate(&self, dtype: DType, len: usize) -> Result<Buffer, BackendError> {
        Cpu.allocate(dtype, len)
    }

    fn run(&self, kernel: Kernel) -> Result<Buffer, BackendError> {
        static POOLS: LazyLock<[ThreadPool; 2]> = LazyLock::new(|| {
            [1, 5].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap())
        });
        let alone = |level| POOLS[0].install(|| run(level, kernel.clone()).map(|found| (level, found)));
        let others = Level::available().map(alone).collect::<Result<Vec<_>, _>>()?;
        let shared = POOLS[1].install(|| Cpu.run(kernel))?;
        let is_nan = |buffer: &Buffer, at| Number::read(buffer.dtype(), bytes(buffer), at).to_f64().is_nan();
        for (level, other) in others.iter().filter(|(_, other)| bytes(other) != bytes(&shared)) {
            let elements = |buffer| bytes(buffer).chunks(shared.dtype().size());
            let mut pairs = elements(other).zip(elements(&shared)).enumerate();
            if let Some((at, _)) =
                pairs.find(|&(at, (a, b))| a != b && !(is_nan(other, at) && is_nan(&shared, at)))
            {
                return Err(BackendError::Device(format!("[{at}] differs on one thread at {level:?}")));
            }
        }
        Ok(shared)
    }
}

#[test]
fn maps_conform() {
    conformance::map(&Everywhere).unwrap();
}

#[test]
fn fused_rows_conform() {
    conformance::fused_rows(&Everywhere).unwrap();
}

#[test]
fn stores_and_scatters_conform() {
    conformance::store(&Everywhere).unwrap();
    conformance::scatter(&Everywhere).unwrap();
}

#[test]
fn reductions_scans_and_sorts_conform() {
    conformance::reduce(&Everywhere).unwrap();
    conformance::scan(&Everywhere).unwrap();
    conformance::sort(&Everywhere).unwrap();
}

#[test]
fn products_conform() {
    conformance::matmul(&Cpu).unwrap();
    conformance::conv(&Cpu).unwrap();
}

#[test]
fn the_matrix_unit_conforms() {
    conformance::matrix_unit(&Everywhere).unwrap();
}

#[test]
fn an_unshared_target_is_written_in_place() {
    let target = buffer(DType::F32, [1.0, 2.0, 3.0]);
    let address = bytes(&target).as_ptr();
    let program = Draft::loading(&buffer(DType::F32, [9.0]), 0, &[]).0;
    let layout = Layout { offset: 1, ..Layout::default() };
    let stored =
        Cpu.run(Kernel::Store(Store { shape: Default::default(), program, target, layout })).unwrap();
    assert_eq!(bytes(&stored).as_ptr(), address);
    assert_eq!(bytemuck::cast_slice::<_, f32>(bytes(&stored)), [1.0, 9.0, 3.0]);
}

#[test]
fn inexact_sums_do_not_depend_on_threads_or_level() {
    let random = &mut Random(1);
    let input = buffer(DType::F32, (0..300_000).map(|_| random.unit()));
    for (shape, strides) in [([1, 300_000], [0, 1]), ([20, 15_000], [1, 20]), ([3000, 100], [100, 1])] {
        let sum = Reduction::Combine(Combiner::Sum);
        let mut draft = Draft::loading(&input, 0, &strides);
        draft.with(Binary::Add, 0, 1.0);
        let sums = Everywhere.run(draft.reduce(&shape, 1, sum, DType::F32)).unwrap();
        let mean = Number::read(DType::F32, bytes(&sums), 0).to_f64() / shape[1] as f64;
        assert!((mean - 1.5).abs() < 0.1, "{mean}");
    }
}

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

/// A shape that takes a few blocks.
fn random_shape(random: &mut Random) -> Vec<usize> {
    let mut room = 6000;
    let size = |_| {
        let size = pick(random, &[1, 2, 3, 5, 16, 33, 70, 1100]).min(room);
        room /= size;
        size
    };
    let mut shape: Vec<_> = (0..4).map(size).collect();
    shape.rotate_left(random.below(4));
    shape
}

/// The strides of a permuted, sliced and reversed tensor, each multiplied by one of `factors`.
fn random_strides(random: &mut Random, shape: &[usize], factors: &[i64]) -> Vec<i64> {
    let mut order: Vec<_> = (0..shape.len()).rev().collect();
    order.swap(0, pick(random, &[0, 0, 0, 1, 2, 3]));
    let (mut strides, mut stride) = (vec![0; shape.len()], 1);
    for axis in order {
        let factor = pick(random, factors);
        strides[axis] = stride * factor;
        stride *= if factor == 0 { 1 } else { shape[axis] as i64 + pick(random, &[0, 0, 0, 1]) };
    }
    strides
}

/// Node 0 is an index from -4 to 4. The result is a small whole `f32`, so that its sums are exact.
fn random_program(random: &mut Random, shape: &[usize]) -> Draft {
    let view = |random: &mut Random, dtype| {
        let strides = random_strides(random, shape, &[1, 1, 1, 0, 0, -1]);
        random.view(dtype, shape, &strides)
    };
    let indices = view(random, DType::I8);
    let mut draft = Draft::loading(&indices.buffer, indices.layout.offset, &indices.layout.strides);
    let mut last = draft.push(Step::Cast(DType::F32, 0));
    let mut earlier = vec![last];
    for _ in 0..random.below(5) {
        let dtype = pick(random, &[DType::F32, DType::BF16, DType::F16]);
        let other = match random.below(5) {
            0 => pick(random, &earlier),
            1 => draft.constant(last, 2.0),
            2 => {
                let layout = view(random, dtype).layout;
                let table = random.small(dtype, layout.bounds(shape).1 as usize + 15);
                draft.gather(&table, layout.offset, &layout.strides, Index { node: 0, size: 3, stride: 7 })
            }
            3 => {
                let position = draft.position(Scalar::I32, 0, &random_strides(random, shape, &[1, 0]));
                let digit = draft.with(Binary::Rem, position, 7);
                draft.push(Step::Cast(dtype, digit))
            }
            _ => {
                let view = view(random, dtype);
                let load = draft.load(&view.buffer, view.layout.offset, &view.layout.strides);
                draft.push(Step::Unary(Unary::Neg, load))
            }
        };
        let (a, b) = pick(random, &[(last, other), (other, last)]);
        let step = match pick(random, &[Some(Binary::Add), Some(Binary::Sub), Some(Binary::Max), None]) {
            Some(op) => Step::Binary(op, a, b),
            None => Step::Select(draft.push(Step::Compare(Compare::Lt, a, b)), pick(random, &earlier), b),
        };
        let joined = draft.push(step);
        last = draft.push(Step::Cast(dtype, joined));
        earlier.extend([other, last]);
    }
    draft
}

fn random_kernel(random: &mut Random) -> Kernel {
    let shape = random_shape(random);
    let draft = random_program(random, &shape);
    let dtype = pick(random, &[DType::F32, DType::BF16]);
    let mut strides = random_strides(random, &shape, &[1, 1, -1]);
    match random.below(5) {
        0 => draft.map(&shape, pick(random, &DType::all().collect::<Vec<_>>())),
        1 => {
            let target = random.view(dtype, &shape, &strides);
            Kernel::Store(Store {
                shape: shape.into(),
                program: draft.0,
                target: target.buffer,
                layout: target.layout,
            })
        }
        2 => {
            let serial = random.below(3);
            strides[shape.len() - serial..].fill(0);
            let layout = random.view(dtype, &shape, &strides).layout;
            let stride = layout.bounds(&shape).1 + 1;
            let (target, index) =
                (random.small(dtype, 3 * stride as usize), Index { node: 0, size: 3, stride });
            let combiner = pick(random, &[None, Some(Combiner::Sum)]);
            Kernel::Scatter(Scatter {
                shape: shape.into(),
                serial,
                program: draft.0,
                target,
                layout,
                index,
                combiner,
            })
        }
        3 => draft.reduce(&shape, random.below(5), Reduction::ArgMax, DType::I64),
        _ => draft.reduce(&shape, random.below(5), Reduction::Combine(Combiner::Sum), dtype),
    }
}

#[test]
fn random_kernels_conform() {
    let case = |seed: u64| Case::new(format!("seed {seed}"), random_kernel(&mut Random(seed * 0x9E37_79B9)));
    check(&Cpu, (0..200).map(case)).unwrap();
}

#[test]
fn kernels_that_threads_share_conform() {
    let random = &mut Random(2);
    let shape = [70, 1100];
    let mut draft = |strides: [i64; 2]| {
        let view = random.view(DType::BF16, &shape, &strides);
        let mut draft = Draft::loading(&view.buffer, view.layout.offset, &strides);
        (0..3).fold(0, |node, _| draft.with(Binary::Add, node, 1.0));
        draft
    };
    let mut kernels = vec![
        draft([1, 70]).map(&shape, DType::F32),
        draft([1100, 1]).reduce(&shape, 1, Reduction::Combine(Combiner::Sum), DType::F32),
    ];
    // The second layout interleaves its rows, so that no cut separates them.
    for strides in [[-1101, 1], [71, 70]] {
        let target = Random(3).view(DType::F32, &shape, &strides);
        let program = draft([1100, 1]).0;
        kernels.push(Kernel::Store(Store {
            shape: shape[..].into(),
            program,
            target: target.buffer,
            layout: target.layout,
        }));
    }
    let cases =
        kernels.into_iter().enumerate().map(|(number, kernel)| Case::new(format!("kernel {number}"), kernel));
    check(&Everywhere, cases).unwrap();
}

#[test]
fn every_16_bit_float_widens_and_rounds_as_the_reference_does() {
    let cases = [DType::F16, DType::BF16].map(|dtype| {
        let bits: Vec<u16> = (0..=u16::MAX).collect();
        let all = Buffer::on_host(dtype, Storage::copied(bytemuck::cast_slice(&bits)).unwrap());
        // The point halfway between neighbours is a tie.
        let mut draft = Draft::loading(&all, 0, &[1]);
        let next = draft.load(&all, 1, &[1]);
        let sum = draft.push(Step::Binary(Binary::Add, 0, next));
        draft.with(Binary::Mul, sum, 0.5);
        Case::new(dtype.name(), draft.map(&[bits.len() - 1], dtype))
    });
    check(&Cpu, cases).unwrap();
}

#[test]
fn functions_are_within_a_few_ulp_of_libm() {
    type Exact = fn(f64) -> f64;
    let functions: [(Unary, Exact, f64); 10] = [
        (Unary::Exp, libm::exp, 1.5),
        (Unary::Exp2, libm::exp2, 1.5),
        (Unary::Expm1, libm::expm1, 2.5),
        (Unary::Log, libm::log, 1.5),
        (Unary::Log1p, libm::log1p, 1.5),
        (Unary::Tanh, libm::tanh, 3.0),
        (Unary::Erf, libm::erf, 1.5),
        (Unary::Erfc, libm::erfc, 4.0),
        (Unary::Sin, libm::sin, 2.0),
        (Unary::Cos, libm::cos, 2.0),
    ];
    let every_size = (0..=u32::MAX).step_by(199_999).map(f32::from_bits);
    let usual = (-10_000..10_000).map(|step| step as f32 * 1.1e-3);
    let special = [-0.0, -1.0, 1.0, f32::MAX, f32::MIN_POSITIVE, f32::INFINITY, f32::NEG_INFINITY];
    let arguments: Vec<f32> = every_size.chain(usual).chain(special).collect();
    let input = buffer(DType::F32, arguments.iter().copied());
    for (op, exact, limit) in functions {
        let mut draft = Draft::loading(&input, 0, &[1]);
        draft.push(Step::Unary(op, 0));
        let found = Everywhere.run(draft.map(&[input.len()], DType::F32)).unwrap();
        for (&x, &found) in arguments.iter().zip(bytemuck::cast_slice::<_, f32>(bytes(&found))) {
            let error = ulps(found, exact(x.into()));
            assert!(error <= limit, "{op:?}({x:e}) is {found:e}, {error} ULP off");
        }
    }
}

/// Infinite where a sign, an infinity or a NaN is wrong.
fn ulps(found: f32, exact: f64) -> f64 {
    let nearest = exact as f32;
    if found.to_bits() == nearest.to_bits() || (found.is_nan() && exact.is_nan()) {
        return 0.0;
    }
    let last_place = nearest.abs().next_up() - nearest.abs();
    let error = (f64::from(found) - exact).abs() / f64::from(last_place);
    if error.is_nan() || found.is_sign_negative() != exact.is_sign_negative() { f64::INFINITY } else { error }
}

#[test]
fn fused_bf16_steps_round_as_the_reference_does() {
    // Zeros, subnormals, factors and terms that give ties, the largest number, infinities and NaNs.
    let bits: [u16; 15] = [
        0, 0x8000, 1, 0x807F, 0x3F80, 0x3F81, 0x3FC0, 0x3B80, 0xC0A3, 0x7F7F, 0x7F80, 0xFF80, 0x7F81, 0x7FFF,
        0xFFFF,
    ];
    let column = Storage::copied(bytemuck::cast_slice(&bits.map(|bits| [bits; 15]))).unwrap();
    let input = Cpu.upload(DType::BF16, &column).unwrap();
    let values = |buffer: Buffer| -> Vec<_> {
        let value = |at| Number::read(buffer.dtype(), bytes(&buffer), at).to_f64();
        (0..buffer.len()).map(|at| (!value(at).is_nan()).then(|| value(at))).collect()
    };
    for op in [Binary::Add, Binary::Sub, Binary::Mul, Binary::Max] {
        // Each operand is read as it is stored, or is widened first to be repeated.
        for (first, second) in [[15, 1], [15, 0]].into_iter().flat_map(|a| [(a, [1, 15]), (a, [0, 15])]) {
            for (rounds, output) in [(false, DType::F32), (true, DType::F32), (true, DType::BF16)] {
                let mut draft = Draft::loading(&input, 0, &first);
                let other = draft.load(&input, 0, &second);
                let result = draft.push(Step::Binary(op, 0, other));
                if rounds {
                    draft.push(Step::Cast(DType::BF16, result));
                }
                let kernel = draft.map(&[15, 15], output);
                let expected = values(crate::Reference.run(kernel.clone()).unwrap());
                assert_eq!(values(Everywhere.run(kernel).unwrap()), expected, "{op:?} to {output}");
            }
        }
    }
}

#[test]
fn a_comparison_in_f64_is_exact_whether_or_not_f32_holds_the_constant() {
    let values = [0.1f32, 0.5, f32::NEG_INFINITY, f32::NAN, 0.0];
    let input = Buffer::on_host(DType::F32, Storage::copied(bytemuck::cast_slice(&values)).unwrap());
    let cases = [0.1, 0.5, f64::NEG_INFINITY, 1e-60].into_iter().flat_map(|limit| {
        [Compare::Eq, Compare::Le].map(|compare| {
            let mut draft = Draft::loading(&input, 0, &[1]);
            let wide = draft.push(Step::Cast(DType::F64, 0));
            let constant = draft.constant(wide, limit);
            draft.push(Step::Compare(compare, constant, wide));
            Case::new(format!("{compare:?} {limit}"), draft.map(&[values.len()], DType::Bool))
        })
    });
    check(&Everywhere, cases).unwrap();
}

#[test]
fn a_condition_for_each_row_selects_whole_rows() {
    let (shape, random) = ([900, 300], &mut Random(5));
    let [flags, x] = [(DType::Bool, [1, 0]), (DType::F32, [300, 1])]
        .map(|(dtype, strides)| random.view(dtype, &shape, &strides));
    let mut draft = Draft::loading(&flags.buffer, flags.layout.offset, &flags.layout.strides);
    let x = draft.load(&x.buffer, x.layout.offset, &x.layout.strides);
    let otherwise = draft.constant(x, -1.0);
    draft.push(Step::Select(0, x, otherwise));
    check(&Cpu, [Case::new("rows", draft.map(&shape, DType::F32))]).unwrap();
}
