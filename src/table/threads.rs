//! How many threads a table uses for one question.

use super::Table;
#[cfg(feature = "std")]
use crate::{limits, parallel};

/// Starting a thread takes about as long as finding so many distances in a row or a matrix.
#[cfg(feature = "std")]
const DISTANCES_PER_THREAD: usize = 1 << 16;

#[cfg(feature = "std")]
impl Table<'_> {
    /// A view of this table that uses up to so many threads for a large row, column or matrix, and
    /// for [`nearest`](Self::nearest) and [`within`](Self::within). With 0, it uses one per core.
    /// Otherwise a table uses only its caller's thread. The answers are the same.
    ///
    /// ```
    /// let mut out = [0; 2];
    /// hideseek::classic().with_threads(0).matrix_into(&[5], &[17, 3], &mut out)?;
    /// assert_eq!(out, [4, 2]);
    /// # Ok::<(), hideseek::QueryError>(())
    /// ```
    pub fn with_threads(&self, threads: usize) -> Table<'_> {
        Table { threads, ..self.view() }
    }

    /// The threads that are allowed and worth starting, for about so many distances.
    pub(crate) fn threads_for(&self, distances: usize) -> usize {
        let worth_starting = distances / DISTANCES_PER_THREAD;
        // WebAssembly has no threads, and its module should be small.
        if cfg!(target_family = "wasm") || self.threads == 1 || worth_starting <= 1 {
            return 1;
        }
        parallel::thread_count(self.threads).unwrap_or(limits::THREADS).min(worth_starting)
    }
}

impl Table<'_> {
    /// Has `fill` write `out` in one piece or several, and tells it the index at which each begins.
    pub(crate) fn in_pieces<E: Send>(
        &self,
        out: &mut [u32],
        fill: impl Fn(usize, &mut [u32]) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        #[cfg(feature = "std")]
        if let threads @ 2.. = self.threads_for(out.len()) {
            // With several pieces each, a thread that starts late holds nobody up.
            let length = out.len().div_ceil(4 * threads);
            let pieces = (0..).step_by(length).zip(out.chunks_mut(length)).collect();
            return parallel::map(threads, pieces, |(first, out)| fill(first, out)).map(drop);
        }
        fill(0, out)
    }
}
