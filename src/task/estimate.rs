//! What a layout expects of its table, before it is made.
//!
//! Nothing in an estimate comes from a clock, so it is the same on every machine. *Work* is about
//! the nanoseconds that something takes on one core. `cargo bench --bench figures -- choice` shows
//! whether the constants behind it still lead to good choices.

/// A table that takes no more work than this is made, and is refused only by its exact size.
pub(crate) const BRIEF_WORK: u64 = 200_000_000;

#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    /// The size of the whole file.
    pub bytes: u64,
    pub work: u64,
}
