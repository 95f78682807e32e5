//! Small questions and builders that many passes share.

mod constants;
mod copies;
mod movement;
pub(crate) mod permutation;
mod query;
mod root;

pub(crate) use constants::*;
pub(crate) use copies::*;
pub(crate) use movement::*;
pub(crate) use query::*;
pub(crate) use root::*;
