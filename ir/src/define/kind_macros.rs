//! The macro that declares kinds of attribute.

/// Declares attribute kinds, each from its name, what a view reads, what a builder takes, and the two
/// functions of [`AttrConstraint`](crate::AttrConstraint). `spelled` gives its [`Spelling`](crate::Spelling) in a
/// format, if that is shorter than the whole attribute.
///
/// ```
/// use ttir_ir::{AttrConstraint, kinds::I64};
///
/// ttir_ir::attr_kinds! {
///     /// An `i64` above zero.
///     Positive = "positive i64", reads i64, takes i64, spelled I64::SPELLING,
///     |context, attr| I64::read(context, attr).filter(|&value| value > 0),
///     |context, value| I64::make(context, value);
/// }
/// ```
#[macro_export]
macro_rules! attr_kinds {
    ($(
        $(#[$meta:meta])*
        $kind:ident = $name:literal, reads $value:ty, takes $arg:ty, $(spelled $spelling:expr,)?
        |$reader:pat_param, $attr:pat_param| $read:expr,
        |$writer:pat_param, $plain:pat_param| $make:expr;
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug)]
        pub struct $kind;

        impl $crate::AttrConstraint for $kind {
            const NAME: &'static str = $name;
            $(const SPELLING: $crate::Spelling = $spelling;)?
            type Value<'a> = $value;
            type Arg<'a> = $arg;

            fn read($reader: &$crate::Context, $attr: $crate::Attr) -> Option<Self::Value<'_>> {
                $read
            }

            fn make($writer: &mut $crate::Context, $plain: &$crate::AttrValue) -> Option<$crate::Attr> {
                $make
            }
        }
    )*};
}
