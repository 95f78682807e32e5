//! What every format is read into.

use crate::files::error::Parsed;
use crate::files::stored::Lazy;

/// The values of a file. Each is one tensor, or one for each device.
pub(in crate::files) enum Contents {
    /// Values in order, without names.
    List(Vec<Vec<Lazy>>),
    /// Values by name. One that cannot be read does not spoil the others.
    Named(Vec<(String, Parsed<Vec<Lazy>>)>),
}
