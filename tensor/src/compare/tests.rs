use super::*;
use crate::DType::{self, *};
use crate::Number;

const SHAPE: [usize; 3] = [2, 192, 256];
const LEN: usize = 2 * 192 * 256;

/// Seeded values that are close to normal, with variance 1.
fn noise(seed: u64, len: usize) -> Vec<f64> {
    let mut state = seed;
    let mut uniform = move || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 11) as f64 / (1u64 << 52) as f64 - 1.0
    };
    (0..len).map(|_| uniform() + uniform() + uniform()).collect()
}

fn tensor(dtype: DType, shape: &[usize], values: impl IntoIterator<Item = impl Into<Number>>) -> Tensor {
    Tensor::from_values(dtype, shape, values).unwrap()
}

fn vector(dtype: DType, values: &[impl Into<Number> + Copy]) -> Tensor {
    tensor(dtype, &[values.len()], values.iter().copied())
}

fn explain(golden: &Tensor, actual: &Tensor) -> Explanation {
    Comparison::new(golden, actual, &Tolerance::isolated()).unwrap().explain()
}

fn passes(golden: &Tensor, actual: &Tensor, tolerance: Tolerance) -> bool {
    Comparison::new(golden, actual, &tolerance).unwrap().passed()
}

/// The explanation of a bf16 tensor whose element `i` is `fault(i, values)`, which must fail.
fn spoiled(fault: impl Fn(usize, &[f64]) -> f64) -> Explanation {
    let values = noise(1, LEN);
    let actual = tensor(BF16, &SHAPE, (0..LEN).map(|index| fault(index, &values)));
    let explanation = explain(&tensor(BF16, &SHAPE, values), &actual);
    assert!(!explanation.violations.is_empty());
    explanation
}

#[test]
fn figures_are_those_worked_out_by_hand() {
    let metrics = explain(&vector(F32, &[1.0, 2.0, 2.0, 4.0]), &vector(F32, &[1.0, 2.0, 3.0, 4.0])).metrics;
    assert_eq!((metrics.rel_l2, metrics.max_abs, metrics.max_ulp), (0.2, 1.0, 2f64.powi(22)));
    assert!((metrics.pcc - 4.5 / (4.75f64 * 5.0).sqrt()).abs() < 1e-12);
    assert_eq!(metrics.bad_elements, 1);
}

#[test]
fn correlation_holds_across_blocks_under_a_large_mean() {
    // Two square waves that agree in three places of four.
    let wave =
        |flip: usize| tensor(F64, &[LEN], (0..LEN).map(move |i| 1e9 + f64::from((i % 2 == 0) ^ (i >= flip))));
    assert!((explain(&wave(LEN), &wave(LEN / 4 * 3)).metrics.pcc - 0.5).abs() < 1e-9);
}

#[test]
fn a_scale_or_an_offset_is_caught_and_measured() {
    assert!(matches!(spoiled(|i, x| x[i] * 1.05).hints[..], [Hint::Scale(by)] if (by - 1.05).abs() < 1e-3));
    assert!(matches!(spoiled(|i, x| x[i] + 0.1).hints[..], [Hint::Offset(by)] if (by - 0.1).abs() < 1e-3));
}

#[test]
fn moved_elements_are_caught_and_named() {
    assert_eq!(spoiled(|i, x| x[(i + LEN - 1) % LEN]).hints, [Hint::Shifted(1)]);
    assert_eq!(spoiled(|i, x| x[(i + 256) % LEN]).hints, [Hint::Shifted(-256)]);
    let golden = tensor(I32, &[2, 3], [1, 2, 3, 4, 5, 6]);
    assert_eq!(explain(&golden, &tensor(I32, &[2, 3], [1, 4, 2, 5, 3, 6])).hints, [Hint::Transposed]);
}

#[test]
fn one_nan_is_caught_and_located() {
    let explanation = spoiled(|i, x| if i == 70_000 { f64::NAN } else { x[i] });
    assert_eq!((explanation.violations, explanation.hints), (vec![Violation::Nans(1)], vec![Hint::Nans]));
    assert_eq!(explanation.metrics.worst[0].index, [1, 81, 112]);
}

#[test]
fn a_zeroed_tile_is_caught_and_drawn() {
    let inside = |i: usize| (224..256).contains(&(i / 256)) && (64..96).contains(&(i % 256));
    let Explanation { hints, heat_map, .. } = spoiled(|i, x| if inside(i) { 0.0 } else { x[i] });
    assert_eq!(hints, [Hint::Tiles { count: 1, first: vec![[224, 64]] }, Hint::Zeros]);
    assert_eq!((heat_map.matrix, heat_map.cell), ([384, 256], [16, 4]));
    for (row, levels) in heat_map.levels.iter().enumerate() {
        for (column, &level) in levels.iter().enumerate() {
            assert_eq!(level >= HeatMap::BAD, inside(row * 16 * 256 + column * 4));
        }
    }
}

