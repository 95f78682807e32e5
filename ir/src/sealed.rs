//! Keeps a trait's methods to this crate, so that they are free to change.

/// Other crates cannot name this, so they can neither implement nor call a method that takes it.
pub struct Sealed;
