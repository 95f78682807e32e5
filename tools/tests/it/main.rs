//! Tests of the tools, and of what needs every crate.

mod backends;
mod bisect;
mod check;
mod completions;
mod encodings;
mod examples;
mod fused;
mod manual;
mod mutants;
mod numerics;
mod ops;
mod opt;
#[cfg(target_os = "linux")]
mod outputs;
mod packages;
mod pass_dumps;
mod pass_flags;
mod pass_reports;
mod passes;
mod pastes;
mod planted;
mod random_graphs;
mod rebuild;
mod reduce;
mod regions;
mod run;
mod samples;
mod split;
mod stages;
mod support;
mod threads;
mod upgrade;
