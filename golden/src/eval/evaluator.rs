//! A backend, and the settings with which ops run on it.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use ttir_dialect::Mesh;
use ttir_ir::{Diagnostic, OpId, OpRef, ValueRef};

use super::format::Format;
use super::sharing;
use super::types::stored_type;
use super::value::Value;
use crate::chip::Setup;
use crate::kernel::Spill;
use crate::lazy::{Engine, Launcher, Lazy, count};
use crate::semantics::{declared_mesh, implied_mesh, opened_mesh};
use crate::{Backend, BackendError, Cpu, DType, EvalError, Expr, Graph, Scalar, Tensor};

/// The most devices that a mesh may have to be simulated.
pub(crate) const MAX_DEVICES: usize = 1024;

/// The ops at which replicas have differed.
type Disagreements = Mutex<Vec<(OpId, Diagnostic)>>;

/// Computes goldens: the values that ops should produce.
///
/// The module must have been verified, and its registry must hold each op's [`Semantics`](crate::Semantics).
#[derive(Clone)]
pub struct Evaluator {
    pub(super) engine: Engine,
    pub(super) default_mesh: Mesh,
    /// False for constant folding, which must hold on whatever mesh the module is later given.
    pub(super) knows_mesh: bool,
    /// Whether only memory is counted, so that no value can be read.
    pub(super) is_planning: bool,
    /// `None` unless replicas are compared.
    pub(super) disagreements: Option<Arc<Disagreements>>,
    pub(super) fuses: bool,
    pub(super) rounding: Rounding,
    pub(super) formats: Arc<Formats>,
    pub(super) weight_format: Option<Spill>,
    pub(super) allows_fallback: bool,
    pub(super) fallbacks: Arc<Mutex<BTreeSet<String>>>,
    pub(super) is_interrupted: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

type Formats = dyn Fn(ValueRef<'_>) -> Option<Format> + Send + Sync;

/// What becomes of the floats that an op computes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Rounding {
    /// Each result is rounded once, to its declared type. This gives the goldens.
    #[default]
    Declared,
    /// Results stay in this float type, or in their own if that is wider. This shows what a module means.
    Never(Scalar),
    /// Each op computes and rounds as a chip does. This predicts a healthy device.
    Chip(Setup),
}

impl Rounding {
    /// Whether each value has its declared type and format.
    pub(crate) fn keeps_types(self) -> bool {
        !matches!(self, Self::Never(_))
    }
}

impl Default for Evaluator {
    /// An evaluator on the CPU.
    fn default() -> Self {
        Self::new(Arc::new(Cpu))
    }
}

impl Evaluator {
    /// An evaluator that runs kernels on `backend`.
    pub fn new(backend: Arc<dyn Backend>) -> Self {
        let host = if backend.supports_f64() { backend.clone() } else { Arc::new(Cpu) };
        let (engine, fallbacks) = (Engine { backend, host }, Arc::default());
        Self {
            engine,
            default_mesh: Mesh::SINGLE,
            knows_mesh: true,
            is_planning: false,
            disagreements: None,
            fuses: true,
            rounding: Rounding::Declared,
            formats: Arc::new(Format::of),
            weight_format: None,
            allows_fallback: true,
            fallbacks,
            is_interrupted: None,
        }
    }

    /// Sets the mesh of modules that declare none.
    pub fn with_default_mesh(self, default_mesh: Mesh) -> Self {
        Self { default_mesh, ..self }
    }

