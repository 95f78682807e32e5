//! The hand-written arithmetic against the reference backend, over the whole range of each type.

use ttir_kernels::Backend;
use ttir_kernels::kernel::{Binary, Step, Unary};
use ttir_tensor::{DType, Number, Scalar};

use super::{layout, load, map, noise, on_both, open, program, upload};
use crate::Gpu;

const SAMPLES: usize = 20_000;

/// Normal floats of either sign, with magnitudes from 2^low to 2^high.
fn floats(seed: usize, low: i32, high: i32) -> Vec<f32> {
    let float = |index| {
        let exponent = (127 + low) as u32 + noise(2 * index) % (high - low) as u32;
        f32::from_bits(noise(2 * index + 1) & 0x807f_ffff | exponent << 23)
    };
    (seed * SAMPLES..).take(SAMPLES).map(float).collect()
}

/// Asserts that `step`, on the nodes that load `operands`, is within `ulps` units in the last place.
fn assert_accurate(gpu: &Gpu, step: Step, operands: &[&[f32]], ulps: f64) {
    let [found, expected] = on_both(gpu, |backend: &dyn Backend| {
        let inputs: Vec<_> =
            operands.iter().map(|values| upload(backend, DType::F32, values.to_vec())).collect();
        let loads = (0..inputs.len()).map(|input| load(input, 0, Scalar::F32));
        let steps: Vec<_> = loads.chain([(step, Scalar::F32)]).collect();
        let program = program(&steps, &[layout(0, &[1])], &inputs.iter().collect::<Vec<_>>());
        map(&[operands[0].len()], program, DType::F32)
    });
    for (at, (&found, &expected)) in found.iter().zip(&expected).enumerate() {
        let size = expected.abs() as f32;
        let allowed = match size < f32::MIN_POSITIVE {
            true => f32::MIN_POSITIVE.into(),
            false => ulps * f64::from(size - size.next_down()),
        };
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
    let Some(gpu) = open(None, false) else { return };
    let arguments = [floats(0, -120, 128), floats(1, -4, 7)].concat();
    for op in [Sqrt, Exp, Exp2, Expm1, Log, Log1p, Sin, Cos, Tanh, Erf, Erfc] {
        assert_accurate(&gpu, Step::Unary(op, 0), &[&arguments], if op == Erfc { 6.0 } else { 4.0 });
    }
}

#[test]
fn quotients_and_remainders_are_exact() {
    let Some(gpu) = open(None, false) else { return };
    for op in [Binary::Div, Binary::Rem] {
        assert_accurate(&gpu, Step::Binary(op, 0, 1), &[&floats(2, -126, 128), &floats(3, -126, 128)], 0.0);
    }
}

#[test]
fn powers_and_angles_are_accurate() {
    let Some(gpu) = open(None, false) else { return };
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
    let Some(gpu) = open(None, false) else { return };
    // Clearing low bits makes many of the values ties.
    let tied = floats(10, -26, 17).into_iter().map(|x| f32::from_bits(x.to_bits() & !0xfff));
    let arguments: Vec<_> = tied.chain(floats(11, -126, 128)).collect();
    for dtype in [DType::F16, DType::BF16] {
        assert_accurate(&gpu, Step::Cast(dtype, 0), &[&arguments], 0.0);
    }
}

#[test]
fn wide_integers_of_every_length_divide_and_convert_exactly() {
    let Some(gpu) = open(None, false) else { return };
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
