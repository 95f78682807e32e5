//! Append-only sets that give each distinct entry a dense index.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

/// Finds an entry's index from its hash. The entries live in the pool that owns the table.
#[derive(Clone, Default)]
pub(crate) struct Lookup {
    table: HashTable<Slot>,
    hasher: DefaultHashBuilder,
}

/// With its hash at hand, growing the table never reads an entry, which would miss the cache.
#[derive(Clone, Copy)]
struct Slot {
    index: u32,
    hash: u32,
}

/// The table takes some bits from each end of a hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Lookup {
    pub(crate) fn find<'a, T: Hash + Eq + ?Sized + 'a>(
        &self,
        key: &T,
        get: impl Fn(u32) -> &'a T,
    ) -> Option<u32> {
        let hash = self.hasher.hash_one(key) as u32;
        self.table
            .find(widen(hash), |slot| slot.hash == hash && get(slot.index) == key)
            .map(|slot| slot.index)
    }

    /// The index of `key`. If it is new, that is `len`, and the caller must append it.
    pub(crate) fn insert<'a, T: Hash + Eq + ?Sized + 'a>(
        &mut self,
        key: &T,
        len: usize,
        get: impl Fn(u32) -> &'a T,
    ) -> u32 {
        let hash = self.hasher.hash_one(key) as u32;
        let is_key = |slot: &Slot| slot.hash == hash && get(slot.index) == key;
        let entry = self.table.entry(widen(hash), is_key, |slot| widen(slot.hash));
        entry.or_insert_with(|| Slot { index: narrow(len), hash }).get().index
    }
}

fn narrow(len: usize) -> u32 {
    u32::try_from(len).expect("a context holds fewer than 2^32 entries of each kind")
}

#[inline]
fn span(ends: &[u32], index: u32) -> Range<usize> {
    let start = index.checked_sub(1).map_or(0, |previous| ends[previous as usize]);
    start as usize..ends[index as usize] as usize
}

/// A set of single values.
#[derive(Clone)]
pub(super) struct Pool<T> {
    items: Vec<T>,
    lookup: Lookup,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), lookup: Lookup::default() }
    }
}

impl<T: Hash + Eq + Clone> Pool<T> {
    pub(super) fn intern(&mut self, item: &T) -> u32 {
        let index = self.lookup.insert(item, self.items.len(), |index| &self.items[index as usize]);
        if index as usize == self.items.len() {
            self.items.push(item.clone());
        }
        index
    }

    pub(super) fn get(&self, index: u32) -> &T {
        &self.items[index as usize]
    }
}

/// A set of single values of `KINDS` kinds, each of which mostly arrives in ascending order.
///
/// A value above all of its kind is new, so it skips the hash table, where it would miss the cache.
#[derive(Clone)]
pub(super) struct AscendingPool<T, const KINDS: usize> {
    pool: Pool<T>,
    /// For each kind, the values that were the greatest when they came.
    peaks: [Vec<u32>; KINDS],
}

impl<T, const KINDS: usize> Default for AscendingPool<T, KINDS> {
    fn default() -> Self {
        Self { pool: Pool::default(), peaks: [const { Vec::new() }; KINDS] }
    }
}

impl<T: Hash + Ord + Clone, const KINDS: usize> AscendingPool<T, KINDS> {
    #[inline]
    pub(super) fn intern(&mut self, kind: usize, item: &T) -> u32 {
        let (pool, peaks) = (&mut self.pool, &mut self.peaks[kind]);
        if peaks.last().is_none_or(|&peak| pool.get(peak) < item) {
            let index = narrow(pool.items.len());
            pool.items.push(item.clone());
            peaks.push(index);
            return index;
        }
        match peaks.binary_search_by(|&peak| pool.get(peak).cmp(item)) {
            Ok(found) => peaks[found],
            Err(_) => pool.intern(item),
        }
    }

    #[inline]
    pub(super) fn get(&self, index: u32) -> &T {
        self.pool.get(index)
    }
}

/// A set of lists, stored end to end.
#[derive(Clone)]
pub(super) struct ListPool<T> {
    items: Vec<T>,
    ends: Vec<u32>,
    lookup: Lookup,
}

impl<T> Default for ListPool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), ends: Vec::new(), lookup: Lookup::default() }
    }
}

impl<T: Hash + Eq + Copy> ListPool<T> {
    pub(super) fn intern(&mut self, list: &[T]) -> u32 {
        let index = self.lookup.insert(list, self.ends.len(), |index| &self.items[span(&self.ends, index)]);
        if index as usize == self.ends.len() {
            self.items.extend_from_slice(list);
            self.ends.push(narrow(self.items.len()));
        }
        index
    }

    pub(super) fn get(&self, index: u32) -> &[T] {
        &self.items[span(&self.ends, index)]
    }
}

/// A set of strings, stored end to end.
#[derive(Clone, Default)]
pub(super) struct StringPool {
    text: String,
    ends: Vec<u32>,
    lookup: Lookup,
}

impl StringPool {
    pub(super) fn intern(&mut self, string: &str) -> u32 {
        let index = self.lookup.insert(string, self.ends.len(), |index| &self.text[span(&self.ends, index)]);
        if index as usize == self.ends.len() {
            self.text.push_str(string);
            self.ends.push(narrow(self.text.len()));
        }
        index
    }

    pub(super) fn contains(&self, string: &str) -> bool {
        self.lookup.find(string, |index| self.get(index)).is_some()
    }

    #[inline]
    pub(super) fn get(&self, index: u32) -> &str {
        &self.text[span(&self.ends, index)]
    }
}
