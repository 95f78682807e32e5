//! Ops that manage memory and layouts, and the opaque kernel that writes into such memory.

use ttir_ir::text::{OP_SYNTAX, OpParser, OpPrinter, OpSyntax, ParseResult};
use ttir_ir::{OpError, OpRef, Type, TypeKind, ensure, kinds::*, op_error, ops};

use crate::kinds::{MemorySpace, MetalLayout};

ops! {
    /// Builders of ops that manage memory and layouts.
    pub trait StorageOps in "ttir";

    /// A tensor with unspecified elements, for another op to fill. Its golden is all zeros.
    Empty = empty() {} [COMPUTED_EFFECTS | CREATION | NON_CACHEABLE]
        => column(&OP_SYNTAX, OpSyntax::new(parse_empty, print_empty));
    /// A tensor with unspecified elements, in the `size` bytes at `address` of `memory_space`.
    /// Its golden is all zeros.
    Alloc = alloc() { address: I64, size: I64, memory_space: MemorySpace } [] => check(has_a_range);
    /// Releases the memory of a tensor.
    Dealloc = dealloc(result) -> () {} [];
    /// The values of `input` in the layout of `output`, converted to its element type as by `typecast`.
    /// If `output` is a memref, they are written there and the op has no result.
    ToLayout = to_layout(input: any, output: any) -> (results: variadic_any) { layout: Option<MetalLayout> }
        [COMPUTED_EFFECTS | DESTINATION_STYLE] => infer(like_output), check(has_shaped_values),
        column(&OP_SYNTAX, OpSyntax::new(parse_to_layout, print_to_layout));
    /// The same data, described by a Metal layout instead of a TTNN one, or the other way round.
    TtnnMetalLayoutCast = ttnn_metal_layout_cast(input: any) -> (result: any) {
        virtual_grid_inverse_mapping: Option<AffineMap>,
        virtual_grid_forward_mapping: Option<AffineMap>,
    } [PURE] => check(has_shaped_values), column(&OP_SYNTAX, OpSyntax::new(parse_cast, print_cast));
    /// Runs the tt-lang kernel `kernel_id`. `arg_roles` tags each operand, as in `"in,in,out"`, and each
    /// `out` gives a result. The module does not say what the kernel computes, so there is no golden.
    TtLangOp = tt_lang_op(inputs: variadic) -> (results: variadic) {
        kernel_id: Str, version_tag: Str, arg_roles: Str, shard_spec: Str = "",
    } [DESTINATION_STYLE] => infer(like_outs), column(&OP_SYNTAX, OpSyntax::new(parse_kernel, print_kernel));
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

/// `() : type`
fn parse_empty(parser: &mut OpParser<'_, '_>) -> ParseResult<()> {
    parser.expect("(")?;
    parser.expect(")")?;
    parser.attr_dict()?;
    let result = type_after(parser, ":")?;
    parser.add_results(&[result]);
    Ok(())
}

fn print_empty(printer: &mut OpPrinter<'_>, op: OpRef<'_>) {
    printer.text("()").attr_dict(&[]).text(" : ").types(op.results().type_ids());
}

/// `%input, %output : type into type hostInfo = #layout -> type`, where the last two parts are optional.
fn parse_to_layout(parser: &mut OpParser<'_, '_>) -> ParseResult<()> {
    let operands = parser.operands()?;
    let types = [type_after(parser, ":")?, type_after(parser, "into")?];
    parser.add_operands(&operands, &types)?;
    if parser.eat("hostInfo") {
        parser.expect("=")?;
        let layout = parser.attr()?;
        parser.set_property("layout", layout);
    }
    parser.attr_dict()?;
    if parser.eat("->") {
        let results = parser.types()?;
        parser.add_results(&results);
    }
    Ok(())
}

fn print_to_layout(printer: &mut OpPrinter<'_>, op: OpRef<'_>) {
    printer.text(" ").values(op.operands());
    printer.text(" : ").ty(op.operand(0).type_id()).text(" into ").ty(op.operand(1).type_id());
    if op.property("layout").is_some() {
        printer.text(" hostInfo = ").property("layout");
    }
    printer.attr_dict(&["layout"]);
    if !op.results().is_empty() {
        printer.text(" -> ").types(op.results().type_ids());
    }
}

/// `%input : type -> type`
fn parse_cast(parser: &mut OpParser<'_, '_>) -> ParseResult<()> {
    let input = parser.operand()?;
    parser.attr_dict()?;
    let (from, to) = (type_after(parser, ":")?, type_after(parser, "->")?);
    parser.add_results(&[to]);
    parser.add_operands(&[input], &[from])
}

fn print_cast(printer: &mut OpPrinter<'_>, op: OpRef<'_>) {
    printer.text(" ").values(op.operands()).attr_dict(&[]);
    printer.text(" : ").types(op.operands().type_ids()).text(" -> ").types(op.results().type_ids());
}

/// `(%inputs) {attributes} : (types) -> (types)`
fn parse_kernel(parser: &mut OpParser<'_, '_>) -> ParseResult<()> {
    parser.expect("(")?;
    let inputs = parser.operands()?;
    parser.expect(")")?;
    parser.attr_dict()?;
    parser.expect(":")?;
    parser.signature(&inputs)
}

fn print_kernel(printer: &mut OpPrinter<'_>, op: OpRef<'_>) {
    let defaults: &[&str] = if op.read::<Str>("shard_spec") == Some("") { &["shard_spec"] } else { &[] };
    printer.text("(").values(op.operands()).text(")").attr_dict(defaults);
    printer
        .text(" : (")
        .types(op.operands().type_ids())
        .text(") -> (")
        .types(op.results().type_ids())
        .text(")");
}

fn type_after(parser: &mut OpParser<'_, '_>, token: &str) -> ParseResult<Type> {
    parser.expect(token)?;
    parser.ty()
}
