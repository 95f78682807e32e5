//! The one op of MLIR's `tensor` dialect that TTIR modules hold.

use ttir_ir::{DYNAMIC, OpError, Type, ensure, ops};

ops! {
    /// Builders of the `tensor` dialect.
    pub trait TensorOps in "tensor";

    /// A tensor whose contents are not specified. It takes the size of each dynamic dimension.
    TensorEmpty = tensor_empty as "empty" (dynamic_sizes: variadic_any) {} [PURE]
        => check(has_all_sizes), dynamic_shapes(), format("`(` $dynamic_sizes `)` attr-dict `:` type($result)");
}

fn has_all_sizes(op: TensorEmpty<'_>) -> Result<(), OpError> {
    let needed = op.result_type(0).shape().iter().filter(|&&size| size == DYNAMIC).count();
    let given = op.dynamic_sizes().len();
    ensure!(given == needed, "needs a size for each dynamic dimension: {needed}, not {given}");
    ensure!(op.dynamic_sizes().type_ids().all(|ty| ty == Type::INDEX), "needs sizes of type index");
    Ok(())
}
