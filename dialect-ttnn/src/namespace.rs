//! TTNN's builder methods, apart from those of TTIR, which mostly have the same names.

use ttir_ir::Build;

/// What [`Namespace::ttnn`] gives: a method for each op of `ttnn`.
#[must_use]
pub struct Ttnn<'b, B: ?Sized>(pub(crate) &'b mut B);

/// Lets every builder say `b.ttnn().add(x, y)`, whatever other `add` is in scope.
pub trait Namespace: Build {
    /// The ops of TTNN.
    fn ttnn(&mut self) -> Ttnn<'_, Self> {
        Ttnn(self)
    }
}

impl<B: Build + ?Sized> Namespace for B {}
