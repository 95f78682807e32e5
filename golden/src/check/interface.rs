//! How the arguments and results of one function correspond to those of its twin.
//!
//! A compiler's later stages have per-device shapes, and no longer say how the tensors were cut. So the
//! function with the whole tensors *gives* the arguments, and the other one takes its part of them.

use std::collections::BTreeMap;

use ttir_ir::{OpRef, ValueRef, View};

use super::error::CheckError;
use crate::kernel::Shape;
use crate::lazy::count;
use crate::{Entry, EvalError, Evaluator, Tiling, Value, stored_type};

/// Where a function leaves a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(super) enum Exit {
    Result(usize),
    Argument(usize),
}

/// The taker's arguments and results that have another shape than the giver's.
#[derive(Default)]
pub(super) struct Interface(BTreeMap<Exit, Fit>);

enum Fit {
    /// Dimensions of size 1 came or went.
    Reshaped {
        given: Shape,
        taken: Shape,
    },
    Tiled(Tiling),
}

impl Interface {
    /// Whether the `twin` of `entry` is the giver: it has the whole tensors, or else booleans for which `entry`
    /// takes floats. Those must be zeros and ones.
    pub(super) fn is_taker(entry: &Entry<'_>, twin: &Entry<'_>) -> bool {
        let mut pairs = arguments(entry).into_iter().zip(arguments(twin));
        Self::is_cut(entry, twin)
            || !Self::is_cut(twin, entry)
                && pairs.any(|(ours, theirs)| !is_boolean(ours) && is_boolean(theirs))
    }

    /// Whether `entry` has a part of some tensor that its `twin` has whole.
    fn is_cut(entry: &Entry<'_>, twin: &Entry<'_>) -> bool {
        let size = |value| stored_type(value).ok().map(|(_, shape)| count(&shape));
        let pairs = [arguments, results].into_iter().flat_map(|of| of(entry).into_iter().zip(of(twin)));
        pairs.filter_map(|(ours, theirs)| size(ours).zip(size(theirs))).any(|(ours, theirs)| ours < theirs)
    }

