//! Tries the forms in turn.

use super::{Hint, fit, format, region, value};
use crate::compare::judge::Judge;
use crate::compare::levels::Levels;

pub(in crate::compare) fn find(judge: &Judge<'_>, levels: &Levels) -> Vec<Hint> {
    let all_bad = |test: fn(f64) -> bool| {
        levels.bad().next().is_some() && levels.bad().all(|index| test(value(judge.actual, index)))
    };
    let is_zero: fn(f64) -> bool = |x| x == 0.0;
    let fills = [(is_zero, Hint::Zeros), (f64::is_nan, Hint::Nans), (f64::is_infinite, Hint::Infinities)];
    let fill = fills.into_iter().find_map(|(test, hint)| all_bad(test).then_some(hint));
    let whole =
        if fill.is_none() { format::find(judge, levels.bad()).or_else(|| fit::find(judge)) } else { None };
    whole.or_else(|| region::find(judge, levels)).into_iter().chain(fill).collect()
}
