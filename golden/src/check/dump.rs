//! Tensors that a device or another runtime left in files.

use std::collections::{BTreeSet, HashMap};

use ttir_ir::{OpRef, ValueRef};

use super::side::{Located, Lookup, Observed, Side, location_spellings};
use super::strays::Lineup;
use super::walk::{Course, Walk};
use super::{CheckError, Checker, Report, Verdict};
use crate::files::{Key, Shards, Signature, TensorSet};
use crate::{Entry, Places, Value};

impl Checker<'_> {
    /// Checks the tensors of `dump`, which were computed from this checker's arguments.
    ///
    /// A key names a value of a function's first call, and a location the last op that has it.
    pub fn dump(&self, entries: &[Entry<'_>], dump: &TensorSet) -> Result<Report, CheckError> {
        let (mut report, _) = self.walk_dump(entries, dump)?;
        report.unmatched.extend(dump.unclaimed().map(String::from));
        let chips: BTreeSet<_> =
            report.findings.iter().filter_map(|finding| finding.chip.as_deref()).collect();
        // The shortest names tell most, and several of those only if values are of different chips.
        let is_telling = |chip: &&&str| !chips.iter().any(|other| other != *chip && chip.contains(other));
        let telling: Vec<_> = chips.iter().filter(is_telling).copied().collect();
        report.fitted = match entries.first().and_then(|entry| self.chips(entry)) {
            _ if !telling.is_empty() => Some(telling.join(" and ")),
            Some(chips) if !chips.admits_ideal => Some(chips.names()),
            _ => (!report.failures().any(|finding| !finding.is_lost)).then(|| "ideal".into()),
        }
        .filter(|_| report.findings.iter().any(|finding| finding.verdict == Verdict::Passed));
        let sample = report.unmatched.iter().take(3).map(|name| format!("`{name}`")).collect::<Vec<_>>();
        self.signed(report).unless_empty(|| match &sample[..] {
            [] => format!("{} holds no value that can be judged", dump.path().display()),
            _ => format!(
                "no tensor of {} matches a value; it holds {}",
                dump.path().display(),
                sample.join(", ")
            ),
        })
    }

    /// `dump`, in which each tensor that is named after a location is also under the key of the value that
    /// [a check](Self::dump) takes it for. A function that runs several times gets no such keys.
    pub fn keyed(&self, entries: &[Entry<'_>], dump: &TensorSet) -> Result<TensorSet, CheckError> {
        let values = if dump.has_locations() { self.walk_dump(entries, dump)?.1 } else { Vec::new() };
        Ok(dump.extended(values))
    }

    /// The findings, and the tensors of locations under their values' keys.
    fn walk_dump(
        &self,
        entries: &[Entry<'_>],
        set: &TensorSet,
    ) -> Result<(Report, Vec<(Key, Shards)>), CheckError> {
        let (mut report, mut places, mut identified) = (Report::default(), Places::new(entries), Vec::new());
        for entry in entries {
            let signature = &entry.signature(&self.evaluator)?;
            let side =
                |strays| Dump { set, signature, strays, located: HashMap::new(), identified: Vec::new() };
            let none = HashMap::new();
            let (mut found, first) = self.walk(entry, &mut places, || side(none.clone()))?;
            let strays = self.strays(entry, &mut places, (&found, &first), side(none))?;
            let mut dump = first;
            if !strays.is_empty() {
                places.rewind();
                (found, dump) = self.walk(entry, &mut places, || side(strays.clone()))?;
                let told = strays.iter().map(|(name, value)| {
                    format!("{name}: it resembles {value}, as if its op had been moved; it was left out")
                });
                found.ambiguous.extend(told.collect::<BTreeSet<_>>());
            }
            report.append(found);
            identified.extend(dump.identified);
        }
        // A key speaks of a function's first run, and a location of its last.
        let identified = identified.into_iter().filter(|(function, ..)| !places.is_repeated(function));
        let keyed = identified.map(|(function, value, shards)| (Key::value(&function, &value), shards));
        Ok((report, keyed.collect()))
    }

    /// Of the locations' tensors that have failed in a walk, those that hold some other value.
    fn strays<'m>(
        &self,
        entry: &Entry<'m>,
        places: &mut Places<'m>,
        (report, walked): (&Report, &Dump<'_>),
        mut side: Dump<'_>,
    ) -> Result<HashMap<String, String>, CheckError> {
        if report.failures().all(|finding| finding.tensor.is_none()) {
            return Ok(HashMap::new());
        }
        let suspect = |report: &Report, lineup: &mut Lineup| {
            for name in report.failures().filter_map(|finding| finding.tensor.as_ref()) {
                if let Some(tensor) = walked.located[name].on_device(0) {
                    lineup.suspect(name, &tensor.load()?);
                }
            }
            Ok::<_, CheckError>(())
        };
        places.rewind();
        let chips = self.chips(entry);
        let mut walk =
            Walk::new(Course { chips: chips.as_ref(), ..self.course() }, entry, &mut side, places)?;
        suspect(report, walk.lineup.insert(Lineup::default()))?;
        walk.run((self.arguments)(entry)?.values)?;
        // A tensor that followed rightly from a stray fails only now.
        let mut lineup = walk.lineup.take().unwrap_or_default();
        suspect(&walk.report, &mut lineup)?;
        Ok(lineup.strays(&walk.report.findings, &walk.judge.trail))
    }
}

struct Dump<'a> {
    set: &'a TensorSet,
    signature: &'a Signature,
    /// The tensors that are left out, each with the value that it resembles.
    strays: HashMap<String, String>,
    located: HashMap<String, Shards>,
    /// Located tensors, after the function and the value that each was taken for.
    identified: Vec<(String, String, Shards)>,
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

    fn value(&mut self, function: &str, name: &str, shape: &[usize]) -> Lookup {
        self.read_as(self.set.value(&Key::value(function, name))?, shape)
    }

    fn locate(&mut self, op: OpRef<'_>) -> Result<Option<Located>, CheckError> {
        for spelling in location_spellings(op) {
            if let Some(shards) = self.set.at_location(self.signature, &spelling)? {
                if self.strays.contains_key(shards.name()) {
                    break;
                }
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

    fn identify(&mut self, name: &str, function: &str, value: &str) {
        self.identified.push((function.into(), value.into(), self.located[name].clone()));
    }

    fn result(&mut self, index: usize, _: ValueRef<'_>, replayed: &Value) -> Lookup {
        self.read_as(self.set.result(self.signature, index)?, replayed.shape())
    }
}
