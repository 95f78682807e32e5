//! The few vector operations that products need, for each instruction set.

/// The most lanes that a vector has.
pub(super) const MAX_LANES: usize = 16;

/// Vectors of 32-bit words. Sums are `f32`; a factor is an `f32` or a pair of `bf16`.
///
/// Every function needs a CPU with the implementation's instructions. A pointer must be valid for
/// what is read or written through it, and need not be aligned.
pub(super) trait Simd {
    type Vector: Copy;
    const LANES: usize = size_of::<Self::Vector>() / 4;

    unsafe fn splat(word: f32) -> Self::Vector;
    unsafe fn add(a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `sum` plus the product of each lane's factors.
    unsafe fn multiply_add(sum: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The lanes of `a` and `b` in turn.
    unsafe fn zip(a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];

    #[inline(always)]
    unsafe fn load(from: *const u8) -> Self::Vector {
        // SAFETY: the caller vouches for the pointer, and any bits make a vector.
        unsafe { from.cast::<Self::Vector>().read_unaligned() }
    }

    #[inline(always)]
    unsafe fn store(to: *mut u8, vector: Self::Vector) {
        // SAFETY: the caller vouches for the pointer.
        unsafe { to.cast::<Self::Vector>().write_unaligned(vector) }
    }
}

/// Plain arrays, which the compiler turns into the vectors that every CPU of the target has.
pub(super) struct Portable;

impl Simd for Portable {
    type Vector = [f32; 4];

    #[inline(always)]
    unsafe fn splat(word: f32) -> [f32; 4] {
        [word; 4]
    }

    #[inline(always)]
    unsafe fn add(a: [f32; 4], b: [f32; 4]) -> [f32; 4] {
        [a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]]
    }

    #[inline(always)]
    unsafe fn multiply_add(sum: [f32; 4], a: [f32; 4], b: [f32; 4]) -> [f32; 4] {
        // Without an instruction for it, `mul_add` is a slow library call.
        let lane = |at: usize| match cfg!(target_arch = "aarch64") {
            true => a[at].mul_add(b[at], sum[at]),
            false => a[at] * b[at] + sum[at],
        };
        [lane(0), lane(1), lane(2), lane(3)]
    }

    #[inline(always)]
    unsafe fn zip(a: [f32; 4], b: [f32; 4]) -> [[f32; 4]; 2] {
        [[a[0], b[0], a[1], b[1]], [a[2], b[2], a[3], b[3]]]
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::Simd;

    /// AVX2 and FMA.
    pub(in super::super) struct Avx2;

    impl Simd for Avx2 {
        type Vector = __m256;

        #[inline]
        #[target_feature(enable = "avx2")]
        unsafe fn splat(word: f32) -> __m256 {
            _mm256_set1_ps(word)
        }

        #[inline]
        #[target_feature(enable = "avx2")]
        unsafe fn add(a: __m256, b: __m256) -> __m256 {
            _mm256_add_ps(a, b)
        }

        #[inline]
        #[target_feature(enable = "fma")]
        unsafe fn multiply_add(sum: __m256, a: __m256, b: __m256) -> __m256 {
            _mm256_fmadd_ps(a, b, sum)
        }

        #[inline]
        #[target_feature(enable = "avx2")]
        unsafe fn zip(a: __m256, b: __m256) -> [__m256; 2] {
            let (low, high) = (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
            [_mm256_permute2f128_ps::<0x20>(low, high), _mm256_permute2f128_ps::<0x31>(low, high)]
        }
    }

    /// AVX-512, whose factors are pairs of `bf16` if `PAIRS`.
    pub(in super::super) struct Avx512<const PAIRS: bool>;

    impl<const PAIRS: bool> Simd for Avx512<PAIRS> {
        type Vector = __m512;

        #[inline]
        #[target_feature(enable = "avx512f")]
        unsafe fn splat(word: f32) -> __m512 {
            _mm512_set1_ps(word)
        }

        #[inline]
        #[target_feature(enable = "avx512f")]
        unsafe fn add(a: __m512, b: __m512) -> __m512 {
            _mm512_add_ps(a, b)
        }

        #[inline(always)]
        unsafe fn multiply_add(sum: __m512, a: __m512, b: __m512) -> __m512 {
            // SAFETY: the caller vouches for the instructions, and any bits make either vector type.
            unsafe {
                match PAIRS {
                    true => _mm512_dpbf16_ps(
                        sum,
                        transmute::<__m512, __m512bh>(a),
                        transmute::<__m512, __m512bh>(b),
                    ),
                    false => _mm512_fmadd_ps(a, b, sum),
                }
            }
        }

        #[inline]
        #[target_feature(enable = "avx512f")]
        unsafe fn zip(a: __m512, b: __m512) -> [__m512; 2] {
            let low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            let high = _mm512_add_epi32(low, _mm512_set1_epi32(8));
            [_mm512_permutex2var_ps(a, low, b), _mm512_permutex2var_ps(a, high, b)]
        }
    }
}
