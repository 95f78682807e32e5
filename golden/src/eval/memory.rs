//! Finds how much memory a function needs, by running it on a backend that only counts.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ttir_ir::dialects::Func;
use ttir_ir::{OpRef, View};

use super::{Evaluator, Value};
use crate::kernel::{Kernel, Scatter, Store};
use crate::lazy::{Engine, Launcher, Lazy, Source, count};
use crate::{Backend, BackendError, Buffer, DType, EvalError, Scalar, Storage};

impl Evaluator {
    /// The most bytes of tensors that are alive at once while `function` runs on `arguments` and its
    /// results are fetched, found without computing or loading anything.
    ///
    /// It is an error, at the op, if that is more than `limit`, or if an op cannot be evaluated.
    /// Nothing is counted after an op that runs on the host, whose operands would have to be real.
    pub fn peak_memory(&self, function: Func<'_>, arguments: &[Value], limit: u64) -> Result<u64, EvalError> {
        let (planner, usage) = self.planner(limit);
        let outcome = planner.run(function, arguments.iter().map(stand_in).collect()).and_then(|results| {
            let launcher = Launcher::new(&planner.engine);
            for result in results {
                let dtype = result.dtype();
                let shards = result.shards().iter().filter(|shard| !shard.is_empty());
                drop(shards.map(|shard| shard.clone().into_source(dtype, &launcher)).collect::<Vec<_>>());
            }
            launcher.outcome().map_err(|error| EvalError::backend(function.op(), error))
        });
        match outcome {
            Err(error) if !matches!(error.backend_error(), Some(BackendError::Unsupported(_))) => Err(error),
            _ => Ok(usage.peak.load(Relaxed)),
        }
    }

    /// Whether `op` itself allocates at most `limit` bytes.
    pub(crate) fn runs_within(&self, op: OpRef<'_>, operands: Vec<Value>, limit: u64) -> bool {
        self.planner(limit).0.eval(op, operands).is_ok()
    }

    fn planner(&self, limit: u64) -> (Self, Arc<Usage>) {
        let usage = Arc::new(Usage { limit, live: 0.into(), peak: 0.into() });
        let counter: Arc<dyn Backend> =
            Arc::new(Counter { usage: usage.clone(), precision: self.backend().precision() });
        let planner = Self { engine: Engine { backend: counter.clone(), host: counter }, ..self.clone() };
        (planner, usage)
    }
}

fn stand_in(argument: &Value) -> Value {
    let (dtype, len) = (argument.dtype(), count(argument.shape()));
    let shard = |_| {
        Lazy::whole(
            argument.shape(),
            Source::deferred(dtype, len, move |backend| backend.allocate(dtype, len)),
        )
    };
    Value::new(dtype, (0..argument.shard_count()).map(shard).collect())
}

struct Usage {
    limit: u64,
    live: AtomicU64,
    peak: AtomicU64,
}

struct Counter {
    usage: Arc<Usage>,
    precision: Scalar,
}

/// Stands for a buffer's bytes.
struct Claim {
    usage: Arc<Usage>,
    bytes: u64,
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.usage.live.fetch_sub(self.bytes, Relaxed);
    }
}

impl Backend for Counter {
    fn name(&self) -> &str {
        "counter"
    }

    fn precision(&self) -> Scalar {
        self.precision
    }

    fn upload(&self, dtype: DType, elements: &Storage) -> Result<Buffer, BackendError> {
        self.allocate(dtype, elements.bytes().len() / dtype.size())
    }

    fn download(&self, _: &Buffer) -> Result<Storage, BackendError> {
        Err(BackendError::Unsupported("no values are computed while memory is counted".into()))
    }

    fn allocate(&self, dtype: DType, len: usize) -> Result<Buffer, BackendError> {
        let (usage, bytes) = (self.usage.clone(), (len as u64).saturating_mul(dtype.size() as u64));
        let needed = usage.live.load(Relaxed).saturating_add(bytes);
        if needed > usage.limit {
            return Err(BackendError::OverBudget { needed, limit: usage.limit });
        }
        usage.live.store(needed, Relaxed);
        usage.peak.fetch_max(needed, Relaxed);
        Ok(Buffer::new(dtype, len, Claim { usage, bytes }))
    }

    fn run(&self, mut kernel: Kernel) -> Result<Buffer, BackendError> {
        if let Kernel::Store(Store { target, .. }) | Kernel::Scatter(Scatter { target, .. }) = &mut kernel
            && target.unique_memory::<Claim>().is_some()
        {
            return Ok(target.clone());
        }
        let (dtype, len) = kernel.output();
        self.allocate(dtype, len)
    }
}