#[test]
fn rows_columns_and_runs_are_told_apart() {
    let hints = |inside: fn(usize) -> bool| spoiled(|i, x| if inside(i) { 9.0 } else { x[i] }).hints;
    assert_eq!(hints(|i| [3, 200].contains(&(i / 256))), [Hint::Rows { count: 2, first: vec![3, 200] }]);
    assert_eq!(hints(|i| i % 256 == 255), [Hint::Columns { count: 1, first: vec![255] }]);
    assert_eq!(hints(|i| i / 32 == 100), [Hint::Run { start: 3200, len: 32 }]);
    assert_eq!(hints(|i| i % 1009 == 0), []);
}

#[test]
fn a_few_zeroed_elements_are_caught_below_the_l2_limit() {
    let explanation = spoiled(|i, x| if i / 32 == 7 { 0.0 } else { x[i] });
    assert!(
        explanation.metrics.rel_l2 < 0.02 && matches!(explanation.violations[..], [Violation::Elements(_)])
    );
}

#[test]
fn rounding_at_every_step_is_honest() {
    for dtype in [BF16, F16, F32] {
        let round = |x: f64| Number::F64(x).cast(dtype).to_f64();
        let operands: Vec<_> = noise(2, 40_000).into_iter().map(round).collect();
        let results = |round: &dyn Fn(f64) -> f64| {
            let dot = |x: &[f64]| round(round(x[0] * x[1]) + round(x[2] * x[3]));
            tensor(dtype, &[10_000], operands.chunks(4).map(dot))
        };
        assert_ne!(results(&|x| x), results(&round));
        assert!(passes(&results(&|x| x), &results(&round), Tolerance::isolated()), "{dtype}");
    }
}

#[test]
fn the_size_of_the_terms_excuses_cancellation_and_no_more() {
    let golden = vector(BF16, &[0.01, -0.02, 0.5]);
    let passes = |actual: [f64; 3], terms: [f64; 3]| {
        let (actual, terms) = (vector(BF16, &actual), vector(F32, &terms));
        Comparison::with_terms(&golden, &actual, &Tolerance::isolated(), Some(&terms)).unwrap().passed()
    };
    assert!(!passes([0.25, 0.0, 0.5], [0.0; 3]));
    assert!(passes([0.25, 0.0, 0.5], [100.0; 3]));
    assert!(!passes([0.25, 0.0, 0.5], [0.0, 100.0, 100.0]));
    assert!(!passes([0.25, 0.0, 2.5], [100.0; 3]));
}

#[test]
fn two_huge_elements_hide_no_others() {
    let mut values = noise(5, 32 * 4096);
    (values[7], values[9000]) = (2600.0, -1550.0);
    let golden = tensor(BF16, &[32, 4096], values.iter().copied());
    for gain in [0.0, 1.1] {
        let actual =
            tensor(BF16, &[32, 4096], values.iter().map(|&x| if x.abs() > 1e3 { x } else { x * gain }));
        for arithmetic in [Arithmetic::Approximate, Arithmetic::RoundedOnce] {
            assert!(!passes(&golden, &actual, Tolerance::isolated().by(arithmetic)), "{gain}");
        }
    }
}

#[test]
fn what_is_only_moved_is_exact_and_a_narrower_format_is_named() {
    let (golden, exact) = (tensor(F32, &[512], noise(6, 512)), Tolerance::isolated().by(Arithmetic::Exact));
    let cut = golden.cast(BF16).unwrap();
    assert!(passes(&golden, &cut, exact), "a dump may store it so");
    let widened = cut.cast(F32).unwrap();
    let explanation = Comparison::new(&golden, &widened, &exact).unwrap().explain();
    assert!(!explanation.violations.is_empty() && explanation.to_string().contains("bf16"), "{explanation}");
}

#[test]
fn correlation_counts_only_where_the_golden_varies() {
    let lost = |mean: f64| {
        let [golden, actual] =
            [7, 8].map(|seed| tensor(BF16, &[512], noise(seed, 512).into_iter().map(|x| mean + x)));
        !passes(&golden, &actual, Tolerance::isolated().by(Arithmetic::Unknown))
    };
    assert!(lost(12.0) && !lost(200.0));
}

