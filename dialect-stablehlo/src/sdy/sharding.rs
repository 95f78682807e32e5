//! Finding and checking shardings.

use ttir_ir::dialects::Func;
use ttir_ir::kinds::Dictionary;
use ttir_ir::{
    Attr, AttrConstraint, Holder, OpError, OpRef, Registry, Type, ValueRef, Values, ensure, op_error,
};

use super::kinds::{AxisRef, ManualAxes, Mesh, Sharding, ShardingPerValue};
use super::mesh::{ensure_disjoint, named_mesh};

/// The attribute that gives the sharding of a function's argument or result, or those of an op's results.
const SHARDING: &str = "sdy.sharding";

impl Sharding {
    /// The sharding that the module gives `value`, by the op or the function that defines it.
    /// For a value inside a `sdy.manual_computation`, it leaves out the manual axes.
    pub fn of(value: ValueRef<'_>) -> Option<Self> {
        let nth =
            |op: OpRef<'_>, name, index| op.read::<ShardingPerValue>(name)?.shardings.into_iter().nth(index);
        if let Some((op, index)) = value.defining_op().zip(value.result_index()) {
            let own = ["out_sharding", "sharding"].into_iter().find_map(|name| op.read::<Self>(name));
            return own.or_else(|| nth(op, "out_shardings", index)).or_else(|| nth(op, SHARDING, index));
        }
        let (owner, index) =
            (value.block().filter(|block| block.is_entry())?.parent_op()?, value.argument_index()?);
        if let Some(function) = owner.cast::<Func<'_>>() {
            let dictionary = Dictionary::read(value.context(), function.argument_attrs(index))?;
            return value.context().read(value.context().dict_get(dictionary, SHARDING)?);
        }
        let (mut sharding, manual) = (nth(owner, "in_shardings", index)?, manual_axes(owner));
        sharding.dims.iter_mut().for_each(|dim| dim.axes.retain(|axis| !manual.contains(&axis.name)));
        Some(sharding)
    }

    /// Its mesh. One that has a name is looked up from `op`.
    pub fn mesh(&self, op: OpRef<'_>) -> Result<Mesh, OpError> {
        match (&self.inline_mesh, &self.mesh_name) {
            (Some(mesh), _) => mesh.check().map(|()| mesh.clone()),
            (None, name) => named_mesh(op, name.as_ref().map_or("", |name| &name.0)),
        }
    }

    /// The axes that cut any dimension.
    pub(super) fn cutting_axes(&self) -> impl Iterator<Item = &AxisRef> {
        self.dims.iter().flat_map(|dim| &dim.axes)
    }

    /// Checks it as the sharding of a value of type `ty`, and gives its mesh.
    pub(super) fn check(&self, op: OpRef<'_>, ty: Type) -> Result<Mesh, OpError> {
        let mesh = self.mesh(op)?;
        ensure_disjoint(&mesh, self.cutting_axes().chain(&self.replicated).chain(&self.unreduced))?;
        let shape = op.context().as_tensor(ty).map_or(&[][..], |tensor| tensor.shape());
        // A value that lies whole on one device needs no list of dimensions.
        let is_on_one_device = mesh.axes.is_empty() && !mesh.device_ids.is_empty() && self.dims.is_empty();
        let count = self.dims.len();
        ensure!(
            is_on_one_device || count == shape.len(),
            "has a sharding of rank {count} for {}",
            op.context().display(ty)
        );
        Ok(mesh)
    }
}

impl ShardingPerValue {
    /// Checks it as the shardings of `values`, which a message calls `role`, and gives their meshes.
    pub(super) fn check(&self, op: OpRef<'_>, role: &str, values: Values<'_>) -> Result<Vec<Mesh>, OpError> {
        let (count, wanted) = (self.shardings.len(), values.len());
        ensure!(count == wanted, "needs as many shardings as {role}, which is {wanted}, but has {count}");
        self.shardings.iter().zip(values.type_ids()).map(|(sharding, ty)| sharding.check(op, ty)).collect()
    }
}

/// The manual axes of `op`, if it is a `sdy.manual_computation`.
pub(super) fn manual_axes(op: OpRef<'_>) -> Vec<String> {
    op.read::<ManualAxes>("manual_axes").map_or(Vec::new(), |axes| axes.names)
}

/// Makes the verifier check `sdy.sharding` wherever it stands.
pub(crate) fn check_attributes(registry: &Registry) {
    registry.check_attribute(SHARDING, check_attribute);
}

fn check_attribute(op: OpRef<'_>, holder: Holder, attr: Attr) -> Result<(), OpError> {
    let checked = match holder {
        Holder::Value(ty) => {
            let sharding: Sharding =
                op.context().read(attr).ok_or_else(|| op_error!("is no #sdy.sharding<...>"))?;
            sharding.check(op, ty).map(drop)
        }
        Holder::Op => {
            let all: ShardingPerValue =
                op.context().read(attr).ok_or_else(|| op_error!("is no #sdy.sharding_per_value<...>"))?;
            match &all.shardings[..] {
                // It says on which device an op without results runs.
                [only] if op.results().is_empty() => only.mesh(op).map(drop),
                _ => all.check(op, "results", op.results()).map(drop),
            }
        }
    };
    // Later stages of a compiler, and ops that were cut out of a module, keep the attribute but not the meshes.
    checked.or_else(|why| if sees_a_mesh(op) { Err(why) } else { Ok(()) })
}

fn sees_a_mesh(op: OpRef<'_>) -> bool {
    op.symbol_table().is_some_and(|table| table.symbols().any(|(_, op)| op.name() == "sdy.mesh"))
}
