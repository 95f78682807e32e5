//! A byte buffer that writes tokens without `fmt`, and drains into a stream.

use std::io;

use crate::text::parse::{is_word_byte, is_word_start};

const DRAIN_SIZE: usize = 64 << 10;
/// The ops and alias definitions of one turn.
const TURN: usize = 1024;

/// Which of several printers this is. All go through the whole module, and each keeps the text of its own turns.
#[derive(Clone, Copy)]
pub(super) struct Turns {
    pub(super) index: usize,
    pub(super) count: usize,
}

impl Turns {
    pub(super) const ALONE: Self = Self { index: 0, count: 1 };
}

impl Default for Turns {
    fn default() -> Self {
        Self::ALONE
    }
}

/// Printed text on its way to a stream, or kept whole if there is none.
#[derive(Default)]
pub(super) struct Output<'a> {
    pub(super) buffer: Vec<u8>,
    /// How many bytes have left the buffer.
    pub(super) drained: usize,
    stream: Option<&'a mut dyn io::Write>,
    error: Option<io::Error>,
    turns: Turns,
    items: usize,
    /// Whether it is another printer's turn, so that the text is dropped.
    pub(super) is_muted: bool,
}

impl<'a> Output<'a> {
    pub(super) fn to(stream: &'a mut dyn io::Write, turns: Turns) -> Self {
        Self { stream: Some(stream), turns, is_muted: turns.index != 0, ..Self::default() }
    }

    /// Starts an op or an alias definition, and says whether it is this printer's.
    #[inline]
    pub(super) fn next_item(&mut self) -> bool {
        self.items += 1;
        if self.items.is_multiple_of(TURN) && self.turns.count > 1 {
            self.end_turn();
            self.is_muted = self.items / TURN % self.turns.count != self.turns.index;
        }
        !self.is_muted
    }

    fn end_turn(&mut self) {
        self.drain();
        if let Some(stream) = &mut self.stream
            && self.turns.count > 1
            && self.error.is_none()
            && !self.is_muted
        {
            self.error = stream.flush().err();
        }
    }

    #[inline]
    pub(super) fn str(&mut self, text: &str) {
        self.buffer.extend_from_slice(text.as_bytes());
    }

    #[inline]
    pub(super) fn unsigned(&mut self, mut value: u64) {
        let len = value.checked_ilog10().unwrap_or(0) as usize + 1;
        let start = self.buffer.len();
        // A fill of fixed size is a few instructions, where one of `len` bytes is a call.
        self.buffer.extend_from_slice(&[0; 20]);
        self.buffer.truncate(start + len);
        for digit in self.buffer[start..].iter_mut().rev() {
            *digit = b'0' + (value % 10) as u8;
            value /= 10;
        }
    }

    pub(super) fn signed(&mut self, value: i64) {
        if value < 0 {
            self.str("-");
        }
        self.unsigned(value.unsigned_abs());
    }

    pub(super) fn hex(&mut self, bytes: &[u8]) {
        let digit = |nibble: u8| b"0123456789ABCDEF"[usize::from(nibble)];
        for chunk in bytes.chunks(DRAIN_SIZE) {
            self.buffer.extend(chunk.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]));
            self.drain_if_full();
        }
    }

    /// Writes a string literal.
    pub(super) fn quoted(&mut self, bytes: &[u8]) {
        let is_plain = |byte: u8| (b' '..=b'~').contains(&byte) & (byte != b'"') & (byte != b'\\');
        self.str("\"");
        if bytes.iter().fold(true, |all, &byte| all & is_plain(byte)) {
            self.buffer.extend_from_slice(bytes);
        } else {
            for &byte in bytes {
                match byte {
                    b'\\' => self.str("\\\\"),
                    _ if is_plain(byte) => self.buffer.push(byte),
                    _ => {
                        self.str("\\");
                        self.hex(&[byte]);
                    }
                }
            }
        }
        self.str("\"");
    }

    /// Writes a name, in quotes unless it is a bare identifier.
    pub(super) fn name(&mut self, name: &str) {
        if name.bytes().next().is_some_and(is_word_start) && name.bytes().all(is_word_byte) {
            self.str(name);
        } else {
            self.quoted(name.as_bytes());
        }
    }

    #[inline]
    pub(super) fn drain_if_full(&mut self) {
        if self.buffer.len() >= DRAIN_SIZE {
            self.drain();
        }
    }

    fn drain(&mut self) {
        let Some(stream) = &mut self.stream else { return };
        if self.error.is_none() && !self.is_muted {
            self.error = stream.write_all(&self.buffer).err();
        }
        self.drained += self.buffer.len();
        self.buffer.clear();
    }

    /// Whether the stream has failed, so that printing more is pointless.
    pub(super) fn has_failed(&self) -> bool {
        self.error.is_some()
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.end_turn();
        self.error.map_or(Ok(()), Err)
    }

    pub(super) fn into_string(self) -> String {
        String::from_utf8(self.buffer).expect("all that is printed is ASCII or comes from strings")
    }
}
