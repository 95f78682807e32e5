//! The named axes of a mesh, and the number of devices that a module declares.

use ttir_dialect::Mesh;
use ttir_ir::{Attr, OpError, OpRef, ensure, op_error};
use ttir_stablehlo::kinds::InlineMesh;
use ttir_stablehlo::sdy::{self, NamedMesh};

use crate::formulas::tiling::Axis;

/// The mesh of the nearest module around `op` that has several devices. The first axis of a Shardy mesh gives
/// the rows, unless it is the only one. Without such a mesh, each replica is a row of partitions.
pub(crate) fn declared_mesh(op: OpRef<'_>) -> Result<Option<Mesh>, OpError> {
    let modules = op.self_and_ancestors().filter(|op| op.name() == "builtin.module");
    let Some(sizes) = modules.flat_map(declared_sizes).find(|sizes| sizes.iter().any(|&size| size != 1))
    else {
        return Ok(None);
    };
    let (rows, columns) = sizes.split_at(usize::from(sizes.len() > 1));
    let count = |sizes: &[i64]| {
        sizes.iter().fold(1, |count: usize, &size| count.saturating_mul(size.max(0) as usize))
    };
    let mesh = Mesh::new(count(rows), count(columns));
    mesh.map(Some).ok_or_else(|| {
        op_error!("its module declares a mesh of {sizes:?} devices, which cannot be simulated")
    })
}

fn declared_sizes(module: OpRef<'_>) -> impl Iterator<Item = Vec<i64>> {
    let meshes =
        module.body().into_iter().flat_map(|body| body.ops()).filter_map(OpRef::cast::<NamedMesh<'_>>);
    let counts = ["mhlo.num_replicas", "mhlo.num_partitions"].map(|name| integer(module, name).unwrap_or(1));
    meshes.map(|named| named.mesh().axes.iter().map(|axis| axis.size).collect()).chain([counts.to_vec()])
}

fn integer(op: OpRef<'_>, name: &str) -> Option<i64> {
    op.context().as_int(op.attr(name)?)
}

/// Into how many replicas the `devices` fall. Each has the same number of partitions.
pub(super) fn replica_count(op: OpRef<'_>, devices: usize) -> usize {
    let declared = op.self_and_ancestors().find_map(|op| integer(op, "mhlo.num_replicas"));
    declared
        .and_then(|count| usize::try_from(count).ok())
        .filter(|&count| devices.is_multiple_of(count))
        .unwrap_or(1)
}

/// A mesh with named axes.
pub(super) struct Grid {
    axes: Vec<(String, Axis)>,
    /// The device at each position.
    pub(super) devices: Vec<usize>,
}

impl Grid {
    /// A mesh without axes, or of one device, stands for every device of the run alike.
    fn new(axes: Vec<(String, i64)>, device_ids: &[i64], devices: usize) -> Result<Self, OpError> {
        let sizes: Vec<_> = axes.iter().map(|axis| axis.1.max(0) as usize).collect();
        let count = sizes.iter().fold(1, |count: usize, &size| count.saturating_mul(size));
        ensure!(count == 1 || count == devices, "its mesh has {count} devices, but the run has {devices}");
        let axes = axes.into_iter().map(|axis| axis.0).zip(Axis::all(&sizes)).collect();
        let is_listed = count > 1 && !device_ids.is_empty();
        let devices = if is_listed { each_device_once(device_ids, devices)? } else { (0..devices).collect() };
        Ok(Self { axes, devices })
    }

    pub(super) fn of_shardy(mesh: &sdy::kinds::Mesh, devices: usize) -> Result<Self, OpError> {
        Self::new(
            mesh.axes.iter().map(|axis| (axis.name.clone(), axis.size)).collect(),
            &mesh.device_ids,
            devices,
        )
    }

    pub(super) fn named(op: OpRef<'_>, name: &str, devices: usize) -> Result<Self, OpError> {
        let named = op.lookup_symbol(name).and_then(OpRef::cast::<NamedMesh<'_>>);
        Self::of_shardy(&named.ok_or_else(|| op_error!("there is no mesh @{name}"))?.mesh(), devices)
    }

    /// From the name of a mesh, or from one that is written out in either dialect.
    pub(super) fn of_attribute(op: OpRef<'_>, mesh: Attr, devices: usize) -> Result<Self, OpError> {
        let context = op.context();
        if let Some(InlineMesh { axes, device_ids }) = context.read(mesh) {
            let ids: Vec<_> = device_ids
                .and_then(|ids| context.as_dense(ids))
                .iter()
                .flat_map(|ids| ids.i64s().take(devices + 1))
                .collect();
            return Self::new(axes.into_iter().map(|axis| (axis.name, axis.size)).collect(), &ids, devices);
        }
        match context.read(mesh) {
            Some(mesh) => Self::of_shardy(&mesh, devices),
            None => Self::named(
                op,
                context.as_symbol(mesh).ok_or_else(|| op_error!("its mesh cannot be read"))?,
                devices,
            ),
        }
    }

    /// The axis called `name`, or the factor of it that `part` gives: the product of the coarser ones, and its size.
    pub(super) fn axis(&self, name: &str, part: Option<[i64; 2]>) -> Result<Axis, OpError> {
        let whole = self.axes.iter().find(|axis| axis.0 == name);
        let whole = whole.ok_or_else(|| op_error!("its mesh has no axis {name:?}"))?.1;
        let Some([coarser, size]) = part.map(|part| part.map(|size| size.max(0) as usize)) else {
            return Ok(whole);
        };
        let covered = coarser.saturating_mul(size);
        ensure!(whole.size.is_multiple_of(covered), "({coarser}){size} is no factor of the axis {name:?}");
        Ok(Axis { stride: whole.stride * (whole.size / covered), size })
    }

    /// The groups of devices that differ only along `axes`, each in the row-major order of those.
    pub(super) fn groups(&self, axes: &[Axis]) -> Vec<Vec<usize>> {
        let origin = |position: usize| {
            axes.iter().fold(position, |at, axis| at - at / axis.stride % axis.size * axis.stride)
        };
        let mut positions: Vec<_> = (0..self.devices.len()).collect();
        positions.sort_by_key(|&position| (origin(position), Axis::number(axes, position)));
        let groups = positions.chunk_by(|&a, &b| origin(a) == origin(b));
        groups.map(|group| group.iter().map(|&position| self.devices[position]).collect()).collect()
    }
}

pub(super) fn each_device_once(ids: &[i64], devices: usize) -> Result<Vec<usize>, OpError> {
    let mut sorted = ids.to_vec();
    sorted.sort_unstable();
    ensure!(
        sorted.into_iter().eq(0..devices as i64),
        "its sharding does not list each of {devices} devices once"
    );
    Ok(ids.iter().map(|&id| id as usize).collect())
}
