//! Build, parse and split TTIR modules, with a golden value for every op.
