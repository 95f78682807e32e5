//! The hand-written arithmetic against the reference backend, over the whole range of each type.

use ttir_kernels::Backend;
use ttir_kernels::kernel::{Binary, Compare, Kernel, Matmul, Step, Unary, View};
use ttir_tensor::{DType, Number, Scalar};

use super::{download, layout, load, map, noise, on_both, open, program, upload};
use crate::Gpu;
use crate::Tuning::{Hardware, Software};

const SAMPLES: usize = 20_000;
const TINY_SAMPLES: usize = 400;

/// Normal floats of either sign, with magnitudes from 2^low to 2^high.
fn floats(seed: usize, low: i32, high: i32) -> Vec<f32> {
    let float = |index| {
        let exponent = (127 + low) as u32 + noise(2 * index) % (high - low) as u32;
        f32::from_bits(noise(2 * index + 1) & 0x807f_ffff | exponent << 23)
    };
    (seed * SAMPLES..).take(SAMPLES).map(float).collect()
}

/// Floats of either sign whose bits have every length up to those of 2^-95: most are subnormal, and some are zero.
fn tiny_floats(seed: usize) -> Vec<f32> {
    let float = |index| {
        let bits = noise(2 * index);
        f32::from_bits((bits & 0x0fff_ffff) >> (noise(2 * index + 1) % 29) | bits & 0x8000_0000)
    };
    (seed * SAMPLES..).take(TINY_SAMPLES).map(float).collect()
}

/// Asserts that `step`, on the nodes that load `operands`, is within `ulps` units in the last place.
fn assert_accurate(gpu: &Gpu, step: Step, operands: &[&[f32]], ulps: f64) {
    let [found, expected] = on_both(gpu, |backend: &dyn Backend| {
        let inputs: Vec<_> =
            operands.iter().map(|values| upload(backend, DType::F32, values.to_vec())).collect();
        let loads = (0..inputs.len()).map(|input| load(input, 0, Scalar::F32));
        let scalar = if matches!(step, Step::Compare(..)) { Scalar::Bool } else { Scalar::F32 };
        let steps: Vec<_> = loads.chain([(step, scalar)]).collect();
        let program = program(&steps, &[layout(0, &[1])], &inputs.iter().collect::<Vec<_>>());
        map(&[operands[0].len()], program, DType::F32)
    });
    for (at, (&found, &expected)) in found.iter().zip(&expected).enumerate() {
        let size = expected.abs() as f32;
        let allowed = ulps * f64::from(size - size.next_down());
        let same = found == expected || (found.is_nan() && expected.is_nan());
        let close = expected.is_finite() && (found - expected).abs() <= allowed;
        let arguments = operands.iter().map(|values| values[at]);
        assert!(
            same || close,
            "{step:?} of {:?} is {found:e}, not {expected:e}",
            arguments.collect::<Vec<_>>()
        );
    }
}

#[test]
fn functions_keep_their_relative_error_at_every_size() {
    use Unary::*;
    let Some(gpu) = open(None, Software) else { return };
    let arguments = [floats(0, -126, 128), floats(1, -4, 8), tiny_floats(12)].concat();
    for op in [Sqrt, Exp, Exp2, Expm1, Log, Log1p, Sin, Cos, Tanh, Erf, Erfc] {
        assert_accurate(&gpu, Step::Unary(op, 0), &[&arguments], if op == Erfc { 6.0 } else { 4.0 });
    }
}

#[test]
fn subnormal_operands_and_results_are_exact() {
    use Binary::*;
    let Some(gpu) = open(None, Software) else { return };
    let (tiny, len) = (tiny_floats(13), TINY_SAMPLES);
    let special = [0.0, 0.5, 1.0, 3.0, f32::MAX, f32::INFINITY, f32::NAN].repeat(len);
    let others =
        [&tiny_floats(14), &floats(15, -30, 30)[..len], &floats(16, -126, 128)[..len], &special[..len]];
    let (tiny, others, small) = (tiny.repeat(others.len()), others.concat(), &floats(17, -80, -50)[..len]);
    let (a, b) =
        ([&tiny[..], &others, small].concat(), [&others[..], &tiny, &floats(18, -80, -50)[..len]].concat());
    let binary = [Add, Sub, Mul, Div, Rem, Min, Max].map(|op| Step::Binary(op, 0, 1));
    for step in
        binary.into_iter().chain([Compare::Eq, Compare::Lt, Compare::Le].map(|op| Step::Compare(op, 0, 1)))
    {
        assert_accurate(&gpu, step, &[&a, &b], 0.0);
    }
    for step in [Step::Unary(Unary::Floor, 0), Step::Unary(Unary::Ceil, 0), Step::Cast(DType::BF16, 0)] {
        assert_accurate(&gpu, step, &[&a[..len]], 0.0);
    }
    for op in [Pow, Atan2] {
        assert_accurate(&gpu, Step::Binary(op, 0, 1), &[&a, &b], 8.0);
    }
}

