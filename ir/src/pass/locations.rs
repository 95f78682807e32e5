//! `strip-debuginfo`.

use super::definition::Pass;
use crate::{Loc, OpRef};

pub(super) fn pass() -> Pass {
    Pass::new("strip-debuginfo", "Makes the location of every op and argument unknown.", |module, _| {
        let ops: Vec<_> = module.root().walk().map(OpRef::id).collect();
        for op in ops {
            let blocks = module.op(op).regions().flat_map(|region| region.blocks());
            let arguments: Vec<_> = blocks.flat_map(|block| block.arguments().ids()).collect();
            arguments.into_iter().for_each(|argument| module.set_argument_loc(argument, Loc::UNKNOWN));
            module.set_loc(op, Loc::UNKNOWN);
        }
        Ok(())
    })
}
