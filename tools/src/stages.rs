//! Files that hold several versions of a module, such as a compiler's dump after each pass.
//!
//! Each version is a *stage*. A verdict on the first says nothing of the others, so such a file is refused.

use std::collections::{HashMap, HashSet};
use std::fmt;

use memchr::{memchr, memchr_iter, memmem, memrchr};
use ttir_golden::Entry;
use ttir_golden::files::TensorSet;
use ttir_ir::{Module, View};

/// Why `file` cannot stand for one module. It displays as a list of the stages.
#[derive(Debug)]
pub struct SeveralStages {
    file: String,
    stages: Vec<Stage>,
}

#[derive(Debug)]
struct Stage {
    name: String,
    /// Where it starts, unless it was built in memory.
    line: Option<usize>,
}

/// Reads the name of a stage from the line that announces it.
type Heading = fn(&str) -> Option<&str>;

/// Each kind of heading, after words that all its lines hold.
const HEADINGS: [(&str, Heading); 2] = [("IR Dump ", pass_heading), ("MLIR Module ", log_heading)];

/// MLIR's `// -----// IR Dump After PASS //----- //`.
fn pass_heading(line: &str) -> Option<&str> {
    let (title, _) = line.split_once("// -----// IR Dump ")?.1.split_once(" //----- //")?;
    Some(title.strip_prefix("After ").unwrap_or(title))
}

/// tt-xla's `MLIR Module NAME:`, which has the logger's prefix before it and may have a colour code after it.
fn log_heading(line: &str) -> Option<&str> {
    line.split_once("MLIR Module ")?.1.split('\x1b').next()?.trim_end().strip_suffix(':')
}

/// Refuses a `text` that has more than one heading of a stage.
pub fn refuse_headed_stages(file: &str, text: &[u8]) -> Result<(), SeveralStages> {
    let mut headings = Vec::new();
    for (words, heading) in HEADINGS {
        let mut end = 0;
        while let Some(found) = memmem::find(&text[end..], words.as_bytes()).map(|offset| end + offset) {
            let start = memrchr(b'\n', &text[..found]).map_or(0, |newline| newline + 1);
            end = memchr(b'\n', &text[found..]).map_or(text.len(), |offset| found + offset);
            headings.extend(
                heading(&String::from_utf8_lossy(&text[start..end])).map(|name| (start, name.to_owned())),
            );
        }
    }
    if headings.len() < 2 {
        return Ok(());
    }
    headings.sort();
    let (mut counted, mut line) = (0, 1);
    let stage = |(start, name)| {
        line += memchr_iter(b'\n', &text[counted..start]).count();
        counted = start;
        Stage { name, line: Some(line) }
    };
    Err(SeveralStages { file: file.into(), stages: headings.into_iter().map(stage).collect() })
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
        Self { file: file.into(), stages: versions.iter().map(stage).collect() }
    }
}

impl fmt::Display for SeveralStages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, stages } = self;
        write!(
            f,
            "{file} holds {} versions of a module; put the one that you mean in a file of its own",
            stages.len()
        )?;
        for (number, Stage { name, line }) in stages.iter().enumerate() {
            write!(f, "\n{number:>4}  {}", name.replace(char::is_control, " "))?;
            line.map_or(Ok(()), |line| write!(f, ", line {line}"))?;
        }
        Ok(())
    }
}

impl std::error::Error for SeveralStages {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_of_both_kinds_are_listed_in_order() {
        let log = "\x1b[2m09:15 1| MLIR Module vhlo:\x1b[0m\nmodule {}\n\
                   // -----// IR Dump After CSE (cse) //----- //\r\n\n\
                   // -----// IR Dump Before Inliner (inline) //----- //\nMLIR Module ttir:";
        let listed = refuse_headed_stages("log", log.as_bytes()).unwrap_err().to_string();
        assert_eq!(
            listed.lines().skip(1).map(str::trim).collect::<Vec<_>>(),
            [
                "0  vhlo, line 1",
                "1  CSE (cse), line 3",
                "2  Before Inliner (inline), line 5",
                "3  ttir, line 6"
            ]
        );
    }

    #[test]
    fn one_heading_and_mere_mentions_are_no_stages() {
        let text =
            "// -----// IR Dump After CSE //----- //\n// An IR Dump of an MLIR Module by hand\n// -----\n";
        assert!(refuse_headed_stages("one", text.as_bytes()).is_ok());
    }
}
