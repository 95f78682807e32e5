//! Parsed values by their text.

use crate::context::Lookup;

/// A parsed value with what each further use of it costs.
#[derive(Clone, Copy)]
pub(super) struct Measured<T> {
    pub(super) value: T,
    pub(super) depth: u32,
    /// The bytes that the use stands for, beyond its own text.
    pub(super) size: u32,
}

/// Entries in the order of their arrival. Growing reads no key, so it brings no released text back into memory.
pub(super) struct Table<K, T> {
    pub(super) entries: Vec<(K, Measured<T>)>,
    lookup: Lookup,
}

impl<K: AsRef<[u8]>, T: Copy> Table<K, T> {
    pub(super) fn new() -> Self {
        Self { entries: Vec::new(), lookup: Lookup::default() }
    }

    /// Says whether the text was new.
    pub(super) fn insert(&mut self, text: K, value: Measured<T>) -> bool {
        let (len, entries) = (self.entries.len(), &self.entries);
        let is_new =
            self.lookup.insert(text.as_ref(), len, |at| entries[at as usize].0.as_ref()) as usize == len;
        self.entries.extend(is_new.then_some((text, value)));
        is_new
    }

    #[inline]
    pub(super) fn find(&self, text: &[u8]) -> Option<usize> {
        self.lookup.find(text, |at| self.entries[at as usize].0.as_ref()).map(|at| at as usize)
    }

    #[inline]
    fn get(&self, text: &[u8]) -> Option<Measured<T>> {
        self.find(text).map(|at| self.entries[at].1)
    }
}

/// A text that recurs is copied, since comparing with its first place in a large file would miss every cache.
pub(super) struct Cache<'s, T> {
    seen: Table<&'s [u8], T>,
    recurring: Table<Box<[u8]>, T>,
}

impl<'s, T: Copy> Cache<'s, T> {
    pub(super) fn new() -> Self {
        Self { seen: Table::new(), recurring: Table::new() }
    }

    pub(super) fn insert(&mut self, text: &'s [u8], value: Measured<T>) {
        self.seen.insert(text, value);
    }

    #[inline]
    pub(super) fn get(&mut self, text: &[u8]) -> Option<Measured<T>> {
        self.recurring
            .get(text)
            .or_else(|| self.seen.get(text).inspect(|&value| _ = self.recurring.insert(text.into(), value)))
    }
}