#[test]
fn masks_hide_nothing_and_do_not_overflow() {
    for (dtype, mask) in [(F16, -1e4), (BF16, -1e9), (BF16, -3e38), (F64, 1e300), (F32, f64::NEG_INFINITY)] {
        let scores = noise(3, 256);
        let masked = |gain: f64| {
            tensor(dtype, &[256], (0..256).map(|i| if i % 2 == 0 { mask } else { scores[i] * gain }))
        };
        let explanation = explain(&masked(1.0), &masked(1.05));
        assert!(
            (explanation.metrics.rel_l2 - 0.05).abs() < 2e-3 && explanation.metrics.pcc > 0.999,
            "{mask}"
        );
        assert!(matches!(explanation.hints[..], [Hint::Scale(_)]));
    }
    assert!(!passes(&vector(F32, &[-3e38, 0.0]), &vector(F32, &[-3e38, 0.5]), Tolerance::isolated()));
    assert!(!passes(&vector(F32, &[-3e38, 1.0]), &vector(F32, &[0.0, 1.0]), Tolerance::isolated()));
}

#[test]
fn a_limit_on_correlation_sees_a_lost_mask() {
    let golden = vector(F32, &[1.0, 2.0, 3.0, -1e9]);
    let tolerance = Tolerance { pcc: Some(0.99), ..Tolerance::isolated() };
    assert!(passes(&golden, &vector(F32, &[1.0, 2.0, 3.0, -1.01e9]), tolerance));
    assert!(!passes(&golden, &vector(F32, &[1.0, 2.0, 3.0, 0.0]), tolerance));
}

#[test]
fn a_limit_that_is_nan_admits_no_error() {
    let (none, nan) = (Tolerance::isolated(), Some(f64::NAN));
    let limits = [
        Tolerance { pcc: nan, ..none },
        Tolerance { rel_l2: nan, ..none },
        Tolerance { atol: nan, ..none },
        Tolerance { rtol: nan, ..none },
    ];
    for tolerance in limits {
        assert!(!passes(&vector(F32, &[1.0, 2.0, 3.0]), &vector(F32, &[3.0, 1.0, 2.0]), tolerance));
    }
}

#[test]
fn any_byte_but_zero_is_true() {
    let spelled = Tensor::new(Bool, &[3], crate::Storage::copied(&[0, 255, 2]).unwrap()).unwrap();
    assert!(passes(&vector(Bool, &[false, true, true]), &spelled, Tolerance::isolated()));
}

#[test]
fn extreme_values_give_finite_figures() {
    for size in [1e-300, 1e300, 5e307] {
        let metrics = explain(&vector(F64, &[size, 2.0 * size]), &vector(F64, &[-size, -2.0 * size])).metrics;
        assert!((metrics.rel_l2 - 2.0).abs() < 0.2 && (metrics.pcc + 1.0).abs() < 1e-9, "{metrics}");
    }
    let metrics = explain(&vector(F64, &[1e-300, 0.0]), &vector(F64, &[1e300, -1e300])).metrics;
    assert!([metrics.rel_l2, metrics.max_abs, metrics.pcc, metrics.max_ulp].iter().all(|x| x.is_finite()));
}

#[test]
fn non_finite_values_must_match_but_may_round_over() {
    let golden = vector(F32, &[f32::NAN, f32::INFINITY, f32::MIN, 1e-40]);
    assert!(passes(&golden, &golden.cast(BF16).unwrap(), Tolerance::isolated()));
    let actual = vector(F32, &[0.0, f32::NEG_INFINITY, f32::INFINITY, 0.0]);
    assert_eq!(explain(&golden, &actual).violations, [Violation::Nans(1), Violation::Infinities(2)]);
}

#[test]
fn integers_and_booleans_must_be_equal_whatever_their_types() {
    let loose = Tolerance { atol: Some(10.0), ..Tolerance::accumulated() };
    assert!(passes(&vector(I64, &[-5, 7]), &vector(I32, &[-5, 7]), loose));
    assert!(passes(&vector(Bool, &[true, false]), &vector(BF16, &[1.0, 0.0]), loose));
    assert!(!passes(&vector(Bool, &[true, false]), &vector(BF16, &[1.0, 0.01]), loose));
    assert!(!passes(&vector(I64, &[i64::MAX]), &vector(I64, &[i64::MAX - 1]), loose));
}

#[test]
fn presets_and_overrides_change_the_verdict() {
    let scaled = |gain: f64| tensor(F32, &[500], noise(4, 500).into_iter().map(|x| x * gain));
    let verdicts = |tolerance| {
        [1.001, 1.01, 1.03, 1.06, 1.5].map(|gain| u8::from(passes(&scaled(1.0), &scaled(gain), tolerance)))
    };
    let default = Tolerance::isolated();
    assert_eq!(verdicts(default), [0, 0, 0, 0, 0]);
    assert_eq!(verdicts(Tolerance::accumulated()), [1, 0, 0, 0, 0]);
    assert_eq!(verdicts(default.through(BF16).through(I32)), [1, 1, 0, 0, 0]);
    assert_eq!(verdicts(Tolerance::accumulated().through(BF16)), [1, 1, 1, 0, 0]);
    assert_eq!(verdicts(Tolerance { low_fidelity: true, ..default }), [1, 1, 1, 1, 0]);
    assert_eq!(verdicts(Tolerance { rel_l2: Some(0.05), ..default }), [1, 1, 1, 0, 0]);
    assert_eq!(verdicts(Tolerance { rtol: Some(0.02), ..default }), [1, 1, 0, 0, 0]);
    assert_eq!(verdicts(Tolerance { pcc: Some(0.99), ..default }), [1, 1, 1, 1, 1]);
}

