//! Wider vector instructions than every processor of the target has.

/// Calls `work`, compiled for AVX2 if this processor has it. That reaches only the code that is inlined, so mark
/// the closure `#[inline(always)]`. No result changes, since no multiplication is fused with an addition.
///
/// ```
/// let mut values = [1.0, 2.0, 3.0];
/// ttir_tensor::vectorized(#[inline(always)] || values.iter_mut().for_each(|value| *value *= 2.0));
/// assert_eq!(values, [2.0, 4.0, 6.0]);
/// ```
#[inline(always)]
pub fn vectorized<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the processor has the feature.
        return unsafe { with_avx2(work) };
    }
    work()
}
