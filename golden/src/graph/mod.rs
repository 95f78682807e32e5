//! The language in which an op's meaning is written.

mod indexing;
mod math;
mod movement;
mod products;
mod random;
mod reduce;
#[cfg(test)]
mod tests;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

pub use math::IntoExpr;
use ttir_dialect::Mesh;
use ttir_ir::{TensorRef, ValueId};

use crate::chip::Plan;
use crate::chip::weights::Weights;
use crate::kernel::{Shape, Step};
use crate::lazy::{Engine, Launcher, Lazy, count};
use crate::{BackendError, DType, Number, Scalar, Tensor, Value};

/// Evaluates one op, through formulas over [`Expr`]s.
///
/// A formula rounds nothing unless it says so: floats are computed in at least `f32`, and the caller
/// converts each result to its declared type. A backend's failure is kept for the caller too.
///
/// # Panics
/// Formulas assert that shapes and dimensions fit, which the op's verifier must have ensured.
pub struct Graph {
    launcher: Launcher,
    /// What each handle stands for; `None` once its scope has ended.
    slots: RefCell<Vec<Option<Lazy>>>,
    float: Scalar,
    mesh: Mesh,
    operands: RefCell<HashMap<ValueId, Value>>,
    outputs: Vec<(DType, Shape)>,
    device: Cell<usize>,
    depends_on_device: Cell<bool>,
    depends_on_mesh: Cell<bool>,
    rounds: bool,
    /// How a chip runs the op, if one does.
    plan: Option<Plan>,
    /// What is done to the right operand of an ideal product.
    weights: Option<Weights>,
    replicas: RefCell<Vec<([usize; 2], [usize; 2])>>,
}

/// A tensor in a [`Graph`]. It holds values of a compute type, and is computed only when needed:
/// shape ops are views, and elementwise ops fuse, also across ops.
#[derive(Clone, Copy)]
pub struct Expr<'g> {
    graph: &'g Graph,
    slot: usize,
}

impl Graph {
    pub(crate) fn new(
        engine: &Engine,
        mesh: Mesh,
        operands: HashMap<ValueId, Value>,
        outputs: Vec<(DType, Shape)>,
    ) -> Self {
        let dtypes = operands.values().map(Value::dtype).chain(outputs.iter().map(|output| output.0));
        let float = dtypes.fold(engine.backend.precision(), |float, dtype| float.promote(dtype.scalar()));
        let (launcher, operands) = (Launcher::new(engine), RefCell::new(operands));
        let (slots, device, depends_on_device, depends_on_mesh, replicas) = Default::default();
        Self {
            launcher,
            slots,
            float,
            mesh,
            operands,
            outputs,
            device,
            depends_on_device,
            depends_on_mesh,
            rounds: true,
            plan: None,
            weights: None,
            replicas,
        }
    }

    /// An operand's tensor on this device. The formula is run for each device whose operands differ.
    pub fn operand(&self, operand: TensorRef<'_>) -> Expr<'_> {
        self.value(&self.operands.borrow()[&operand.id()])
    }

    /// An [`operand`](Self::operand), widened so that it holds the values of the first result too.
    pub fn promoted(&self, operand: TensorRef<'_>) -> Expr<'_> {
        self.operand(operand).promoted_for(self.result_dtype(0))
    }

    /// An operand that the op writes in place, which the formula must return after its results.
    /// Take it after the other operands: nothing else then holds it, so a write need not copy it.
    pub fn target(&self, operand: TensorRef<'_>) -> Expr<'_> {
        let mut operands = self.operands.borrow_mut();
        let value = operands.get_mut(&operand.id()).expect("the value is an operand");
        self.add(value.take_shard(self.device.get(), self.mesh.device_count()))
    }

    /// An operand's tensor on each device of the mesh, for a formula that returns [`Shards`](crate::Shards).
    /// Where all devices hold the same tensor, the handles are [the same](Expr::is).
    pub fn shards(&self, operand: TensorRef<'_>) -> Vec<Expr<'_>> {
        self.shards_of(&self.operands.borrow()[&operand.id()])
    }

    pub(crate) fn shards_of(&self, value: &Value) -> Vec<Expr<'_>> {
        let distinct: Vec<_> = value.shards().iter().map(|shard| self.add(shard.clone())).collect();
        distinct.into_iter().cycle().take(self.mesh().device_count()).collect()
    }

    /// The element type in which an operand is stored.
    pub fn operand_dtype(&self, operand: TensorRef<'_>) -> DType {
        self.operands.borrow()[&operand.id()].dtype()
    }

    /// The element type to which output `index` will be converted. Written operands follow the results.
    pub fn result_dtype(&self, index: usize) -> DType {
        self.outputs[index].0
    }

    /// The shape that output `index` must have.
    pub fn result_shape(&self, index: usize) -> &[usize] {
        &self.outputs[index].1
    }

    /// The mesh of devices.
    pub fn mesh(&self) -> Mesh {
        self.depends_on_mesh.set(true);
        self.mesh
    }

    /// The number of this device. A formula that asks is run for every device.
    pub fn device(&self) -> usize {
        self.depends_on_device.set(true);
        self.device.get()
    }

    /// The float type in which this op computes.
    pub fn float(&self) -> Scalar {
        self.float
    }

    /// `shape` full of `value`, converted to `dtype` as by [`Number::cast`].
    pub fn full(&self, shape: &[usize], value: impl Into<Number>, dtype: impl Into<DType>) -> Expr<'_> {
        self.add(Lazy::splat(shape, value.into().cast(dtype.into())))
    }

    /// Each element's row-major position, as an integer.
    pub fn positions(&self, shape: &[usize]) -> Expr<'_> {
        self.add(Lazy::positions(shape))
    }

    /// Each element's position along `dim`, as an integer.
    pub fn iota(&self, shape: &[usize], dim: usize) -> Expr<'_> {
        let mut line = Shape::from_elem(1, shape.len());
        line[dim] = shape[dim];
        self.positions(&line).broadcast(shape)
    }