#[test]
fn products_take_subnormal_factors_and_sums_for_zero() {
    for (tuning, side) in [(Software, 8), (Hardware, 8), (Hardware, 1)] {
        let Some(gpu) = open(None, tuning) else { return };
        for factors in [[1e-40f32, 1e30], [1e30, 1e-40], [1e-20, 1e-20]] {
            let views =
                factors.map(|x| View { buffer: upload(&gpu, DType::F32, [x]), layout: layout(0, &[0, 0]) });
            let matmul = Matmul::new(&[], [side, 3, side], views, Scalar::F32, DType::F32);
            let found = download(&gpu, &gpu.run(Kernel::Matmul(matmul)).unwrap());
            assert_eq!(found, vec![0.0; side * side], "{factors:?} for {tuning:?}");
        }
    }
}

#[test]
fn quotients_and_remainders_are_exact() {
    let Some(gpu) = open(None, Software) else { return };
    for op in [Binary::Div, Binary::Rem] {
        assert_accurate(&gpu, Step::Binary(op, 0, 1), &[&floats(2, -126, 128), &floats(3, -126, 128)], 0.0);
    }
}

#[test]
fn powers_and_angles_are_accurate() {
    let Some(gpu) = open(None, Software) else { return };
    let pow = Step::Binary(Binary::Pow, 0, 1);
    let near_one: Vec<_> = floats(4, -20, -1).iter().map(|offset| 1.0 + offset).collect();
    let positive: Vec<_> = floats(5, -30, 30).iter().map(|base| base.abs()).collect();
    assert_accurate(&gpu, pow, &[&near_one, &floats(6, 0, 20)], 8.0);
    assert_accurate(&gpu, pow, &[&positive, &floats(7, -8, 5)], 4.0);
    assert_accurate(&gpu, pow, &[&[10.0, -3.0, 7.0, 2.0, 0.5], &[2.0, 13.0, 8.0, 100.0, -30.0]], 0.0);
    assert_accurate(&gpu, Step::Binary(Binary::Atan2, 0, 1), &[&floats(8, -6, 6), &floats(9, -6, 6)], 4.0);
}

#[test]
fn rounding_to_16_bits_is_exact() {
    let Some(gpu) = open(None, Software) else { return };
    // Clearing low bits makes many of the values ties.
    let tied = floats(10, -26, 17).into_iter().map(|x| f32::from_bits(x.to_bits() & !0xfff));
    let arguments: Vec<_> = tied.chain(floats(11, -126, 128)).collect();
    for dtype in [DType::F16, DType::BF16] {
        assert_accurate(&gpu, Step::Cast(dtype, 0), &[&arguments], 0.0);
    }
}

#[test]
fn wide_integers_of_every_length_divide_and_convert_exactly() {
    let Some(gpu) = open(None, Software) else { return };
    let integer = |n: usize| {
        Number::I64(
            ((i64::from(noise(3 * n)) << 32) | i64::from(noise(3 * n + 1))) >> (noise(3 * n + 2) % 64),
        )
    };
    for scalar in [Scalar::I64, Scalar::U64] {
        let binary = [Binary::Mul, Binary::Div, Binary::Rem].map(|op| (Step::Binary(op, 0, 1), scalar));
        for last in binary.into_iter().chain([(Step::Cast(DType::F32, 0), Scalar::F32)]) {
            let [found, expected] = [&gpu as &dyn Backend, &ttir_kernels::Reference].map(|backend| {
                let values = upload(backend, scalar.dtype(), (0..4001).map(integer));
                let steps = [load(0, 0, scalar), load(0, 1, scalar), last];
                let program = program(&steps, &[layout(0, &[1]), layout(1, &[1])], &[&values]);
                backend.download(&backend.run(map(&[4000], program, last.1.dtype())).unwrap()).unwrap()
            });
            assert!(found.bytes() == expected.bytes(), "{last:?} of {scalar:?}");
        }
    }
}
