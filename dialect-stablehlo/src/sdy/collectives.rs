//! Ops that change how a tensor lies on the mesh, by one kind of communication each.

use ttir_ir::{OpError, OpRef, bail, ensure, ops};

use super::kinds::*;
use super::mesh::ensure_disjoint;
use crate::rules::Rules;
use crate::shapes::{distinct_axes, ensure_len};
use crate::syntax::Forms;

ops! {
    /// Builders of Shardy's collectives.
    pub trait CollectiveOps in "sdy" on crate::Sdy;

    /// Undoes the finest cuts of each dimension, those by `gathering_axes`.
    AllGather = all_gather(tensor) { gathering_axes: AxesPerDim, out_sharding: Sharding } [COLLECTIVE]
        => keeps_type(), check_symbols(gathers),
        one_type_format("$gathering_axes $tensor `out_sharding` `` `=` `` $out_sharding
                         attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// Cuts each dimension further, by `slicing_axes`. Every device keeps only its own part.
    AllSlice = all_slice(tensor) { slicing_axes: AxesPerDim, out_sharding: Sharding } [COLLECTIVE]
        => keeps_type(), check_symbols(slices),
        one_type_format("$slicing_axes $tensor `out_sharding` `` `=` `` $out_sharding
                         attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// Moves the finest cuts of some dimensions to others.
    AllToAll = all_to_all(tensor) { params: AxisMoves, out_sharding: Sharding } [COLLECTIVE]
        => keeps_type(), check_symbols(moves_axes),
        one_type_format("$params $tensor `out_sharding` `` `=` `` $out_sharding
                         attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// Sends whole parts between devices, so that other axes of the same sizes cut each dimension.
    CollectivePermute = collective_permute(tensor) { out_sharding: Sharding } [COLLECTIVE]
        => keeps_type(), check_symbols(permutes),
        one_type_format("$tensor `out_sharding` `` `=` `` $out_sharding
                         attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// Adds up the terms that the devices along `reduction_axes` hold, and gives each of them the sum.
    AllReduce = all_reduce(tensor) { reduction_axes: AxisList, out_sharding: Sharding } [COLLECTIVE]
        => keeps_type(), check_symbols(reduces),
        one_type_format("$reduction_axes $tensor `out_sharding` `` `=` `` $out_sharding
                         attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// `sdy.all_reduce` and then `sdy.all_slice`, along the same axes.
    ReduceScatter = reduce_scatter(tensor) { reduce_scatter_axes: AxesPerDim, out_sharding: Sharding } [COLLECTIVE]
        => keeps_type(), check_symbols(reduces_and_slices),
        one_type_format("$reduce_scatter_axes $tensor `out_sharding` `` `=` `` $out_sharding
                         attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// Undoes the cuts by `axes`. Each device fills up its part with zeros, and so holds one term of a sum.
    ShardedToUnreduced = sharded_to_unreduced(tensor) { axes: AxesPerDim, out_sharding: Sharding } [COLLECTIVE]
        => keeps_type(), check_symbols(unreduces_cuts),
        one_type_format("$axes $tensor `out_sharding` `` `=` `` $out_sharding
                         attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// Makes the copies along `axes` terms of a sum: the first stays, and the others become zeros.
    ReplicatedToUnreduced = replicated_to_unreduced(tensor) { axes: AxisList, out_sharding: Sharding } [COLLECTIVE]
        => keeps_type(), check_symbols(unreduces_copies),
        one_type_format("$axes $tensor `out_sharding` `` `=` `` $out_sharding
                         attr-dict `:` custom<OneType>(type(operands), type(results))");
}

/// The shardings on both sides of a collective.
struct Change {
    mesh: Mesh,
    /// That of the operand, if the module gives it one.
    before: Option<Sharding>,
    after: Sharding,
}

impl Change {
    fn of(op: OpRef<'_>, after: Sharding) -> Result<Self, OpError> {
        let mesh = after.check(op, op.result(0).type_id())?;
        ensure_len("out_sharding", after.dims.len(), op.result_type(0).rank())?;
        // A mesh without axes cuts nothing, and a wrong rank is the fault of what defines the operand.
        let before = Sharding::of(op.operand(0)).filter(|before| before.dims.len() == after.dims.len());
        if let Some(other) = before.as_ref().and_then(|before| before.mesh(op).ok()) {
            ensure!(
                other.axes.is_empty() || other.axes == mesh.axes,
                "needs a result on the mesh of its operand"
            );
        }
        Ok(Self { mesh, before, after })
    }

    /// Checks that in each dimension, the axes after it and then `removed` are those before it and then `added`.
    /// An empty list stands for no axes in any dimension.
    fn ensure_cuts(&self, removed: &[AxisList], added: &[AxisList]) -> Result<(), OpError> {
        for lists in [removed, added] {
            ensure_disjoint(&self.mesh, lists.iter().flat_map(|list| &list.axes))?;
        }
        let Some(before) = &self.before else { return Ok(()) };
        for (dim, (before, after)) in before.dims.iter().zip(&self.after.dims).enumerate() {
            let joined = |first: &DimSharding, then: &[AxisList]| {
                self.mesh
                    .joined(first.axes.iter().chain(then.get(dim).into_iter().flat_map(|list| &list.axes)))
            };
            ensure!(
                joined(after, removed)? == joined(before, added)?,
                "has an 'out_sharding' whose dimension {dim} does not follow from its axes and its operand's sharding"
            );
        }
        Ok(())
    }

    /// The lists of `axes`, of which there must be one per dimension.
    fn per_dim(&self, name: &str, axes: AxesPerDim) -> Result<Vec<AxisList>, OpError> {
        ensure_len(name, axes.dims.len(), self.after.dims.len()).map(|()| axes.dims)
    }

    fn ensure_unreduced<'a>(&self, axes: impl IntoIterator<Item = &'a AxisRef>) -> Result<(), OpError> {
        let is_unreduced = |axis: &&AxisRef| self.after.unreduced.iter().any(|other| other.name == axis.name);
        match axes.into_iter().find(|axis| !is_unreduced(axis)) {
            Some(axis) => bail!("needs the axis \"{}\" to be unreduced in 'out_sharding'", axis.name),
            None => Ok(()),
        }
    }
}

fn gathers(op: AllGather<'_>) -> Result<(), OpError> {
    let change = Change::of(*op, op.out_sharding())?;
    change.ensure_cuts(&change.per_dim("gathering_axes", op.gathering_axes())?, &[])
}

fn slices(op: AllSlice<'_>) -> Result<(), OpError> {
    let change = Change::of(*op, op.out_sharding())?;
    change.ensure_cuts(&[], &change.per_dim("slicing_axes", op.slicing_axes())?)
}

fn reduces_and_slices(op: ReduceScatter<'_>) -> Result<(), OpError> {
    let change = Change::of(*op, op.out_sharding())?;
    change.ensure_cuts(&[], &change.per_dim("reduce_scatter_axes", op.reduce_scatter_axes())?)
}

fn moves_axes(op: AllToAll<'_>) -> Result<(), OpError> {
    let (change, moves) = (Change::of(*op, op.out_sharding())?, op.params().moves);
    ensure!(!moves.is_empty(), "needs axes to move");
    let rank = change.after.dims.len();
    let dims: Vec<_> = moves.iter().flat_map(|it| [it.source, it.target]).collect();
    let dims = distinct_axes(&[("params", &dims)], rank)?;
    let [mut removed, mut added] = [(); 2].map(|()| vec![AxisList { axes: Vec::new() }; rank]);
    for (AxisMove { axes, .. }, dims) in moves.into_iter().zip(dims.chunks(2)) {
        (removed[dims[0]].axes, added[dims[1]].axes) = (axes.clone(), axes);
    }
    change.ensure_cuts(&removed, &added)
}

fn permutes(op: CollectivePermute<'_>) -> Result<(), OpError> {
    let Change { mesh, before, after } = Change::of(*op, op.out_sharding())?;
    for (dim, (before, after)) in before.iter().flat_map(|before| &before.dims).zip(&after.dims).enumerate() {
        let (from, to) = (mesh.size_of(&before.axes)?, mesh.size_of(&after.axes)?);
        ensure!(from == to, "cannot turn the {from} parts of dimension {dim} into {to}");
    }
    Ok(())
}

fn reduces(op: AllReduce<'_>) -> Result<(), OpError> {
    let (change, axes) = (Change::of(*op, op.out_sharding())?, op.reduction_axes().axes);
    ensure_disjoint(&change.mesh, change.after.cutting_axes().chain(&change.after.unreduced).chain(&axes))?;
    change.ensure_cuts(&[], &[])
}

fn unreduces_cuts(op: ShardedToUnreduced<'_>) -> Result<(), OpError> {
    let change = Change::of(*op, op.out_sharding())?;
    let removed = change.per_dim("axes", op.axes())?;
    change.ensure_unreduced(removed.iter().flat_map(|list| &list.axes))?;
    change.ensure_cuts(&removed, &[])
}

fn unreduces_copies(op: ReplicatedToUnreduced<'_>) -> Result<(), OpError> {
    let (change, axes) = (Change::of(*op, op.out_sharding())?, op.axes().axes);
    ensure_disjoint(&change.mesh, &axes)?;
    change.ensure_unreduced(&axes)?;
    change.ensure_cuts(&[], &[])
}
