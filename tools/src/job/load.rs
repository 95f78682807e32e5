//! Whether a job is large enough for a GPU.

use ttir_golden::{Entry, Evaluator, generate_arguments};

/// The [work](ttir_golden::kernel::Kernel::work) that a few cores do while a GPU is opened and its shaders are
/// compiled. It is the same on every machine, so that a module's results do not depend on the number of threads.
const OPENING: u64 = 1 << 36;
/// The work that they do while one byte is copied to a card.
const COPYING_A_BYTE: u64 = 32;

/// The functions that a job runs, and about how often.
#[derive(Clone, Copy)]
pub(crate) struct Load<'a> {
    entries: &'a [Entry<'a>],
    runs: u64,
}

impl<'a> Load<'a> {
    pub(crate) fn once(entries: &'a [Entry<'a>]) -> Self {
        Self { entries, runs: 1 }
    }

    /// As for two modules on eight draws.
    pub(crate) fn many_times(entries: &'a [Entry<'a>]) -> Self {
        Self { entries, runs: 16 }
    }

    /// A function that cannot be evaluated counts for nothing. The job itself will say why.
    pub(super) fn pays_for_a_gpu(self, evaluator: &Evaluator) -> bool {
        let gain = |entry: &Entry<'_>| {
            let arguments = generate_arguments(entry.function(), 0).ok()?;
            let copying = arguments.iter().map(|argument| {
                let element = argument.dtype().size() as u64 * COPYING_A_BYTE;
                argument.shape().iter().fold(element, |cost, &size| cost.saturating_mul(size as u64))
            });
            Some(copying.fold(evaluator.work(entry.function(), &arguments).ok()?, u64::saturating_sub))
        };
        self.entries.iter().filter_map(gain).fold(0, u64::saturating_add).saturating_mul(self.runs) > OPENING
    }
}
