//! The TTIR dialect: op definitions, result inference, verifiers and passes.
