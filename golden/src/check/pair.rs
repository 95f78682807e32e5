//! A function and its twin in another module.

use ttir_ir::{Module, View};

use super::checker::{Checker, element_types};
use super::error::CheckError;
use super::interface::{Interface, arguments};
use super::rigour::Against;
use crate::compare::{Arithmetic, Tolerance, coarser, epsilon};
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

/// What all pairs of two modules share.
pub(super) struct Twins<'a> {
    checker: &'a Checker<'a>,
    variety: Variety,
    tolerance: Tolerance,
    constant_slack: f64,
    keeps_precision: bool,
}

impl<'a> Twins<'a> {
    pub(super) fn new(checker: &'a Checker<'a>, module: &Module, other: &Module, how: Against) -> Self {
        let [ours, theirs] = [module, other].map(|module| element_types(module).fold(DType::F64, coarser));
        let precision = match coarser(ours, theirs) {
            _ if how.narrower && theirs != DType::F64 => theirs,
            DType::F64 => DType::F64,
            _ => DType::F32,
        };
        Self {
            checker,
            variety: Variety::new(module, other),
            tolerance: checker.tolerance.by(Arithmetic::Unrounded).through(precision),
            constant_slack: epsilon(coarser(ours, theirs)),
            keeps_precision: how.keeps_precision,
        }
    }

    pub(super) fn pair<'p>(
        &'p self,
        entry: &'p Entry<'p>,
        twin: &'p Entry<'p>,
    ) -> Result<Pair<'p>, CheckError> {
        let Self { checker, ref variety, tolerance, constant_slack, keeps_precision } = *self;
        let (entries, giver) =
            ([entry, twin], if Interface::is_taker(entry, twin) { Party::Second } else { Party::First });
        let interface = Interface::of(&checker.evaluator, entries, giver as usize)?;
        Ok(Pair { checker, entries, giver, interface, variety, tolerance, constant_slack, keeps_precision })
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
