//! A mesh of chips, and how a tensor is spread over it.

use ttir_ir::{attrs, enum_attr};

use super::TypedInt;

enum_attr! {
    /// Whether the devices along an axis of a mesh get copies or parts.
    pub enum PlacementType in "#ttnn.placement_type" { Replicate = "replicate", Shard = "shard" }
}

attrs! {
    /// `#ttnn<mesh_shape 2x4>`: the rows and the columns of a mesh.
    #[derive(Copy, Eq)]
    pub struct MeshShape in "#ttnn.mesh_shape" { y: i64, x: i64 } => format("dims($y, $x)");

    /// `#ttnn<mesh_offset 0x0>`: the row and the column of a device.
    #[derive(Copy, Eq)]
    pub struct MeshOffset in "#ttnn.mesh_offset" { y: i64, x: i64 } => format("dims($y, $x)");

    /// A rectangle of devices, with both of its corners.
    #[derive(Copy, Eq)]
    pub struct MeshRange in "#ttnn.mesh_range" { start_y: i64, start_x: i64, end_y: i64, end_x: i64 }
        => format("`<` `(` $start_y `,` `` $start_x `)` `,` `(` $end_y `,` `` $end_x `)` `>`");

    /// What the devices along one axis of a mesh get: copies, or parts along `dim`.
    #[derive(Copy, Eq)]
    pub struct Placement in "#ttnn.placement" { kind as "type": PlacementType, dim: Option<TypedInt> }
        => format("`<` $type (`,` $dim^)? `>`");

    /// How a tensor is cut, with a placement for each axis of the mesh, or of `mesh_shape_override` if there is one.
    pub struct MeshMapperConfig in "#ttnn.mesh_mapper_config" {
        placements: Vec<Placement>, mesh_shape_override: Vec<TypedInt> = Vec::new(),
    } => format("`<` `placements` `=` `[` $placements `]` (`,` `mesh_shape_override` `=` `[` $mesh_shape_override^ `]`)? `>`");

    /// How parts are joined, with a dimension for each axis of the mesh, or of `mesh_shape_override` if there is one.
    pub struct MeshComposerConfig in "#ttnn.mesh_composer_config" {
        dims: Vec<TypedInt>, mesh_shape_override: Vec<TypedInt> = Vec::new(),
    } => format("`<` `dims` `=` `[` $dims `]` (`,` `mesh_shape_override` `=` `[` $mesh_shape_override^ `]`)? `>`");
}
