//! Typed views of ops.

use crate::OpRef;

/// A typed handle on one kind of op, as [`ops!`](crate::ops) declares them. [`OpRef`] is the view of
/// every op. A view's accessors may panic on an op that does not verify.
///
/// To register a function under the op that its parameter's type names, bound it twice: the first
/// bound lets the compiler find `V`, and the second makes it work for any module.
///
/// ```
/// use ttir_ir::{OpRef, View, dialects::Func};
///
/// fn erase<V: View<'static>>(
///     function: impl Fn(V) -> usize + for<'m> Fn(V::At<'m>) -> usize,
/// ) -> (&'static str, impl Fn(OpRef<'_>) -> usize) {
///     (V::NAME, move |op: OpRef<'_>| call::<V>(&function, op))
/// }
///
/// fn call<V: View<'static>>(function: &impl for<'m> Fn(V::At<'m>) -> usize, op: OpRef<'_>) -> usize {
///     function(View::wrap(op))
/// }
///
/// fn name_length(op: Func<'_>) -> usize {
///     op.sym_name().len()
/// }
///
/// assert_eq!(erase(name_length).0, "func.func");
/// ```
pub trait View<'m>: Copy {
    /// The op's full name; empty for [`OpRef`].
    const NAME: &'static str;

    /// The same view of a module that is borrowed for `'n`.
    type At<'n>: View<'n>;

    /// Views `op` without checking its name. [`OpRef::cast`] checks.
    fn wrap(op: OpRef<'m>) -> Self;

    /// The generic op.
    fn op(self) -> OpRef<'m>;

    /// Whether this is a view of `op`.
    fn matches(op: OpRef<'_>) -> bool {
        op.name() == Self::NAME
    }
}

impl<'m> View<'m> for OpRef<'m> {
    const NAME: &'static str = "";
    type At<'n> = OpRef<'n>;

    fn wrap(op: OpRef<'m>) -> Self {
        op
    }

    fn op(self) -> OpRef<'m> {
        self
    }

    fn matches(_: OpRef<'_>) -> bool {
        true
    }
}
