//! The `ops!` macro. It expands to thin wrappers: the work is done by code that reads schemas.

/// Declares a family of ops. Each declaration yields a schema, a typed view and a builder method.
///
/// ```
/// use ttir_ir::{Build, ElementType, InsertPoint, Module, OpBuilder, OpError, Options, Registry, TensorType};
/// use ttir_ir::{ensure, kinds::*, ops};
///
/// ops! {
///     /// Builders of the `demo` dialect.
///     pub trait DemoOps in "demo";
///
///     /// A vector of `size` zeros.
///     Zeros = zeros() { size: I64 } [PURE] => shape(vector);
///     /// The sum of vectors, times `scale`.
///     Sum = sum(inputs: variadic) { scale: F32 = 1.0, label: Option<Str> } [PURE] => infer(common_type);
/// }
///
/// fn vector(op: Zeros<'_>) -> Result<TensorType, OpError> {
///     ensure!(op.size() >= 0, "cannot have {} elements", op.size());
///     Ok(TensorType::new([op.size()], ElementType::F32))
/// }
///
/// fn common_type(op: Sum<'_>) -> Result<TensorType, OpError> {
///     let first = op.inputs().first().ok_or(OpError::new("needs an input"))?.ty();
///     ensure!(op.inputs().iter().all(|input| input.ty() == first), "needs inputs of one type");
///     Ok(first.clone())
/// }
///
/// let registry = Registry::new();
/// register(&registry)?;
/// let mut module = Module::new(&registry);
/// let end = InsertPoint::End(module.body().id());
/// let mut b = OpBuilder::new(&mut module, end);
/// let (x, y) = (b.zeros(4)?, b.zeros(5)?);
/// assert_eq!(b.sum(&[x, y]).unwrap_err().to_string(), "'demo.sum' op needs inputs of one type");
/// let sum = b.with(Options::new().attr("scale", 0.5)).sum(&[x, x])?;
/// assert_eq!(module.value(sum).producer::<Sum<'_>>().unwrap().scale(), 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A declaration reads `View = name(operands) -> (results) { attributes } [TRAITS] => rules;`.
///
/// - **Names.** Where the text format's name is no Rust name, give both: `where_ as "where"`,
///   `numeric_stable as "numericStable": Bool`.
/// - **Operands** are ranked tensors: `x`, `x: optional`, `x: variadic`, or `x: written` and
///   `x: optional_written` for one that is changed in place. `any`, `optional_any` and `variadic_any` take values of any type, and
///   `any<Token>` and so on take those of a type that [`types!`](crate::types) declares.
/// - **Results** are written like operands. Without `-> (...)` there is one tensor, called `result`.
/// - **Attributes** are `name: Kind`, `name: Kind = default` or `name: Option<Kind>`, where `Kind` is
///   an [`AttrConstraint`](crate::AttrConstraint) in scope.
/// - **Traits** are the constants of [`Traits`](crate::Traits), joined by `|`.
/// - **Rules** are calls of the methods of [`OpDeclaration`](crate::OpDeclaration), joined by commas:
///   `infer(f)`, `shape(f)`, `suggest(f)`, `check(f)`, `like("op")`, `dynamic_shapes()`, `regions(1)`, `calls("callee")`,
///   `format("..")` and so on.
///
/// The view has an accessor per operand and attribute, and dereferences to [`OpRef`](crate::OpRef).
/// The builder method takes the operands and then the required attributes, and returns the result, a
/// tuple of several, or the op if there is none. [`Build::with`](crate::Build::with) gives the rest.
/// The macro also defines `fn register(&Registry)`, so a Rust module holds one family.
///
/// Two dialects' traits cannot both be in scope if they share an op's name. With `in "demo" on Demo;` the methods are
/// also those of your `struct Demo<'b, B: ?Sized>(&'b mut B)`, where nothing else has their names.
#[macro_export]
macro_rules! ops {
    (
        $(#[$family_meta:meta])*
        $visibility:vis trait $family:ident in $dialect:literal $(on $($namespace:ident)::+)?;
        $(
            $(#[doc = $doc:literal])*
            $view:ident = $method:ident $(as $spelled:literal)?
            ($($operand:ident $(: $count:ident $(<$operand_type:ident>)?)?),* $(,)?)
            $(-> ($($result:ident $(: $result_count:ident $(<$result_type:ident>)?)?),* $(,)?))?
            {$($attr:ident $(as $attr_spelled:literal)? : $kind:ident $(<$inner:ident>)? $(= $default:expr)?),* $(,)?}
            [$($flag:ident)|*]
            $(=> $($rule:ident($($argument:expr),*)),+)?;
        )*
    ) => {
        $(
            $(#[doc = $doc])*
            #[derive(Clone, Copy, Debug)]
            #[allow(dead_code)]
            $visibility struct $view<'m>($crate::OpRef<'m>);

            impl<'m> $crate::View<'m> for $view<'m> {
                const NAME: &'static str = concat!($dialect, ".", $crate::__ops!(@name $method $($spelled)?));
                type At<'n> = $view<'n>;

                fn wrap(op: $crate::OpRef<'m>) -> Self {
                    Self(op)
                }

                fn op(self) -> $crate::OpRef<'m> {
                    self.0
                }
            }

            impl<'m> ::std::ops::Deref for $view<'m> {
                type Target = $crate::OpRef<'m>;

                fn deref(&self) -> &Self::Target {
                    &self.0
                }
            }

            #[allow(dead_code, clippy::wrong_self_convention)]
            impl<'m> $view<'m> {
                $(
                    #[doc = concat!("The operand `", stringify!($operand), "`.")]
                    $visibility fn $operand(self) -> $crate::__ops!(@operand_type 'm $($count)?) {
                        $crate::support::operand(self.0, stringify!($operand))
                    }
                )*
                $(
                    #[doc = concat!("The attribute `", $crate::__ops!(@name $attr $($attr_spelled)?), "`.")]
                    $visibility fn $attr(self) -> $crate::__ops!(@attr_type 'm $kind $($inner)?) {
                        $crate::__ops!(@read self.0, $crate::__ops!(@name $attr $($attr_spelled)?), $kind $($inner)?)
                    }
                )*
            }
        )*

        $(#[$family_meta])*
        #[allow(dead_code, unused_parens, clippy::too_many_arguments, clippy::type_complexity)]
        $visibility trait $family: $crate::Build {$(
            $crate::__ops! {
                @method [$([$attr [$($attr_spelled)?] $kind $($inner)? $(= $default)?])*] []
                [$($doc)*] $view $method [$($operand [$($count)?])*] [$(($([$($result_count)?])*))?]
            }
        )*}

        impl<AnyBuilder: $crate::Build + ?Sized> $family for AnyBuilder {}

        $crate::__ops! {
            @namespace [$($($namespace)::+)?] $({
                [$([$attr [$($attr_spelled)?] $kind $($inner)? $(= $default)?])*] []
                [$($doc)*] $family::$method [$($operand [$($count)?])*] [$(($([$($result_count)?])*))?]
            })*
        }

        /// Adds the ops of this family to `registry`.
        #[allow(unreachable_pub)]
        $visibility fn register(registry: &$crate::Registry) -> ::std::result::Result<(), $crate::RegistryError> {
            $(
                $crate::support::declare(
                    <$view<'_> as $crate::View<'_>>::NAME,
                    &[$($doc),*],
                    &[$($crate::__ops!(@group $operand $($count $($operand_type)?)?)),*],
                    $crate::__ops!(@results $(($($result [$($result_count $($result_type)?)?])*))?),
                    &[$(
                        $crate::__ops!(@spec $crate::__ops!(@name $attr $($attr_spelled)?), $kind $($inner)?)
                            $(.with_default($default))?
                    ),*],
                    &[$($crate::Traits::$flag),*],
                )
                $($(.$rule($($argument),*))+)?
                .register(registry)?;
            )*
            Ok(())
        }
    };
}

/// Joins the families of a dialect, each of which is a Rust module that holds one [`ops!`](crate::ops).
///
/// `families! { pub mod builders; shape: ShapeOps, .. }` re-exports every view, puts the traits of the builder
/// methods into `builders`, and defines a `register` for the crate that adds all the ops.
#[macro_export]
macro_rules! families {
    ($visibility:vis mod $module:ident; $($family:ident: $builders:ident,)*) => {
        $(pub use self::$family::*;)*

        /// The traits that give every builder a method per op.
        $visibility mod $module {
            $(pub use super::$family::$builders;)*
        }

        #[allow(hidden_glob_reexports, reason = "it stands in for the `register` of each family")]
        pub(crate) fn register(registry: &$crate::Registry) -> ::std::result::Result<(), $crate::RegistryError> {
            $(self::$family::register(registry)?;)*
            Ok(())
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __ops {
    (@name $name:ident) => { stringify!($name) };
    (@name $name:ident $spelled:literal) => { $spelled };

    (@group $name:ident) => { $crate::__ops!(@group $name single) };
    (@group $name:ident $count:ident) => { (stringify!($name), $crate::support::Group::$count, None) };
    (@group $name:ident $count:ident $declared:ident) => {
        (stringify!($name), $crate::support::Group::$count, $crate::support::type_definition::<$declared>())
    };

    (@results) => { &[$crate::__ops!(@group result)] };
    (@results ($($result:ident [$($kind:ident)*])*)) => { &[$($crate::__ops!(@group $result $($kind)*)),*] };

    (@operand_type $m:lifetime $(written)?) => { $crate::TensorRef<$m> };
    (@operand_type $m:lifetime $(optional)? $(optional_written)?) => { Option<$crate::TensorRef<$m>> };
    (@operand_type $m:lifetime variadic) => { $crate::Tensors<$m> };
    (@operand_type $m:lifetime any) => { $crate::ValueRef<$m> };
    (@operand_type $m:lifetime optional_any) => { Option<$crate::ValueRef<$m>> };
    (@operand_type $m:lifetime variadic_any) => { $crate::Values<$m> };

    (@parameter $(written)? $(any)?) => { $crate::ValueId };
    (@parameter $(optional)? $(optional_written)? $(optional_any)?) => { impl Into<Option<$crate::ValueId>> };
    (@parameter $(variadic)? $(variadic_any)?) => { &[$crate::ValueId] };

    (@slice $operand:ident $(written)? $(any)?) => { &[$operand] };
    (@slice $operand:ident $(optional)? $(optional_written)? $(optional_any)?) => { $operand.into().as_slice() };
    (@slice $operand:ident $(variadic)? $(variadic_any)?) => { $operand };

    (@returned $(any)?) => { $crate::ValueId };
    (@returned $(optional)? $(optional_any)?) => { Option<$crate::ValueId> };
    (@returned $(variadic)? $(variadic_any)?) => { Vec<$crate::ValueId> };

    (@return_type) => { $crate::ValueId };
    (@return_type ()) => { $crate::OpId };
    (@return_type ($([$($count:ident)?])+)) => { ($($crate::__ops!(@returned $($count)?)),+) };

    (@return $results:ident) => { $results.take() };
    (@return $results:ident ()) => { $results.op() };
    (@return $results:ident ($([$($count:ident)?])+)) => {
        ($($results.take::<$crate::__ops!(@returned $($count)?)>()),+)
    };

    (@attr_type $m:lifetime Option $kind:ident) => { Option<<$kind as $crate::AttrConstraint>::Value<$m>> };
    (@attr_type $m:lifetime $kind:ident) => { <$kind as $crate::AttrConstraint>::Value<$m> };

    (@read $op:expr, $name:expr, Option $kind:ident) => { $op.read::<$kind>($name) };
    (@read $op:expr, $name:expr, $kind:ident) => { $crate::support::attribute::<$kind>($op, $name) };

    (@spec $name:expr, Option $kind:ident) => { $crate::AttrSpec::optional::<$kind>($name) };
    (@spec $name:expr, $kind:ident) => { $crate::AttrSpec::required::<$kind>($name) };

    (@namespace [] $($op:tt)*) => {};
    (@namespace [$($namespace:ident)::+] $({ $($op:tt)* })*) => {
        #[allow(dead_code, unused_parens, clippy::too_many_arguments, clippy::type_complexity)]
        impl<AnyBuilder: $crate::Build + ?Sized> $($namespace)::+<'_, AnyBuilder> {
            $($crate::__ops! { @method $($op)* })*
        }
    };

    // Moves the required attributes from the first list to the second, and drops the others.
    (@method [[$attr:ident $spelled:tt $kind:ident] $($rest:tt)*] [$($required:tt)*] $($op:tt)*) => {
        $crate::__ops! { @method [$($rest)*] [$($required)* $attr $spelled $kind] $($op)* }
    };
    (@method [$skipped:tt $($rest:tt)*] $($op:tt)*) => {
        $crate::__ops! { @method [$($rest)*] $($op)* }
    };
    (
        @method [] [$($attr:ident [$($spelled:literal)?] $kind:ident)*]
        [$($doc:literal)*] $view:ident $method:ident [$($operand:ident [$($count:ident)?])*] [$($results:tt)?]
    ) => {
        $(#[doc = $doc])*
        fn $method(
            &mut self,
            $($operand: $crate::__ops!(@parameter $($count)?),)*
            $($attr: <$kind as $crate::AttrConstraint>::Arg<'_>,)*
        ) -> ::std::result::Result<$crate::__ops!(@return_type $($results)?), Self::Error> {
            let op = self.build($crate::OpRequest::new(
                <$view<'_> as $crate::View<'_>>::NAME,
                &[$($crate::__ops!(@slice $operand $($count)?)),*],
                $crate::Options::new() $(.attr($crate::__ops!(@name $attr $($spelled)?), $attr))*,
            ))?;
            #[allow(unused_mut)]
            let mut results = $crate::support::Results::new(self.module().op(op));
            Ok($crate::__ops!(@return results $($results)?))
        }
    };
    (
        @method [] [$($attr:ident $spelled:tt $kind:ident)*]
        [$($doc:literal)*] $family:ident::$method:ident [$($operand:ident [$($count:ident)?])*] [$($results:tt)?]
    ) => {
        $(#[doc = $doc])*
        pub fn $method(
            &mut self,
            $($operand: $crate::__ops!(@parameter $($count)?),)*
            $($attr: <$kind as $crate::AttrConstraint>::Arg<'_>,)*
        ) -> ::std::result::Result<$crate::__ops!(@return_type $($results)?), AnyBuilder::Error> {
            $family::$method(self.0, $($operand,)* $($attr,)*)
        }
    };
}
