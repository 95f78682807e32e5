//! Runs one op's semantics, on every device that needs it.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::PoisonError;

use ttir_dialect::Mesh;
use ttir_ir::OpRef;

use super::{Evaluator, Outputs, Value, is_handle, stored_type};
use crate::chip::numbers::flushed;
use crate::chip::weights::Weights;
use crate::chip::{Guess, Plan, Setup};
use crate::kernel::Shape;
use crate::lazy::{Launcher, Lazy};
use crate::semantics::{ErasedFormula, HostFunction, MESH_ADVICE, Output, declared_mesh};
use crate::{DType, EvalError, Expr, Graph, Semantics};

/// The positions of the operands that `op` writes in place.
pub(super) fn written_positions(op: OpRef<'_>) -> Vec<usize> {
    let groups = op.def().into_iter().flat_map(|def| &def.operands).zip(op.operand_groups());
    let flags = groups.flat_map(|(group, values)| std::iter::repeat_n(group.is_written, values.len()));
    flags.enumerate().filter_map(|(position, is_written)| is_written.then_some(position)).collect()
}

/// One op, about to run.
pub(super) struct Job<'a> {
    evaluator: &'a Evaluator,
    op: OpRef<'a>,
    mesh: Mesh,
    written: Vec<usize>,
    /// The results, then the written operands.
    outputs: Vec<(DType, Shape)>,
    /// How a chip runs it, if one does.
    plan: Option<Plan>,
}

impl<'a> Job<'a> {
    pub(super) fn new(evaluator: &'a Evaluator, op: OpRef<'a>, mesh: Mesh) -> Result<Self, EvalError> {
        let written = written_positions(op);
        let outputs = op.results().iter().chain(written.iter().map(|&position| op.operand(position)));
        let outputs =
            outputs.map(stored_type).collect::<Result<_, _>>().map_err(|why| EvalError::at(op, why))?;
        Ok(Self { evaluator, op, mesh, written, outputs, plan: None })
    }

    pub(super) fn retype(&mut self, dtype: DType) {
        self.outputs.iter_mut().for_each(|output| output.0 = dtype);
    }

    /// Leaves each float that has a format unrounded, since rounding to its type first could move it to a tie.
    pub(super) fn defer_rounding(&mut self) {
        let written = self.written.iter().map(|&position| self.op.operand(position));
        for (declared, (dtype, _)) in self.op.results().iter().chain(written).zip(&mut self.outputs) {
            if dtype.is_float() && self.evaluator.format_of(declared).is_some() {
                *dtype = dtype.scalar().dtype();
            }
        }
    }

    /// Carries out [`Rounding::Never`](super::Rounding::Never). Constants keep their type, and so do
    /// floats that are only moved.
    pub(super) fn widen(&mut self, float: DType, semantics: &Semantics, operands: &mut [Value]) {
        if semantics.leeway.reads_bits {
            for (value, declared) in operands.iter_mut().zip(self.op.operands()) {
                *value = value.clone().cast(stored_type(declared).map_or(value.dtype(), |stored| stored.0));
            }
            return;
        }
        let tensors = operands.iter().zip(self.op.operands()).filter(|(_, declared)| !is_handle(*declared));
        for (output, _) in self.outputs.iter_mut().filter(|(output, _)| output.is_float()) {
            if *output != DType::F64
                && tensors.clone().any(|(it, _)| !semantics.moves_data || it.dtype() != *output)
            {
                *output = float;
            }
        }
    }

    /// Carries out [`Rounding::Chip`](super::Rounding::Chip).
    pub(super) fn plan(&mut self, setup: Setup, semantics: &Semantics, operands: &mut [Value]) {
        self.plan = Plan::of(self.op, semantics, setup);
        if self.plan.is_some_and(|plan| plan.flushes_operands()) {
            for value in operands.iter_mut().filter(|value| value.dtype().is_float()) {
                *value = self.evaluator.map(value, value.dtype(), flushed);
            }
        }
    }