    /// Stores every op's results in memory, in place of fusing them into their users. The values stay the
    /// same: a fused chain keeps each op's rounding.
    ///
    /// ```
    /// # use ttir_golden::{Entry, Evaluator, generate_arguments};
    /// # let text = r#"func.func @main(%x: tensor<256xf32>) -> tensor<256xf32> {
    /// #   %0 = "ttir.abs"(%x) : (tensor<256xf32>) -> tensor<256xf32>
    /// #   %1 = "ttir.add"(%0, %x) : (tensor<256xf32>, tensor<256xf32>) -> tensor<256xf32>
    /// #   return %1 : tensor<256xf32>
    /// # }"#;
    /// # let module = ttir_ir::text::parse_module(&ttir_golden::registry(), text, &Default::default())?;
    /// # let function = Entry::public(&module)[0].function();
    /// // `function` gives abs(x) + x, for 1 KiB of x.
    /// let arguments = generate_arguments(function, 0)?;
    /// let peak = |evaluator: Evaluator| evaluator.peak_memory(function, &arguments, u64::MAX);
    /// assert!(peak(Evaluator::default().without_fusion())? > peak(Evaluator::default())?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn without_fusion(self) -> Self {
        Self { fuses: false, ..self }
    }

    /// Makes it an error for an op to leave the backend for the CPU, unless it has an `f64` operand or result.
    pub fn without_fallback(self) -> Self {
        Self { allows_fallback: false, ..self }
    }

    /// Asks `is_interrupted` before each op, and fails with [`BackendError::Interrupted`] if it says so.
    pub fn with_interruption(self, is_interrupted: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { is_interrupted: Some(Arc::new(is_interrupted)), ..self }
    }

    pub(crate) fn without_mesh(self) -> Self {
        Self { knows_mesh: false, ..self }
    }

    /// Sets what becomes of the floats that ops compute.
    pub fn with_rounding(self, rounding: Rounding) -> Self {
        Self { rounding, ..self }
    }

    pub(crate) fn rounding(&self) -> Rounding {
        self.rounding
    }

    /// Converts the right operand of every ideal product as the compiler does for a chip.
    pub(crate) fn converting_weights(self, format: Spill) -> Self {
        Self { weight_format: Some(format), ..self }
    }

    /// Keeps each float argument and result in the format that `formats` gives it, if any, in place of
    /// [its own](Format::of). That is part of rounding, so [`Rounding::Never`] leaves it out.
    ///
    /// ```
    /// use ttir_golden::{Entry, Evaluator, Format, Tensor};
    ///
    /// let text = "func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> { return %x : tensor<3xf32> }";
    /// let module = ttir_ir::text::parse_module(&ttir_golden::registry(), text, &Default::default())?;
    /// let evaluator = Evaluator::default().with_formats(|_| Some(Format::Bfp4));
    /// let x = Tensor::from_slice(&[3], &[7.9f32, -2.5, 0.4])?;
    /// let results = evaluator.run(Entry::public(&module)[0].function(), vec![x.into()])?;
    /// assert_eq!(evaluator.fetch(&results[0])?[0].to_f64_vec(), [7.0, -2.0, 0.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_formats(
        self,
        formats: impl Fn(ValueRef<'_>) -> Option<Format> + Send + Sync + 'static,
    ) -> Self {
        Self { formats: Arc::new(formats), ..self }
    }

    /// The format to which the floats of `declared` are rounded.
    pub(super) fn format_of(&self, declared: ValueRef<'_>) -> Option<Format> {
        self.rounding.keeps_types().then(|| (self.formats)(declared))?
    }

    /// Rounds `value` to the format of `declared`, and gives it that one's type.
    pub(crate) fn keep(&self, declared: ValueRef<'_>, value: &mut Value) {
        if value.dtype().is_float()
            && let Some(format) = self.format_of(declared)
            && let Ok((dtype, _)) = stored_type(declared)
        {
            *value = self.map(value, dtype, |x| format.keep(x.cast(DType::F32)));
        }
    }

    /// The backend.
    pub fn backend(&self) -> &dyn Backend {
        &*self.engine.backend
    }

