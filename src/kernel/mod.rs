//! Runs one algorithm with the vector instructions of this CPU.
//!
//! A *kernel* is one instruction set, such as AVX2. Each kernel implements the traits of `vector`,
//! and nothing else: the algorithms are written once over those traits, as a [`Routine`]. The
//! *portable* kernel uses a plain `u32` as a vector of one lane, and runs everywhere.

/// Defines those methods of a kernel that compute on two registers and touch no memory. Each line
/// gives the name of a method and its instructions.
#[allow(unused_macros, reason = "some targets have only the portable kernel")]
macro_rules! compute {
    ($($name:ident($a:ident, $b:ident) = $value:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "wasm's instructions are safe")]
        fn $name(self, other: Self) -> Self {
            let ($a, $b) = (self.0, other.0);
            // SAFETY: `self` proves the CPU features, and no memory is touched.
            Self(unsafe { $value })
        }
    )*};
}

#[cfg(all(test, feature = "generate", feature = "stream", target_endian = "little"))]
#[allow(unsafe_code)]
mod emulated;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#[allow(unsafe_code)]
mod neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[allow(unsafe_code)]
mod wasm;
// Targets for operating-system kernels are x86-64 yet forbid vector registers.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod x86;

#[allow(dead_code, reason = "only x86-64 has such vectors")]
pub(crate) mod permuting;
mod routine;
#[allow(dead_code, reason = "only streams read bytes, and some targets have no vectors")]
pub(crate) mod vector;
#[allow(dead_code, reason = "some targets have no vectors")]
pub(crate) mod widths;

use core::fmt;

use permuting::PermutingRoutine;
pub(crate) use routine::Routine;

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
    /// 4 pairs at a time on AArch64.
    Neon,
    /// 4 pairs at a time in WebAssembly that is compiled with the `simd128` target feature.
    Simd128,
}

impl Kernel {
    /// Every kernel, narrowest first for each architecture, whether or not this CPU supports it.
    pub const ALL: &'static [Self] =
        &[Self::Portable, Self::Avx2, Self::Avx512, Self::Neon, Self::Simd128];

    /// The widest kernel that this CPU supports.
    pub fn best() -> Self {
        Self::ALL.iter().copied().rfind(|kernel| kernel.is_supported()).unwrap_or(Self::Portable)
    }

    /// Whether this CPU can run the kernel.
    pub fn is_supported(self) -> bool {
        #[cfg(all(test, feature = "generate", feature = "stream", target_endian = "little"))]
        if self == Self::Avx512 {
            return true;
        }
        match self {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx2 => x86::avx2::is_supported(),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx512 => x86::avx512::is_supported(),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Self::Neon => true,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => true,
            _ => self == Self::Portable,
        }
    }

    /// `portable`, `avx2`, `avx512`, `neon` or `simd128`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::Simd128 => "simd128",
        }
    }

    /// Runs a routine whose reads are short and may begin at any byte, on the best kernel for such
    /// work unless one is `forced`. That is never AVX-512, each of whose reads would span two cache
    /// lines. The usual way in takes only a few instructions, since one lookup may be all the work.
    #[inline(always)]
    pub(crate) fn run_narrow<R: Routine>(forced: Option<Self>, routine: R) -> R::Output {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if forced.is_none() {
            return x86::avx2::run_if_known(routine, |routine| {
                Self::run_forced_or_best(None, routine)
            });
        }
        Self::run_forced_or_best(forced, routine)
    }

    #[inline(never)]
    fn run_forced_or_best<R: Routine>(forced: Option<Self>, routine: R) -> R::Output {
        let is_avx2_best = forced.is_none() && Self::Avx2.is_supported();
        let kernel = if is_avx2_best { Self::Avx2 } else { forced.unwrap_or_else(Self::best) };
        kernel.run(routine)
    }

    pub(crate) fn run<R: Routine>(self, routine: R) -> R::Output {
        #[cfg(all(test, feature = "generate", feature = "stream", target_endian = "little"))]
        if self == Self::Avx512 {
            return emulated::avx512::run(routine);
        }
        match self {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx2 => x86::avx2::run(routine),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx512 => x86::avx512::run(routine),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Self::Neon => neon::run(routine),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 if !R::GATHERS => wasm::run(routine),
            _ => routine::run_portable(routine),
        }
    }

    /// Gives `None` unless this is AVX-512 and the CPU has its byte permutes.
    #[inline(always)]
    #[allow(unused_variables, reason = "only x86-64 has them")]
    pub(crate) fn try_permuting<R: PermutingRoutine>(self, routine: R) -> Option<R::Output> {
        #[cfg(all(test, feature = "generate", feature = "stream", target_endian = "little"))]
        if self == Self::Avx512 {
            return emulated::avx512::vbmi::try_run(routine);
        }
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if self == Self::Avx512 {
            return x86::avx512::vbmi::try_run(routine);
        }
        None
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
