//! Files that hold several versions of a module, such as a compiler's dump after each pass.
//!
//! Each version is a *stage*. A verdict on the first says nothing of the others, so a command that needs one
//! refuses such a file unless it is told which.

use std::collections::{HashMap, HashSet};
use std::fmt;

use ttir_golden::Entry;
use ttir_golden::files::TensorSet;
use ttir_ir::{Module, View};

use crate::logs;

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

/// Refuses a `text` that has more than one stage.
pub fn refuse_headed_stages(file: &str, text: &[u8]) -> Result<(), SeveralStages> {
    pick_stage(file, text, None).map(drop)
}

/// The only stage of `text`, or of several the one with the `wanted` number or name. A plain module has none.
pub(crate) fn pick_stage(
    file: &str,
    text: &[u8],
    wanted: Option<&str>,
) -> Result<Option<logs::Stage>, SeveralStages> {
    let mut stages = logs::stages(text);
    if stages.len() < 2 {
        return Ok(stages.pop());
    }
    let is_wanted = |(number, stage): &(usize, &logs::Stage)| {
        let mut words = stage.name.split([' ', '(', ')']);
        wanted.is_some_and(|wanted| match wanted.parse::<usize>() {
            Ok(wanted) => wanted == *number,
            Err(_) => stage.name == wanted || words.any(|word| word == wanted),
        })
    };
    let advice = match (stages.iter().enumerate().filter(is_wanted).collect::<Vec<_>>().as_slice(), wanted) {
        ([(_, stage)], _) => return Ok(Some((*stage).clone())),
        (_, None) => "`ttir` takes one with --stage N|NAME, and `ttir bisect` takes them all".into(),
        ([], Some(wanted)) => format!("none is `{wanted}`"),
        (_, Some(wanted)) => format!("several are `{wanted}`, so give a number"),
    };
    let stages = stages.into_iter().map(|stage| Stage { name: stage.name, line: Some(stage.line) }).collect();
    Err(SeveralStages { file: file.into(), advice, stages })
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
    /// Stages without headings, which go by the versions of one function.
    fn of(file: &str, versions: &[Entry<'_>]) -> Self {
        let stage = |entry: &Entry<'_>| Stage {
            name: format!("@{}", entry.name()),
            line: entry.function().op().position().map(|at| at.line as usize),
        };
        let advice = "put the one that you mean in a file of its own".into();
        Self { file: file.into(), advice, stages: versions.iter().map(stage).collect() }
    }
}

impl fmt::Display for SeveralStages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, advice, stages } = self;
        write!(f, "{file} holds {} versions of a module; {advice}", stages.len())?;
        for (number, Stage { name, line }) in stages.iter().enumerate() {
            write!(f, "\n{number:>4}  {}", name.replace(char::is_control, " "))?;
            line.map_or(Ok(()), |line| write!(f, ", line {line}"))?;
        }
        Ok(())
    }
}

impl std::error::Error for SeveralStages {}
