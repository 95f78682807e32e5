//! Takes one dump out of a log. Each line keeps its number, and each token its column.

use memchr::{memchr, memmem};

use super::heading::Heading;
use super::line::{
    Brackets, Opening, Prefix, blank_len, is_logged, is_python_code, is_python_warning, push_uncoloured,
};

/// How many of a logger's lines may stand before a dump, or among the aliases after it.
pub(super) const MOST_STRAY_LINES: usize = 256;
/// What tt-xla writes after a dump.
pub(super) const END_OF_MODULE: &[u8] = b"END OF MLIR MODULE";

/// The MLIR of one dump.
#[derive(Default)]
pub(crate) struct Extract {
    pub(crate) text: Vec<u8>,
    /// How many bytes of the log it was taken from.
    pub(crate) len: usize,
    /// Whether the log ends, or goes on to something else, inside an op.
    pub(crate) is_cut_off: bool,
    /// The kind of its first op.
    pub(super) op: Option<Opening>,
}

/// What becomes of a line.
enum Fate {
    Kept,
    Dropped,
    End,
}

#[derive(Default)]
struct Reader {
    found: Extract,
    /// Whether a fence shows where the text ends, so that it may hold any number of ops.
    is_fenced: bool,
    depth: isize,
    is_in_op: bool,
    /// Whether a blank line has followed the last op. MLIR ends a dump so.
    has_paused: bool,
    stray_lines: usize,
    /// The line ends that are owed, since a line that was broken into is being joined.
    owed_lines: usize,
    is_joining: bool,
    /// Whether the line before was a warning of Python's, which goes on to quote the code.
    follows_warning: bool,
    /// The lengths of the text and of its part of the log, at the last stray line after the op.
    before_stray_line: Option<(usize, usize)>,
}

/// Reads the dump that `log` starts with, from the lines that have `prefix`.
pub(super) fn extract(log: &[u8], prefix: &Prefix, is_fenced: bool) -> Extract {
    extract_lines(lines(log), prefix, is_fenced)
}

/// The same, from the first lines of a log.
pub(super) fn extract_lines<'l>(
    log: impl Iterator<Item = &'l [u8]>,
    prefix: &Prefix,
    is_fenced: bool,
) -> Extract {
    let (mut reader, mut read) = (Reader { is_fenced, ..Reader::default() }, 0);
    for line in log {
        read += line.len();
        match prefix.len_in(line).map_or(Fate::Dropped, |start| reader.read(line, start)) {
            Fate::Kept => reader.found.len = read,
            Fate::Dropped => reader.owed_lines += 1,
            Fate::End => break,
        }
    }
    Extract { is_cut_off: reader.depth > 0 && reader.is_in_op, ..reader.found }
}

/// Each line, with its end.
pub(super) fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let len = memchr(b'\n', text).map_or(text.len(), |at| at + 1);
        text.split_off(..len).filter(|line| !line.is_empty())
    })
}

impl Reader {
    /// Reads a line, whose prefix ends at `start`.
    fn read(&mut self, line: &[u8], start: usize) -> Fate {
        // One space belongs to the prefix, which says how far the rest is indented.
        let start = start + usize::from(start > 0 && matches!(line.get(start), Some(b' ' | b'\t')));
        let (rest, code) = (&line[start..], &line[start + blank_len(&line[start..])..]);
        let is_inside = self.depth > 0 || self.is_in_op || self.is_joining;
        let follows_warning = std::mem::replace(&mut self.follows_warning, is_python_warning(code));
        if is_inside && code.starts_with(b"%") {
            return self.keep(line, start);
        }
        let ends_dump = || {
            Heading::of(rest).is_some()
                || code.starts_with(b"-") && memmem::find(code, END_OF_MODULE).is_some()
        };
        if !self.is_fenced && ends_dump() {
            return Fate::End;
        }
        if is_inside {
            let is_noise =
                if self.is_joining { Brackets::of(code).interruption == Some(0) } else { is_logged(rest) };
            let is_noise = is_noise || follows_warning && is_python_code(rest);
            return if is_noise { Fate::Dropped } else { self.keep(line, start) };
        }
        if code.is_empty() || code.starts_with(b"//") {
            self.has_paused |= code.is_empty() && self.found.op.is_some();
            return Fate::Dropped;
        }
        let Some(opening) = Opening::of(code).filter(|&it| it != Opening::Op || self.is_fenced) else {
            self.stray_lines += 1;
            self.before_stray_line = self.found.op.map(|_| (self.found.text.len(), self.found.len));
            return if self.stray_lines > MOST_STRAY_LINES { Fate::End } else { Fate::Dropped };
        };
        let belongs = match (self.found.op, opening) {
            (None, _) | (_, Opening::Resources) | (Some(Opening::Function), Opening::Function) => true,
            (_, Opening::Alias) => !self.has_paused,
            _ => false,
        };
        if !belongs && !self.is_fenced {
            // The aliases between a message and the next module are that module's.
            if let Some((text_len, len)) = self.before_stray_line.filter(|_| opening == Opening::Module) {
                self.found.text.truncate(text_len);
                self.found.len = len;
            }
            return Fate::End;
        }
        if !matches!(opening, Opening::Alias | Opening::Resources) {
            (self.is_in_op, self.has_paused) = (true, false);
            self.found.op.get_or_insert(opening);
        }
        self.keep(line, start)
    }

    fn keep(&mut self, line: &[u8], start: usize) -> Fate {
        let (text, brackets) = (&mut self.found.text, Brackets::of(&line[start..]));
        if !self.is_joining {
            text.resize(text.len() + std::mem::take(&mut self.owed_lines), b'\n');
            text.resize(text.len() + start, b' ');
        }
        let end = brackets.interruption.map_or(line.len(), |at| start + at);
        push_uncoloured(text, &line[start..end]);
        self.is_joining = brackets.interruption.is_some();
        self.owed_lines += usize::from(self.is_joining);
        self.depth += brackets.opened;
        // Nothing shows where bare ops end.
        self.is_in_op &= self.depth > 0 || !brackets.closes_brace || self.found.op == Some(Opening::Op);
        Fate::Kept
    }
}
