//! The values that a run gives.

use super::value::Value;

/// What an op or a function gave.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Outputs<V = Value> {
    /// The results.
    pub results: Vec<V>,
    /// The position and new value of each operand or argument that was written in place.
    pub written: Vec<(usize, V)>,
}

impl<V> Outputs<V> {
    /// The `results` of an op, and what it has `written`, for [`Execution::resume`](crate::Execution::resume).
    pub fn new(results: Vec<V>, written: Vec<(usize, V)>) -> Self {
        Self { results, written }
    }

    /// The results, and then what was written.
    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.results.iter().chain(self.written.iter().map(|(_, value)| value))
    }

    /// The same, by value.
    pub(crate) fn into_values(self) -> impl Iterator<Item = V> {
        self.results.into_iter().chain(self.written.into_iter().map(|(_, value)| value))
    }

    /// The same, to be changed.
    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.results.iter_mut().chain(self.written.iter_mut().map(|(_, value)| value))
    }

    /// Changes the results, and then what was written.
    pub(crate) fn map<W>(self, mut change: impl FnMut(V) -> W) -> Outputs<W> {
        let results = self.results.into_iter().map(&mut change).collect();
        Outputs {
            results,
            written: self.written.into_iter().map(|(at, value)| (at, change(value))).collect(),
        }
    }
}