    /// A tensor from the host.
    pub fn tensor(&self, tensor: &Tensor) -> Expr<'_> {
        self.add(Lazy::of_tensor(tensor))
    }

    /// Computes and stores the tensors that `body` gives, and frees all others that it made, so that
    /// a loop over chunks needs the memory of one. Handles that were made inside must not escape.
    pub(crate) fn scoped<'g, const N: usize>(
        &'g self,
        body: impl FnOnce() -> [Expr<'g>; N],
    ) -> [Expr<'g>; N] {
        let kept = self.scoped_all(|| body().into());
        std::array::from_fn(|index| kept[index])
    }

    /// As [`scoped`](Self::scoped), for any number of tensors.
    pub(crate) fn scoped_all<'g>(&'g self, body: impl FnOnce() -> Vec<Expr<'g>>) -> Vec<Expr<'g>> {
        let first = self.slots.borrow().len();
        let kept: Vec<_> = body().into_iter().map(|result| result.stored().lazy()).collect();
        self.slots.borrow_mut()[first..].fill(None);
        kept.into_iter().map(|lazy| self.add(lazy)).collect()
    }

    /// Has floats keep the type in which they are computed, whatever a region declares.
    pub(crate) fn without_rounding(self) -> Self {
        Self { rounds: false, ..self }
    }

    /// Whether floats are rounded to the types and formats that the module declares.
    pub(crate) fn rounds(&self) -> bool {
        self.rounds
    }

    /// Has products, sums and softmaxes computed by `plan`, if there is one.
    pub(crate) fn on_chip(self, plan: Option<Plan>) -> Self {
        Self { plan, ..self }
    }

    /// Has ideal products convert their right operands.
    pub(crate) fn converting(self, weights: Option<Weights>) -> Self {
        Self { weights, ..self }
    }

    /// `x` as the value of an op in a region, which declares `dtype` for it.
    pub(crate) fn declared<'g>(&self, x: Expr<'g>, dtype: DType) -> Expr<'g> {
        if dtype.is_float() && !self.rounds { x.float() } else { x.cast(dtype) }
    }

    /// Notes that two devices should hold equal tensors.
    pub(crate) fn expect_equal(&self, devices: [usize; 2], tensors: [Expr<'_>; 2]) {
        if !tensors[0].is(tensors[1]) {
            self.replicas.borrow_mut().push((devices, tensors.map(|tensor| tensor.slot)));
        }
    }

    /// What [`expect_equal`](Self::expect_equal) has noted.
    pub(crate) fn take_replicas(&self) -> Vec<([usize; 2], [Expr<'_>; 2])> {
        let handles =
            |(devices, slots): (_, [usize; 2])| (devices, slots.map(|slot| Expr { graph: self, slot }));
        self.replicas.take().into_iter().map(handles).collect()
    }

    /// Whether the backend has failed, so that a long loop of the formula may as well stop.
    pub(crate) fn has_failed(&self) -> bool {
        self.launcher.outcome().is_err()
    }

    /// This device's tensor of `value`.
    pub(crate) fn value(&self, value: &Value) -> Expr<'_> {
        self.add(value.shard(self.device.get()).clone())
    }

    pub(crate) fn launcher(&self) -> &Launcher {
        &self.launcher
    }

    /// Forgets every tensor, and moves on to `device`.
    pub(crate) fn restart(&self, device: usize) {
        self.slots.borrow_mut().clear();
        self.device.set(device);
    }

    /// Whether the formula that just ran could give something else on another device.
    pub(crate) fn depends_on_device(&self) -> bool {
        self.depends_on_device.get()
    }

    pub(crate) fn depends_on_mesh(&self) -> bool {
        self.depends_on_mesh.get() || self.depends_on_device()
    }

    fn add(&self, lazy: Lazy) -> Expr<'_> {
        let mut slots = self.slots.borrow_mut();
        slots.push(Some(lazy));
        Expr { graph: self, slot: slots.len() - 1 }
    }

    fn apply<const N: usize>(
        &self,
        operands: [Lazy; N],
        scalar: Scalar,
        step: impl FnOnce([usize; N]) -> Step,
    ) -> Expr<'_> {
        self.add(Lazy::apply(operands, scalar, step, &self.launcher))
    }
}

