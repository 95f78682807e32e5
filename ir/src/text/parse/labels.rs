//! The names of blocks.

use hashbrown::HashMap;

use super::cursor::{ParseError, ParseResult, shown};
use crate::BlockId;

/// The blocks of a region by name, each with the offset of its first use until it is defined.
#[derive(Default)]
pub(crate) struct Labels<'s>(pub(super) HashMap<&'s [u8], (BlockId, Option<usize>)>);

impl Labels<'_> {
    pub(super) fn ensure_defined(&self) -> ParseResult<()> {
        match self.0.iter().filter_map(|(name, &(_, first_use))| Some((first_use?, name))).min() {
            Some((offset, name)) => {
                Err(ParseError::new(offset, format!("reference to an undefined block '{}'", shown(name))))
            }
            None => Ok(()),
        }
    }
}
