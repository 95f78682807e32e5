//! `ttir check`.
