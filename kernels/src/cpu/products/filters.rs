//! Packs filters that lie as PyTorch stores them: a channel at a time, each with all its taps.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::matrix::Matrix;
use super::micro::WORD;
use super::routines::Routines;
use super::simd::MAX_LANES;
use super::spare::Spare;

/// Lines of `channels` times `taps` factors, where the channels fill whole words.
pub(super) struct Filters<'a> {
    pub matrix: Matrix<'a>,
    pub channels: usize,
    pub taps: usize,
}

impl Filters<'_> {
    /// Writes each word in the `span` of a vector's worth of `lines`, as one vector, `stride` bytes apart.
    /// The span counts a tap at a time, as patches do. Reordering whole vectors costs far less than
    /// gathering each filter would.
    pub(super) fn transpose(
        &self,
        routines: &Routines,
        lines: Range<usize>,
        span: &Range<usize>,
        (to, stride): (&mut [u8], usize),
        spare: &mut Spare,
    ) {
        let (lanes, words) = (routines.lanes, routines.words(self.channels * self.taps));
        let line = |lane: usize| self.matrix.bytes_from((lines.start + lane).min(lines.end - 1), 0);
        let as_stored = spare.bytes(words * lanes * WORD);
        let lines: [_; MAX_LANES] = std::array::from_fn(|lane| &line(lane)[..words * WORD]);
        (routines.transpose)(&lines, as_stored, lanes * WORD);

        let vector = |word: usize| &cast_slice::<_, u32>(as_stored)[word * lanes..][..lanes];
        let (mut tap, mut channel) = (span.start / self.channels, span.start % self.channels);
        for to in to.chunks_mut(stride).take(routines.words(span.len())) {
            let (to, low) = (cast_slice_mut::<_, u32>(&mut to[..lanes * WORD]), channel * self.taps + tap);
            if routines.per_word == 1 {
                to.copy_from_slice(vector(low));
            } else {
                let high = low + self.taps;
                for (to, (first, second)) in to.iter_mut().zip(vector(low / 2).iter().zip(vector(high / 2))) {
                    *to = first >> (low % 2 * 16) & 0xFFFF | second >> (high % 2 * 16) << 16;
                }
            }
            channel += routines.per_word;
            if channel == self.channels {
                (tap, channel) = (tap + 1, 0);
            }
        }
    }
}
