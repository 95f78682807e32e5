//! The tests of the three dialects, as one program.

mod builders;
mod files;
mod meshes;
mod refused;
mod text;