    /// It is an error if the two take or give values that differ in more than element types and layout.
    /// Its sentence starts with the first function of `entries`, and the one at `giver` has the whole tensors.
    pub(super) fn of(
        evaluator: &Evaluator,
        entries: [&Entry<'_>; 2],
        giver: usize,
    ) -> Result<Self, CheckError> {
        let differs = |what: String| CheckError::Mismatch(format!("@{} {what}", entries[0].name()));
        let mut fits = BTreeMap::new();
        let kinds = [
            ("argument", Exit::Argument as fn(_) -> _, entries.map(arguments)),
            ("result", Exit::Result, entries.map(results)),
        ];
        for (kind, (what, exit, [ours, theirs])) in kinds.into_iter().enumerate() {
            if ours.len() != theirs.len() {
                return Err(differs(format!(
                    "has {} {what}s, but {} in the other module",
                    ours.len(),
                    theirs.len()
                )));
            }
            let mut declared = None;
            for (index, values) in ours.into_iter().zip(theirs).enumerate() {
                let [Ok((_, ours)), Ok((_, theirs))] = <[_; 2]>::from(values).map(stored_type) else {
                    continue;
                };
                if ours == theirs {
                    continue;
                }
                let [given, taken] = [giver, 1 - giver].map(|party| [&ours, &theirs][party].clone());
                if given.iter().filter(|&&size| size != 1).eq(taken.iter().filter(|&&size| size != 1)) {
                    fits.insert(exit(index), Fit::Reshaped { given, taken });
                    continue;
                }
                let mesh = evaluator.mesh_of(entries[1 - giver].function().op())?;
                let declared: &mut Vec<_> = match &mut declared {
                    Some(declared) => declared,
                    none => {
                        let mut all = Tiling::of_function(entries[giver].function(), mesh.device_count())?;
                        none.insert(std::mem::take(&mut all[kind]))
                    }
                };
                let tiling = tiling(declared[index].take(), [&given, &taken], mesh.shape());
                let misfit = |why: Option<String>| {
                    let why = why.map(|why| format!(": {why}")).unwrap_or_default();
                    differs(format!(
                        "has {what} {index} of shape {ours:?}, but {theirs:?} in the other module{why}"
                    ))
                };
                fits.insert(exit(index), Fit::Tiled(tiling.map_err(misfit)?));
            }
        }
        // Beside tensors that are cut, a whole result is one that every device must hold.
        let devices = fits
            .values()
            .find_map(|fit| if let Fit::Tiled(it) = fit { Some(it.device_count()) } else { None });
        for (index, result) in results(entries[giver]).into_iter().enumerate() {
            if let Some((devices, ty)) = devices.zip(result.tensor_type()) {
                fits.entry(Exit::Result(index)).or_insert(Fit::Tiled(Tiling::replicated(ty.rank(), devices)));
            }
        }
        Ok(Self(fits))
    }

    /// The taker's part of the giver's argument at `index`.
    pub(super) fn taken(
        &self,
        evaluator: &Evaluator,
        function: OpRef<'_>,
        index: usize,
        value: Value,
    ) -> Result<Value, EvalError> {
        match self.0.get(&Exit::Argument(index)) {
            None => Ok(value),
            Some(Fit::Reshaped { taken, .. }) => {
                Ok(evaluator.map(&value, value.dtype(), |x| x.reshape(taken)))
            }
            Some(Fit::Tiled(tiling)) => evaluator.distribute(function, &value, tiling),
        }
    }

    /// What the taker left at `exit`, as the giver would have it, unless that is the same.
    pub(super) fn whole(
        &self,
        evaluator: &Evaluator,
        function: OpRef<'_>,
        exit: Exit,
        value: &Value,
    ) -> Result<Option<Value>, EvalError> {
        let whole = |fit: &Fit| match fit {
            Fit::Reshaped { given, .. } => Ok(evaluator.map(value, value.dtype(), |x| x.reshape(given))),
            Fit::Tiled(tiling) => evaluator.assemble(function, value, tiling),
        };
        self.0.get(&exit).map(whole).transpose()
    }
}

/// The `declared` way to cut `whole` into each device's `tile`. A compiler may also cut the dimensions that this
/// leaves whole, and then the shapes must tell.
fn tiling(
    declared: Option<Tiling>,
    [whole, tile]: [&Shape; 2],
    mesh: [usize; 2],
) -> Result<Tiling, Option<String>> {
    let Some(declared) = declared else { return Tiling::between(whole, tile, mesh) };
    let mut dims = declared.parts().iter().zip(whole.iter().zip(tile));
    if dims.any(|(&parts, (&whole, &tile))| parts > 1 && tile.saturating_mul(parts) != whole) {
        return Err(Some(format!("its sharding cuts {whole:?} into {:?} parts", declared.parts())));
    }
    if declared.cuts(whole, tile) { Ok(declared) } else { Tiling::between(whole, tile, mesh) }
}

pub(super) fn arguments<'m>(entry: &Entry<'m>) -> Vec<ValueRef<'m>> {
    entry.function().op().body().into_iter().flat_map(|body| body.arguments()).collect()
}

/// The positions of the results that are booleans.
pub(super) fn boolean_results(entry: &Entry<'_>) -> Vec<usize> {
    results(entry).into_iter().enumerate().filter_map(|(index, it)| is_boolean(it).then_some(index)).collect()
}

fn is_boolean(value: ValueRef<'_>) -> bool {
    value.tensor_type().is_some_and(|ty| ty.element().is_bool())
}

fn results<'m>(entry: &Entry<'m>) -> Vec<ValueRef<'m>> {
    entry.function().return_op().into_iter().flat_map(|op| op.operands()).collect()
}