#[test]
fn shapes_must_agree_and_may_be_empty() {
    let (row, none) = (vector(F32, &[1.0]), tensor(F32, &[0, 3], [0.0; 0]));
    let error = Comparison::new(&row, &none, &Tolerance::isolated()).unwrap_err();
    assert_eq!(error.to_string(), "the shape is [0, 3], but [1] is expected");
    assert_eq!(explain(&none, &none.cast(BF16).unwrap()).violations, []);
    assert_eq!(explain(&tensor(F32, &[], [1.0]), &tensor(F32, &[], [2.0])).heat_map.to_string(), "5\n");
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| spoiled(|i, x| x[i] * 1.1))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn the_explanation_says_what_where_and_why() {
    let text =
        explain(&tensor(F32, &[2, 2], [1.0, 2.0, 2.0, 4.0]), &tensor(F32, &[2, 2], [1.0, 2.0, 0.0, 4.0]));
    let expected = [
        "the relative L2 error is 0.4, over the limit of 1e-4",
        "1 element is out of tolerance",
        "over 4 elements: rel L2 0.4, max abs 2, PCC 0.814345, max ULP 8.39e6",
        "  [1, 0] is 0.0, expected 2.0",
        "hint: every wrong element is zero: it may never have been written",
    ];
    assert_eq!(text.to_string(), expected.join("\n"));
}

#[test]
fn figures_are_those_of_plain_sums_with_or_without_limits() {
    // More than a block, and part of a chunk.
    const LEN: usize = 66_051;
    let mut goldens = noise(9, LEN);
    let mut actuals: Vec<_> = goldens.iter().zip(noise(10, LEN)).map(|(x, y)| x + 0.01 * y).collect();
    (goldens[0], actuals[0], goldens[700], actuals[700]) = (f64::NAN, f64::NAN, -1e30, -1e30);
    (actuals[513], goldens[65_600]) = (f64::NAN, f64::INFINITY);
    actuals[LEN - 1] += 9.0;
    let body: Vec<_> = goldens.iter().zip(&actuals).filter(|(x, y)| x.abs() < 1e9 && y.is_finite()).collect();
    let mean =
        |term: fn(f64, f64) -> f64| body.iter().map(|(x, y)| term(**x, **y)).sum::<f64>() / body.len() as f64;
    let ([x, y], squares) = ([mean(|x, _| x), mean(|_, y| y)], [mean(|x, _| x * x), mean(|_, y| y * y)]);
    let pcc = (mean(|x, y| x * y) - x * y) / ((squares[0] - x * x) * (squares[1] - y * y)).sqrt();
    let rel_l2 = (mean(|x, y| (x - y).powi(2)) / squares[0]).sqrt();

    let (golden, actual) = (vector(F64, &goldens), vector(F64, &actuals));
    let bounded = Tolerance { atol: Some(1.0), ..Tolerance::isolated() };
    let judged = Comparison::new(&golden, &actual, &bounded).unwrap().metrics().clone();
    assert!((judged.pcc - pcc).abs() < 1e-12 && (judged.rel_l2 - rel_l2).abs() < 1e-12, "{judged}");
    assert_eq!(judged.max_abs, actuals[LEN - 1] - goldens[LEN - 1]);
    assert_eq!([judged.nan_mismatches, judged.infinity_mismatches, judged.bad_elements], [1, 1, 3]);
    assert_eq!(judged.worst[..3].iter().map(|it| it.index[0]).collect::<Vec<_>>(), [513, 65_600, LEN - 1]);
    let unranked = Metrics { bad_elements: 2, severity: 0.0, worst: Vec::new(), ..judged };
    assert_eq!(Metrics::between(&golden, &actual).unwrap(), unranked);
}

#[test]
fn a_large_tensor_that_differs_in_its_last_bit_is_another() {
    let zeros = vec![0u32; 150_000];
    let [golden, copy] = [(); 2].map(|()| Tensor::from_slice(&[zeros.len()], &zeros).unwrap());
    let other = Tensor::from_slice(&[zeros.len()], &[&zeros[1..], &[1]].concat()).unwrap();
    assert!(golden == copy && golden == golden.clone() && golden != other);
}
