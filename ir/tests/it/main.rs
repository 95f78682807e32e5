//! Tests of the crate through its public API, with a module per topic.

mod builder;
mod conversion;
mod declared;
mod dominance;
mod edits;
mod fixture;
mod formats;
mod lookalikes;
mod pipelines;
mod reasons;
mod regions;
mod registry;
mod resize;
mod rewrite;
mod round_trip;
mod text;
mod text_errors;
mod toy;
mod verifier;
