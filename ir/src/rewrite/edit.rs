//! What a pattern returns.

use super::rewriter::{Log, Rewriter};
use crate::sealed::Sealed;
use crate::{OpError, ValueId};

/// What takes the place of a pattern's root: a value, a pair or `Vec` of values with one for each
/// result, or `()` if the edit has itself changed, replaced or erased the root. This trait is sealed.
pub trait Replacement {
    #[doc(hidden)]
    fn values(self, _: Sealed) -> Option<Vec<ValueId>>;
}

impl Replacement for () {
    fn values(self, _: Sealed) -> Option<Vec<ValueId>> {
        None
    }
}

impl Replacement for ValueId {
    fn values(self, _: Sealed) -> Option<Vec<ValueId>> {
        Some(vec![self])
    }
}

impl Replacement for (ValueId, ValueId) {
    fn values(self, _: Sealed) -> Option<Vec<ValueId>> {
        Some(vec![self.0, self.1])
    }
}

impl Replacement for Vec<ValueId> {
    fn values(self, _: Sealed) -> Option<Vec<ValueId>> {
        Some(self)
    }
}

/// What a pattern that matched wants done: an existing value that replaces the root's result, or a
/// closure `|b: &mut Rewriter| -> Result<impl Replacement, OpError>`. This trait is sealed.
///
/// If the closure fails, all that it did is taken back, as if the pattern had not matched. Its error is
/// then the pattern's [reason](super::explain).
pub trait Edit: 'static {
    #[doc(hidden)]
    fn apply(
        self: Box<Self>,
        rewriter: &mut Rewriter<'_>,
        _: Sealed,
    ) -> Result<Option<Vec<ValueId>>, OpError>;
}

impl Edit for ValueId {
    fn apply(self: Box<Self>, _: &mut Rewriter<'_>, _: Sealed) -> Result<Option<Vec<ValueId>>, OpError> {
        Ok((*self).values(Sealed))
    }
}

impl<R: Replacement, F: FnOnce(&mut Rewriter<'_>) -> Result<R, OpError> + 'static> Edit for F {
    fn apply(
        self: Box<Self>,
        rewriter: &mut Rewriter<'_>,
        _: Sealed,
    ) -> Result<Option<Vec<ValueId>>, OpError> {
        self(rewriter).map(|replacement| replacement.values(Sealed))
    }
}

/// Makes `edit` and replaces the root by what it gives, or else leaves the module as it was.
pub(super) fn perform(edit: Box<dyn Edit>, mut rewriter: Rewriter<'_>) -> Result<Log, OpError> {
    let outcome = edit
        .apply(&mut rewriter, Sealed)
        .and_then(|values| values.map_or(Ok(()), |values| rewriter.replace_op(rewriter.root(), &values)));
    rewriter.finish(outcome)
}
