//! Loops that join the values of a block into running totals, in an order that no processor changes.

use bytemuck::{cast_slice, cast_slice_mut};

use super::level::Level;
use super::loops::{Lane, by_lane};
use crate::Scalar;
use crate::kernel::Combiner;

/// How many partial totals a row has. They hide the latency of the instruction that joins.
const LANES: usize = 64;

/// `fold(level, totals, values, width)` joins `values`, `[groups, any, width]`, into `totals`, `[groups, width]`.
pub(super) type Fold = fn(Level, &mut [u8], &[u8], usize);

pub(super) fn fold(combiner: Combiner, scalar: Scalar) -> Fold {
    fn of<T: Lane>(combiner: Combiner) -> Fold {
        macro_rules! with {
            ($join:ident) => {
                |level, totals, values, width| {
                    let (totals, values) = (cast_slice_mut(totals), cast_slice(values));
                    level.run(
                        #[inline(always)]
                        move || {
                            groups(
                                totals,
                                values,
                                width,
                                #[inline(always)]
                                |a: T, b| a.$join(b),
                            )
                        },
                    );
                }
            };
        }
        match combiner {
            Combiner::Sum => with!(plus),
            Combiner::Product => with!(times),
            Combiner::Max => with!(larger),
            Combiner::Min => with!(smaller),
        }
    }
    by_lane!(scalar, of(combiner))
}

#[inline(always)]
fn groups<T: Lane>(totals: &mut [T], values: &[T], width: usize, join: impl Fn(T, T) -> T + Copy) {
    let group = values.len() / (totals.len() / width);
    for (totals, values) in totals.chunks_exact_mut(width).zip(values.chunks_exact(group)) {
        if let [total] = totals {
            *total = row(*total, values, join);
        } else {
            for values in values.chunks_exact(width) {
                pairwise(totals, values, join);
            }
        }
    }
}

#[inline(always)]
fn pairwise<T: Lane>(totals: &mut [T], values: &[T], join: impl Fn(T, T) -> T) {
    for (total, &value) in totals.iter_mut().zip(values) {
        *total = join(*total, value);
    }
}

#[inline(always)]
fn row<T: Lane>(total: T, values: &[T], join: impl Fn(T, T) -> T + Copy) -> T {
    let (total, rest) = in_lanes::<T, LANES>(total, values, join);
    let (mut total, rest) = in_lanes::<T, 8>(total, rest, join);
    for &value in rest {
        total = join(total, value);
    }
    total
}

/// Joins as many values as fill `N` lanes evenly, and gives back the rest.
#[inline(always)]
fn in_lanes<T: Lane, const N: usize>(total: T, values: &[T], join: impl Fn(T, T) -> T + Copy) -> (T, &[T]) {
    let ([first, others @ ..], rest) = values.as_chunks::<N>() else { return (total, values) };
    let mut lanes = *first;
    for values in others {
        pairwise(&mut lanes, values, join);
    }
    let mut half = N / 2;
    while half > 0 {
        let (low, high) = lanes.split_at_mut(half);
        pairwise(low, high, join);
        half /= 2;
    }
    (join(total, lanes[0]), rest)
}
