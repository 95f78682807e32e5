//! The innermost loops compiled for each instruction set, so that the code around them exists once.

use super::micro::{self, Lanes, Tile, WORD};
use super::simd::{MAX_LANES, Portable, Simd};
use crate::cpu::ahead::Ahead;

type Dots = fn(&Lanes<'_>, &[u8], &mut [Ahead; 3]) -> [f32; MAX_LANES];
type Pair = fn(&[u16], [i64; 2], [usize; 2], &mut [u32], usize);

/// The functions of [`micro`] for one instruction set, which this CPU has.
#[derive(Debug, Clone, Copy)]
pub(super) struct Routines {
    /// The words in a vector.
    pub lanes: usize,
    /// The most vectors across a tile.
    pub widest: usize,
    /// The elements in a word: one `f32`, or two `bf16`.
    pub per_word: usize,
    pub tile: fn(Tile<'_>),
    pub dots: Dots,
    pub transpose: fn(&Lanes<'_>, &mut [u8], usize),
    pub pair: Pair,
    pub sum_rows: fn(&[f32], &[f32], &mut [f32]),
    pub widen: fn(&[u16], &mut [u32]),
    pub narrow: fn(&[f32], &mut [[u8; 2]]),
}

/// Compiles a function with the given features, behind a safe pointer.
macro_rules! compiled {
    ([$($feature:tt),*] $function:expr, ($($name:ident: $type:ty),*) $(-> $result:ty)?) => {{
        $(#[target_feature(enable = $feature)])*
        #[allow(unused_unsafe)]
        unsafe fn compiled($($name: $type),*) $(-> $result)? {
            // SAFETY: the function needs nothing but these features.
            unsafe { $function($($name),*) }
        }
        // SAFETY: `routines!` evaluates this only once it has detected the features.
        |$($name),*| unsafe { compiled($($name),*) }
    }};
}

/// The routines over a [`Simd`], if this CPU has the features that it needs.
macro_rules! routines {
    ($simd:ty, widest $widest:expr, per_word $per_word:expr, [$($feature:tt),*]) => {
        (true $(&& is_x86_feature_detected!($feature))*).then(|| Routines {
            lanes: <$simd>::LANES,
            widest: $widest,
            per_word: $per_word,
            tile: compiled!([$($feature),*] micro::tile::<$simd, { $widest }>, (tile: Tile<'_>)),
            dots: compiled!([$($feature),*] micro::dots::<$simd>,
                (rows: &Lanes<'_>, column: &[u8], ahead: &mut [Ahead; 3]) -> [f32; MAX_LANES]),
            transpose: compiled!([$($feature),*] micro::transpose::<$simd>,
                (lines: &Lanes<'_>, to: &mut [u8], stride: usize)),
            pair: compiled!([$($feature),*] micro::pair,
                (from: &[u16], place: [i64; 2], size: [usize; 2], panel: &mut [u32], width: usize)),
            sum_rows: compiled!([$($feature),*] micro::sum_rows, (inputs: &[f32], weights: &[f32], sums: &mut [f32])),
            widen: compiled!([$($feature),*] micro::widen, (from: &[u16], to: &mut [u32])),
            narrow: compiled!([$($feature),*] micro::narrow, (from: &[f32], to: &mut [[u8; 2]])),
        })
    };
}

/// Arm has 32 vector registers, and x86 without AVX-512 has 16.
const PORTABLE_WIDEST: usize = if cfg!(target_arch = "aarch64") { 4 } else { 2 };

impl Routines {
    /// The sets that this CPU can run, fastest first. `bf16` says that both operands have that type.
    pub(super) fn available(bf16: bool) -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        use super::simd::x86::{Avx2, Avx512};
        let sets = [
            #[cfg(target_arch = "x86_64")]
            routines!(Avx512<true>, widest 4, per_word 2, ["avx512f", "avx512bw", "avx512vl", "avx512bf16"]),
            #[cfg(target_arch = "x86_64")]
            routines!(Avx512<false>, widest 4, per_word 1, ["avx512f", "avx512bw", "avx512vl"]),
            #[cfg(target_arch = "x86_64")]
            routines!(Avx2, widest 2, per_word 1, ["avx2", "fma"]),
            routines!(Portable, widest PORTABLE_WIDEST, per_word 1, []),
        ];
        sets.into_iter().flatten().filter(move |set| bf16 || set.per_word == 1)
    }

    /// The fastest of those [`available`](Self::available).
    pub(super) fn best(bf16: bool) -> Self {
        Self::available(bf16).next().expect("the portable routines run anywhere")
    }

    /// The bytes that an element takes as a factor.
    pub(super) fn factor_size(&self) -> usize {
        if self.per_word == 2 { WORD / 2 } else { WORD }
    }

    /// The words that hold `len` elements.
    pub(super) fn words(&self, len: usize) -> usize {
        (len * self.factor_size()).div_ceil(WORD)
    }
}
