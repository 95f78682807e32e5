//! A function that is being split, and the names of its values in tensor files.

use ttir_golden::files::{Key, Shards, TensorSet};
use ttir_golden::{Entry, Execution, Tensor, ValueNames};
use ttir_ir::ValueRef;

use crate::Result;

pub(super) struct Frame<'a> {
    pub(super) execution: Execution<'a, 'a>,
    pub(super) function: String,
    pub(super) names: ValueNames,
    /// Whether tensor files speak of this run. Of a callee, they know only the first call.
    pub(super) has_keys: bool,
    /// What a dump holds for each operand of the call, until the callee writes it.
    pub(super) dumped_arguments: Vec<Option<Shards>>,
    /// Whether every op inside gets a piece.
    pub(super) is_selected: bool,
}

impl<'a> Frame<'a> {
    pub(super) fn new(execution: Execution<'a, 'a>, entry: &Entry<'_>, is_selected: bool) -> Self {
        let (function, names) = (entry.name().to_owned(), ValueNames::new(entry.function()));
        Self { execution, function, names, has_keys: true, dumped_arguments: Vec::new(), is_selected }
    }

    /// What `dump` holds for `value` as it is now.
    pub(super) fn dumped(&self, dump: &TensorSet, value: ValueRef<'_>) -> Result<Option<Shards>> {
        let key = self.has_keys.then(|| Key::value(&self.function, &self.names.name(value)));
        let own = key.map(|key| dump.value(&key)).transpose()?.flatten();
        Ok(own.or_else(|| self.dumped_arguments.get(value.argument_index()?)?.clone()))
    }

    /// Counts a write to `value`.
    pub(super) fn note_write(&mut self, value: ValueRef<'_>) {
        self.names.write(value);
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
