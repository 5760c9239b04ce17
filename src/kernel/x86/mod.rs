//! The kernels for x86-64, and what they share.
//!
//! Not every x86-64 CPU has their instructions, so each kernel checks for its CPU features before
//! it runs a routine.

/// Defines `is_supported`, and `call_enabled`, which compiles its work with the features.
macro_rules! feature_checks {
    ($($feature:tt),+) => {
        /// Without `std` only the target's flags count. Knowing that while compiling spares the
        /// compiler every routine for these features.
        const MAY_BE_FOUND: bool = cfg!(any(feature = "std", all($(target_feature = $feature),+)));

        /// Set once the CPU is known to have all the features, since a single lookup in cuts asks
        /// each time.
        static IS_FOUND: core::sync::atomic::AtomicBool = core::sync::atomic::AtomicBool::new(false);

        /// Unlike `is_supported`, this never asks the CPU, and so makes no call.
        #[inline(always)]
        fn is_known() -> bool {
            cfg!(all($(target_feature = $feature),+))
                || (cfg!(feature = "std") && IS_FOUND.load(core::sync::atomic::Ordering::Relaxed))
        }

        pub(in crate::kernel) fn is_supported() -> bool {
            #[cfg(feature = "std")]
            if !is_known() && $(std::is_x86_feature_detected!($feature))&&+ {
                IS_FOUND.store(true, core::sync::atomic::Ordering::Relaxed);
            }
            is_known()
        }

        #[inline]
        $(#[target_feature(enable = $feature)])+
        fn call_enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
    };
}

/// Defines those and a kernel's `run`. Only `run` makes a first `Lanes`, so holding one proves that
/// the CPU has the features.
macro_rules! entry_points {
    (zero: $zero:expr, features: $($feature:tt),+) => {
        feature_checks!($($feature),+);

        pub(in crate::kernel) fn run<R: crate::kernel::routine::Routine>(routine: R) -> R::Output {
            // This asks the CPU, if that has not been done yet.
            is_supported();
            run_if_known(routine, crate::kernel::routine::run_portable)
        }

        #[inline(always)]
        pub(in crate::kernel) fn run_if_known<R: crate::kernel::routine::Routine>(
            routine: R,
            otherwise: impl FnOnce(R) -> R::Output,
        ) -> R::Output {
            $(#[target_feature(enable = $feature)])+
            fn run_enabled<R: crate::kernel::routine::Routine>(routine: R) -> R::Output {
                routine.run_on_bytes($zero)
            }

            if !MAY_BE_FOUND || !is_known() {
                return otherwise(routine);
            }
            // SAFETY: the CPU has the features, as just checked.
            unsafe { run_enabled(routine) }
        }
    };
}

pub(super) mod avx2;
pub(super) mod avx512;

use core::arch::x86_64 as intrinsics;

/// Asks for the memory some way after `values`. The processor's own prefetching falls behind while
/// a gather waits or a block is worked on.
#[inline(always)]
fn prefetch_after(values: &[u32]) {
    const AHEAD: usize = 1024;
    prefetch(values.as_ptr().wrapping_add(AHEAD).cast());
}

#[inline(always)]
fn prefetch(address: *const u8) {
    use intrinsics::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 CPU has the instruction, and it cannot fault at any address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}
