//! Lays values over the mesh and takes them off it, and finds replicas that differ.

use std::sync::{Arc, PoisonError};

use ttir_dialect::Mesh;
use ttir_ir::{Diagnostic, OpRef};

use super::evaluator::{Evaluator, MAX_DEVICES};
use super::value::Value;
use crate::formulas::collective::{Exchanged, WrongMesh};
use crate::semantics::Output;
use crate::{DType, EvalError, Expr, Graph, Number, Tiling};

impl Evaluator {
    /// Gives each device its tile of `whole`. An error names `op`.
    pub fn distribute(&self, op: OpRef<'_>, whole: &Value, tiling: &Tiling) -> Result<Value, EvalError> {
        self.retile(op, whole, tiling, Tiling::cut)
    }

    /// Joins the devices' `tiles`. Of replicas the first counts, and the others may be
    /// [compared](Self::comparing_replicas) with it. An error names `op`.
    pub fn assemble(&self, op: OpRef<'_>, tiles: &Value, tiling: &Tiling) -> Result<Value, EvalError> {
        self.retile(op, tiles, tiling, Tiling::join)
    }

    /// Compares the devices that should hold equal tensors, wherever tiles are joined. Floats may differ by
    /// the root of their type's precision, as a share of the largest, since each device may add in its own order.
    pub fn comparing_replicas(self) -> Self {
        Self { disagreements: Some(Arc::default()), ..self }
    }

    /// One error for each op at which [replicas](Self::comparing_replicas) have differed since the last call,
    /// in any clone of this evaluator.
    pub fn take_disagreements(&self) -> Vec<Diagnostic> {
        let Some(found) = &self.disagreements else { return Vec::new() };
        found.lock().unwrap_or_else(PoisonError::into_inner).drain(..).map(|(_, error)| error).collect()
    }

    fn retile(
        &self,
        op: OpRef<'_>,
        value: &Value,
        tiling: &Tiling,
        change: for<'g> fn(&Tiling, &[Expr<'g>]) -> Exchanged<'g>,
    ) -> Result<Value, EvalError> {
        let (devices, given, dtype) = (tiling.device_count(), value.shard_count(), value.dtype());
        let mesh = Mesh::new(1, devices).filter(|_| devices <= MAX_DEVICES && [1, devices].contains(&given));
        let mesh = mesh
            .ok_or_else(|| EvalError::at(op, format_args!("{given} tensors do not fit {devices} devices")))?;
        let graph = Graph::new(&self.engine, mesh, Default::default(), vec![(dtype, value.shape().into())]);
        let shards =
            change(tiling, &graph.shards_of(value)).map_err(|WrongMesh(why)| EvalError::at(op, why))?;
        self.compare_replicas(op, &graph);
        let shards = Output::Shards(shards)
            .into_distinct()
            .into_iter()
            .map(|shard| shard.lazy().cast(dtype))
            .collect();
        graph.launcher().outcome().map_err(|error| EvalError::backend(op, error))?;
        Ok(Value::new(dtype, shards))
    }

    /// Looks at the replicas that a formula of `op` has noted.
    pub(super) fn compare_replicas(&self, op: OpRef<'_>, graph: &Graph) {
        let (replicas, Some(found)) = (graph.take_replicas(), &self.disagreements) else { return };
        let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
        if found.iter().any(|(known, _)| *known == op.id()) {
            return;
        }
        let error = replicas.into_iter().find_map(|([first, second], [a, b])| {
            let [count] = graph.scoped(|| [differing(a, b, graph.result_dtype(0))]);
            let (count, all) = (count.peek()?.get(0).filter(|count| count.is_true())?, a.count());
            Some(op.error(format_args!(
                "needs devices {first} and {second} to hold equal tensors, but {count} of {all} elements differ"
            )))
        });
        found.extend(error.map(|error| (op.id(), error)));
    }
}

/// The number of elements that differ by more than rounding to `dtype` explains.
fn differing<'g>(a: Expr<'g>, b: Expr<'g>, dtype: DType) -> Expr<'g> {
    let [a, b] = [a, b].map(|x| x.stored().reshape(&[x.count()]));
    if !dtype.is_float() {
        return a.ne(b).cast(DType::I64).sum(&[0]);
    }
    let epsilon = Number::from_bits(dtype, Number::F64(1.0).to_bits(dtype) + 1).to_f64() - 1.0;
    let allowed = a.abs().lt(f64::INFINITY).select(a.abs(), 0.0).max(&[0]) * epsilon.sqrt();
    (!(a.eq(b) | a.ne(a) & b.ne(b) | (a - b).abs().le(allowed))).cast(DType::I64).sum(&[0])
}
