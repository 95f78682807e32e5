//! In the manner of StableHLO and Shardy: a custom form for each op.

#![allow(unreachable_pub, reason = "the kinds of `attr_kinds!` are public, and so what they read must be")]

use ttir_ir::kinds::*;
use ttir_ir::*;

use super::directives::*;

enum_attr! {
    pub(crate) enum Direction in "#hlo.direction" as "$value" { Less = "LT", Equal = "EQ" }
    pub(crate) enum Order in "#hlo.order" as "$value" { Float = "FLOAT", Total = "TOTAL" }
    pub enum Precision in "#hlo.precision" as "$value" { Low = "LOW", High = "HIGH" }
}

attr_kinds! {
    Precisions = "[precision]", reads Vec<Precision>, takes &'a [Precision], spelled <Vec<Precision>>::SPELLING,
    |context, attr| Vec::from_attr(context, attr),
    |context, value| Self::SPELLING.make(context, value).ok();
}

attrs! {
    pub(crate) struct Gather in "#hlo.gather" { offsets: Dims = Dims::new(), collapsed: Dims = Dims::new(), index: i64 = 0 };
    pub(crate) struct Contraction in "#hlo.contraction" { lhs: Dims, rhs: Dims } => format("`<` $lhs `x` $rhs `>`");
    pub(crate) struct Axis in "#hlo.axis" { name: String, size: i64 } => format("`` $name `` `=` `` $size");
    pub(crate) struct Grid in "#hlo.grid" { axes: Vec<Axis> } => format("`<` `[` $axes `]` `>`");
    pub(crate) struct Split in "#hlo.split" { axes: Vec<String>, is_open: bool }
        => format("`{` custom<Axes>($axes, $is_open) `}`"), directive("Axes", parse_axes, print_axes);
    pub(crate) struct Sharding in "#hlo.sharding" { grid: SymbolRef, splits: Vec<Split> }
        => format("`<` $grid `,` `[` $splits `]` `>`");
}

ops! {
    pub(crate) trait HloOps in "hlo";

    Constant = constant() { value: Elements } [PURE] => infer(like_value), format("attr-dict $value");
    Add = add(lhs, rhs) {} [PURE]
        => format("$lhs `,` $rhs attr-dict `:` custom<OneType>(type(operands), type(results))"),
        directive("OneType", parse_one_type, print_one_type);
    Compare = compare(lhs, rhs) { direction: Direction, order: Option<Order> } [PURE]
        => format("$direction `,` $lhs `,` $rhs (`,` $order^)? attr-dict `:` functional-type(operands, results)");
    Join = join(inputs: variadic) { dim: I64 } [PURE]
        => format("($inputs^ `,`)? `dim` `=` $dim attr-dict `:` functional-type(operands, results)");
    Dot = dot(lhs, rhs) { dims: Contraction, precision: Option<Precisions> } [PURE]
        => format("$lhs `,` $rhs `,` `over` `=` bare($dims) (`,` `precision` `=` `[` $precision^ `]`)? attr-dict
                   `:` functional-type(operands, results)");
    Slice = slice(input) { starts: I64Array, ends: I64Array } [PURE]
        => format("$input custom<Ranges>($starts, $ends) attr-dict `:` functional-type(operands, results)"),
        directive("Ranges", parse_ranges, print_ranges);
    Top = top(input) -> (values, indices) { k: I64, is_stable: Bool = true } [PURE]
        => format("`(` $input `,` `k` `=` $k (`,` `stable` `=` $is_stable^)? `)` attr-dict
                   `:` type($input) `->` `(` type($values) `,` type($indices) `)`");
    Barrier = barrier(inputs: variadic) -> (results: variadic) {} []
        => format("attr-dict ($inputs^ `:` functional-type($inputs, $results)):(`(` `)`)?");
    Composite = composite(inputs: variadic) -> (results: variadic) { label: Str } [] => variadic_regions("parts"),
        format("$label operands (` ` `(` $parts^ `)`)? attr-dict `:` functional-type(operands, results)");
    Reduce = reduce(input, start) { dims: I64Array } [PURE] => region("body"),
        format("`(` $input `from` $start `)` custom<Applies>(ref($start), $body) `over` $dims attr-dict
                `:` functional-type(operands, results)"),
        directive("Applies", parse_applies, print_applies);
    While = while_ as "while" (inputs: variadic) -> (results: variadic) {} [] => region("test"), region("body"),
        format("`` custom<Loop>($inputs, type($inputs), type($results), $test, $body) attr-dict-with-keyword"),
        directive("Loop", parse_loop, print_loop), format_only_if(|op| op.body().is_some());
    Give = give(values: variadic) -> () {} [TERMINATOR] => format("$values attr-dict (`:` type($values)^)?");
    NamedGrid = grid() -> () { sym_name: SymbolName, grid: Grid } [] => format("$sym_name `=` $grid attr-dict");
    Manual = manual(inputs: variadic) -> (results: variadic) { sharding: Sharding } [] => region("body"),
        format("`(` $inputs `)` `as` `` `=` `` $sharding with-arguments($body) attr-dict
                `:` functional-type(operands, results)");
}

fn like_value(op: Constant<'_>) -> Result<TensorType, OpError> {
    Ok(op.context().as_dense(op.value()).ok_or(OpError::new("needs data"))?.ty().clone())
}
