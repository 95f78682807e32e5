//! Ops that manage memory and layouts, and the opaque kernel that writes into such memory.

use ttir_ir::{OpError, OpRef, Type, TypeKind, ensure, kinds::*, op_error, ops};

use crate::kinds::{MemorySpace, MetalLayout};

ops! {
    /// Builders of ops that manage memory and layouts.
    pub trait StorageOps in "ttir";

    /// A tensor with unspecified elements, for another op to fill. Its golden is all zeros.
    Empty = empty() {} [COMPUTED_EFFECTS | CREATION | NON_CACHEABLE]
        => format("`(` `)` attr-dict `:` type($result)");
    /// A tensor with unspecified elements, in the `size` bytes at `address` of `memory_space`.
    /// Its golden is all zeros.
    Alloc = alloc() { address: I64, size: I64, memory_space: MemorySpace } [] => check(has_a_range);
    /// Releases the memory of a tensor.
    Dealloc = dealloc(result) -> () {} [];
    /// The values of `input` in the layout of `output`, converted to its element type as by `typecast`.
    /// If `output` is a memref, they are written there and the op has no result.
    ToLayout = to_layout(input: any, output: any) -> (results: variadic_any) { layout: Option<MetalLayout> }
        [COMPUTED_EFFECTS | DESTINATION_STYLE] => infer(like_output), check(has_shaped_values),
        format("operands `:` type($input) `into` type($output) (`hostInfo` `=` qualified($layout)^)?
                attr-dict (`->` type($results)^)?");
    /// The same data, described by a Metal layout instead of a TTNN one, or the other way round.
    TtnnMetalLayoutCast = ttnn_metal_layout_cast(input: any) -> (result: any) {
        virtual_grid_inverse_mapping: Option<AffineMap>,
        virtual_grid_forward_mapping: Option<AffineMap>,
    } [PURE] => check(has_shaped_values), format("$input attr-dict `:` type($input) `->` type($result)");
    /// Runs the tt-lang kernel `kernel_id`. `arg_roles` tags each operand, as in `"in,in,out"`, and each
    /// `out` gives a result. The module does not say what the kernel computes, so there is no golden.
    TtLangOp = tt_lang_op(inputs: variadic) -> (results: variadic) {
        kernel_id: Str, version_tag: Str, arg_roles: Str, shard_spec: Str = "",
    } [DESTINATION_STYLE] => infer(like_outs),
        format("`(` $inputs `)` attr-dict `:` `(` type($inputs) `)` `->` `(` type($results) `)`");
}

fn has_a_range(op: Alloc<'_>) -> Result<(), OpError> {
    let (address, size) = (op.address(), op.size());
    let fits = address >= 0 && size > 0 && address.checked_add(size).is_some();
    ensure!(fits, "cannot allocate {size} bytes at address {address}");
    Ok(())
}

fn like_output(op: ToLayout<'_>) -> Result<Vec<Type>, OpError> {
    Ok(op.output().as_tensor().map(|output| output.type_id()).into_iter().collect())
}

fn has_shaped_values(op: OpRef<'_>) -> Result<(), OpError> {
    let is_shaped = |ty| matches!(op.context().type_kind(ty), TypeKind::Tensor(_) | TypeKind::MemRef { .. });
    ensure!(
        op.operands().type_ids().chain(op.results().type_ids()).all(is_shaped),
        "needs ranked tensors or memrefs"
    );
    Ok(())
}

fn like_outs(op: TtLangOp<'_>) -> Result<Vec<Type>, OpError> {
    let roles: Vec<_> = op.arg_roles().split(',').map(str::trim).collect();
    let operands = op.inputs();
    ensure!(roles.len() == operands.len(), "has {} roles for {} operands", roles.len(), operands.len());
    let first_out = roles.iter().position(|&role| role != "in");
    let first_out = first_out.ok_or_else(|| op_error!("needs an operand with the role \"out\""))?;
    let are_outs = roles[first_out..].iter().all(|&role| role == "out");
    ensure!(are_outs, "needs its \"in\" roles first and then only \"out\", but has {:?}", op.arg_roles());
    Ok(operands.type_ids().skip(first_out).collect())
}