impl<'g> Expr<'g> {
    /// The graph that this tensor belongs to.
    pub fn graph(self) -> &'g Graph {
        self.graph
    }

    /// The size of each dimension.
    pub fn shape(self) -> Shape {
        self.read(|lazy| lazy.shape().into())
    }

    /// The number of dimensions.
    pub fn rank(self) -> usize {
        self.read(|lazy| lazy.shape().len())
    }

    /// The size of dimension `dim`.
    pub fn dim(self, dim: usize) -> usize {
        self.read(|lazy| lazy.shape()[dim])
    }

    /// The number of elements.
    pub fn count(self) -> usize {
        self.read(|lazy| count(lazy.shape()))
    }

    /// The dimension that an attribute names. A negative one counts from the end.
    pub fn axis(self, dim: i64) -> usize {
        let rank = self.rank();
        let axis = if dim < 0 { dim + rank as i64 } else { dim };
        usize::try_from(axis).ok().filter(|&axis| axis < rank).expect("the dimension is within the rank")
    }

    /// The type in which the elements are computed.
    pub fn scalar(self) -> Scalar {
        self.read(Lazy::scalar)
    }

    /// Whether both are copies of one handle.
    pub fn is(self, other: Self) -> bool {
        self.slot == other.slot
    }

    /// The same values, in a compute type that holds those of `dtype` too.
    pub(crate) fn promoted_for(self, dtype: DType) -> Self {
        if dtype.is_float() { self.float() } else { self.cast(self.scalar().promote(dtype.scalar())) }
    }

    /// Computes the elements now, for a tensor that several reductions or products will read.
    /// Otherwise each reader computes them again.
    pub(crate) fn stored(self) -> Self {
        self.update(|lazy| if lazy.is_computed() { lazy.stored(&self.graph.launcher) } else { lazy })
    }

    /// The value of every element, if that is known without computing anything.
    pub(crate) fn constant(self) -> Option<Number> {
        self.read(Lazy::constant)
    }

    /// Computes the elements and waits for them. `None` while only memory is counted, or after a failure.
    pub(crate) fn peek(self) -> Option<Tensor> {
        let launcher = &self.graph.launcher;
        match self.lazy().into_tensor(self.scalar().dtype(), launcher) {
            Ok(tensor) => Some(tensor),
            Err(BackendError::Unsupported(_)) => None,
            Err(error) => {
                launcher.fail(error);
                None
            }
        }
    }

    pub(crate) fn lazy(self) -> Lazy {
        self.read(Lazy::clone)
    }

    fn read<T>(self, read: impl FnOnce(&Lazy) -> T) -> T {
        read(self.graph.slots.borrow()[self.slot].as_ref().expect("the tensor's scope has not ended"))
    }

    /// Replaces what this handle stands for. Meanwhile the graph holds no reference to its memory.
    fn update(self, change: impl FnOnce(Lazy) -> Lazy) -> Self {
        let old = self.graph.slots.borrow_mut()[self.slot].take();
        let new = change(old.expect("the tensor's scope has not ended"));
        self.graph.slots.borrow_mut()[self.slot] = Some(new);
        self
    }
}
