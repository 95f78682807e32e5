//! Meshes, and what a reference to an axis means in one.

use std::collections::HashSet;

use ttir_ir::{OpError, OpRef, ensure, op_error};

use super::kinds::{AxisRef, Mesh, SubAxis};

/// The most devices that a mesh or a collective may have, so that they can be listed.
pub(crate) const MAX_DEVICES: i64 = 1 << 20;
/// The most axes of a mesh. Those of size 1 add no devices.
const MAX_AXES: usize = 64;

/// The factor `size` of axis `axis` of a mesh, which follows factors whose product is `pre_size`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Factor {
    axis: usize,
    pre_size: i64,
    size: i64,
}

impl Factor {
    fn end(self) -> i64 {
        self.pre_size * self.size
    }

    /// Whether one way to factor the axis has both.
    fn is_apart_from(self, other: Self) -> bool {
        self.axis != other.axis
            || self != other && (other.pre_size % self.end() == 0 || self.pre_size % other.end() == 0)
    }
}

/// The mesh of the `sdy.mesh` called `name` that `op` can see. It has been checked.
pub(crate) fn named_mesh(op: OpRef<'_>, name: &str) -> Result<Mesh, OpError> {
    let definition = op.lookup_symbol(name).filter(|op| op.name() == "sdy.mesh");
    let mesh = definition.and_then(|definition| definition.read::<Mesh>("mesh"));
    let mesh = mesh.ok_or_else(|| op_error!("refers to '@{name}', which is not a mesh here"))?;
    mesh.check().map(|()| mesh)
}

/// Checks that `mesh` has all of `axes`, and that no two of them share a factor.
pub(crate) fn ensure_disjoint<'a>(
    mesh: &Mesh,
    axes: impl IntoIterator<Item = &'a AxisRef>,
) -> Result<(), OpError> {
    let mut seen: Vec<Factor> = Vec::new();
    for axis in axes {
        let factor = mesh.factor(axis)?;
        ensure!(
            seen.iter().all(|other| factor.is_apart_from(*other)),
            "uses the axis \"{}\" twice",
            axis.name
        );
        seen.push(factor);
    }
    Ok(())
}

impl Mesh {
    /// The number of parts that `axes` cut something into: the product of their sizes.
    pub(crate) fn size_of<'a>(&self, axes: impl IntoIterator<Item = &'a AxisRef>) -> Result<i64, OpError> {
        axes.into_iter().try_fold(1_i64, |size, axis| Ok(size.saturating_mul(self.factor(axis)?.size)))
    }

    /// The ids of the devices, in groups in each of which only the positions along `axes` differ. In a group,
    /// the last of `axes` varies fastest. The axes must not overlap.
    pub(crate) fn groups(&self, axes: &[AxisRef]) -> Result<Vec<Vec<i64>>, OpError> {
        let mut offsets = vec![0];
        let mut firsts: Vec<i64> = (0..self.axes.iter().map(|axis| axis.size).product()).collect();
        for axis in axes {
            let factor = self.factor(axis)?;
            let stride =
                self.axes[factor.axis..].iter().map(|axis| axis.size).product::<i64>() / factor.end();
            offsets = offsets
                .iter()
                .flat_map(|offset| (0..factor.size).map(move |step| offset + step * stride))
                .collect();
            firsts.retain(|position| position / stride % factor.size == 0);
        }
        let id = |position: i64| self.device_ids.get(position as usize).copied().unwrap_or(position);
        Ok(firsts.iter().map(|first| offsets.iter().map(|offset| id(first + offset)).collect()).collect())
    }

    pub(crate) fn check(&self) -> Result<(), OpError> {
        ensure!(self.axes.len() <= MAX_AXES, "has a mesh with more axes than the limit of {MAX_AXES}");
        let (mut names, mut count) = (HashSet::new(), 1_i64);
        for axis in &self.axes {
            ensure!(names.insert(&axis.name), "has a mesh with two axes called \"{}\"", axis.name);
            ensure!(axis.size > 0, "has a mesh whose axis \"{}\" has the size {}", axis.name, axis.size);
            count = count.saturating_mul(axis.size);
        }
        ensure!(count <= MAX_DEVICES, "has a mesh with more devices than the limit of {MAX_DEVICES}");
        let mut ids = self.device_ids.clone();
        ids.sort_unstable();
        let are_sound = match ids[..] {
            [] => true,
            [only] if self.axes.is_empty() => only >= 0,
            _ => ids.into_iter().eq(0..count),
        };
        ensure!(are_sound, "has a mesh whose 'device_ids' are not the ids of its {count} devices, once each");
        Ok(())
    }

    /// `axes` with neighbouring factors of one axis joined, so that lists which cut alike are equal.
    pub(super) fn joined<'a>(
        &self,
        axes: impl IntoIterator<Item = &'a AxisRef>,
    ) -> Result<Vec<Factor>, OpError> {
        let mut joined: Vec<Factor> = Vec::new();
        for axis in axes {
            let factor = self.factor(axis)?;
            match joined.last_mut() {
                Some(last) if last.axis == factor.axis && last.end() == factor.pre_size => {
                    last.size *= factor.size
                }
                _ => joined.push(factor),
            }
        }
        Ok(joined)
    }

    fn factor(&self, reference: &AxisRef) -> Result<Factor, OpError> {
        let name = &reference.name;
        let axis = self.axes.iter().position(|axis| axis.name == *name);
        let axis = axis.ok_or_else(|| op_error!("uses the axis \"{name}\", which its mesh lacks"))?;
        let whole = self.axes[axis].size;
        let Some(SubAxis { pre_size, size }) = reference.sub_axis else {
            return Ok(Factor { axis, pre_size: 1, size: whole });
        };
        let divides =
            pre_size >= 1 && size > 1 && pre_size.checked_mul(size).is_some_and(|end| whole % end == 0);
        ensure!(
            divides && size < whole,
            "uses \"{name}\":({pre_size}){size}, which is no part of an axis of size {whole}"
        );
        Ok(Factor { axis, pre_size, size })
    }
}
