//! Several processes that make the same study, and divide its runs among them.

use super::Distance;

/// What the processes of one study know of each other's runs.
///
/// A study is a series of runs, each of which ends in a few figures. Every member goes through the whole series, but
/// takes the figures of the runs that others have claimed. So each member ends with the report that it would have
/// made alone, and a member may join late or be lost.
pub trait Team {
    /// Whether this member is the first to ask for `run`, and so should make it.
    fn claim(&self, run: &str) -> bool;

    /// Tells the others the figures of `run`.
    fn publish(&self, run: &str, figures: &[f64]);

    /// Waits for the figures of a run that another member has claimed. After `None`, this member makes the run.
    fn wait_for(&self, run: &str) -> Option<Vec<f64>>;
}

/// The distances of one run as plain numbers.
pub(super) fn figures<const N: usize>(distances: [Distance; N]) -> Vec<f64> {
    distances.into_iter().flat_map(|Distance { rel_l2, pcc, squares }| [rel_l2, pcc, squares]).collect()
}

/// The inverse of [`figures`].
pub(super) fn distances<const N: usize>(figures: &[f64]) -> Option<[Distance; N]> {
    let distances =
        figures.as_chunks().0.iter().map(|&[rel_l2, pcc, squares]| Distance { rel_l2, pcc, squares });
    distances.collect::<Vec<_>>().try_into().ok()
}
