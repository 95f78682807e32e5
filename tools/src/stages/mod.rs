//! The versions of a module on its way through a compiler, from logs, pastes, files and folders.
//!
//! Each version is a *stage*. A verdict on the first says nothing of the others, so a command that needs one
//! refuses a file with several unless it is told which.

mod folder;
mod graft;
mod list;
mod programs;
mod reading;
mod several;
mod tt_xla;

pub(crate) use folder::in_compiler_order;
pub(crate) use list::Stage;
pub use list::{StageFile, Stages};
pub use reading::{ReadError, Reading};
pub use several::SeveralStages;
pub(crate) use several::{refuse_undumped, refuse_unpaired};
pub(crate) use tt_xla::ends_before_ttnn;
