//! A function and its twin in another module.

use ttir_ir::View;

use super::checker::Checker;
use super::error::CheckError;
use super::interface::{Interface, arguments};
use crate::compare::Tolerance;
use crate::generate::Variety;
use crate::{DType, Entry, Rounding, Value, stored_type};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Party {
    First,
    Second,
}

impl Party {
    /// `error`, as one of this party's module.
    pub(super) fn own(self, error: CheckError) -> CheckError {
        match (self, error) {
            (Self::Second, CheckError::Eval(error)) => CheckError::OtherModule(error),
            (_, error) => error,
        }
    }
}

pub(super) struct Pair<'a> {
    pub(super) checker: &'a Checker<'a>,
    pub(super) entries: [&'a Entry<'a>; 2],
    /// The one with the whole tensors, whose arguments are read or generated.
    pub(super) giver: Party,
    pub(super) interface: Interface,
    pub(super) variety: &'a Variety,
    /// The limits on a difference in meaning.
    pub(super) tolerance: Tolerance,
    /// The most that rounding may have moved a constant of either module, as a share of it.
    pub(super) constant_slack: f64,
    pub(super) keeps_precision: bool,
}

impl<'a> Pair<'a> {
    pub(super) fn entry(&self, party: Party) -> &'a Entry<'a> {
        self.entries[party as usize]
    }

    /// The giver's `values` as the arguments of `party`. Without rounding, floats stay as they are.
    pub(super) fn arguments_for(
        &self,
        party: Party,
        values: Vec<Value>,
        rounding: Rounding,
    ) -> Result<Vec<Value>, CheckError> {
        let (entry, evaluator) = (self.entry(party), &self.checker.evaluator);
        let convert = |(index, (mut value, declared)): (usize, (Value, _))| {
            if party != self.giver {
                value = self.interface.taken(evaluator, entry.function().op(), index, value)?;
            }
            Ok(match stored_type(declared) {
                Ok((dtype, _)) if rounding == Rounding::Declared || !dtype.is_float() => value.cast(dtype),
                Ok(_) if !value.dtype().is_float() => value.cast(DType::F32),
                _ => value,
            })
        };
        let converted = values.into_iter().zip(arguments(entry)).enumerate().map(convert);
        converted.collect::<Result<_, _>>().map_err(|error| party.own(error))
    }
}
