//! Whether a value is visible to its user, in constant time at any depth of nesting.

use cranelift_entity::SecondaryMap;

use crate::{Dominance, OpError, OpRef, RegionId, Traits, ValueRef, op_error};

/// Follows a walk, and knows the ops around the current one.
#[derive(Default)]
pub(super) struct Scope<'m> {
    /// The current op and its ancestors, outermost first.
    path: Vec<Level<'m>>,
    /// The position in `path` that the ops of each visited region have.
    depths: SecondaryMap<RegionId, usize>,
    dominance: Dominance,
}

struct Level<'m> {
    op: OpRef<'m>,
    /// The outermost level whose values this op may use.
    horizon: usize,
}

impl<'m> Scope<'m> {
    pub(super) fn visit(&mut self, op: OpRef<'m>) {
        let parent = op.parent();
        while self.path.pop_if(|level| Some(level.op) != parent).is_some() {}
        let depth = self.path.len();
        let horizon = self.path.last().map_or(0, |parent| match parent.op.has(Traits::ISOLATED_FROM_ABOVE) {
            true => depth,
            false => parent.horizon,
        });
        self.path.push(Level { op, horizon });
        for region in op.regions() {
            self.depths[region.id()] = depth + 1;
        }
    }

    /// Checks the op that was visited last.
    pub(super) fn check_operands(&mut self, op: OpRef<'m>) -> Result<(), OpError> {
        for (index, value) in op.operands().iter().enumerate() {
            self.check_visible(value).map_err(|fault| op_error!("operand {index} {fault}"))?;
        }
        Ok(())
    }

    fn check_visible(&mut self, value: ValueRef<'m>) -> Result<(), &'static str> {
        let block = value.block().ok_or("is not defined in any block")?;
        let outside = "is defined in a region that does not enclose it";
        let region = block.region().ok_or(outside)?;
        let depth = self.depths[region.id()];
        // The op in the value's region that holds the user, or is the user.
        let holder = self.path.get(depth).ok_or(outside)?.op;
        holder.block().filter(|it| it.region() == Some(region)).ok_or(outside)?;
        if self.path.last().is_some_and(|user| depth < user.horizon) {
            return Err("is defined outside an enclosing op that is isolated from above");
        }
        let dominates = self.dominance.reaches(block, value.defining_op(), holder);
        if dominates { Ok(()) } else { Err("does not dominate this use") }
    }
}
