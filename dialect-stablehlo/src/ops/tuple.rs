//! Tuples.

use ttir_ir::{kinds::*, ops};

use crate::syntax::types::{is_tuple_of_operands, parse_tuple_type, print_tuple_type};

ops! {
    /// Builders of ops on tuples.
    pub trait TupleOps in "stablehlo";

    /// One value that holds all of `members`.
    Tuple = tuple(members: variadic_any) -> (result: any) {} [PURE] => format("$members attr-dict `:` custom<Tuple>(type(operands), type(results))"),
        directive("Tuple", parse_tuple_type, print_tuple_type), format_only_if(is_tuple_of_operands);
    /// Member `index` of a tuple.
    GetTupleElement = get_tuple_element(operand: any) -> (result: any) { index: I32 } [PURE] => format("$operand `[` $index `]` attr-dict `:` functional-type(operands, results)");
}
