//! What one line of a log is: MLIR, or something that a logger, a test runner or a CI system put there.

use memchr::{memchr, memchr2, memmem};

const ESCAPE: u8 = 0x1B;
/// No tag or timestamp is longer than this. MLIR that starts further to the right is quoted in some message.
const LONGEST_PREFIX: usize = 256;
/// Stands for a timestamp or a line number in a [`Prefix`].
const CLOCK: u8 = 0;

/// What stands before every line of one stream, such as `[1,0]<stderr>:` or a CI system's timestamp.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Prefix(Vec<u8>);

impl Prefix {
    /// The prefix of a line in which `text` comes before the MLIR.
    pub(super) fn of(mut text: &[u8]) -> Self {
        let is_line_number = text.iter().all(|byte| b"0123456789 \t:|".contains(byte));
        let mut pattern = Vec::new();
        while let Some(&byte) = text.first() {
            let clock = clock_len(text);
            let (kept, len) = match byte {
                _ if byte.is_ascii_whitespace() => (None, 1),
                ESCAPE => (None, colour_len(text)),
                b'1' | b'2' if is_epoch(text) && !pattern.last().is_some_and(u8::is_ascii_digit) => {
                    (Some(CLOCK), clock)
                }
                b'0'..=b'9' if is_line_number || is_time(&text[..clock]) => (Some(CLOCK), clock),
                _ => (Some(byte), 1),
            };
            pattern.extend(kept);
            text = &text[len..];
        }
        Self(pattern)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The length of the prefix in `line`, unless that belongs to another stream.
    pub(super) fn len_in(&self, line: &[u8]) -> Option<usize> {
        self.0.iter().try_fold(0, |at, &wanted| {
            let at = at + blank_len(&line[at..]);
            match *line.get(at)? {
                byte if wanted == CLOCK => byte.is_ascii_digit().then(|| at + clock_len(&line[at..])),
                byte => (byte == wanted).then_some(at + 1),
            }
        })
    }
}

fn clock_len(text: &[u8]) -> usize {
    text.iter().take_while(|byte| b"0123456789:.,-+TZ".contains(byte)).count()
}

/// Whether digits are a time, which changes from line to line, and not a rank or a process's number.
fn is_time(clock: &[u8]) -> bool {
    clock.windows(3).any(|it| matches!(it, [b'0'..=b'9', b':' | b'.' | b'-', b'0'..=b'9']))
}

/// Whether `text` starts with the seconds since 1970, or with their thousandths, millionths or billionths.
fn is_epoch(text: &[u8]) -> bool {
    matches!(text.iter().take_while(|byte| byte.is_ascii_digit()).count(), 10 | 13 | 16 | 19)
}

/// The length of the colour code that `text` starts with.
fn colour_len(text: &[u8]) -> usize {
    let end = text.iter().take(32).skip(2).position(u8::is_ascii_alphabetic);
    end.filter(|_| text[1] == b'[').map_or(1, |end| end + 3)
}

/// The length of the spaces, colour codes and byte order mark that `text` starts with.
pub(super) fn blank_len(text: &[u8]) -> usize {
    let mut at = 0;
    loop {
        at += match &text[at..] {
            [ESCAPE, ..] => colour_len(&text[at..]),
            [0xEF, 0xBB, 0xBF, ..] => 3,
            [byte, ..] if byte.is_ascii_whitespace() => 1,
            _ => return at,
        }
    }
}

/// Appends `text` with spaces for its colour codes, so that columns stay those of the file.
pub(super) fn push_uncoloured(out: &mut Vec<u8>, mut text: &[u8]) {
    while let Some(at) = memchr(ESCAPE, text) {
        let len = colour_len(&text[at..]);
        out.extend(&text[..at]);
        out.resize(out.len() + len, b' ');
        text = &text[at + len..];
    }
    out.extend(text);
}

/// What a line starts, outside any op.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Opening {
    Alias,
    Resources,
    Module,
    Function,
    /// An op from the body of a function.
    Op,
}

