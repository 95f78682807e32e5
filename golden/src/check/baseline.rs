//! What one module gave, kept for when it is compared with the next.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use super::CheckError;
use super::outcome::Outcome;
use crate::{Rounding, Tensor};

/// Outputs beyond this many bytes are computed again.
const MOST_BYTES: usize = 1 << 30;

/// Remembers the outputs of a module that is checked [against](super::Checker::against) several others. All those
/// checks must be of that one module, on the same arguments.
#[derive(Default)]
pub struct Baseline {
    outcomes: RefCell<HashMap<String, Outcome>>,
    bytes: Cell<usize>,
}

impl Baseline {
    /// What `run` gives under `rounding`. `occasion` says all else that this depends on.
    pub(super) fn recall(
        &self,
        (occasion, rounding): (&str, Rounding),
        run: impl FnOnce() -> Result<Outcome, CheckError>,
    ) -> Result<Outcome, CheckError> {
        let key = format!("{occasion} {rounding:?}");
        if let Some(known) = self.outcomes.borrow().get(&key) {
            return Ok(known.clone());
        }
        let outcome = run()?;
        let tensors = outcome.outputs.values().flat_map(|output| &output.tensors);
        let bytes = self.bytes.get() + tensors.map(Tensor::bytes).map(<[u8]>::len).sum::<usize>();
        if bytes <= MOST_BYTES {
            self.bytes.set(bytes);
            self.outcomes.borrow_mut().insert(key, outcome.clone());
        }
        Ok(outcome)
    }
}
