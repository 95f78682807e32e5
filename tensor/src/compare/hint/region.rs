//! Errors that are confined to a part of a telling shape.

use super::{Hint, TILE, matrix_height};
use crate::compare::judge::Judge;
use crate::compare::levels::Levels;

/// The parts that a hint lists.
const LISTED: usize = 8;
/// Fewer wrong elements have no shape.
const MIN_BAD: usize = 4;

/// The smallest region that holds all the wrong elements, if they fill at least half of it.
pub(super) fn find(judge: &Judge<'_>, levels: &Levels) -> Option<Hint> {
    let (len, height, width) = (judge.golden.len(), matrix_height(judge.golden), levels.columns);
    let (bad, start, last) = (levels.bad().count(), levels.bad().next()?, levels.bad().last()?);
    let touched = |parts: usize, part_of: &dyn Fn(usize) -> usize| {
        let mut is_touched = vec![false; parts];
        levels.bad().for_each(|index| is_touched[part_of(index)] = true);
        (0..parts).filter(|&part| is_touched[part]).collect::<Vec<_>>()
    };
    let rows = touched(len / width, &|index| index / width);
    let columns = touched(width, &|index| index % width);

    // Each matrix starts a new row of tiles.
    let (down, across) = (height.div_ceil(TILE), width.div_ceil(TILE));
    let tile_of = |index: usize| {
        let row = index / width;
        (row / height * down + row % height / TILE) * across + index % width / TILE
    };
    let corner =
        |tile: usize| [tile / across / down * height + tile / across % down * TILE, tile % across * TILE];
    let tiles: Vec<_> =
        touched(len / width / height * down * across, &tile_of).into_iter().map(corner).collect();
    let tile_area = |&[row, column]: &[usize; 2]| TILE.min(height - row % height) * TILE.min(width - column);

    // Wrong values that happen to be right blur a run's ends, so it must be clearly the smaller region.
    let run = last + 1 - start;
    let regions = [
        (rows.len() * width, Hint::Rows { count: rows.len(), first: listed(&rows) }),
        (columns.len() * (len / width), Hint::Columns { count: columns.len(), first: listed(&columns) }),
        (
            if height > 1 { tiles.iter().map(tile_area).sum() } else { len },
            Hint::Tiles { count: tiles.len(), first: listed(&tiles) },
        ),
        (run + run / 8, Hint::Run { start, len: run }),
    ];
    let filled = regions.into_iter().filter(|&(area, _)| bad >= MIN_BAD && area < len && 2 * bad >= area);
    filled.min_by_key(|&(area, _)| area).map(|(_, hint)| hint)
}

fn listed<T: Clone>(parts: &[T]) -> Vec<T> {
    parts.iter().take(LISTED).cloned().collect()
}
