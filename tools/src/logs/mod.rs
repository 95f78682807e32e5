//! Finds the dumps of modules and functions in a compiler's log or in a paste.

mod extract;
mod heading;
mod line;
mod outline;
#[cfg(test)]
mod tests;

use std::ops::Range;

use memchr::{memchr, memchr_iter, memmem, memrchr};

use self::extract::{END_OF_MODULE, Extract, MOST_STRAY_LINES, extract, extract_lines, lines};
use self::heading::{HEADING_WORDS, Heading, Style, scope};
pub(crate) use self::line::Prefix;
use self::line::{Opening, blank_len, is_logged};
pub(crate) use self::outline::Outline;

/// How much of a log is searched before its memory is given back.
const CHUNK: usize = 4 << 20;
/// How many dumps of other streams may start within one.
const MOST_OTHER_DUMPS: usize = 256;
/// How often a log without headings is read in all, in search of the ends of its modules.
const MOST_READINGS: usize = 32;

/// Is told of each part of a log that has been read.
pub(crate) type Release<'a> = &'a dyn Fn(&[u8]);

/// One module or function in a log.
#[derive(Debug, Clone)]
pub(crate) struct Dump {
    /// As the log names it.
    pub(crate) name: String,
    /// The line that announces it, or else the one before it.
    pub(crate) line: usize,
    /// What stands before each of its lines.
    pub(crate) stream: Prefix,
    pub(crate) outline: Outline,
    pub(crate) is_cut_off: bool,
    /// Whether a pass printed it. A pass prints only the op that it runs on.
    pub(crate) is_of_a_pass: bool,
    /// The function that the pass ran on, if the heading names one. The dump is then the whole module.
    pub(crate) scope: Option<String>,
    /// Whether it is the first, and the log starts with what is left of another.
    pub(crate) follows_a_fragment: bool,
    bytes: Range<usize>,
    is_fenced: bool,
}

/// What a file holds.
pub(crate) enum Contents {
    /// MLIR and nothing else, but for a heading that is a comment.
    Plain(Option<Dump>),
    Dumps(Vec<Dump>),
}

impl Dump {
    /// Its MLIR, whose first line is the one after [`line`](Self::line).
    pub(crate) fn text(&self, log: &[u8], release: Release<'_>) -> Vec<u8> {
        let bytes = log.get(self.bytes.clone()).unwrap_or_default();
        let text = extract(bytes, &self.stream, self.is_fenced).text;
        release(bytes);
        text
    }

    fn new(name: String, start: usize, stream: Prefix, found: &Extract) -> Self {
        let (bytes, outline, is_cut_off) = (start..start + found.len, Outline::of(found), found.is_cut_off);
        Self {
            name,
            line: 0,
            stream,
            outline,
            is_cut_off,
            is_of_a_pass: false,
            scope: None,
            follows_a_fragment: false,
            bytes,
            is_fenced: false,
        }
    }
}

/// Finds the dumps of `text`, in time that is linear in its length, and in the memory of one dump.
pub(crate) fn search(text: &[u8], release: Release<'_>) -> Contents {
    let heading = |word| (word, (|line| Heading::of(line).is_some()) as Test);
    let [passes, stages, fences] =
        lines_with(text, [heading(HEADING_WORDS[0]), heading(HEADING_WORDS[1]), ("```", |_| true)], release);
    let mut headings = [passes, stages].concat();
    headings.sort_by_key(|line| line.start);
    headings.dedup();
    let dump = |(index, line): (usize, &Range<usize>)| {
        let end = headings.get(index + MOST_OTHER_DUMPS + 1).map_or(text.len(), |later| later.start);
        headed(&text[..end], line.clone(), release)
    };
    let mut dumps: Vec<_> = headings.iter().enumerate().filter_map(dump).collect();
    let is_plain = |dump: &Dump| {
        let ends_well = starts_as_mlir(&text[dump.bytes.end..]);
        dump.is_of_a_pass && dump.stream.is_empty() && ends_well && is_all_mlir(text, release)
    };
    let is_plain = matches!(&dumps[..], [dump] if is_plain(dump));
    if let Some(first) = dumps.first_mut() {
        first.follows_a_fragment = starts_inside_a_module(&text[..first.bytes.start], &first.stream);
    } else {
        dumps = fenced(text, &fences);
    }
    if dumps.is_empty() && !(starts_as_mlir(text) && ends_as_mlir(text)) {
        dumps = unannounced(text, release);
    }
    let (mut counted, mut line) = (0, 0);
    for dump in &mut dumps {
        line += count_lines(&text[counted..dump.bytes.start], release);
        // A heading may be the last line, and lack its end.
        dump.line = line + usize::from(text[..dump.bytes.start].last().is_some_and(|&last| last != b'\n'));
        counted = dump.bytes.start;
    }
    if is_plain || dumps.is_empty() { Contents::Plain(dumps.pop()) } else { Contents::Dumps(dumps) }
}

