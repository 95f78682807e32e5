//! Finds the mesh, and tells the user that an op does not fit it.

use ttir_dialect::Mesh;
use ttir_ir::{OpError, OpRef, op_error};

use super::meaning::MESH_ADVICE;
use super::outputs::Shards;
use super::stablehlo::grid;
use crate::Graph;
use crate::formulas::collective::{Exchanged, WrongMesh};

/// The mesh that the module of `op` declares, in the way of any dialect.
pub(crate) fn declared_mesh(op: OpRef<'_>) -> Result<Option<Mesh>, OpError> {
    Mesh::declared_for(op)?.map_or_else(|| grid::declared_mesh(op), |mesh| Ok(Some(mesh)))
}

pub(super) fn wrong_mesh(g: &Graph, op: OpRef<'_>, WrongMesh(why): WrongMesh) -> OpError {
    match declared_mesh(op) {
        Ok(None) => op_error!("on a {} mesh {why} ({MESH_ADVICE})", g.mesh()),
        _ => op_error!("on a {} mesh {why}", g.mesh()),
    }
}

/// What a collective gave, as an output of `op`.
pub(super) fn on_mesh<'g>(g: &Graph, op: OpRef<'_>, outcome: Exchanged<'g>) -> Result<Shards<'g>, OpError> {
    outcome.map(Shards).map_err(|why| wrong_mesh(g, op, why))
}
