//! Visiting nested ops. A walk follows links, so it needs no stack at any depth.

use super::{BlockRef, OpRef, RegionRef};

/// An op and all ops inside it, each before its contents, in the order of the text.
#[derive(Clone)]
pub struct Walk<'m> {
    top: OpRef<'m>,
    current: Option<OpRef<'m>>,
    is_started: bool,
    descends: bool,
}

impl Walk<'_> {
    /// Leaves out the contents of the op that was returned last.
    pub fn skip_contents(&mut self) {
        self.descends = false;
    }
}

impl<'m> Iterator for Walk<'m> {
    type Item = OpRef<'m>;

    #[inline]
    fn next(&mut self) -> Option<OpRef<'m>> {
        if std::mem::replace(&mut self.is_started, true) {
            let last = self.current?;
            if let Some(next) = last.next().filter(|_| last.regions().len() == 0 && last != self.top) {
                (self.current, self.descends) = (Some(next), true);
                return self.current;
            }
            let inner = if self.descends { first_in(last.regions()) } else { None };
            let mut climb = last.self_and_ancestors().take_while(|&op| op != self.top);
            self.current = inner.or_else(|| climb.find_map(next_in_parent));
        }
        self.descends = true;
        self.current
    }
}

impl<'m> OpRef<'m> {
    /// This op and all ops inside it. To edit on the way, collect the ids first; reversing that list
    /// visits contents before their owner, and users before what they use.
    pub fn walk(self) -> Walk<'m> {
        Walk { top: self, current: Some(self), is_started: false, descends: true }
    }
}

fn first_in<'m>(regions: impl Iterator<Item = RegionRef<'m>>) -> Option<OpRef<'m>> {
    regions.flat_map(RegionRef::blocks).find_map(BlockRef::first_op)
}

/// The op that follows `op` anywhere directly inside its parent.
fn next_in_parent(op: OpRef<'_>) -> Option<OpRef<'_>> {
    op.next().or_else(|| {
        let block = op.block()?;
        std::iter::successors(block.next(), |block| block.next()).find_map(BlockRef::first_op).or_else(|| {
            let region = block.region()?;
            first_in(region.parent_op()?.regions().skip_while(|&other| other != region).skip(1))
        })
    })
}
