//! How a tensor is laid over the devices of a mesh.

use super::collective::{Exchanged, WrongMesh, part, part_size};
use crate::Expr;

/// A tensor cut into equal tiles, and the tile that each device holds. Devices with the same tile are
/// replicas of one another.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tiling {
    parts: Vec<usize>,
    /// For each device, which tensor it helps to hold, and the row-major number of its tile.
    holdings: Vec<(usize, usize)>,
}

/// An axis of a grid of devices, or a factor of one: position `p` has the coordinate `p / stride % size`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Axis {
    pub(crate) stride: usize,
    pub(crate) size: usize,
}

impl Axis {
    /// The axes of a row-major grid.
    pub(crate) fn all(sizes: &[usize]) -> Vec<Self> {
        (0..sizes.len())
            .map(|at| Self { stride: sizes[at + 1..].iter().product(), size: sizes[at] })
            .collect()
    }

    /// The row-major number that `position` has along `axes`.
    pub(crate) fn number(axes: &[Self], position: usize) -> usize {
        axes.iter().fold(0, |number, axis| number * axis.size + position / axis.stride % axis.size)
    }
}

impl Tiling {
    /// `devices` lists each device once, by its position in a grid. Each dimension is cut along its axes, the
    /// coarsest first. Devices that differ along `apart` hold different tensors.
    pub(crate) fn new(devices: &[usize], dims: &[Vec<Axis>], apart: &[Axis]) -> Result<Self, String> {
        let sizes = dims.iter().flatten().chain(apart).map(|axis| axis.size);
        if !devices.len().is_multiple_of(sizes.fold(1, usize::saturating_mul)) {
            return Err(format!("its sharding uses an axis twice, or more than {} devices", devices.len()));
        }
        let (cutting, mut holdings) = (dims.concat(), vec![(0, 0); devices.len()]);
        for (position, &device) in devices.iter().enumerate() {
            holdings[device] = (Axis::number(apart, position), Axis::number(&cutting, position));
        }
        Ok(Self {
            parts: dims.iter().map(|axes| axes.iter().map(|axis| axis.size).product()).collect(),
            holdings,
        })
    }

    /// Each of `devices` holds all of a tensor of `rank`.
    pub fn replicated(rank: usize, devices: usize) -> Self {
        Self { parts: vec![1; rank], holdings: vec![(0, 0); devices] }
    }

    /// The one way to cut `whole` into tensors of shape `tile` along the axes of a `mesh`. If there are
    /// several, the error says so.
    pub(crate) fn between(whole: &[usize], tile: &[usize], mesh: [usize; 2]) -> Result<Self, Option<String>> {
        let (devices, axes) = ((0..mesh.iter().product()).collect::<Vec<_>>(), Axis::all(&mesh));
        let (places, mut found) = (0..=whole.len(), Vec::new());
        for order in [[axes[0], axes[1]], [axes[1], axes[0]]] {
            for cut in places.clone().flat_map(|first| places.clone().map(move |second| [first, second])) {
                let along = |dim| order.iter().zip(cut).filter(|it| it.1 == dim).map(|it| *it.0).collect();
                let dims: Vec<_> = (0..whole.len()).map(along).collect();
                let tiling = Self::new(&devices, &dims, &[]).ok();
                found.extend(tiling.filter(|tiling| tiling.cuts(whole, tile) && !found.contains(tiling)));
            }
        }
        let [rows, columns] = mesh;
        match found.len() {
            0 => Err(None),
            1 => Ok(found.swap_remove(0)),
            ways => Err(Some(format!(
                "a {rows}x{columns} mesh can cut it so in {ways} ways, and nothing says which"
            ))),
        }
    }

    /// Whether it cuts `whole` into tensors of shape `tile`.
    pub(crate) fn cuts(&self, whole: &[usize], tile: &[usize]) -> bool {
        let joined = tile.iter().zip(&self.parts).map(|(size, parts)| size.saturating_mul(*parts));
        tile.len() == self.parts.len() && joined.eq(whole.iter().copied())
    }

    /// The number of parts into which each dimension is cut.
    pub fn parts(&self) -> &[usize] {
        &self.parts
    }

    /// The number of devices.
    pub fn device_count(&self) -> usize {
        self.holdings.len()
    }

    /// Each device's tile of the tensor that it has in `whole`.
    pub(crate) fn cut<'g>(&self, whole: &[Expr<'g>]) -> Exchanged<'g> {
        self.fit(whole)?;
        let (dims, mut tiles) = (Axis::all(&self.parts), Vec::<Expr<'g>>::new());
        for (&x, &(_, tile)) in whole.iter().zip(&self.holdings) {
            let twin = (0..tiles.len()).find(|&other| self.holdings[other].1 == tile && whole[other].is(x));
            let cut = |x, (dim, &axis): (usize, &Axis)| {
                Ok(part(x, dim, part_size(x, dim, axis.size)?, Axis::number(&[axis], tile)))
            };
            tiles.push(
                twin.map_or_else(|| dims.iter().enumerate().try_fold(x, cut), |other| Ok(tiles[other]))?,
            );
        }
        Ok(tiles)
    }

    /// Undoes [`cut`](Self::cut). Of replicas, the first counts, and the others are expected to equal it.
    pub(crate) fn join<'g>(&self, tiles: &[Expr<'g>]) -> Exchanged<'g> {
        self.fit(tiles)?;
        let (g, tile_count) = (tiles[0].graph(), self.parts.iter().product());
        let tensor_count = self.holdings.iter().map(|holding| holding.0 + 1).max().unwrap_or(0);
        let mut holders = vec![vec![None; tile_count]; tensor_count];
        for (device, &(tensor, tile)) in self.holdings.iter().enumerate() {
            let first = *holders[tensor][tile].get_or_insert(device);
            g.expect_equal([first, device], [tiles[first], tiles[device]]);
        }
        let whole = |holders: Vec<Option<usize>>| {
            let held = holders.into_iter().map(|holder| Some(tiles[holder?])).collect::<Option<Vec<_>>>();
            let held = held.ok_or_else(|| WrongMesh("its sharding leaves a tile without a device".into()))?;
            let joined =
                self.parts.iter().enumerate().rev().fold(held, |held, (dim, &parts)| {
                    held.chunks(parts).map(|run| g.concat(run, dim)).collect()
                });
            Ok(joined[0])
        };
        let wholes = holders.into_iter().map(whole).collect::<Result<Vec<_>, _>>()?;
        Ok(self.holdings.iter().map(|&(tensor, _)| wholes[tensor]).collect())
    }

    fn fit(&self, tensors: &[Expr<'_>]) -> Result<(), WrongMesh> {
        let (devices, rank) = (self.device_count(), self.parts.len());
        if (tensors.len(), tensors[0].rank()) == (devices, rank) {
            return Ok(());
        }
        let (parts, shape) = (&self.parts, tensors[0].shape());
        Err(WrongMesh(format!("it cannot lay shape {shape:?} over {devices} devices in {parts:?} parts")))
    }
}
