//! Telling the owner of a text which parts the parser has left behind.

/// How much text is given up at once.
const STRETCH: usize = 2 << 20;

/// The text that has been read since the last release.
pub(crate) struct Trail<'s> {
    text: &'s [u8],
    start: usize,
    release: &'s dyn Fn(&[u8]),
}

impl<'s> Trail<'s> {
    pub(super) fn new(text: &'s [u8], release: &'s dyn Fn(&[u8])) -> Self {
        Self { text, start: 0, release }
    }

    /// Notes that reading has come to `offset`. A long step back starts a new trail.
    #[inline]
    pub(super) fn reach(&mut self, offset: usize) {
        if offset.abs_diff(self.start) >= STRETCH {
            if let Some(passed) = self.text.get(self.start..offset) {
                (self.release)(passed);
            }
            self.start = offset;
        }
    }
}
