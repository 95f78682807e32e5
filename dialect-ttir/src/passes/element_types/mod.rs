//! The passes that change element types.

pub(super) mod boolean_narrowing;
pub(super) mod data_format;
mod kinds;
pub(super) mod normalization;
pub(super) mod predicate_alignment;
mod retyping;
mod tidy;
