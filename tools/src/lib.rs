//! The ttir checker and the ttir-opt pass driver.

mod backend;
pub mod cli;
pub mod opt;
mod outdated;
pub mod output;
pub mod reduce;
pub mod report;
pub mod source;
mod source_text;
mod specs;

pub use backend::BackendChoice;