/// The outline of a file that is [plain](Contents::Plain).
pub(crate) fn outline(text: &[u8]) -> Outline {
    Outline::of(&Extract { text: text.into(), ..extract(text, &Prefix::default(), true) })
}

fn count_lines(text: &[u8], release: Release<'_>) -> usize {
    let count = |chunk: &[u8]| (memchr_iter(b'\n', chunk).count(), release(chunk)).0;
    text.chunks(CHUNK).map(count).sum()
}

type Test = fn(&[u8]) -> bool;

/// For each of `words`, the lines that hold it and pass its test, with their ends.
fn lines_with<const N: usize>(
    text: &[u8],
    words: [(&str, Test); N],
    release: Release<'_>,
) -> [Vec<Range<usize>>; N] {
    let line_end = |from: usize| memchr(b'\n', &text[from..]).map_or(text.len(), |offset| from + offset + 1);
    let (mut found, mut start) = (words.map(|_| Vec::new()), 0);
    while start < text.len() {
        let end = line_end(text.len().min(start + CHUNK));
        for ((words, test), found) in words.iter().zip(&mut found) {
            let mut from = start;
            while let Some(offset) = memmem::find(&text[from..end], words.as_bytes()) {
                let line_start = memrchr(b'\n', &text[from..from + offset]).map_or(from, |at| from + at + 1);
                from = line_end(from + offset);
                found.extend(test(&text[line_start..from]).then_some(line_start..from));
            }
        }
        release(&text[start..end]);
        start = end;
    }
    found
}

/// The dump that follows `line`, if that is a heading.
fn headed(text: &[u8], line: Range<usize>, release: Release<'_>) -> Option<Dump> {
    let (heading, rest) = (&text[line.clone()], &text[line.end..]);
    let Heading { name, style } = Heading::of(heading)?;
    // The heading has the stream's prefix too, and may have the logger's after it.
    let prefix = |line: &[u8]| Some(Prefix::of(&line[..Opening::find(line)?.0]));
    let mut prefixes = lines(rest).take(MOST_STRAY_LINES).filter_map(prefix);
    let stream = prefixes.find(|prefix| prefix.len_in(heading).is_some()).unwrap_or_default();
    let found = extract(rest, &stream, false);
    release(&text[line.start..line.end + found.len]);
    let first_line = lines(rest).map(<[u8]>::trim_ascii).find(|line| !line.is_empty());
    let is_prose = found.op != Some(Opening::Module) || first_line.is_some_and(|it| it.starts_with(b"```"));
    (style != Style::OlderStage || !is_prose).then(|| Dump {
        is_of_a_pass: style == Style::Pass,
        scope: scope(heading),
        ..Dump::new(name, line.end, stream, &found)
    })
}

/// Whether the first lines of `text` are the last of a dump.
fn starts_inside_a_module(text: &[u8], stream: &Prefix) -> bool {
    lines(text).take(MOST_STRAY_LINES).any(|line| {
        let code = &line[stream.len_in(line).unwrap_or(0)..];
        matches!(Opening::of(&code[blank_len(code)..]), Some(Opening::Op | Opening::Alias))
            || memmem::find(line, END_OF_MODULE).is_some()
    })
}

