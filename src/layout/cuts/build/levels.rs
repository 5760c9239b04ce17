//! Works on the regions of one level in parallel, until one of them halts the work.

use crate::parallel;
use crate::task::{GenerateError, Task};

/// From this size on, a region takes so long that the caller is asked within it whether to stop.
pub(super) const SLOW_NODES: usize = 1 << 16;

/// Why the work on cuts stopped early.
pub(super) enum Halt {
    /// A cut or a gate has too many nodes.
    TooWide,
    Failed(GenerateError),
}

impl From<GenerateError> for Halt {
    fn from(error: GenerateError) -> Self {
        Self::Failed(error)
    }
}

pub(super) fn threads_for(task: &Task<'_>, nodes: usize) -> usize {
    /// Work on fewer nodes takes no longer than starting a thread.
    const NODES_PER_THREAD: usize = 1024;
    task.threads.min(nodes.div_ceil(NODES_PER_THREAD))
}

/// `work` is told how many threads it may use itself, which is more than one where a region is much
/// of its level.
pub(super) fn map_level<Item: Send, Output: Send>(
    task: &Task<'_>,
    level: Vec<Item>,
    size: impl Fn(&Item) -> usize + Sync,
    work: impl Fn(Item, usize) -> Result<Output, Halt> + Sync,
) -> Result<Vec<Output>, Halt> {
    let nodes: usize = level.iter().map(&size).sum();
    let threads = threads_for(task, nodes);
    parallel::map(threads, level, |item| {
        let own_threads = (threads as u64 * size(&item) as u64).div_ceil(nodes as u64);
        work(item, own_threads as usize)
    })
}
