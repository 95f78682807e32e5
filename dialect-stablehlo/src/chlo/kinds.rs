//! CHLO's attributes.

use ttir_ir::{Dims, Parameter, attr_kinds, attrs, enum_attr};

enum_attr! {
    /// Which relation a comparison tests.
    pub enum ComparisonDirection in "#chlo.comparison_direction" as "$value" {
        Eq = "EQ", Ne = "NE", Ge = "GE", Gt = "GT", Le = "LE", Lt = "LT",
    }
    /// The order that a comparison uses.
    pub enum ComparisonType in "#chlo.comparison_type" as "$value" {
        NoType = "NOTYPE", Float = "FLOAT", TotalOrder = "TOTALORDER", Signed = "SIGNED", Unsigned = "UNSIGNED",
    }
    /// How much speed a product may trade for accuracy.
    pub enum Precision in "#chlo.precision" as "$value" { Default = "DEFAULT", High = "HIGH", Highest = "HIGHEST" }
}

attrs! {
    /// The role of each dimension in a ragged product.
    #[derive(Default)]
    pub struct RaggedDotDimensions in "#chlo.ragged_dot" {
        lhs_batching_dimensions: Dims = Dims::new(),
        rhs_batching_dimensions: Dims = Dims::new(),
        lhs_contracting_dimensions: Dims = Dims::new(),
        rhs_contracting_dimensions: Dims = Dims::new(),
        /// The one dimension of `lhs` that is cut into groups.
        lhs_ragged_dimensions: Dims = Dims::new(),
        /// The dimension of `rhs`, if any, that has one index per group.
        rhs_group_dimensions: Dims = Dims::new(),
    };
}

attr_kinds! {
    /// The precision of each operand.
    Precisions = "[#chlo<precision ...>]", reads Vec<Precision>, takes &'a [Precision],
    spelled <Vec<Precision>>::SPELLING,
    |context, attr| Vec::from_attr(context, attr),
    |context, value| <Vec<Precision>>::SPELLING.make(context, value).ok();
}
