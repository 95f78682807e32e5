//! Making and reading locations.

use std::cmp::Reverse;

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::{Attr, Context, Loc, Name};

/// What a [`Loc`] is. [`Context::loc_kind`] reads one, and [`Context::intern_loc`] makes one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)] // The fields are named after the parts of the syntax.
pub enum LocKind<'a> {
    /// `unknown`.
    Unknown,
    /// `"file":line:column`.
    File { file: Name, line: u32, column: u32 },
    /// `"file":line:column to line:column`.
    Range { file: Name, start: (u32, u32), end: (u32, u32) },
    /// `"name"(child)`, or `"name"` alone if the child is [`Loc::UNKNOWN`].
    Name { name: Name, child: Loc },
    /// `callsite(callee at caller)`.
    CallSite { callee: Loc, caller: Loc },
    /// `fused<metadata>[parts]`. [`Context::fused_loc`] also simplifies.
    Fused { metadata: Option<Attr>, parts: &'a [Loc] },
}

/// The stored form of a [`LocKind`]: each list is an index into a pool.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum LocNode {
    Unknown,
    /// A parser names its own text before any other file, so the places in that text come last in this order.
    File(Reverse<Name>, u32, u32),
    Range(Name, u32),
    Name(Name, Loc),
    CallSite(Loc, Loc),
    Fused(Option<Attr>, u32),
}

impl LocNode {
    pub(super) const KINDS: usize = 4;

    /// Lines ascend through a text, and so do the handles of new names and lists.
    fn kind(self) -> usize {
        match self {
            Self::File(..) => 0,
            Self::Name(..) => 1,
            Self::Fused(..) => 2,
            Self::Unknown | Self::Range(..) | Self::CallSite(..) => 3,
        }
    }
}

impl Loc {
    /// `loc(unknown)`, in every context.
    pub const UNKNOWN: Self = Self(0);
}

impl Context {
    /// Interns a location.
    pub fn intern_loc(&mut self, kind: LocKind<'_>) -> Loc {
        let pools = &mut *self.pools;
        let node = match kind {
            LocKind::Unknown => LocNode::Unknown,
            LocKind::File { file, line, column } => LocNode::File(Reverse(file), line, column),
            LocKind::Range { file, start, end } if start == end => {
                LocNode::File(Reverse(file), start.0, start.1)
            }
            LocKind::Range { file, start, end } => {
                LocNode::Range(file, pools.ints.intern(&[start.0, start.1, end.0, end.1].map(i64::from)))
            }
            LocKind::Name { name, child } => LocNode::Name(name, child),
            LocKind::CallSite { callee, caller } => LocNode::CallSite(callee, caller),
            LocKind::Fused { metadata, parts } => LocNode::Fused(metadata, pools.loc_lists.intern(parts)),
        };
        Loc(pools.locs.intern(node.kind(), &node))
    }

    /// Reads a location.
    pub fn loc_kind(&self, loc: Loc) -> LocKind<'_> {
        let pools = &*self.pools;
        match *pools.locs.get(loc.0) {
            LocNode::Unknown => LocKind::Unknown,
            LocNode::File(Reverse(file), line, column) => LocKind::File { file, line, column },
            LocNode::Range(file, bounds) => {
                let bound = |index: usize| pools.ints.get(bounds)[index] as u32;
                LocKind::Range { file, start: (bound(0), bound(1)), end: (bound(2), bound(3)) }
            }
            LocNode::Name(name, child) => LocKind::Name { name, child },
            LocNode::CallSite(callee, caller) => LocKind::CallSite { callee, caller },
            LocNode::Fused(metadata, parts) => LocKind::Fused { metadata, parts: pools.loc_lists.get(parts) },
        }
    }

    /// Interns `loc("name")`.
    pub fn name_loc(&mut self, name: &str) -> Loc {
        let name = self.name(name);
        self.intern_loc(LocKind::Name { name, child: Loc::UNKNOWN })
    }

    /// Fuses locations as MLIR does: fusions with the same metadata are flattened, unknown and
    /// repeated parts are dropped, and one part without metadata stands for itself.
    pub fn fused_loc(&mut self, locs: &[Loc], metadata: Option<Attr>) -> Loc {
        let mut seen = HashSet::new();
        let mut kept = SmallVec::<[Loc; 8]>::new();
        for loc in locs {
            let parts = match self.loc_kind(*loc) {
                LocKind::Fused { metadata: inner, parts } if inner == metadata => parts,
                LocKind::Unknown => &[],
                _ => std::slice::from_ref(loc),
            };
            kept.extend(parts.iter().copied().filter(|&part| seen.insert(part)));
        }
        match (&kept[..], metadata) {
            ([], None) => Loc::UNKNOWN,
            (&[only], None) => only,
            ([], Some(_)) => self.intern_loc(LocKind::Fused { metadata, parts: &[Loc::UNKNOWN] }),
            (parts, _) => self.intern_loc(LocKind::Fused { metadata, parts }),
        }
    }

    /// The name that a location gives its op: that of `"name"(...)`, of a callee, or of the first
    /// part of a fusion.
    pub fn loc_name(&self, mut loc: Loc) -> Option<&str> {
        loop {
            loc = match self.loc_kind(loc) {
                LocKind::Name { name, .. } => return Some(self.str(name)),
                LocKind::CallSite { callee, .. } => callee,
                LocKind::Fused { parts, .. } => *parts.first()?,
                LocKind::Unknown | LocKind::File { .. } | LocKind::Range { .. } => return None,
            };
        }
    }
}
