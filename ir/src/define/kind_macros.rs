//! The macros that declare kinds of attribute.

/// Declares attribute kinds, each from its name, what a view reads, what a builder takes, and the two
/// functions of [`AttrConstraint`](crate::AttrConstraint).
///
/// ```
/// use ttir_ir::{AttrConstraint, kinds::I64};
///
/// ttir_ir::attr_kinds! {
///     /// An `i64` above zero.
///     Positive = "positive i64", reads i64, takes i64,
///     |context, attr| I64::read(context, attr).filter(|&value| value > 0),
///     |context, value| I64::make(context, value);
/// }
/// ```
#[macro_export]
macro_rules! attr_kinds {
    ($(
        $(#[$meta:meta])*
        $kind:ident = $name:literal, reads $value:ty, takes $arg:ty,
        |$reader:pat_param, $attr:pat_param| $read:expr,
        |$writer:pat_param, $plain:pat_param| $make:expr;
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug)]
        pub struct $kind;

        impl $crate::AttrConstraint for $kind {
            const NAME: &'static str = $name;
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

/// Declares a Rust enum that is also the kind of a dialect attribute such as `#my.rounding<up>`.
///
/// ```
/// ttir_ir::enum_attr! {
///     /// Which way to round.
///     pub enum Rounding in "#my.rounding" { Up = "up", Down = "down" }
/// }
///
/// assert_eq!(Rounding::from_case("up"), Some(Rounding::Up));
/// assert_eq!(Rounding::Down.case(), "down");
/// ```
#[macro_export]
macro_rules! enum_attr {
    ($(
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident in $prefix:literal { $($variant:ident = $case:literal),* $(,)? }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $visibility enum $name {
            $(#[doc = concat!("`", $prefix, "<", $case, ">`")] $variant,)*
        }

        impl $name {
            /// The case as the text format spells it.
            $visibility fn case(self) -> &'static str {
                match self { $(Self::$variant => $case,)* }
            }

            /// The value whose case is `case`.
            $visibility fn from_case(case: &str) -> Option<Self> {
                match case { $($case => Some(Self::$variant),)* _ => None }
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.write_str(self.case())
            }
        }

        impl From<$name> for $crate::AttrValue {
            fn from(value: $name) -> Self {
                value.case().into()
            }
        }

        impl $crate::AttrConstraint for $name {
            const NAME: &'static str = concat!($prefix, "<...>");
            const CASES: &'static [&'static str] = &[$($case),*];
            type Value<'m> = Self;
            type Arg<'a> = Self;

            fn read(context: &$crate::Context, attr: $crate::Attr) -> Option<Self> {
                Self::from_case($crate::kinds::opaque_body(context, attr, $prefix)?)
            }

            fn make(context: &mut $crate::Context, value: &$crate::AttrValue) -> Option<$crate::Attr> {
                let text = format!("{}<{}>", $prefix, Self::from_case(value.as_str()?)?);
                Some(context.intern_attr($crate::AttrKind::Opaque(&text)))
            }
        }
    )*};
}
