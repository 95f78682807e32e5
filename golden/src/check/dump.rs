//! Tensors that a device or another runtime left in files.

use std::collections::{HashMap, HashSet};

use ttir_ir::{OpRef, ValueRef};

use super::side::{Located, Lookup, Observed, Side, location_spellings};
use super::{CheckError, Checker, Report, Rigour};
use crate::files::{Key, Shards, Signature, TensorSet};
use crate::{DType, Entry, Value};

impl Checker<'_> {
    /// Checks the tensors of `dump`, which were computed from this checker's arguments.
    ///
    /// A key names a value of a function's first call, and a location the last op that has it.
    pub fn dump(&self, entries: &[Entry<'_>], dump: &TensorSet) -> Result<Report, CheckError> {
        let mut report = Report::default();
        let mut entered: HashSet<String> = entries.iter().map(|entry| entry.name().into()).collect();
        for entry in entries {
            let signature = entry.signature(self.evaluator)?;
            let side = || {
                let entered = entered.iter().filter(|&name| name != entry.name()).cloned().collect();
                Ok(Dump { set: dump, signature: &signature, entered, located: HashMap::new() })
            };
            let (found, side) = self.walk(entry, Rigour::quick(self.tolerance), DType::F32, side)?;
            entered = side.entered;
            report.append(found);
        }
        report.unmatched.extend(dump.unclaimed().map(String::from));
        let sample = report.unmatched.iter().take(3).map(|name| format!("`{name}`")).collect::<Vec<_>>();
        report.unless_empty(|| match &sample[..] {
            [] => format!("{} holds no value that can be judged", dump.path().display()),
            _ => format!(
                "no tensor of {} matches a value; it holds {}",
                dump.path().display(),
                sample.join(", ")
            ),
        })
    }
}

struct Dump<'a> {
    set: &'a TensorSet,
    signature: &'a Signature,
    /// The functions whose keys are used up.
    entered: HashSet<String>,
    located: HashMap<String, Shards>,
}

impl Dump<'_> {
    fn read(&self, shards: &Shards) -> Result<Observed, CheckError> {
        let devices = self.signature.devices;
        if let Some(device) = shards.iter().filter_map(|(device, _)| device).find(|&device| device >= devices)
        {
            return Err(CheckError::Mismatch(format!(
                "{}: `{}` has a tensor for device {device}, but the mesh has {devices}; see --mesh",
                self.set.path().display(),
                shards.name()
            )));
        }
        let places = if shards.shared().is_some() { 1 } else { devices };
        let load = |device| shards.on_device(device).map(|tensor| tensor.load()).transpose();
        Ok((0..places).map(load).collect::<Result<_, _>>()?)
    }

    fn read_as(&self, shards: Option<Shards>, shape: &[usize]) -> Lookup {
        shards.map(|shards| self.read(&shards.with_shape(shape)?)).transpose()
    }
}

impl Side for Dump<'_> {
    fn is_foreign(&self) -> bool {
        true
    }

    fn enter(&mut self, function: &Entry<'_>) -> bool {
        self.entered.insert(function.name().into())
    }

    fn value(&mut self, function: &str, name: &str, shape: &[usize]) -> Lookup {
        self.read_as(self.set.value(&Key::value(function, name))?, shape)
    }

    fn locate(&mut self, op: OpRef<'_>) -> Result<Option<Located>, CheckError> {
        for spelling in location_spellings(op) {
            if let Some(shards) = self.set.at_location(self.signature, &spelling)? {
                let len = shards.iter().next().map_or(0, |(_, tensor)| tensor.shape().iter().product());
                let name = shards.name().to_owned();
                self.located.insert(name.clone(), shards);
                return Ok(Some(Located { name, len }));
            }
        }
        Ok(None)
    }

    fn load(&mut self, name: &str) -> Lookup {
        self.located.get(name).map(|shards| self.read(shards)).transpose()
    }

    fn result(&mut self, index: usize, _: ValueRef<'_>, replayed: &Value) -> Lookup {
        self.read_as(self.set.result(self.signature, index)?, replayed.shape())
    }
}