/// The blocks of Markdown that hold a function, or if there are none, those that hold bare ops.
fn fenced(text: &[u8], lines: &[Range<usize>]) -> Vec<Dump> {
    let quoting = |line: &Range<usize>| {
        let line = &text[line.clone()];
        let before = &line[blank_len(line)..memmem::find(line, b"```")?];
        before.iter().all(|byte| b"> ".contains(byte)).then(|| Prefix::of(before))
    };
    let fences: Vec<_> = lines.iter().filter_map(|line| Some((line, quoting(line)?))).collect();
    let block = |pair: &[(&Range<usize>, Prefix)]| {
        let (start, end) = (pair[0].0.end, pair.get(1).map_or(text.len(), |(fence, _)| fence.start));
        let found = extract(&text[start..end], &pair[0].1, true);
        let dump = Dump { is_fenced: true, ..Dump::new(String::new(), start, pair[0].1.clone(), &found) };
        (found.op == Some(Opening::Op) || !dump.outline.functions.is_empty()).then_some(dump)
    };
    let mut blocks: Vec<_> = fences.chunks(2).filter_map(block).collect();
    if blocks.iter().any(|dump| !dump.outline.functions.is_empty()) {
        blocks.retain(|dump| !dump.outline.functions.is_empty());
    }
    blocks
        .into_iter()
        .enumerate()
        .map(|(number, dump)| Dump { name: format!("block {number}"), ..dump })
        .collect()
}

/// The modules that a program printed without a heading.
fn unannounced(text: &[u8], release: Release<'_>) -> Vec<Dump> {
    let (mut dumps, mut start, mut released, mut read) = (Vec::new(), 0, 0, 0);
    while let Some(line) = lines(&text[start..]).next() {
        let mut len = line.len();
        if let Some((column, Opening::Alias | Opening::Module)) = Opening::find(line) {
            let stream = Prefix::of(&line[..column]);
            let window = &text[start..];
            // A message may quote one such line. In a dump, the next line has the same prefix.
            if lines(window).nth(1).is_some_and(|next| stream.len_in(next).is_some()) {
                // A stream that falls silent is looked for to the end of the log, which many cannot afford.
                let may_skip = read / MOST_READINGS < text.len();
                let own = lines(window).take_while(|line| may_skip || stream.len_in(line).is_some());
                let found = extract_lines(own.inspect(|line| read += line.len()), &stream, false);
                len = len.max(found.len);
                let dump = Dump::new(format!("module {}", dumps.len()), start, stream, &found);
                dumps.extend(
                    (found.op == Some(Opening::Module) && !dump.outline.functions.is_empty()).then_some(dump),
                );
            }
        }
        start += len;
        if start - released > CHUNK {
            release(&text[std::mem::replace(&mut released, start)..start]);
        }
    }
    dumps
}

/// Whether the first line that is no comment could be that of a module.
fn starts_as_mlir(text: &[u8]) -> bool {
    let mut code = lines(text).map(|line| &line[blank_len(line)..]);
    let first = code.find(|code| !code.is_empty() && !code.starts_with(b"//"));
    let is_symbol =
        |code: &[u8]| code.split(u8::is_ascii_whitespace).nth(1).is_some_and(|it| it.starts_with(b"@"));
    first.is_none_or(|code| {
        Opening::of(code).is_some() || is_symbol(code) || code.trim_ascii_end() == b"module"
    })
}

/// Whether no logger has written since the last line that closes an op or defines an alias.
fn ends_as_mlir(text: &[u8]) -> bool {
    let is_end = |line: &[u8]| matches!(line.trim_ascii(), [b'}' | b'#', ..] | [.., b'}']);
    let last = text
        .rsplit(|&byte| byte == b'\n')
        .take(MOST_STRAY_LINES)
        .find(|line| is_end(line) || is_logged(line));
    last.is_none_or(|line| !is_logged(line))
}

fn is_all_mlir(text: &[u8], release: Release<'_>) -> bool {
    let is_all_mlir = starts_as_mlir(text) && !lines(text).any(is_logged);
    release(text);
    is_all_mlir
}
