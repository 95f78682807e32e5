//! Branches, loops and calls, and the ops that have no values here.

use ttir_stablehlo::ops::*;

use crate::{Control, SemanticsTable};

const TUPLES: &str = "tuples have no values here";
const TRANSFERS: &str = "tokens, and the transfers that they order, are not simulated";
const ASYNC: &str = "asynchronous ops are not simulated";
const LINEAR_ALGEBRA: &str = "factorizations, solvers and Fourier transforms have no values here";

pub(super) fn define(table: &mut SemanticsTable) {
    table.control::<If>(Control::Branch);
    table.control::<Case>(Control::Branch);
    table.control::<While>(Control::Loop);
    table.control::<Composite>(Control::Call);
    table.identity::<OptimizationBarrier>();
    table.undefined::<Tuple>(TUPLES);
    table.undefined::<GetTupleElement>(TUPLES);
    table.undefined::<CreateToken>(TRANSFERS);
    table.undefined::<AfterAll>(TRANSFERS);
    table.undefined::<Infeed>(TRANSFERS);
    table.undefined::<Outfeed>(TRANSFERS);
    table.undefined::<Send>(TRANSFERS);
    table.undefined::<Recv>(TRANSFERS);
    table.undefined::<AsyncStart>(ASYNC);
    table.undefined::<AsyncDone>(ASYNC);
    table.undefined::<Cholesky>(LINEAR_ALGEBRA);
    table.undefined::<TriangularSolve>(LINEAR_ALGEBRA);
    table.undefined::<Fft>(LINEAR_ALGEBRA);
}
