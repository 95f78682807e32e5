//! CHLO's ops.

use ttir_ir::kinds::I64Array;
use ttir_ir::{OpError, OpRef, View, ensure, op_error};
use ttir_stablehlo::chlo::*;

use super::attributes::{comparison, operands, unsigned};
use super::elementwise::COMPLEX;
use super::region::Region;
use crate::formulas::joining::scan_in_order;
use crate::formulas::*;
use crate::{Draw, Expr, Graph, Number, SemanticsTable, Terms};

pub(super) fn define(table: &mut SemanticsTable) {
    table.bind::<Acos>(ACOS);
    table.bind::<Acosh>(ACOSH);
    table.bind::<Asin>(ASIN);
    table.bind::<Asinh>(ASINH);
    table.bind::<Atan>(ATAN);
    table.bind::<Atanh>(ATANH);
    table.bind::<Cosh>(COSH);
    table.bind::<Sinh>(SINH);
    table.bind::<Tan>(TAN);
    table.bind::<Square>(SQUARE);
    table.bind::<Conj>(CONVERT);
    table.bind::<BesselI1e>(BESSEL_I1E);
    table.bind::<Digamma>(DIGAMMA);
    table.bind::<Lgamma>(LGAMMA);
    table.bind::<Polygamma>(POLYGAMMA);
    table.bind::<Zeta>(ZETA);
    table.bind::<Erf>(ERF);
    table.bind::<Erfc>(ERFC);
    table.bind::<ErfInv>(ERF_INV);
    table.bind::<IsInf>(IS_INFINITE);
    table.bind::<IsNegInf>(IS_NEGATIVE_INFINITY);
    table.bind::<IsPosInf>(IS_POSITIVE_INFINITY);
    table.bind::<Mulhi>(MULTIPLY_HIGH);
    table.bind::<NextAfter>(NEXT_AFTER);
    table.bind::<BroadcastSelect>(SELECT);
    broadcasting::<BroadcastAdd>(table, ADD);
    broadcasting::<BroadcastSubtract>(table, SUBTRACT);
    broadcasting::<BroadcastMultiply>(table, MULTIPLY);
    broadcasting::<BroadcastDivide>(table, DIVIDE);
    broadcasting::<BroadcastRemainder>(table, REMAINDER);
    broadcasting::<BroadcastPower>(table, POW);
    broadcasting::<BroadcastAtan2>(table, ATAN2);
    broadcasting::<BroadcastMaximum>(table, MAXIMUM);
    broadcasting::<BroadcastMinimum>(table, MINIMUM);
    broadcasting::<BroadcastAnd>(table, BITWISE_AND);
    broadcasting::<BroadcastOr>(table, BITWISE_OR);
    broadcasting::<BroadcastXor>(table, BITWISE_XOR);
    broadcasting::<BroadcastShiftLeft>(table, SHIFT_LEFT);
    broadcasting::<BroadcastShiftRightArithmetic>(table, SHIFT_RIGHT_ARITHMETIC);
    broadcasting::<BroadcastShiftRightLogical>(table, SHIFT_RIGHT_LOGICAL);
    broadcasting::<BroadcastNextAfter>(table, NEXT_AFTER);
    broadcasting::<BroadcastPolygamma>(table, POLYGAMMA);
    broadcasting::<BroadcastZeta>(table, ZETA);
    table.bind_arranged::<BroadcastCompare, _>(
        COMPARE,
        |op| Ok(comparison(op.comparison_direction(), op.compare_type())),
        aligned,
    );
    table.undefined::<BroadcastComplex>(COMPLEX);
    table.undefined::<AsinAcosKernel>(COMPLEX);
    table.bind_with::<ConstantLike, _>(FULL, fill_value);
    table.bind_with::<TopK, _>(SORT, |_| Ok(Ranking { dim: -1, is_descending: true, promises_order: true }));
    table.define(ragged_dot).adds(Terms::Sum).draws("group_sizes", |op| {
        let rows = op
            .ragged_dot_dimension_numbers()
            .lhs_ragged_dimensions
            .first()
            .map(|&dim| op.lhs().ty().dim(dim));
        let groups = op.group_sizes().shape().last().map_or(1, |&groups| groups.max(1));
        Draw::Indices((rows.unwrap_or(0) / groups) as usize + 1)
    });
    table.define(scan);
}

fn broadcasting<V: View<'static> + 'static>(table: &mut SemanticsTable, formula: Formula) {
    table.bind_arranged::<V, _>(formula, |_| Ok(()), aligned);
}

/// The operand of lower rank has its dimensions where the op says, or else at the end.
fn aligned<'g>(op: OpRef<'_>, x: Expr<'g>) -> Expr<'g> {
    let rank = op.result_type(0).rank();
    match op.read::<I64Array>("broadcast_dimensions") {
        Some(places) if x.rank() < rank && places.len() == x.rank() => placed(x, &unsigned(places), rank),
        _ => x,
    }
}

fn fill_value(op: ConstantLike<'_>) -> Result<Number, OpError> {
    let (context, value) = (op.context(), op.value());
    let number = context.as_bool(value).map(Number::from).or_else(|| context.as_int(value).map(Number::from));
    number
        .or_else(|| context.as_float(value).map(Number::from))
        .ok_or_else(|| op_error!("its value is not a real number"))
}

fn ragged_dot<'g>(g: &'g Graph, op: RaggedDot<'_>) -> Result<Expr<'g>, OpError> {
    let dims = op.ragged_dot_dimension_numbers();
    ensure!(dims.lhs_ragged_dimensions.len() == 1, "it needs one ragged dimension");
    let contraction = Contraction {
        batch: [unsigned(&dims.lhs_batching_dimensions), unsigned(&dims.rhs_batching_dimensions)],
        summed: [unsigned(&dims.lhs_contracting_dimensions), unsigned(&dims.rhs_contracting_dimensions)],
    };
    let (ragged, own) = (dims.lhs_ragged_dimensions[0] as usize, unsigned(&dims.rhs_group_dimensions).pop());
    Ok(contraction.ragged([op.lhs(), op.rhs(), op.group_sizes()].map(|x| g.operand(x)), ragged, own))
}

fn scan<'g>(g: &'g Graph, op: Scan<'_>) -> Result<Vec<Expr<'g>>, OpError> {
    let (region, dim) = (Region::trace(*op, 0)?, op.dimension() as usize);
    let (inputs, starts) = (operands(g, op.inputs()), operands(g, op.inits()));
    let blank = |index| g.full(g.result_shape(index), 0, g.result_dtype(index));
    let outputs: Vec<_> = (0..op.results().len() - starts.len()).map(blank).collect();
    let len =
        inputs.iter().chain(&outputs).next().map_or(op.scan_dim_size().unwrap_or(0) as usize, |x| x.dim(dim));
    let step = |slices: &[Expr<'g>], carried: &[Expr<'g>]| region.run(g, &[slices, carried].concat());
    let carried = scan_in_order(g, [&inputs, &outputs, &starts], (dim, len), op.is_reverse(), &step);
    Ok([outputs, carried].concat())
}
