//! The matrix unit against values that were worked out without this crate.

use ttir_tensor::DType;

use super::Reference;
use crate::kernel::Spill::{self, BF16, Bfp4, Bfp8, F32};
use crate::kernel::conformance::values::{buffer, bytes};
use crate::kernel::{Kernel, Layout, Matmul, MatrixUnit, View};
use crate::{Backend, BackendError, Cpu};

fn unit(phases: usize, is_wide: bool, depth: usize, blocks_apart: usize, spill: Spill) -> MatrixUnit {
    MatrixUnit { phases, is_wide, depth, blocks_apart, spill }
}

/// A row times a row-major matrix.
fn product(backend: &dyn Backend, unit: MatrixUnit, a: &[f32], b: &[f32]) -> Result<Vec<f32>, BackendError> {
    let (k, n) = (a.len(), b.len() / a.len());
    let operands = [(a, [1, k]), (b, [k, n])].map(|(elements, shape)| View {
        buffer: buffer(DType::F32, elements.iter().copied()),
        layout: Layout::contiguous(&shape),
    });
    let result = backend.run(Kernel::Matmul(Matmul::on_unit(&[], [1, k, n], operands, unit)))?;
    Ok(bytemuck::cast_slice(bytes(&result)).to_vec())
}

/// The expected values are those of a NumPy model that fits the results of Tenstorrent's simulator.
#[test]
fn each_setting_gives_its_known_sums() {
    let elements = |len: i64, factor: i64| -> Vec<f32> {
        (1..=len).map(|at| (at * at * factor % 65521 - 32760) as f32 / (1024 << (at % 5)) as f32).collect()
    };
    let (a, b) = (elements(100, 7919), elements(300, 4099));
    for (unit, expected) in [
        (unit(1, false, 64, 0, BF16), [64.0, -956.0, -1464.0]),
        (unit(2, false, 32, 3, BF16), [58.25, -972.0, -1504.0]),
        (unit(3, true, 32, 0, F32), [57.346924, -980.0608, -1512.9341]),
        (unit(4, true, 32, 3, F32), [57.44079, -981.0604, -1511.9348]),
        (unit(4, true, 128, 0, F32), [57.44169, -981.5061, -1512.5537]),
        (unit(2, false, 32, 0, Bfp8), [45.75, -980.0, -1512.0]),
        (unit(1, false, 32, 0, Bfp4), [-2.625, -692.0, -1352.0]),
    ] {
        assert_eq!(product(&Reference, unit, &a, &b).unwrap(), expected, "{unit:?}");
    }
}

#[test]
fn products_round_away_from_zero_and_their_sums_round_up() {
    let sum = |is_wide, a: &[f32]| {
        product(&Reference, unit(1, is_wide, 32, 0, F32), a, &vec![1.0; a.len()]).unwrap()
    };
    // Beside 1024, a product is a whole number.
    assert_eq!(sum(true, &[1024.0, 0.5, 0.49, 2.5]), [1028.0]);
    assert_eq!(sum(true, &[1024.0, -0.5]), [1023.0]);
    // So is the sum of the next eight, unless the accumulator is wide.
    let after_cancelling = |last| [1024.0, -1024.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, last];
    assert_eq!(sum(false, &after_cancelling(2.5)), [3.0]);
    assert_eq!(sum(false, &after_cancelling(-2.5)), [-2.0]);
    assert_eq!(sum(true, &after_cancelling(-2.5)), [-2.5]);
}

#[test]
fn the_ends_of_the_range_are_ordinary_numbers() {
    const LEAST: f32 = f32::MIN_POSITIVE;
    const INFINITY: f32 = f32::INFINITY;
    for (a, b, expected) in [
        (LEAST, INFINITY, 4.0),
        (-LEAST, f32::NAN, -6.0),
        (0.0, f32::NAN, 0.0),
        (LEAST / 2.0, INFINITY, 0.0),
        (-2.0, f32::MAX, -INFINITY),
        // The second phase is too small to count.
        (1.0, LEAST * (33.0 / 32.0), LEAST),
        // The first phase overflows. The others add zeros, of exponents so high that they round it away.
        (INFINITY, INFINITY, 0.0),
    ] {
        assert_eq!(
            product(&Reference, unit(4, true, 32, 0, F32), &[a], &[b]).unwrap(),
            [expected],
            "{a} * {b}"
        );
    }
}

#[test]
fn settings_that_the_unit_lacks_are_refused() {
    for (phases, depth) in [(0, 32), (5, 32), (1, 0), (1, 48)] {
        for backend in [&Reference as &dyn Backend, &Cpu] {
            let outcome = product(backend, unit(phases, true, depth, 0, F32), &[1.0], &[1.0]);
            assert!(matches!(outcome, Err(BackendError::Unsupported(_))), "{phases} phases over {depth}");
        }
    }
}
