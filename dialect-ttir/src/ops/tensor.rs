//! The one op of MLIR's `tensor` dialect that TTIR modules hold.

use ttir_ir::text::{OP_SYNTAX, OpParser, OpPrinter, OpSyntax, ParseResult};
use ttir_ir::{DYNAMIC, OpError, OpRef, Type, ensure, ops};

ops! {
    /// Builders of the `tensor` dialect.
    pub trait TensorOps in "tensor";

    /// A tensor whose contents are not specified. It takes the size of each dynamic dimension.
    TensorEmpty = tensor_empty as "empty" (dynamic_sizes: variadic_any) {} [PURE]
        => check(has_all_sizes), dynamic_shapes(), column(&OP_SYNTAX, OpSyntax::new(parse_empty, print_empty));
}

fn has_all_sizes(op: TensorEmpty<'_>) -> Result<(), OpError> {
    let needed = op.result_type(0).shape().iter().filter(|&&size| size == DYNAMIC).count();
    let given = op.dynamic_sizes().len();
    ensure!(given == needed, "needs a size for each dynamic dimension: {needed}, not {given}");
    ensure!(op.dynamic_sizes().type_ids().all(|ty| ty == Type::INDEX), "needs sizes of type index");
    Ok(())
}

fn parse_empty(parser: &mut OpParser<'_, '_>) -> ParseResult<()> {
    parser.expect("(")?;
    let sizes = parser.operands()?;
    parser.expect(")")?;
    parser.add_operands(&sizes, &vec![Type::INDEX; sizes.len()])?;
    parser.attr_dict()?;
    parser.expect(":")?;
    let ty = parser.ty()?;
    parser.add_results(&[ty]);
    Ok(())
}

fn print_empty(printer: &mut OpPrinter<'_>, op: OpRef<'_>) {
    printer.text("(").values(op.operands()).text(")").attr_dict(&[]).text(" : ").ty(op.result(0).type_id());
}
