//! Tests of the tools, and of what needs every crate.

mod check;
mod encodings;
mod examples;
mod faults;
mod manual;
mod numerics;
mod opt;
mod pass_flags;
mod passes;
mod random_graphs;
mod rebuild;
mod reduce;
mod run;
mod split;
mod support;
mod upgrade;
