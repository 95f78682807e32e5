//! An arena-allocated SSA IR with an open op registry and MLIR's text format.
