//! Ops that carry or name kernels of their own.

use ttir_ir::{OpError, TensorType, ops};

use super::traces::is_function;
use crate::kinds::*;

ops! {
    /// Builders of ops with their own kernels.
    pub trait KernelOps in "ttnn" on crate::Ttnn;

    /// Runs the kernels of `program`, which read and write its operands.
    Generic = generic(inputs_and_outputs: variadic, additional_args: variadic_any) -> () { program: AnyAttr }
        [NON_CACHEABLE | OPERAND_SEGMENT_SIZES];

    /// Calls `d2m_func`, a function that the compiler turns into kernels. `outputs` are the memory for the results.
    D2mSubgraph = d2m_subgraph(inputs: variadic, outputs: variadic) -> (results: variadic) { d2m_func: Symbol }
        [OPERAND_SEGMENT_SIZES]
        => shape(like_outputs), check_symbols(names_a_function),
        format(r"$d2m_func attr-dict `\n` `ins` `(` $inputs `:` type($inputs) `)`
                    `\n` `outs` `(` $outputs `:` type($outputs) `)` (`:` type($results)^)?");

    /// Runs a kernel that is written in tt-lang. `arg_roles` says which operands are its outputs.
    TtLangOp = tt_lang_op(inputs: variadic) -> (results: variadic) {
        kernel_id: Str, version_tag: Str, arg_roles: Str, shard_spec: Str = "", kernel_artifact: Option<Str>,
    } [DESTINATION_STYLE]
        => format("`(` $inputs `)` attr-dict `:` `(` type($inputs) `)` `->` `(` type($results) `)`");
}

fn like_outputs(op: D2mSubgraph<'_>) -> Result<Vec<TensorType>, OpError> {
    Ok(op.outputs().iter().map(|output| output.ty().clone()).collect())
}

fn names_a_function(op: D2mSubgraph<'_>) -> Result<(), OpError> {
    is_function(*op, op.d2m_func())
}
