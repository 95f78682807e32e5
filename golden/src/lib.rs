//! Reference values for TTIR ops: semantics, CPU backends, checking and tensor files.
