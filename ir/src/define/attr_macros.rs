//! The macros that declare a dialect's types, attributes and enums.

/// Declares a dialect's structured attributes. Each becomes a Rust struct with public fields, which is
/// also a kind of attribute for [`ops!`](crate::ops).
///
/// ```
/// use ttir_ir::{Context, Dims, OpError, Registry, attrs, ensure};
///
/// attrs! {
///     /// How a tensor is cut up.
///     pub struct Tiling in "#my.tiling" { grid: Dims, halo: i64 = 0, label: Option<String> }
///         => format("`<` dims($grid) (`,` struct($halo, $label)^)? `>`"), check(has_cores);
/// }
///
/// fn has_cores(tiling: &Tiling, _: &Context) -> Result<(), OpError> {
///     ensure!(!tiling.grid.contains(&0), "needs a core");
///     Ok(())
/// }
///
/// let registry = Registry::new();
/// registry.declare::<Tiling>()?;
/// let mut context = Context::with_registry(&registry);
/// let parsed = context.parse_attr("#my.tiling<8 x 8, halo = 0>")?;
/// let built = context.intern(&Tiling { grid: [8, 8][..].into(), halo: 0, label: None })?;
/// assert_eq!(parsed, built);
/// assert_eq!(context.spell(parsed), "#my.tiling<8x8>");
/// assert_eq!(context.read::<Tiling>(parsed).unwrap().grid[0], 8);
/// assert_eq!(context.parse_attr("#my.tiling<0>").unwrap_err().message, "'#my.tiling' needs a core");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// - **Fields** are `name: Type`, `name: Type = default` or `name: Option<Type>`, where `Type` is a
///   [`Parameter`](crate::Parameter). Where the text's name is no Rust name, give both: `kind as "type"`.
/// - **Rules** follow `=>`, and are calls of the methods of [`AttrDeclaration`](crate::AttrDeclaration).
///
/// Registering an op [declares](crate::Registry::declare) the attributes and types that it names.
/// As a plain [`AttrValue`](crate::AttrValue), an attribute is a dictionary of its fields, a list of all of
/// them, or its whole text.
#[macro_export]
macro_rules! attrs {
    ($($declarations:tt)*) => {
        $crate::__declared! { @structs attr $($declarations)* }
    };
}

/// Declares a dialect's types, as [`attrs!`](crate::attrs) declares its attributes.
///
/// In [`ops!`](crate::ops), `any<Name>` asks for a value of such a type, and an inference rule may return one.
///
/// ```
/// use ttir_ir::{Context, Registry, Type, types};
///
/// types! {
///     /// Orders ops that have effects.
///     pub struct Token in "!my.token" {};
///     /// Values that are still on their way.
///     pub struct Future in "!my.future" { values: Vec<Type> } => format("`<` $values `>`");
/// }
///
/// let registry = Registry::new();
/// registry.declare::<Future>()?;
/// let mut context = Context::with_registry(&registry);
/// let ty = context.parse_type("!my.future<f32,i1>")?;
/// assert_eq!(context.read(ty), Some(Future { values: vec![Type::F32, Type::I1] }));
/// assert_eq!(context.read::<Token>(ty), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[macro_export]
macro_rules! types {
    ($($declarations:tt)*) => {
        $crate::__declared! { @structs type $($declarations)* }
    };
}

/// Declares a Rust enum that is also a dialect attribute such as `#my.rounding<up>`, and its kind.
///
/// With `as "$value"` after the name, which is its format, it is written `#my<rounding up>`.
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
        $visibility:vis enum $name:ident in $text:literal $(as $format:literal)? {
            $($variant:ident = $case:literal),* $(,)?
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $visibility enum $name {
            $(#[doc = concat!("`", $case, "`")] $variant,)*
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

        $crate::__declared! {
            @keywords $name $text [$($format)?] [$($case),*] $crate::Spelling::Case(&[$($case),*]),
            |context, attr| Self::from_case(context.as_string(attr)?),
            |value| value.case()
        }
    )*};
}

