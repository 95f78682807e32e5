//! The dialect, through its text format.

mod refused;
