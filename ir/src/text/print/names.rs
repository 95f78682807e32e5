//! Naming values and blocks as MLIR does.

use cranelift_entity::SecondaryMap;
use hashbrown::{HashMap, HashSet};

use super::PrintOptions;
use super::output::Output;
use crate::{BlockId, OpRef, RegionRef, ValueId, Values};

#[derive(Clone, Copy, Default)]
enum Stem {
    /// The value is defined outside what is being printed.
    #[default]
    Unknown,
    Number(u32),
    Argument(u32),
    /// An index into [`Names::words`].
    Word(u32),
}

#[derive(Clone, Copy, Default)]
struct Label {
    stem: Stem,
    /// One more than the number after `#`, or zero for a value that has its stem to itself.
    member: u32,
}

/// The next free number of each kind.
#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

/// The names of all values and blocks under one op.
#[derive(Default)]
pub(super) struct Names {
    labels: SecondaryMap<ValueId, Label>,
    words: Vec<String>,
    blocks: SecondaryMap<BlockId, u32>,
    /// The numbers of the blocks that branch to a block, in order.
    predecessors: HashMap<BlockId, Vec<u32>>,
}

struct Namer {
    names: Names,
    next: Counters,
    uses_result_names: bool,
    /// The words of the enclosing regions, as a set and as a stack of indices.
    taken: (HashSet<String>, Vec<usize>),
}

impl Names {
    /// A region is named whole before those inside it, the last of them first. Sibling regions reuse
    /// names, unless ids are to be unique.
    pub(super) fn new(root: OpRef<'_>, options: &PrintOptions) -> Self {
        let labels = SecondaryMap::with_capacity(root.module().value_capacity());
        let names = Self { labels, ..Self::default() };
        let mut namer = Namer {
            names,
            next: Counters::default(),
            uses_result_names: !options.generic,
            taken: Default::default(),
        };
        namer.name_results(root);
        let mut pending: Vec<_> =
            root.regions().map(|region| (region, namer.next, namer.taken.1.len())).collect();
        while let Some((region, next, taken)) = pending.pop() {
            if !options.generic && !options.unique_ids {
                namer.next = next;
            }
            for word in namer.taken.1.drain(taken..) {
                namer.taken.0.remove(&namer.names.words[word]);
            }
            let inner = namer.name_region(region);
            pending.extend(inner.into_iter().map(|region| (region, namer.next, namer.taken.1.len())));
        }
        namer.names
    }

    /// Writes a use of `value`.
    #[inline]
    pub(super) fn write_use(&self, out: &mut Output<'_>, value: ValueId) {
        let Label { stem, member } = self.labels[value];
        self.write_stem(out, stem);
        if member > 0 {
            out.str("#");
            out.unsigned(u64::from(member - 1));
        }
    }

    /// Writes `%a, %b:2 = `, or nothing if there are no results.
    #[inline]
    pub(super) fn write_results(&self, out: &mut Output<'_>, results: Values<'_>) {
        let mut labels = results.ids().map(|value| self.labels[value]).peekable();
        while let Some(first) = labels.next() {
            self.write_stem(out, first.stem);
            if let Some(last) = std::iter::from_fn(|| labels.next_if(|label| label.member > 1)).last() {
                out.str(":");
                out.unsigned(last.member.into());
            }
            if labels.peek().is_some() { out.str(", ") } else { out.str(" = ") }
        }
    }

    #[inline]
    fn write_stem(&self, out: &mut Output<'_>, stem: Stem) {
        match stem {
            Stem::Unknown => out.str("<<UNKNOWN SSA VALUE>>"),
            Stem::Word(word) => out.str(&self.words[word as usize]),
            Stem::Number(number) => {
                out.str("%");
                out.unsigned(number.into());
            }
            Stem::Argument(number) => {
                out.str("%arg");
                out.unsigned(number.into());
            }
        }
    }

    pub(super) fn block_number(&self, block: BlockId) -> u32 {
        self.blocks[block]
    }

    pub(super) fn predecessors(&self, block: BlockId) -> &[u32] {
        self.predecessors.get(&block).map_or(&[], Vec::as_slice)
    }
}

impl Namer {
    /// Names what `region` holds directly, and returns the regions of its ops.
    fn name_region<'m>(&mut self, region: RegionRef<'m>) -> Vec<RegionRef<'m>> {
        let mut inner = Vec::new();
        for (number, block) in (0..).zip(region.blocks()) {
            self.names.blocks[block.id()] = number;
            for argument in block.arguments().ids() {
                self.names.labels[argument].stem = match number {
                    0 => Stem::Argument(take_next(&mut self.next.argument)),
                    _ => Stem::Number(take_next(&mut self.next.value)),
                };
            }
            for op in block.ops() {
                self.name_results(op);
                inner.extend(op.regions());
                for &successor in op.successors() {
                    self.names.predecessors.entry(successor).or_default().push(number);
                }
            }
        }
        inner
    }

    /// An op with several result groups names its results after them.
    #[inline]
    fn name_results(&mut self, op: OpRef<'_>) {
        let groups = op.def().filter(|_| self.uses_result_names).map_or(&[][..], |def| &def.results);
        if groups.len() > 1 && op.result_group(&groups[0].name).is_some() {
            for group in groups {
                if let Some(values) = op.result_group(&group.name).filter(|values| !values.is_empty()) {
                    let stem = self.unique_word(&group.name);
                    self.label(values, stem);
                }
            }
        } else if !op.results().is_empty() {
            let stem = Stem::Number(take_next(&mut self.next.value));
            self.label(op.results(), stem);
        }
    }

    #[inline]
    fn label(&mut self, values: Values<'_>, stem: Stem) {
        for (member, value) in (u32::from(values.len() > 1)..).zip(values.ids()) {
            self.names.labels[value] = Label { stem, member };
        }
    }

    fn unique_word(&mut self, name: &str) -> Stem {
        let prefix = if name.starts_with(|first: char| first.is_ascii_alphabetic()) { "%" } else { "%_" };
        let base = prefix.to_owned() + &name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        let mut word = base.clone();
        while !self.taken.0.insert(word.clone()) {
            word = format!("{base}_{}", take_next(&mut self.next.conflict));
        }
        self.taken.1.push(self.names.words.len());
        self.names.words.push(word);
        Stem::Word(self.names.words.len() as u32 - 1)
    }
}

fn take_next(counter: &mut u32) -> u32 {
    std::mem::replace(counter, *counter + 1)
}