/// Declares a set of flags that is also a dialect attribute such as `#my.access<read | write>`, and its
/// kind. The Rust type has the methods and operators of the `bitflags` crate, and the empty set is `none`.
///
/// ```
/// ttir_ir::flags_attr! {
///     /// What may be done with a buffer.
///     pub struct Access in "#my.access" { READ = 1 as "read", WRITE = 2 as "write" }
/// }
///
/// let mut context = ttir_ir::Context::new();
/// let both = context.intern(&(Access::WRITE | Access::READ))?;
/// assert_eq!(context.spell(both), "#my.access<read | write>");
/// # Ok::<(), ttir_ir::OpError>(())
/// ```
#[macro_export]
macro_rules! flags_attr {
    ($(
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident in $text:literal $(as $format:literal)? {
            $($flag:ident = $bits:literal as $case:literal),* $(,)?
        }
    )*) => {$(
        $crate::support::bitflags! {
            $(#[$meta])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            $visibility struct $name: u64 {
                $(#[doc = concat!("`", $case, "`")] const $flag = $bits;)*
            }
        }

        $crate::__declared! {
            @keywords $name $text [$($format)?] [] $crate::Spelling::Flags(&[$(($case, $bits)),*]),
            |context, attr| Self::from_bits(<u64 as $crate::Parameter>::from_attr(context, attr)?),
            |value| value.bits() as i64
        }
    )*};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __declared {
    (@structs $sort:tt $(
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident in $text:literal {
            $($(#[$field_meta:meta])* $field:ident $(as $spelled:literal)? : $ty:ty $(= $default:expr)?),* $(,)?
        }
        $(=> $($rule:ident($($argument:expr),*)),+)?;
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        #[allow(missing_docs)]
        $visibility struct $name {
            $($(#[$field_meta])* $visibility $field: $ty,)*
        }

        $crate::__declared! {
            @traits $sort $name Declared,
            $crate::AttrDeclaration::<$name>::new($text)
                $(.field::<$ty>($crate::__ops!(@name $field $($spelled)?), $crate::__declared!(@default $($default)?)))*
                $($(.$rule($($argument),*))+)?,
            |context, parameters| {
                let &[$($field),*] = parameters else { return None };
                Some(Self { $($field: $crate::support::Field::from_slot(context, $field)?),* })
            },
            |value| $crate::support::fields([$(
                ($crate::__ops!(@name $field $($spelled)?), $crate::support::Field::to_slot(&value.$field))
            ),*])
        }
        $crate::__declared! { @uses $sort $name $text [] }
    )*};

    (@default) => { None };
    (@default $default:expr) => { Some($default) };

    (@handle attr) => { $crate::Attr };
    (@handle type) => { $crate::Type };

    // An attribute whose one parameter is made of keywords. As a field of another, it is only those.
    (
        @keywords $name:ident $text:literal [$($format:literal)?] $cases:tt $spelling:expr,
        |$context:ident, $attr:ident| $read:expr, |$value:ident| $plain:expr
    ) => {
        $crate::__declared! {
            @traits attr $name Bare,
            $crate::AttrDeclaration::<$name>::new($text)
                .parameter("value", $spelling, false, None)
                .format("`<` $value `>`")
                $(.format($format))?,
            |$context, parameters| {
                let $attr = (*parameters.first()?)?;
                $read
            },
            |$value| $plain.into()
        }
        $crate::__declared! { @uses attr $name $text $cases }
    };

    (
        @traits $sort:tt $name:ident $spelling:ident, $declaration:expr,
        |$context:ident, $parameters:ident| $read:expr, |$value:ident| $plain:expr
    ) => {
        impl $crate::Declared for $name {
            type Handle = $crate::__declared!(@handle $sort);

            const DEFINITION: $crate::Definition = $crate::Definition(|| {
                static DETAILS: ::std::sync::LazyLock<$crate::support::Details> =
                    ::std::sync::LazyLock::new(|| $declaration.finish());
                &DETAILS
            });

            #[allow(unused_variables)]
            fn from_parameters($context: &$crate::Context, $parameters: &[Option<$crate::Attr>]) -> Option<Self> {
                $read
            }
        }

        impl $crate::Parameter for $name {
            const SPELLING: $crate::Spelling = $crate::Spelling::$spelling(<Self as $crate::Declared>::DEFINITION);

            fn from_attr(context: &$crate::Context, attr: $crate::Attr) -> Option<Self> {
                $crate::support::read_declared(context, attr)
            }

            #[allow(unused_variables)]
            fn to_value(&self) -> $crate::AttrValue {
                let $value = self;
                $plain
            }
        }
    };

    (@uses attr $name:ident $text:literal $cases:tt) => {
        impl From<$name> for $crate::AttrValue {
            fn from(value: $name) -> Self {
                $crate::Parameter::to_value(&value)
            }
        }

        impl $crate::AttrConstraint for $name {
            const NAME: &'static str = $text;
            const CASES: &'static [&'static str] = &$cases;
            const SPELLING: $crate::Spelling = $crate::Spelling::Declared(<Self as $crate::Declared>::DEFINITION);
            type Value<'m> = Self;
            type Arg<'a> = Self;

            fn read(context: &$crate::Context, attr: $crate::Attr) -> Option<Self> {
                context.read(attr)
            }

            fn make(context: &mut $crate::Context, value: &$crate::AttrValue) -> Option<$crate::Attr> {
                <Self as $crate::AttrConstraint>::SPELLING.make(context, value).ok()
            }
        }
    };

    (@uses type $name:ident $text:literal $cases:tt) => {
        impl From<$name> for $crate::ResultType {
            fn from(value: $name) -> Self {
                Self::Declared(<$name as $crate::Declared>::DEFINITION, $crate::Parameter::to_value(&value))
            }
        }
    };
}
