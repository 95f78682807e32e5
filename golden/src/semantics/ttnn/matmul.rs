//! Matrix products, and the activations that are fused into them.

use ttir_ir::{OpError, OpRef, ensure};
use ttir_ttnn::kinds::{MatmulProgramConfig, Str};
use ttir_ttnn::ops::{Linear, Matmul};

use super::activation;
use crate::formulas::MATMUL;
use crate::formulas::experts::gated_silu;
use crate::semantics::ttir::matmul::transposes;
use crate::{Expr, Graph, SemanticsTable};

/// Marks a product whose first half of columns is multiplied by the SiLU of the second.
pub(super) const GATED: &str = "ttnn.fused_swiglu";

pub(super) fn define(table: &mut SemanticsTable) {
    table.bind_with::<Matmul, _>(MATMUL, |op| transposes(*op)).computed_by(product);
    table.bind_with::<Linear, _>(MATMUL, |op| transposes(*op)).computed_by(product);
}

/// The runtime applies the op's own activation only if the program has none.
fn product<'g>(g: &'g Graph, op: OpRef<'_>) -> Result<Expr<'g>, OpError> {
    let transposes = transposes(op)?;
    let operands: Vec<_> =
        op.operands().tensors().iter().map(|x| (g.operand(x), g.operand_dtype(x))).collect();
    let product = if op.attr(GATED).is_none() {
        MATMUL.apply(g, &operands, transposes)[0].reshape(g.result_shape(0))
    } else {
        let columns = g.result_shape(0).last().copied().unwrap_or(0);
        let half = |start: usize| {
            let mut operands = operands.clone();
            for (position, (x, _)) in operands.iter_mut().enumerate().skip(1) {
                let dim = x.axis(if position == 1 && transposes[1] { -2 } else { -1 });
                ensure!(x.dim(dim) == 2 * columns, "with '{GATED}' it needs twice the columns of its result");
                *x = x.slice(dim, start..start + columns);
            }
            Ok(MATMUL.apply(g, &operands, transposes)[0])
        };
        gated_silu(half(columns)?, half(0)?)
    };
    let program = op.read::<MatmulProgramConfig>("matmul_program_config");
    match program.as_ref().and_then(|program| program.fused_activation()) {
        Some(fused) => activation::by_config(product, Some(fused)),
        None => activation::by_name(product, op.read::<Str>("activation")),
    }
}
