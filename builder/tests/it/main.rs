//! Tests of the builder through its public API.

mod building;
mod goldens;
mod mesh;
mod regions;
mod saving;
mod splitting;
mod support;
