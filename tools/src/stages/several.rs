//! The error for several versions of a module where one is needed.

use std::collections::{HashMap, HashSet};
use std::fmt;

use ttir_golden::Entry;
use ttir_golden::files::TensorSet;
use ttir_ir::{Module, View};

const MOST_LISTED: usize = 1000;

/// Why `file` cannot stand for one module. It displays as a list of the stages.
#[derive(Debug)]
pub struct SeveralStages {
    file: String,
    advice: String,
    stages: Vec<Stage>,
}

#[derive(Debug)]
struct Stage {
    name: String,
    /// Where it starts, unless it was built in memory.
    line: Option<usize>,
}

/// Refuses to compare `entries` with the module of `file` if one side repeats a function's name more often.
/// Functions are paired in order, so some of that name would be compared with nothing.
pub(crate) fn refuse_unpaired(
    entries: &[Entry<'_>],
    file: &str,
    other: &Module,
) -> Result<(), SeveralStages> {
    let Some(first) = entries.first() else { return Ok(()) };
    let (ours, theirs) = (namesakes(first.function().module()), namesakes(other));
    for name in entries.iter().map(|entry| entry.function().sym_name()) {
        match (&ours[name], theirs.get(name)) {
            (ours, Some(theirs)) if ours.len() < theirs.len() => return Err(SeveralStages::of(file, theirs)),
            (ours, Some(theirs)) if ours.len() > theirs.len() => {
                return Err(SeveralStages::of(CHECKED, ours));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Refuses to check `entries` against a `dump` that has keys for only some of the functions of one name.
pub(crate) fn refuse_undumped(entries: &[Entry<'_>], dump: &TensorSet) -> Result<(), SeveralStages> {
    let dumped: HashSet<_> = dump.names().filter_map(|key| Some(key.rsplit_once('/')?.0)).collect();
    let is_dumped = |entry: &Entry<'_>| dumped.contains(entry.name());
    let by_name =
        by_name(entries.iter().filter(|entry| !entry.function().result_types().is_empty()).cloned());
    let mut groups = entries.iter().filter_map(|entry| by_name.get(entry.function().sym_name()));
    let partly_dumped = groups.find(|group| group.iter().any(is_dumped) && !group.iter().all(is_dumped));
    partly_dumped.map_or(Ok(()), |group| Err(SeveralStages::of(CHECKED, group)))
}

const CHECKED: &str = "the checked module";

fn namesakes(module: &Module) -> HashMap<&str, Vec<Entry<'_>>> {
    by_name(Entry::all(module))
}

fn by_name<'m>(entries: impl IntoIterator<Item = Entry<'m>>) -> HashMap<&'m str, Vec<Entry<'m>>> {
    let mut groups = HashMap::<_, Vec<_>>::new();
    entries.into_iter().for_each(|entry| groups.entry(entry.function().sym_name()).or_default().push(entry));
    groups
}

impl SeveralStages {
    /// Lists each stage's name and line.
    pub(super) fn new(
        file: &str,
        advice: String,
        stages: impl Iterator<Item = (String, Option<usize>)>,
    ) -> Self {
        Self { file: file.into(), advice, stages: stages.map(|(name, line)| Stage { name, line }).collect() }
    }

    /// Stages without headings, which go by the versions of one function.
    fn of(file: &str, versions: &[Entry<'_>]) -> Self {
        let stage = |entry: &Entry<'_>| {
            (format!("@{}", entry.name()), entry.function().op().position().map(|at| at.line as usize))
        };
        Self::new(file, "put the one that you mean in a file of its own".into(), versions.iter().map(stage))
    }
}

impl fmt::Display for SeveralStages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, advice, stages } = self;
        write!(f, "{file} holds {} versions of a module; {advice}", stages.len())?;
        for (number, Stage { name, line }) in stages.iter().enumerate().take(MOST_LISTED) {
            write!(f, "\n{number:>4}  {}", name.replace(char::is_control, " "))?;
            line.map_or(Ok(()), |line| write!(f, ", line {line}"))?;
        }
        match stages.len().saturating_sub(MOST_LISTED) {
            0 => Ok(()),
            more => write!(f, "\nand {more} more"),
        }
    }
}

impl std::error::Error for SeveralStages {}
