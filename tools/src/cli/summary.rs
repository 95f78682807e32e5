//! What `ttir run` prints of a tensor.

use ttir_golden::Tensor;
use ttir_golden::files::Key;

use crate::table::short_number;

pub(super) const SUMMARY_COLUMNS: [&str; 8] =
    ["value", "type", "min", "max", "mean", "NaN", "inf", "elements"];

/// The extremes and the mean are those of the finite elements.
pub(super) fn summary(key: &Key, tensor: &Tensor) -> Vec<String> {
    const SHOWN: usize = 4;
    let (mut low, mut high, mut sum, mut nans, mut infinities) =
        (f64::INFINITY, f64::NEG_INFINITY, 0.0, 0, 0);
    for value in tensor.values().map(|value| value.to_f64()) {
        match value {
            _ if value.is_nan() => nans += 1,
            _ if value.is_infinite() => infinities += 1,
            _ => (low, high, sum) = (low.min(value), high.max(value), sum + value),
        }
    }
    let finite = tensor.len() - nans - infinities;
    let [low, high, mean] = [low, high, sum / finite as f64]
        .map(|figure| if finite > 0 { short_number(figure) } else { "-".into() });
    let show = |value: ttir_golden::Number| {
        if tensor.dtype().is_float() { short_number(value.to_f64()) } else { value.to_string() }
    };
    let first = tensor.values().take(SHOWN).map(show).chain((tensor.len() > SHOWN).then(|| "...".into()));
    let ty =
        tensor.shape().iter().map(|size| format!("{size}x")).chain([tensor.dtype().to_string()]).collect();
    vec![
        key.to_string(),
        ty,
        low,
        high,
        mean,
        nans.to_string(),
        infinities.to_string(),
        first.collect::<Vec<_>>().join(", "),
    ]
}
