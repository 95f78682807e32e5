//! The methods of each dialect, apart from those of other dialects that have the same names.

use ttir_ir::Build;

/// What [`Namespaces::stablehlo`] gives: a method for each op of `stablehlo`.
#[must_use]
pub struct Stablehlo<'b, B: ?Sized>(pub(crate) &'b mut B);

/// What [`Namespaces::chlo`] gives: a method for each op of `chlo`.
#[must_use]
pub struct Chlo<'b, B: ?Sized>(pub(crate) &'b mut B);

/// What [`Namespaces::sdy`] gives: a method for each op of `sdy`.
#[must_use]
pub struct Sdy<'b, B: ?Sized>(pub(crate) &'b mut B);

/// Lets every builder say `b.stablehlo().add(x, y)`, whatever other `add` is in scope.
pub trait Namespaces: Build {
    /// The ops of StableHLO.
    fn stablehlo(&mut self) -> Stablehlo<'_, Self> {
        Stablehlo(self)
    }

    /// The ops of CHLO.
    fn chlo(&mut self) -> Chlo<'_, Self> {
        Chlo(self)
    }

    /// The ops of Shardy.
    fn sdy(&mut self) -> Sdy<'_, Self> {
        Sdy(self)
    }
}

impl<B: Build + ?Sized> Namespaces for B {}
