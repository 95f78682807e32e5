//! What a dump holds for the operands of the op that is being split.

use ttir_golden::files::{Key, Shards, TensorSet};
use ttir_golden::{Places, Tensor};
use ttir_ir::ValueRef;

use super::rounds::Path;
use crate::Result;

/// A function or a region that is running.
#[derive(Default)]
pub(super) struct Frame {
    /// What a dump holds for each argument of the call, until the callee writes it.
    pub(super) dumped_arguments: Vec<Option<Shards>>,
    /// Whether every op inside gets a piece.
    pub(super) is_selected: bool,
    /// Whether it is a callee, or lies in one.
    pub(super) is_callee: bool,
    /// Whether names select the values of this run of it.
    pub(super) has_names: bool,
    /// The way to it, if it is a region or lies in one.
    pub(super) path: Option<Path>,
}

impl Frame {
    /// What `dump` holds for `value` as it is now.
    pub(super) fn dumped(
        &self,
        dump: &TensorSet,
        places: &Places<'_>,
        value: ValueRef<'_>,
    ) -> Result<Option<Shards>> {
        let key = places.has_keys().then(|| Key::value(places.function(), &places.name(value)));
        let own = key.map(|key| dump.value(&key)).transpose()?.flatten();
        Ok(own.or_else(|| self.dumped_arguments.get(value.argument_index()?)?.clone()))
    }

    pub(super) fn note_write(&mut self, value: ValueRef<'_>) {
        if let Some(dumped) = value.argument_index().and_then(|index| self.dumped_arguments.get_mut(index)) {
            *dumped = None;
        }
    }
}

/// `golden`, with the tensor of each device that `dumped` has, converted to the golden's type.
pub(super) fn overlay(golden: &[Tensor], dumped: &Shards, devices: usize) -> Result<Vec<Tensor>> {
    let dumped = dumped.with_shape(golden[0].shape())?;
    let on_device = |device: usize| match dumped.on_device(device) {
        Some(tensor) => Ok(tensor.load()?.cast(golden[0].dtype())?),
        None => Ok(golden[device % golden.len()].clone()),
    };
    (0..if dumped.shared().is_some() { 1 } else { devices }).map(on_device).collect()
}
