//! Finds how much memory a function needs, by running it on a backend that only counts.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ttir_ir::dialects::Func;
use ttir_ir::{OpRef, View};

use super::{Evaluator, Value};
use crate::kernel::{AttentionSize, Kernel, RowsSize, Scatter, Store};
use crate::lazy::{Engine, Launcher, Lazy, Source, count};
use crate::{Backend, BackendError, Buffer, DType, EvalError, Scalar, Storage};

impl Evaluator {
    /// The most bytes of tensors that are alive at once while `function` runs on `arguments` and its
    /// results are fetched, found without computing or loading anything.
    ///
    /// It is an error, at the op, if that is more than `limit`, or if an op cannot be evaluated.
    /// Every branch is counted, and one round of each loop.
    /// Nothing is counted after an op that runs on the host, whose operands would have to be real.
    ///
    /// ```
    /// use ttir_golden::{Entry, Evaluator};
    ///
    /// let text = r#"func.func @main() -> tensor<1024x1024x1024xf32> {
    ///   %0 = "ttir.rand"() <{size = [1024 : i32, 1024 : i32, 1024 : i32]}> : () -> tensor<1024x1024x1024xf32>
    ///   return %0 : tensor<1024x1024x1024xf32>
    /// }"#;
    /// let module = ttir_ir::text::parse_module(&ttir_golden::registry(), text, &Default::default())?;
    /// let (evaluator, function) = (Evaluator::default(), Entry::public(&module)[0].function());
    /// assert_eq!(evaluator.peak_memory(function, &[], u64::MAX)?, 4 << 30);
    /// assert!(evaluator.peak_memory(function, &[], 1 << 30).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn peak_memory(&self, function: Func<'_>, arguments: &[Value], limit: u64) -> Result<u64, EvalError> {
        Ok(self.rehearse(function, arguments, limit)?.peak.load(Relaxed))
    }

    /// The [work](Kernel::work) of the kernels that `function` runs on `arguments`, counted as
    /// [`peak_memory`](Self::peak_memory) counts bytes. Kernels that give `f64` are left out, since no GPU takes them.
    pub fn work(&self, function: Func<'_>, arguments: &[Value]) -> Result<u64, EvalError> {
        Ok(self.rehearse(function, arguments, u64::MAX)?.work.load(Relaxed))
    }

    fn rehearse(&self, function: Func<'_>, arguments: &[Value], limit: u64) -> Result<Arc<Usage>, EvalError> {
        let (planner, usage) = self.planner(limit);
        let outcome = planner.run(function, arguments.iter().map(stand_in).collect()).and_then(|results| {
            let launcher = Launcher::new(&planner.engine);
            let fetched = results.into_iter().try_for_each(|result| planner.count_fetch(&result, &launcher));
            launcher.outcome().and(fetched).map_err(|error| EvalError::backend(function.op(), error))
        });
        match outcome {
            Err(error) if !matches!(error.backend_error(), Some(BackendError::Unsupported(_))) => Err(error),
            _ => Ok(usage),
        }
    }

    /// Whether `op` itself allocates at most `limit` bytes.
    pub(crate) fn runs_within(&self, op: OpRef<'_>, operands: Vec<Value>, limit: u64) -> bool {
        self.planner(limit).0.eval(op, operands).is_ok()
    }

    /// Claims what fetching `value` would, which may be to load an argument that no kernel has read.
    fn count_fetch(&self, value: &Value, launcher: &Launcher) -> Result<(), BackendError> {
        let shards = value.shards().iter().filter(|shard| !shard.is_empty());
        let claim =
            |shard: &Lazy| shard.clone().into_source(value.dtype(), launcher).buffer(&self.engine.host);
        shards.map(claim).collect::<Result<Vec<_>, _>>().map(drop)
    }

    fn planner(&self, limit: u64) -> (Self, Arc<Usage>) {
        let usage = Arc::new(Usage { limit, live: 0.into(), peak: 0.into(), work: 0.into() });
        let counter: Arc<dyn Backend> =
            Arc::new(Counter { usage: usage.clone(), model: self.engine.backend.clone() });
        let engine = Engine { backend: counter.clone(), host: counter };
        let planner = Self { engine, is_planning: true, disagreements: None, ..self.clone() };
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
    work: AtomicU64,
}

struct Counter {
    usage: Arc<Usage>,
    /// The backend whose kernels are counted.
    model: Arc<dyn Backend>,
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
        self.model.precision()
    }

    fn supports_rows(&self, size: RowsSize) -> bool {
        self.model.supports_rows(size)
    }

    fn supports_attention(&self, size: AttentionSize) -> bool {
        self.model.supports_attention(size)
    }

    fn supports_matrix_unit(&self) -> bool {
        true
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
        if kernel.output().0 != DType::F64 {
            self.usage.work.store(self.usage.work.load(Relaxed).saturating_add(kernel.work()), Relaxed);
        }
        if let Kernel::Store(Store { target, .. }) | Kernel::Scatter(Scatter { target, .. }) = &mut kernel
            && target.unique_memory::<Claim>().is_some()
        {
            return Ok(target.clone());
        }
        let (dtype, len) = kernel.output();
        self.allocate(dtype, len)
    }
}

#[cfg(test)]
mod tests {
    use ttir_ir::text::{ParseOptions, parse_module};

    use crate::{Entry, Evaluator, generate_arguments};

    #[test]
    fn an_argument_that_is_only_returned_counts() {
        let text = "func.func @f(%x: tensor<1000xf32>) -> tensor<1000xf32> { return %x : tensor<1000xf32> }";
        let module = parse_module(&crate::registry(), text, &ParseOptions::default()).unwrap();
        let function = Entry::public(&module)[0].function();
        let arguments = generate_arguments(function, 0).unwrap();
        assert_eq!(Evaluator::default().peak_memory(function, &arguments, 4000).unwrap(), 4000);
        assert!(Evaluator::default().peak_memory(function, &arguments, 3999).is_err());
    }
}
