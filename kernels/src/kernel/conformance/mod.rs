//! Seeded cases that compare any [`Backend`] with [`Reference`](crate::Reference), one function for each kind of kernel.
//!
//! ```
//! use ttir_kernels::{Reference, kernel::conformance};
//!
//! conformance::scatter(&Reference)?;
//! # Ok::<(), conformance::Failures>(())
//! ```
//!
//! Cases with `f64` are left out for a backend that lacks it. Except on the matrix unit, the sign of a zero
//! and the bits of a NaN are not compared, and a subnormal result may be zero.

pub(crate) mod case;
mod fused;
mod maps;
mod products;
mod rows;
mod steps;
mod unit;
pub(crate) mod values;
mod writes;

pub use case::Failures;
use case::check;

use crate::Backend;

/// Checks every step on every compute type, and [`Map`](super::Map) on every element type and many layouts.
pub fn map(backend: &dyn Backend) -> Result<(), Failures> {
    check(backend, steps::cases().into_iter().chain(maps::cases()))
}

/// Checks [`Store`](super::Store), on shared and unshared targets.
pub fn store(backend: &dyn Backend) -> Result<(), Failures> {
    check(backend, writes::stores())
}

/// Checks [`Scatter`](super::Scatter), with repeated and out-of-range indices.
pub fn scatter(backend: &dyn Backend) -> Result<(), Failures> {
    check(backend, writes::scatters())
}

/// Checks [`Reduce`](super::Reduce).
pub fn reduce(backend: &dyn Backend) -> Result<(), Failures> {
    check(backend, rows::reductions())
}

/// Checks [`Scan`](super::Scan).
pub fn scan(backend: &dyn Backend) -> Result<(), Failures> {
    check(backend, rows::scans())
}

/// Checks [`Sort`](super::Sort).
pub fn sort(backend: &dyn Backend) -> Result<(), Failures> {
    check(backend, rows::sorts())
}

/// Checks [`Matmul`](super::Matmul).
pub fn matmul(backend: &dyn Backend) -> Result<(), Failures> {
    check(backend, products::matmuls())
}

/// Checks a [`Matmul`](super::Matmul) on a [`MatrixUnit`](super::MatrixUnit), bit for bit, if the backend
/// asks for those.
pub fn matrix_unit(backend: &dyn Backend) -> Result<(), Failures> {
    if backend.supports_matrix_unit() { check(backend, unit::cases()) } else { Ok(()) }
}

/// Checks [`Conv`](super::Conv).
pub fn conv(backend: &dyn Backend) -> Result<(), Failures> {
    check(backend, products::convolutions())
}

/// Checks [`Rows`](super::Rows), in the sizes that the backend asks for.
pub fn fused_rows(backend: &dyn Backend) -> Result<(), Failures> {
    check(backend, fused::rows(backend))
}

/// Checks [`Attention`](super::Attention), in the sizes that the backend asks for.
pub fn attention(backend: &dyn Backend) -> Result<(), Failures> {
    check(backend, fused::attentions(backend))
}
