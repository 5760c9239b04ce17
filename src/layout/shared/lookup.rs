//! From a pair to its distance, with no search and no allocation.

use super::batch::Batch;
use crate::kernel::Kernel;

/// What each layout's lookup can do. The `payload` runs to the end of the file.
///
/// It is not trusted: nonsense gives a wrong number, and never a panic or a read out of bounds.
pub(crate) trait LayoutLookup {
    /// The distance of a pair that the table holds. Most layouts need no kernel for that, so the
    /// best one is looked for only by those that do, unless the caller has `forced` one.
    fn single(&self, forced: Option<Kernel>, payload: &[u8], start: u32, target: u32) -> u32;

    /// Answers a batch, and says whether the table holds all its pairs.
    fn batch(&self, kernel: Kernel, payload: &[u8], batch: Batch<'_>) -> bool;
}
