//! Tests of the crate through its public API, with a module per topic.

mod builder;
mod declared;
mod edits;
mod fixture;
mod formats;
mod lookalikes;
mod pipelines;
mod registry;
mod resize;
mod rewrite;
mod round_trip;
mod text;
mod text_errors;
mod verifier;