    /// The names of the ops that have left the backend for the CPU so far, in any clone of this evaluator.
    pub fn fallbacks(&self) -> Vec<String> {
        self.fallbacks.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    /// The mesh on which `op` runs: its module's, or else the default, or else the one that its ops imply.
    /// It has at most 1,024 devices.
    pub fn mesh_of(&self, op: OpRef<'_>) -> Result<Mesh, EvalError> {
        let declared = if self.knows_mesh { declared_mesh(op) } else { Mesh::declared_for(op) };
        let declared = declared.map_err(|why| EvalError::at(op, why))?;
        let may_imply = self.knows_mesh && self.default_mesh == Mesh::SINGLE;
        let mesh = declared
            .or_else(|| may_imply.then(|| implied_mesh(op).or_else(|| opened_mesh(op)))?)
            .unwrap_or(self.default_mesh);
        if mesh.device_count() > MAX_DEVICES {
            let why = format!("a mesh may have {MAX_DEVICES} devices at most, but this one is {mesh}");
            return Err(EvalError::at(op, why));
        }
        Ok(mesh)
    }

    /// `formula` of each device's tensor of `value`, as `dtype`.
    pub(crate) fn map(
        &self,
        value: &Value,
        dtype: DType,
        formula: impl for<'g> Fn(Expr<'g>) -> Expr<'g>,
    ) -> Value {
        self.combine([value], dtype, |[x]| formula(x))
    }

    /// The same for several `values` of one shape.
    pub(crate) fn combine<const N: usize>(
        &self,
        values: [&Value; N],
        dtype: DType,
        formula: impl for<'g> Fn([Expr<'g>; N]) -> Expr<'g>,
    ) -> Value {
        let outputs = vec![(dtype, values[0].shape().into())];
        let graph = Graph::new(&self.engine, Mesh::SINGLE, Default::default(), outputs);
        let mapped = |device| {
            graph.restart(device);
            formula(values.map(|value| graph.value(value))).lazy().cast(dtype)
        };
        let devices = values.iter().map(|value| value.shard_count()).max().unwrap_or(1);
        Value::new(dtype, (0..devices).map(mapped).collect())
    }

    /// Stores those of the results of `op` that several kernels would compute, or all without fusion.
    pub(super) fn settle<'v>(
        &self,
        op: OpRef<'_>,
        results: impl Iterator<Item = &'v mut Value>,
    ) -> Result<(), EvalError> {
        let launcher = Launcher::new(&self.engine);
        for (declared, value) in op.results().iter().zip(results) {
            let is_shared = sharing::is_shared(declared);
            *value = value.take().map(|shard| match self.fuses {
                true if is_shared && shard.is_computed() => shard.stored(&launcher),
                true => shard,
                false => shard.stored_in_order(&launcher),
            });
        }
        launcher.outcome().map_err(|error| EvalError::backend(op, error))
    }

    /// Computes `value` if that is still to do, and leaves it on the backend for many readers.
    pub fn store(&self, value: Value) -> Result<Value, BackendError> {
        let launcher = Launcher::new(&self.engine);
        let value = value.map(|shard| if shard.is_computed() { shard.stored(&launcher) } else { shard });
        launcher.outcome().map(|()| value)
    }

    /// Computes `value` if that is still to do, and copies it to the host: one tensor that all
    /// devices hold, or one for each.
    pub fn fetch(&self, value: &Value) -> Result<Vec<Tensor>, BackendError> {
        let launcher = Launcher::new(&self.engine);
        value.shards().iter().map(|shard| shard.clone().into_tensor(value.dtype(), &launcher)).collect()
    }

    /// The bytes of `value` a few at a time, if it is one large tensor that the CPU has yet to compute.
    pub(crate) fn fetch_in_pieces(
        &self,
        value: &Value,
    ) -> Option<impl Iterator<Item = Result<Tensor, BackendError>> + Send> {
        /// Small enough to be in a cache still when it is read.
        const PIECE_BYTES: usize = 1 << 20;
        let ([lazy], dtype) = (value.shards(), value.dtype()) else { return None };
        let len = PIECE_BYTES / dtype.size();
        let is_on_host = Arc::ptr_eq(&self.engine.backend, &self.engine.host);
        let fetch = move |piece: Lazy| piece.into_tensor(dtype, &Launcher::new(&self.engine));
        (is_on_host && lazy.is_computed() && count(lazy.shape()) > 4 * len)
            .then(|| lazy.clone().pieces(len).map(fetch))
    }
}
