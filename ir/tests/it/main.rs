//! Tests of the crate through its public API, with a module per topic.

mod builder;
mod edits;
mod fixture;
mod pipelines;
mod registry;
mod resize;
mod rewrite;
mod round_trip;
mod text;
mod text_errors;
mod verifier;
