//! Runs one algorithm with the vectors of this CPU.

// Targets for operating-system kernels are x86-64 yet forbid vector registers.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod x86;

pub(crate) mod vector;

use core::fmt;

use vector::Vector;

/// An instruction set for batch lookups. All give the same answers.
///
/// A table uses [`Kernel::best`] unless [`Table::with_kernel`](crate::Table::with_kernel) forces
/// another. With the `std` feature the CPU is asked at run time; without it, only what the
/// compiler's target flags promise counts as supported.
///
/// ```
/// use hideseek::Kernel;
///
/// assert!(Kernel::Portable.is_supported() && Kernel::best().is_supported());
/// assert_eq!(Kernel::ALL[0].name(), "portable");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// Plain Rust, for any CPU.
    Portable,
    /// 8 pairs at a time on x86-64.
    Avx2,
    /// 16 pairs at a time on x86-64.
    Avx512,
}

/// Work that is compiled once for each kernel. Everything that `run` calls must be
/// `#[inline(always)]`, or it is compiled without the kernel's instructions.
pub(crate) trait Job {
    type Output;

    fn run<V: Vector>(self, zero: V) -> Self::Output;
}

impl Kernel {
    /// Every kernel, narrowest first, whether or not this CPU supports it.
    pub const ALL: &'static [Self] = &[Self::Portable, Self::Avx2, Self::Avx512];

    /// The widest kernel that this CPU supports.
    pub fn best() -> Self {
        Self::ALL.iter().copied().rfind(|kernel| kernel.is_supported()).unwrap_or(Self::Portable)
    }

    /// Whether this CPU can run the kernel.
    pub fn is_supported(self) -> bool {
        match self {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx2 => x86::avx2::is_supported(),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx512 => x86::avx512::is_supported(),
            _ => self == Self::Portable,
        }
    }

    /// `portable`, `avx2` or `avx512`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx2 => x86::avx2::run(job),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx512 => x86::avx512::run(job),
            _ => run_portable(job),
        }
    }
}

#[inline(never)]
fn run_portable<J: Job>(job: J) -> J::Output {
    job.run(0_u32)
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
