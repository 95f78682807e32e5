//! In the manner of StableHLO: optional groups, enums without brackets and variadic parts.

use ttir_ir::kinds::*;
use ttir_ir::*;

enum_attr! {
    pub(crate) enum Direction in "#hlo.direction" as "$value" { Less = "LT", Equal = "EQ" }
    pub(crate) enum Order in "#hlo.order" as "$value" { Float = "FLOAT", Total = "TOTAL" }
}

attrs! {
    pub(crate) struct Gather in "#hlo.gather" { offsets: Dims = Dims::new(), collapsed: Dims = Dims::new(), index: i64 = 0 };
}

ops! {
    pub(crate) trait HloOps in "hlo";

    Compare = compare(lhs, rhs) { direction: Direction, order: Option<Order> } [PURE]
        => format("$direction `,` $lhs `,` $rhs (`,` $order^)? attr-dict `:` functional-type(operands, results)");
    Join = join(inputs: variadic) { dim: I64 } [PURE] => format_only_if(|op| op.read::<I64>("dim") != Some(i64::MIN)),
        format("($inputs^ `,`)? `dim` `=` $dim attr-dict `:` functional-type(operands, results)");
    Barrier = barrier(inputs: variadic) -> (results: variadic) {} []
        => format("attr-dict ($inputs^ `:` functional-type($inputs, $results)):(`(` `)`)?");
    Composite = composite(inputs: variadic) -> (results: variadic) { label: Str } [] => variadic_regions("parts"),
        format("$label operands (` ` `(` $parts^ `)`)? attr-dict `:` functional-type(operands, results)");
    Scatter = scatter(inputs: variadic, indices, updates: variadic) -> () {} [EQUAL_VARIADIC_OPERANDS]
        => format("$inputs `at` $indices `from` $updates attr-dict");
    Give = give(values: variadic) -> () {} [TERMINATOR] => format("$values attr-dict (`:` type($values)^)?");
}
