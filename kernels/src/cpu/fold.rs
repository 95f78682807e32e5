//! Loops that join the values of a block into running totals, in an order that no processor changes.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use ttir_tensor::Scalar;

use super::bf16::Operand;
use super::lanes::{Lane, by_lane};
use super::space::BLOCK;
use super::strips::{STRIP, Strips};
use crate::kernel::Combiner;

/// `fold(strips, totals, values, width)` joins `values`, `[groups, any, width]`, into `totals`, `[groups, width]`.
pub(super) type Fold = fn(&mut Strips<'_>, &mut [u8], &[u8], usize);

pub(super) fn fold(combiner: Combiner, scalar: Scalar) -> Fold {
    fn of_lanes<T: Lane>(combiner: Combiner) -> Fold {
        of::<T, T>(combiner)
    }
    by_lane!(scalar, of_lanes(combiner))
}

/// Joins stored `bf16` into `f32` totals.
pub(super) fn fold_bf16(combiner: Combiner) -> Fold {
    of::<u16, f32>(combiner)
}

fn of<X: Operand<T>, T: Lane>(combiner: Combiner) -> Fold {
    macro_rules! with {
        ($join:ident) => {
            |strips, totals, values, width| {
                let (totals, values) = (cast_slice_mut(totals), cast_slice::<_, X>(values));
                strips.level.run(
                    #[inline(always)]
                    move || {
                        groups(
                            strips,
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

#[inline(always)]
fn groups<X: Operand<T>, T: Lane>(
    strips: &mut Strips<'_>,
    totals: &mut [T],
    values: &[X],
    width: usize,
    join: impl Fn(T, T) -> T + Copy,
) {
    let group = values.len() / (totals.len() / width);
    for (totals, values) in totals.chunks_exact_mut(width).zip(values.chunks_exact(group)) {
        if let [total] = totals {
            // Each partial total takes few values, which keeps a long sum's error small.
            for values in values.chunks(BLOCK) {
                *total = row(strips, *total, values, join);
            }
        } else {
            for values in values.chunks_exact(width) {
                strips.visit(
                    0..width,
                    #[inline(always)]
                    |strip| side_by_side(&mut totals[strip.clone()], &values[strip], join),
                );
            }
        }
    }
}

#[inline(always)]
fn side_by_side<X: Operand<T>, T: Lane>(totals: &mut [T], values: &[X], join: impl Fn(T, T) -> T) {
    for (total, &value) in totals.iter_mut().zip(values) {
        *total = join(*total, value.wide());
    }
}

/// Keeps 32 partial totals, which fill vectors and hide the latency of `join`.
#[inline(always)]
fn row<X: Operand<T>, T: Lane>(
    strips: &mut Strips<'_>,
    mut total: T,
    values: &[X],
    join: impl Fn(T, T) -> T + Copy,
) -> T {
    let (wide, rest) = values.as_chunks::<32>();
    let (narrow, rest) = rest.as_chunks::<8>();
    let eight = match (wide, narrow) {
        ([first, others @ ..], _) => {
            let mut lanes = widened(first);
            for strip in others.chunks(STRIP / 32) {
                strips.fetch();
                lanes = joined(lanes, strip, join);
            }
            let sixteen: [T; 16] = halved(&lanes, join);
            Some(joined(halved(&sixteen, join), narrow, join))
        }
        ([], [first, others @ ..]) => Some(joined(widened(first), others, join)),
        ([], []) => None,
    };
    if let Some(eight) = eight {
        // Seeing the narrow steps that follow, the compiler would use narrow vectors throughout.
        let [a, b, c, d] = halved(&std::hint::black_box(eight), join);
        total = join(total, join(join(a, c), join(b, d)));
    }
    for &value in rest {
        total = join(total, value.wide());
    }
    total
}

#[inline(always)]
fn widened<X: Operand<T>, T: Lane, const N: usize>(values: &[X; N]) -> [T; N] {
    joined(
        [T::zeroed(); N],
        std::slice::from_ref(values),
        #[inline(always)]
        |_, value| value,
    )
}

#[inline(always)]
fn joined<X: Operand<T>, T: Lane, const N: usize>(
    mut lanes: [T; N],
    others: &[[X; N]],
    join: impl Fn(T, T) -> T + Copy,
) -> [T; N] {
    for values in others {
        // Not an iterator, whose length the compiler learns too late to keep the lanes in registers.
        let mut lane = 0;
        while lane < N {
            lanes[lane] = join(lanes[lane], values[lane].wide());
            lane += 1;
        }
    }
    lanes
}

/// The first `N` lanes joined with the next `N`.
#[inline(always)]
fn halved<T: Lane, const N: usize, const TWICE: usize>(
    lanes: &[T; TWICE],
    join: impl Fn(T, T) -> T + Copy,
) -> [T; N] {
    let (halves, _) = lanes.as_chunks();
    joined::<T, T, N>(halves[0], &[halves[1]], join)
}

/// Sets each lane to the low `bits`.
pub(super) fn fill<T: Pod>(lanes: &mut [u8], bits: u64) {
    cast_slice_mut(lanes).fill(bytemuck::pod_read_unaligned::<T>(&bits.to_le_bytes()[..size_of::<T>()]));
}
