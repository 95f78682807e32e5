//! Finds the modules in a compiler's log or in a paste. Each is a *stage*.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memmem, memrchr};

/// One module of a log.
#[derive(Debug, Clone)]
pub(crate) struct Stage {
    /// As the log names it.
    pub(crate) name: String,
    /// The line that announces it. Its text starts on the next one.
    pub(crate) line: usize,
    pub(crate) bytes: Range<usize>,
}

impl Stage {
    /// The number of the first line of its text.
    pub(crate) fn first_line(&self) -> u32 {
        u32::try_from(self.line + 1).unwrap_or(u32::MAX)
    }
}

/// Reads the name of a stage from the line that announces it.
type Heading = fn(&str) -> Option<&str>;

/// Each kind of heading, after words that all its lines hold.
const HEADINGS: [(&str, Heading); 2] = [("IR Dump ", pass_heading), ("MLIR Module ", log_heading)];

/// MLIR's `// -----// IR Dump After PASS //----- //`.
fn pass_heading(line: &str) -> Option<&str> {
    let (title, _) = line.split_once("// -----// IR Dump ")?.1.split_once(" //----- //")?;
    let title = title.split(" ('").next()?;
    Some(title.strip_prefix("After ").unwrap_or(title))
}

/// tt-xla's `MLIR Module NAME:`, which has the logger's prefix before it and may have a colour code after it.
fn log_heading(line: &str) -> Option<&str> {
    line.split_once("MLIR Module ")?.1.split('\x1b').next()?.trim_end().strip_suffix(':')
}

/// The stages of `text`. A plain module has none, even if a heading stands in it as a comment.
pub(crate) fn stages(text: &[u8]) -> Vec<Stage> {
    let mut found = headed(text);
    if found.is_empty() {
        found = fenced(text);
    } else if found.len() == 1 && mlir_length(text) == text.len() && is_comment(text, found[0].0.start) {
        return Vec::new();
    }
    let (mut counted, mut line) = (0, 1);
    let stage = |(heading, name, end): (Range<usize>, String, usize)| {
        line += memchr_iter(b'\n', &text[counted..heading.start]).count();
        counted = heading.start;
        Stage { name, line, bytes: heading.end..end }
    };
    found.into_iter().map(stage).collect()
}

/// The line that announces a stage, its name, and where its text ends.
type Found = (Range<usize>, String, usize);

fn headed(text: &[u8]) -> Vec<Found> {
    let mut headings = Vec::new();
    for (words, heading) in HEADINGS {
        let name =
            |line: &Range<usize>| Some(heading(&String::from_utf8_lossy(&text[line.clone()]))?.to_owned());
        headings.extend(lines_with(text, words).filter_map(|line| Some((line.clone(), name(&line)?))));
    }
    headings.sort_by_key(|(line, _)| line.start);
    headings.dedup_by_key(|(line, _)| line.start);
    let nexts: Vec<_> = headings.iter().skip(1).map(|(line, _)| line.start).chain([text.len()]).collect();
    let with_end = |((line, name), next): ((Range<usize>, String), usize)| {
        let end = line.end + mlir_length(&text[line.end..next]);
        (line, name, end)
    };
    headings.into_iter().zip(nexts).map(with_end).collect()
}

/// The blocks of Markdown that hold a function.
fn fenced(text: &[u8]) -> Vec<Found> {
    let words =
        |line: &Range<usize>| text[line.clone()].strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&text[line.clone()]);
    let fences: Vec<_> =
        lines_with(text, "```").filter(|line| words(line).trim_ascii().starts_with(b"```")).collect();
    let blocks =
        fences.chunks(2).map(|pair| (pair[0].clone(), pair.get(1).map_or(text.len(), |it| it.start)));
    let modules = blocks.filter(|(fence, end)| memmem::find(&text[fence.end..*end], b"func.func").is_some());
    modules.enumerate().map(|(number, (fence, end))| (fence, format!("block {number}"), end)).collect()
}

/// Each line that holds `words`, with its line end.
fn lines_with<'t>(text: &'t [u8], words: &'t str) -> impl Iterator<Item = Range<usize>> + 't {
    let mut end = 0;
    std::iter::from_fn(move || {
        let found = end + memmem::find(&text[end..], words.as_bytes())?;
        end = memchr(b'\n', &text[found..]).map_or(text.len(), |offset| found + offset + 1);
        Some(memrchr(b'\n', &text[..found]).map_or(0, |newline| newline + 1)..end)
    })
}

fn is_comment(text: &[u8], line: usize) -> bool {
    text[line..].strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&text[line..]).trim_ascii_start().starts_with(b"//")
}

/// How much of `text` comes before the logger's next line. No line that MLIR prints starts as those do.
fn mlir_length(text: &[u8]) -> usize {
    let is_logged = |line: &[u8]| {
        line.first()
            .is_some_and(|&first| matches!(first, 0x1B | b'0'..=b'9' | b'A'..=b'Z' | b'[' | b'-' | b'='))
            || line.starts_with(b"loc(")
    };
    let mut starts = [0].into_iter().chain(memchr_iter(b'\n', text).map(|newline| newline + 1));
    starts.find(|&start| is_logged(&text[start..])).unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> Vec<(String, usize, &str)> {
        stages(text.as_bytes()).into_iter().map(|it| (it.name, it.line, &text[it.bytes])).collect()
    }

    #[test]
    fn a_stage_runs_from_its_heading_to_the_logger_s_next_line() {
        let log = "\x1b[2m09:15 1| MLIR Module vhlo:\x1b[0m\nmodule {}\n------ END OF MLIR MODULE\nnoise\n\
                   // -----// IR Dump After CSE (cse) ('func.func' operation: @f) //----- //\r\n#a = 1\r\n2026 done\n\
                   // -----// IR Dump Before Inliner (inline) //----- //\nMLIR Module ttir:";
        let expected = [
            ("vhlo", 1, "module {}\n"),
            ("CSE (cse)", 5, "#a = 1\r\n"),
            ("Before Inliner (inline)", 8, ""),
            ("ttir", 9, ""),
        ];
        assert_eq!(found(log), expected.map(|(name, line, text)| (name.to_owned(), line, text)));
    }

    #[test]
    fn only_the_blocks_of_a_paste_that_hold_a_function_are_stages() {
        let paste = "See `func.func`:\n```sh\nttir run\n```\n\n```mlir\nfunc.func @f()\n```\n";
        assert_eq!(found(paste), [("block 0".to_owned(), 6, "func.func @f()\n")]);
    }

    #[test]
    fn one_heading_and_mere_mentions_are_no_stages() {
        let text = "#a = 1\n// -----// IR Dump After CSE //----- //\n// An IR Dump of an MLIR Module in ```\n// -----\n";
        assert_eq!(found(text), []);
    }
}
