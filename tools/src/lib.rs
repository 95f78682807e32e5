//! The ttir checker and the ttir-opt pass driver.

mod backend;
pub mod cli;
pub mod opt;
pub mod output;
pub mod reduce;
pub mod report;
pub mod source;
mod specs;
mod source_text;

pub use backend::BackendChoice;