impl Opening {
    pub(super) fn of(code: &[u8]) -> Option<Self> {
        let name_len = |text: &[u8]| {
            text.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || b"_.$-".contains(&byte)).count()
        };
        let after = |len: usize| code[len..].trim_ascii_start();
        match code {
            [b'#' | b'!', name @ ..] => {
                let len = name_len(name);
                (len > 0 && after(len + 1).starts_with(b"=")).then_some(Self::Alias)
            }
            [b'{', b'-', b'#', ..] => Some(Self::Resources),
            [b'%', name @ ..] => {
                let len = name_len(name);
                (len > 0 && matches!(after(len + 1), [b'=' | b':' | b',', ..])).then_some(Self::Op)
            }
            [b'"', name @ ..] => match name.split_at(name_len(name)) {
                (name, [b'"', b'(', ..]) => Some(Self::of_op(name).unwrap_or(Self::Op)),
                _ => None,
            },
            _ => {
                let (name, rest) = (&code[..name_len(code)], after(name_len(code)));
                let goes_on = [&b"{"[..], b"@", b"attributes {", b"public @", b"private @", b"nested @"];
                Self::of_op(name).filter(|_| goes_on.iter().any(|start| rest.starts_with(start)))
            }
        }
    }

    fn of_op(name: &[u8]) -> Option<Self> {
        match name {
            b"func.func" => Some(Self::Function),
            _ => (name == b"module" || name.ends_with(b".module") || name.ends_with(b"_module"))
                .then_some(Self::Module),
        }
    }

    /// Where an alias, a module or a function starts in `line`, after any prefix.
    pub(super) fn find(line: &[u8]) -> Option<(usize, Self)> {
        let is_word_start =
            |&at: &usize| at == 0 || !(line[at - 1].is_ascii_alphanumeric() || line[at - 1] == b'.');
        let mut starts = (0..line.len().min(LONGEST_PREFIX)).filter(is_word_start);
        starts.find_map(|at| Some((at, Self::of(&line[at..]).filter(|&it| it != Self::Op)?)))
    }
}

/// Whether a line within an op is a logger's. No line that MLIR prints starts as those do.
pub(super) fn is_logged(line: &[u8]) -> bool {
    let code = &line[blank_len(line)..];
    let is_indented = line.starts_with(b"  ") || line.starts_with(b"\t");
    match code {
        _ if starts_with_date(code) || starts_with_python_file(code) => true,
        [b'A'..=b'Z', ..] => !is_indented || code.contains(&b'|'),
        [b'-', b'>', ..] => false,
        [b'0'..=b'9' | b'[' | b'-' | b'=' | b'`', ..] => !is_indented,
        _ => !is_indented && code.starts_with(b"loc("),
    }
}

/// As pytest's `tests/test_f.py::test_g PASSED` does, and a warning.
fn starts_with_python_file(code: &[u8]) -> bool {
    let is_in_path = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_./-+~".contains(byte);
    code[..code.iter().take_while(is_in_path).count()].ends_with(b".py") && !code.starts_with(b"//")
}

/// `f.py:12: UserWarning: ...`
pub(super) fn is_python_warning(code: &[u8]) -> bool {
    starts_with_python_file(code) && memmem::find(code, b"Warning: ").is_some()
}

/// Whether the line after a warning is the code that it quotes. Python leaves that out if it has no source.
pub(super) fn is_python_code(line: &[u8]) -> bool {
    let names_a_value = |pair: &[u8]| matches!(pair, [b' ' | b'(', b'%' | b'@']);
    matches!(line, [b' ', b' ', b'a'..=b'z' | b'A'..=b'Z' | b'_', ..])
        && Opening::of(&line[2..]).is_none()
        && !line.windows(2).any(names_a_value)
}

/// `2026-03-04 09:15`, or the same with a `T`.
fn starts_with_date(text: &[u8]) -> bool {
    let fits = |(wanted, byte): (&u8, &u8)| match wanted {
        b'0' => byte.is_ascii_digit(),
        b' ' => b" T".contains(byte),
        _ => wanted == byte,
    };
    text.len() >= 16 && b"0000-00-00 00:00".iter().zip(text).all(fits)
}

/// What a line of MLIR does to the nesting.
#[derive(Default)]
pub(super) struct Brackets {
    pub(super) opened: isize,
    pub(super) closes_brace: bool,
    /// Where another thread's message broke into the line. The next line of MLIR goes on from there.
    pub(super) interruption: Option<usize>,
}

impl Brackets {
    pub(super) fn of(code: &[u8]) -> Self {
        let (mut found, mut at, mut colours) = (Self::default(), 0, 0..0);
        while let Some(&byte) = code.get(at) {
            at += 1;
            match byte {
                b'{' | b'(' => found.opened += 1,
                b'}' | b')' => {
                    (found.opened, found.closes_brace) =
                        (found.opened - 1, found.closes_brace || byte == b'}')
                }
                b'"' => at = string_end(code, at),
                b'/' if code.get(at) == Some(&b'/') => break,
                ESCAPE => {
                    let start = if colours.end == at - 1 { colours.start } else { at - 1 };
                    at += colour_len(&code[at - 1..]) - 1;
                    colours = start..at;
                }
                b'-' if at >= 5 && starts_with_date(&code[at - 5..]) => {
                    found.interruption = Some(if colours.end == at - 5 { colours.start } else { at - 5 });
                    break;
                }
                _ => {}
            }
        }
        found
    }
}

fn string_end(code: &[u8], mut at: usize) -> usize {
    while let Some(offset) = code.get(at..).and_then(|rest| memchr2(b'"', b'\\', rest)) {
        if code[at + offset] == b'"' {
            return at + offset + 1;
        }
        at += offset + 2;
    }
    code.len()
}
