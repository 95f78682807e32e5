//! Reductions. Each result meets its values one by one in row-major order, and a tile's columns do so side by side.

use ttir_tensor::Scalar;

use super::interpreter::Interpreter;
use super::lanes::{Lane, Lanes, typed, with_constant};
use super::scalar;
use super::tiles::{Part, Stretch, Tile, Tiling};
use crate::BackendError;
use crate::kernel::{Binary, Combiner, Layout, Reduce, Reduction};

pub(super) fn reduce(kernel: &Reduce, out: &mut [u8]) -> Result<(), BackendError> {
    let Reduce { ref shape, kept, ref program, reduction, output } = *kernel;
    let (interpreter, tiling) =
        (Interpreter::new(program)?, Tiling::for_reduce(shape, kept, &program.layouts));
    let (results, layout) = (tiling.first_row(), Layout::contiguous(&shape[..kept]));
    let (whole, count) = (Part::whole(&shape[..kept]), shape[kept..].iter().product());
    results.share(whole, count, Stretch::whole(out, output, &layout), &|part, mut out| {
        let mut interpreter = interpreter.clone();
        for tile in results.tiles(part) {
            let (columns, reduced) = (tile.part.len(), tile.extended(shape));
            let tiles = tiling.tiles(&reduced);
            let found = match reduction {
                Reduction::Combine(combiner) => {
                    totals(&mut interpreter, tiles, columns, combiner, program.scalar())
                }
                Reduction::ArgMax => largest(&mut interpreter, tiles, columns, program.scalar()),
            };
            out.write(&tile, &found);
        }
    });
    Ok(())
}

fn totals(
    interpreter: &mut Interpreter<'_>,
    tiles: impl Iterator<Item = Tile>,
    columns: usize,
    combiner: Combiner,
    scalar: Scalar,
) -> Lanes {
    let wide = scalar::total_type(scalar);
    let [mut totals, mut widened, mut rounded] = [wide, wide, scalar].map(Lanes::new);
    for tile in tiles {
        let mut values = interpreter.run(&tile);
        if wide != scalar {
            widened.resize(tile.part.len());
            widened.convert(values, wide.dtype());
            values = &widened;
        }
        typed!(&mut totals, totals => join(combiner.binary(scalar), totals, values, columns));
    }
    rounded.resize(columns);
    rounded.convert(&totals, scalar.dtype());
    rounded
}

fn join<T: Lane>(op: Binary, totals: &mut Vec<T>, values: &Lanes, columns: usize) {
    let mut rows = T::all(values).chunks_exact(columns);
    if totals.is_empty() {
        totals.extend(rows.next().into_iter().flatten());
    }
    with_constant!(T, op: Binary = Add | Max, {
        for row in rows {
            for (total, &value) in totals.iter_mut().zip(row) {
                *total = T::of(scalar::binary(op, (*total).into(), value.into()));
            }
        }
    });
}

/// The position of the first largest value of each column.
fn largest(
    interpreter: &mut Interpreter<'_>,
    tiles: impl Iterator<Item = Tile>,
    columns: usize,
    scalar: Scalar,
) -> Lanes {
    fn seek<T: Lane>(best: &mut Vec<T>, positions: &mut [i32], passed: &mut i32, values: &Lanes) {
        for row in T::all(values).chunks_exact(positions.len()) {
            if best.is_empty() {
                best.extend(row);
            }
            for ((best, position), &value) in best.iter_mut().zip(&mut *positions).zip(row) {
                if scalar::rank_order(value.into(), (*best).into()).is_gt() {
                    (*best, *position) = (value, *passed);
                }
            }
            *passed += 1;
        }
    }
    let (mut best, mut positions, mut passed) = (Lanes::new(scalar), vec![0; columns], 0);
    for tile in tiles {
        typed!(&mut best, best => seek(best, &mut positions, &mut passed, interpreter.run(&tile)));
    }
    Lanes::I32(positions)
}
