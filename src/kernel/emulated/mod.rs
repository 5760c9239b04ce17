//! The AVX-512 kernel on any CPU, for the unit tests.
//!
//! That kernel is the default where the CPU has it, yet most machines that run the tests do not,
//! and neither does QEMU. So its source is compiled a second time here, over `intrinsics` that are
//! written in plain Rust. In the unit tests, this copy is what `Kernel::Avx512` runs, which also
//! makes it the kernel that generates tables and reads text on x86-64.

/// Stands in for the macro of `x86`, and checks for no CPU feature.
macro_rules! feature_checks {
    ($($feature:tt),+) => {
        const MAY_BE_FOUND: bool = true;

        fn is_supported() -> bool {
            crate::kernel::emulated::HAS_PERMUTES.get()
        }

        unsafe fn call_enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
    };
}

/// The same for its other macro.
macro_rules! entry_points {
    (zero: $zero:expr, features: $($feature:tt),+) => {
        unsafe fn call_enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        pub(in crate::kernel) fn run<R: crate::kernel::routine::Routine>(routine: R) -> R::Output {
            super::RUNS.set(super::RUNS.get() + 1);
            routine.run_on_bytes($zero)
        }
    };
}

#[path = "../x86/avx512/mod.rs"]
#[allow(unused_unsafe, clippy::duplicate_mod, reason = "the file is written for real intrinsics")]
pub(super) mod avx512;
mod intrinsics;
mod tests;

thread_local! {
    /// All kernels give the same answers, so only this shows whether a call has used this one.
    static RUNS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
    /// A test turns this off to stand for an older CPU.
    static HAS_PERMUTES: std::cell::Cell<bool> = const { std::cell::Cell::new(true) };
}

fn prefetch_after(_values: &[u32]) {}

fn prefetch(_address: *const u8) {}
