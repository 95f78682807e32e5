//! Tests of the tools, and of what needs every crate.

mod check;
mod examples;
mod opt;
mod passes;
mod random_graphs;
mod rebuild;
mod split;
mod support;
