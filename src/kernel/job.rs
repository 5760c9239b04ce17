//! Work that is compiled once for each kernel.

use super::vector::{ByteVector, Vector};

/// Everything that a job calls must be `#[inline(always)]`, or it is compiled without the
/// kernel's instructions.
pub(crate) trait Job: Sized {
    type Output;
    /// WebAssembly has no gather, and a module should be small, so there such a job stays scalar.
    #[allow(dead_code, reason = "only WebAssembly asks")]
    const GATHERS: bool = false;

    fn run<V: Vector>(self, zero: V) -> Self::Output;

    /// What every kernel but the portable one runs.
    #[inline(always)]
    #[allow(dead_code, reason = "some targets have only the portable kernel")]
    fn run_on_bytes<V: ByteVector>(self, zero: V) -> Self::Output {
        self.run(zero)
    }
}

#[inline(never)]
pub(super) fn run_portable<J: Job>(job: J) -> J::Output {
    job.run(0_u32)
}
