//! Tensors that lie under the location of another op than their own.
//!
//! A compiler that moves a permute or a reshape past other ops leaves it its location, whose file then holds
//! quite another value. Such a file is excused only if it resembles some value of the function, and the
//! values that follow from its location's op are right without it.

use std::collections::{HashMap, HashSet};

use super::report::{Finding, Verdict};
use super::trail::Trail;
use crate::Tensor;

/// A tensor is taken for a value if their figures differ by less than this share.
const ALIKE: f64 = 0.01;
/// It must also be this much nearer to that value than to its own, of which it may be a damaged copy.
const CLEARLY_NEARER: f64 = 4.0;

/// Figures that no order of the elements changes.
#[derive(Clone, Copy)]
pub(super) struct Print {
    len: usize,
    /// The mean, the mean size and the root mean square.
    moments: [f64; 3],
    ends: [f64; 2],
}

/// The tensors that failed, and every value of their sizes.
#[derive(Default)]
pub(super) struct Lineup {
    suspects: HashMap<String, Print>,
    /// With their marks, if they have one, and their names.
    values: Vec<(Option<usize>, String, Print)>,
}

impl Print {
    /// `None` unless there are elements and all are finite.
    pub(super) fn of(tensor: &Tensor) -> Option<Self> {
        let (len, mut sums, mut ends) = (tensor.len(), [0.0; 3], [f64::INFINITY, f64::NEG_INFINITY]);
        for x in tensor.values().map(|value| value.to_f64()) {
            (sums, ends) =
                ([sums[0] + x, sums[1] + x.abs(), sums[2] + x * x], [ends[0].min(x), ends[1].max(x)]);
        }
        let [mean, size, square] = sums.map(|sum| sum / len as f64);
        square.is_finite().then(|| Self { len, moments: [mean, size, square.sqrt()], ends })
    }

    fn distance(&self, other: &Self) -> f64 {
        let apart = |ours: &[f64], theirs: &[f64]| {
            let size = ours.iter().chain(theirs).fold(f64::MIN_POSITIVE, |size, it| size.max(it.abs()));
            ours.iter().zip(theirs).map(|(a, b)| (a - b).abs() / size).fold(0.0, f64::max)
        };
        // One element's rounding is not averaged out.
        apart(&self.moments, &other.moments).max(apart(&self.ends, &other.ends) / 4.0)
    }
}

impl Lineup {
    pub(super) fn suspect(&mut self, name: &str, tensor: &Tensor) {
        self.suspects.extend(Print::of(tensor).map(|print| (name.into(), print)));
    }

    /// Whether a value of `len` elements may be what some tensor holds.
    pub(super) fn wants(&self, len: usize) -> bool {
        self.suspects.values().any(|print| print.len == len)
    }

    pub(super) fn add(&mut self, mark: Option<usize>, name: String, tensor: &Tensor) {
        self.values.extend(Print::of(tensor).map(|print| (mark, name, print)));
    }

    /// Each stray tensor, and the value that it resembles. No tensor that failed was adopted for `findings`.
    pub(super) fn strays(&self, findings: &[Finding], trail: &Trail<'_>) -> HashMap<String, String> {
        let (passed, failed): (Vec<_>, Vec<_>) =
            findings.iter().partition(|it| it.verdict == Verdict::Passed);
        let alibis: Vec<_> = failed.into_iter().map(|finding| (finding, self.alibi(finding))).collect();
        let vouched = trail.reached(passed.iter().map(|finding| finding.step));
        let tainted: HashSet<_> = trail
            .reached(alibis.iter().filter(|(_, alibi)| alibi.is_none()).map(|(finding, _)| finding.step));
        let is_clear =
            |finding: &Finding| vouched.contains(&finding.step) && !tainted.contains(&finding.step);
        let strays = alibis.into_iter().filter(|(finding, _)| is_clear(finding));
        strays.filter_map(|(finding, alibi)| Some((finding.tensor.clone()?, alibi?.into()))).collect()
    }

    fn alibi(&self, finding: &Finding) -> Option<&str> {
        let found = self.suspects.get(finding.tensor.as_ref()?)?;
        let nearest = |is_own: bool| {
            let own = |mark, name| mark == Some(finding.step) || finding.fused_through.as_ref() == Some(name);
            let values = self
                .values
                .iter()
                .filter(|(mark, name, print)| print.len == found.len && own(*mark, name) == is_own);
            values.map(|(_, name, print)| (print.distance(found), name)).min_by(|a, b| a.0.total_cmp(&b.0))
        };
        let ((distance, name), own) = (nearest(false)?, nearest(true).map_or(f64::INFINITY, |own| own.0));
        (distance < ALIKE && CLEARLY_NEARER * distance < own).then_some(name)
    }
}