    /// Output `index`, as the chip leaves it in memory.
    fn stored<'g>(&self, index: usize, x: Expr<'g>) -> Expr<'g> {
        let result = self.op.results().get(index).filter(|_| self.outputs[index].0.is_float());
        self.plan.zip(result).map_or(x, |(plan, result)| plan.store(x.float(), result))
    }

    pub(super) fn run_formula(
        self,
        formula: &ErasedFormula,
        operands: Vec<Value>,
    ) -> Result<Outputs, EvalError> {
        let dtypes = operands.iter().map(Value::dtype).chain(self.outputs.iter().map(|output| output.0));
        let is_f64 = dtypes.into_iter().any(|dtype| dtype == DType::F64);
        let leaves_backend = is_f64 && !self.evaluator.backend().supports_f64();
        if leaves_backend {
            self.note_fallback();
        }
        let operands_differ = operands.iter().any(|operand| operand.shard_count() > 1);
        let operands: HashMap<_, _> = self.op.operands().ids().zip(operands).collect();
        let graph = Graph::new(&self.evaluator.engine, self.mesh, operands, self.outputs.clone());
        let graph = if self.evaluator.rounding.keeps_types() { graph } else { graph.without_rounding() };
        let weights =
            self.evaluator.weight_format.map(|format| Weights::new(self.op, format, Guess::default()));
        let graph = graph.on_chip(self.plan).converting(weights);

        let mut shards = vec![Vec::new(); self.outputs.len()];
        for device in 0..self.mesh.device_count() {
            graph.restart(device);
            let outputs = catch_unwind(AssertUnwindSafe(|| formula(&graph, self.op)))
                .unwrap_or_else(|_| Err("its semantics panicked, which is a bug in its verifier".into()))
                .map_err(|why| EvalError::at(self.op, why))?;
            if graph.depends_on_mesh() && !self.evaluator.knows_mesh {
                return Err(EvalError::at(self.op, "it depends on the mesh"));
            }
            self.expect_outputs(outputs.len())?;
            self.evaluator.compare_replicas(self.op, &graph);
            let is_collective = outputs.iter().any(|output| matches!(output, Output::Shards(_)));
            for (index, (shards, output)) in shards.iter_mut().zip(outputs).enumerate() {
                shards
                    .extend(output.into_distinct().into_iter().map(|shard| self.stored(index, shard).lazy()));
            }
            if is_collective || !(operands_differ || graph.depends_on_device()) {
                break;
            }
        }
        graph.restart(0);
        let outputs = self.conclude(shards, leaves_backend, graph.launcher());
        graph.launcher().outcome().map_err(|error| EvalError::backend(self.op, error))?;
        outputs
    }

    pub(super) fn run_on_host(
        self,
        function: &HostFunction,
        operands: &[Value],
    ) -> Result<Outputs, EvalError> {
        let (evaluator, op) = (self.evaluator, self.op);
        if !evaluator.backend().supports_f64() {
            if !evaluator.allows_fallback {
                return Err(EvalError::at(op, "it runs only on the CPU, and falling back is switched off"));
            }
            self.note_fallback();
        }
        let fetched = operands.iter().map(|operand| evaluator.fetch(operand)).collect::<Result<Vec<_>, _>>();
        let fetched = fetched.map_err(|error| EvalError::backend(op, error))?;
        let mut shards = vec![Vec::new(); self.outputs.len()];
        for device in 0..fetched.iter().map(Vec::len).max().unwrap_or(1) {
            let tensors: Vec<_> =
                fetched.iter().map(|shards| shards[device % shards.len()].clone()).collect();
            let outputs = function(op, &tensors).map_err(|why| EvalError::at(op, why))?;
            self.expect_outputs(outputs.len())?;
            shards.iter_mut().zip(&outputs).for_each(|(shards, tensor)| shards.push(Lazy::of_tensor(tensor)));
        }
        self.conclude(shards, false, &Launcher::new(&evaluator.engine))
    }

    fn note_fallback(&self) {
        self.evaluator.fallbacks.lock().unwrap_or_else(PoisonError::into_inner).insert(self.op.name().into());
    }

    fn expect_outputs(&self, count: usize) -> Result<(), EvalError> {
        match self.outputs.len() {
            declared if declared == count => Ok(()),
            declared => Err(EvalError::at(self.op, format_args!("it gives {count} tensors, not {declared}"))),
        }
    }

    /// Rounds each output to its declared type. One that was computed on the CPU in place of the
    /// backend is stored now, or its users would follow it there. So is a softmax or a norm, or its
    /// users would decide the order of its sums, and so its last bits.
    fn conclude(
        &self,
        shards: Vec<Vec<Lazy>>,
        left_backend: bool,
        launcher: &Launcher,
    ) -> Result<Outputs, EvalError> {
        let mut results = Vec::with_capacity(shards.len());
        for (shards, (dtype, shape)) in shards.into_iter().zip(&self.outputs) {
            if let Some(misfit) = shards.iter().find(|shard| shard.shape() != &shape[..]) {
                return Err(self.misfit(misfit.shape(), shape));
            }
            results.push(Value::new(*dtype, shards).map(|shard| match shard.cast(*dtype) {
                rounded if left_backend && rounded.uses_f64() && rounded.is_computed() => {
                    rounded.stored(launcher)
                }
                rounded => rounded.settled(launcher),
            }));
        }
        let written = self.written.iter().copied().zip(results.split_off(self.op.results().len())).collect();
        Ok(Outputs { results, written })
    }

    fn misfit(&self, computed: &[usize], declared: &[usize]) -> EvalError {
        let why = format!("on a {} mesh it gives shape {computed:?}, but declares {declared:?}", self.mesh);
        let error = EvalError::at(self.op, why);
        match declared_mesh(self.op) {
            Ok(None) => error.with_note(MESH_ADVICE),
            _ => error,
        }
    }
}
