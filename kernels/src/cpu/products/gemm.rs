//! The blocked product of two sets of lines, which both matmul and convolution come down to.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use ttir_tensor::DType;

use super::blocks::Block;
use super::lines::Lines;
use super::plan::{Plan, Size, TASK_COST};
use super::routines::Routines;
use super::task::Task;

/// Gives the left operand's rows and the right one's columns, for a matrix and a group.
pub(super) type Operands<'a> = dyn Fn(usize, usize) -> [Lines<'a>; 2] + Sync + 'a;

/// Fills `out` with the dot product of each row with each column.
pub(super) fn multiply(
    routines: &Routines,
    size: Size,
    operands: &Operands<'_>,
    output: DType,
    out: &mut [u8],
) {
    static PRODUCTS: AtomicU64 = AtomicU64::new(0);
    let product = PRODUCTS.fetch_add(1, Ordering::Relaxed);
    let plan = &Plan::new(routines, size, &operands(0, 0));
    let (height, width) = if plan.swapped { (plan.columns, plan.rows) } else { (plan.rows, plan.columns) };
    let run_block = |matrix, block: Block<'_>| {
        let [a, b] = operands(matrix, block.group);
        let (a, b) = ((a, block.rows.clone()), (b, block.columns.clone()));
        let ((row_source, rows), (column_source, columns)) = if plan.swapped { (b, a) } else { (a, b) };
        let whole = block.rows.len() == size.m && block.columns.len() == size.n;
        let successor = (whole && matrix + 1 < size.matrices)
            .then(|| operands(matrix + 1, 0)[usize::from(!plan.swapped)]);
        let (operand, k) = ((product, matrix, block.group), size.k);
        Task { routines, plan, k, output, operand, row_source, rows, column_source, columns, successor }
            .run(block);
    };
    let run_matrix = |(matrix, out): (usize, &mut [u8])| {
        let blocks = Block::cut(out, size, output.size(), height, width);
        match plan.cost < 2 * TASK_COST {
            true => blocks.into_iter().for_each(|block| run_block(matrix, block)),
            false => blocks.into_par_iter().with_max_len(1).for_each(|block| run_block(matrix, block)),
        }
    };
    let (matrix_bytes, together) = (out.len() / size.matrices, TASK_COST.div_ceil(plan.cost.max(1)));
    if size.matrices < 2 * together {
        out.chunks_mut(matrix_bytes).enumerate().for_each(run_matrix);
    } else {
        let matrices = out.par_chunks_mut(matrix_bytes).enumerate();
        matrices.with_min_len(together).with_max_len(4 * together).for_each(run_matrix);
    }
}
