//! Values that have passed through a narrower float.

use super::{Hint, value};
use crate::compare::judge::Judge;
use crate::compare::sampled;

/// The bits after the point that each format has, from the fewest on.
const FORMATS: [(u32, &str); 5] =
    [(2, "f8E5M2"), (3, "f8E4M3"), (7, "bf16"), (10, "tf32 or f16"), (23, "f32")];
const SAMPLES: usize = 2048;

/// The format that holds every value found, if each is its golden rounded up or down to that.
/// `wrong` are the places of some values that differ.
pub(super) fn find(judge: &Judge<'_>, wrong: impl Iterator<Item = usize>) -> Option<Hint> {
    let places = sampled(judge.golden.len(), SAMPLES).chain(wrong.take(SAMPLES));
    let pairs = places.map(|index| (value(judge.golden, index), value(judge.actual, index)));
    let pairs: Vec<_> = pairs.filter(|(golden, _)| golden.is_normal()).collect();
    let is_cut = |bits: u32, &(golden, actual): &(f64, f64)| {
        let step = 1 << (f64::MANTISSA_DIGITS - 1 - bits);
        actual.to_bits() % step == 0 && actual.to_bits().abs_diff(golden.to_bits()) < step
    };
    // A few short numbers are each other's neighbours in some format by chance.
    let differing = pairs.iter().filter(|(golden, actual)| golden != actual).count();
    let fits = |&(bits, _): &(u32, _)| {
        differing * bits as usize >= 14 && pairs.iter().all(|pair| is_cut(bits, pair))
    };
    FORMATS
        .into_iter()
        .find(fits)
        .map(|(mantissa_bits, name)| Hint::Narrowed { mantissa_bits, format: name.into() })
}
