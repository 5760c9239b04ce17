//! The kernels for x86-64, and what they share.

/// Defines a kernel's `is_supported` and `run`. Only `run` makes a first `Lanes`, so holding one
/// proves that the CPU has the features.
macro_rules! entry_points {
    (zero: $zero:expr, features: $($feature:tt),+) => {
        pub(in crate::kernel) fn is_supported() -> bool {
            #[cfg(feature = "std")]
            let found = $(std::is_x86_feature_detected!($feature))&&+;
            #[cfg(not(feature = "std"))]
            let found = $(cfg!(target_feature = $feature))&&+;
            found
        }

        #[inline]
        $(#[target_feature(enable = $feature)])+
        fn call_enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        pub(in crate::kernel) fn run<J: crate::kernel::job::Job>(job: J) -> J::Output {
            $(#[target_feature(enable = $feature)])+
            fn run_enabled<J: crate::kernel::job::Job>(job: J) -> J::Output {
                job.run_on_bytes($zero)
            }

            if !is_supported() {
                return crate::kernel::job::run_portable(job);
            }
            // SAFETY: the CPU has the features, as just checked.
            unsafe { run_enabled(job) }
        }
    };
}

pub(super) mod avx2;
pub(super) mod avx512;

/// The highest index at which a gather may read. The instruction takes indices as signed.
#[inline(always)]
fn last_gather_index(bytes: &[u8]) -> Option<u32> {
    let last = bytes.len().checked_sub(size_of::<u32>())? / 2;
    Some(last.min(i32::MAX as usize) as u32)
}

/// While a gather waits or a block is worked on, the processor's own prefetching falls behind.
#[inline(always)]
fn prefetch_after(values: &[u32]) {
    use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    const AHEAD: usize = 1024;
    // SAFETY: every x86-64 CPU has the instruction, and it is harmless at any address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(values.as_ptr().wrapping_add(AHEAD).cast()) }
}
