//! Threads that work side by side and hand in their results in order.
//!
//! Work is cut into numbered *jobs*. Any thread may take the next job, but the results are
//! *committed* one at a time in the order of their numbers. That is why the output of hideseek
//! never depends on the number of threads. A [`Turnstile`] is the lock that enforces the order.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{fmt, hint, ops, thread};

use crate::limits;
use crate::memory::with_room;

const STACK_BYTES: usize = 1 << 20;

/// Called with the work done so far and the total, in no particular unit.
pub(crate) type Progress<'a> = Box<dyn Fn(u64, u64) + Send + Sync + 'a>;

/// How many threads to use when asked for `requested`, where 0 means one per core. This is `None`
/// past the limit.
pub(crate) fn thread_count(requested: usize) -> Option<usize> {
    match requested {
        0 => Some(thread::available_parallelism().map_or(1, usize::from).min(limits::THREADS)),
        1..=limits::THREADS => Some(requested),
        _ => None,
    }
}

pub(crate) fn describe_too_many(f: &mut fmt::Formatter<'_>, threads: usize) -> fmt::Result {
    write!(f, "{threads} threads are too many; the limit is {}", limits::THREADS)
}

/// Runs `work` once on each thread that one of the library's own jobs would use, and waits for all.
/// `threads` counts the caller's own, and 0 means one per core. There are fewer if the system is
/// short of room, and never more than [`limits::THREADS`].
///
/// ```
/// use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
///
/// let next_start = AtomicU32::new(0);
/// hideseek::run_on_threads(0, || {
///     while let start @ ..100 = next_start.fetch_add(1, Relaxed) {
///         assert!(hideseek::classic().distance(start, 17).is_ok());
///     }
/// });
/// ```
pub fn run_on_threads(threads: usize, work: impl Fn() + Sync) {
    on_threads(thread_count(threads).unwrap_or(limits::THREADS), work);
}

/// Runs `work` on this thread and `threads - 1` others, or fewer if the system is short of room.
pub(crate) fn on_threads(threads: usize, work: impl Fn() + Sync) {
    thread::scope(|scope| {
        for _ in 0..threads_with_room(threads.saturating_sub(1)) {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            if builder.spawn_scoped(scope, &work).is_err() {
                break;
            }
        }
        work();
    });
}

/// Under a cap on address space, new threads could take it all and leave none for their work. This
/// finds how many fit before any starts, since the trial would take room from one that is running.
fn threads_with_room(wanted: usize) -> usize {
    const SPARE_BYTES: usize = 64 << 20;
    // For a moment, glibc reserves this much to make a thread's heap.
    const HEAP_BYTES: usize =
        if cfg!(all(target_os = "linux", target_env = "gnu")) { 128 << 20 } else { 8 << 20 };
    let spare = |index: usize| if index == 0 { SPARE_BYTES } else { 0 };
    let reserve = |index| with_room::<u8>(spare(index) + STACK_BYTES + HEAP_BYTES).ok();
    let mut reserved = Vec::with_capacity(wanted);
    reserved.extend((0..wanted).map_while(reserve));
    // The compiler would otherwise remove allocations that are never used.
    hint::black_box(reserved).len()
}

/// Runs `work` for the jobs `0..jobs` in parallel, each thread with its own scratch space, and
/// `commit` for one job at a time, in order. The result is the same on any number of threads.
pub(crate) fn in_order<Scratch, Output, E: Send>(
    threads: usize,
    jobs: usize,
    new_scratch: impl Fn() -> Scratch + Sync,
    work: impl Fn(&mut Scratch, usize) -> Result<Output, E> + Sync,
    commit: impl FnMut(&mut Scratch, usize, Output) -> Result<(), E> + Send,
) -> Result<(), E> {
    let next_job = AtomicUsize::new(0);
    let turnstile = Turnstile::new(Committer { commit, result: Ok(()) });
    on_threads(threads.min(jobs), || {
        let _closer = turnstile.close_on_panic();
        let mut scratch = new_scratch();
        loop {
            let job = next_job.fetch_add(1, Ordering::Relaxed);
            if job >= jobs {
                return;
            }
            let output = work(&mut scratch, job);
            let Some(mut turn) = turnstile.wait(job as u64) else { return };
            turn.result = output.and_then(|output| (turn.commit)(&mut scratch, job, output));
            if turn.result.is_err() {
                return turn.close();
            }
        }
    });
    turnstile.into_inner().result
}

/// Runs `work` on each item in parallel, and gives the outputs in order, or the first error. Unlike
/// [`in_order`], no thread waits for another, so the items may differ widely in size.
pub(crate) fn map<Item: Send, Output: Send, E: Send>(
    threads: usize,
    items: Vec<Item>,
    work: impl Fn(Item) -> Result<Output, E> + Sync,
) -> Result<Vec<Output>, E> {
    let threads = threads.min(items.len());
    if threads <= 1 || cfg!(target_family = "wasm") {
        return items.into_iter().map(work).collect();
    }
    let queue = Mutex::new(items.into_iter().enumerate());
    let take_next = || lock(&queue).next();
    let results = Mutex::new(Vec::new());
    on_threads(threads, || {
        while let Some((index, item)) = take_next() {
            let result = work(item);
            if result.is_err() {
                lock(&queue).by_ref().for_each(drop);
            }
            lock(&results).push((index, result));
        }
    });
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// What the threads of [`in_order`] take turns with.
struct Committer<Commit, E> {
    commit: Commit,
    /// The first error, which ends the work.
    result: Result<(), E>,
}

/// A lock that admits the tickets 0, 1, 2, ... in that order.
pub(crate) struct Turnstile<T> {
    /// The ticket whose turn it is. It changes only while `value` is locked.
    admitting: AtomicU64,
    value: Mutex<T>,
    advanced: Condvar,
}

const CLOSED: u64 = u64::MAX;

impl<T> Turnstile<T> {
    pub fn new(value: T) -> Self {
        Self { admitting: AtomicU64::new(0), value: Mutex::new(value), advanced: Condvar::new() }
    }

    /// Waits for the ticket's turn, which lasts until it is dropped. It gives `None` once the
    /// turnstile is closed.
    pub fn wait(&self, ticket: u64) -> Option<Turn<'_, T>> {
        // Most waits are shorter than falling asleep and being woken.
        const YIELDS: usize = 200;
        let too_early = || self.admitting.load(Ordering::Relaxed) < ticket;
        for _ in (0..YIELDS).take_while(|_| too_early()) {
            thread::yield_now();
        }
        let value = self.advanced.wait_while(lock(&self.value), |_| too_early());
        let value = value.unwrap_or_else(PoisonError::into_inner);
        let is_open = self.admitting.load(Ordering::Relaxed) == ticket;
        is_open.then(|| Turn { turnstile: self, value, next: ticket + 1 })
    }

    /// Turns away every ticket that has not had its turn.
    pub fn close(&self) {
        drop(Turn { turnstile: self, value: lock(&self.value), next: CLOSED });
    }

    #[cfg(feature = "stream")]
    pub fn is_closed(&self) -> bool {
        self.admitting.load(Ordering::Relaxed) == CLOSED
    }

    /// A caller's callback may panic, and the other threads must not then wait for ever.
    pub fn close_on_panic(&self) -> impl Drop {
        struct Closer<'a, T>(&'a Turnstile<T>);
        impl<T> Drop for Closer<'_, T> {
            fn drop(&mut self) {
                if thread::panicking() {
                    self.0.close();
                }
            }
        }
        Closer(self)
    }

    pub fn into_inner(self) -> T {
        self.value.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One ticket's use of the value. Dropping it admits the next ticket.
pub(crate) struct Turn<'a, T> {
    turnstile: &'a Turnstile<T>,
    value: MutexGuard<'a, T>,
    next: u64,
}

impl<T> Turn<'_, T> {
    /// Makes this turn the last.
    pub fn close(mut self) {
        self.next = CLOSED;
    }
}

impl<T> Drop for Turn<'_, T> {
    fn drop(&mut self) {
        self.turnstile.admitting.store(self.next, Ordering::Relaxed);
        self.turnstile.advanced.notify_all();
    }
}

impl<T> ops::Deref for Turn<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> ops::DerefMut for Turn<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

/// Locks a mutex even if it is poisoned. The panic that poisoned it still reaches the caller, when
/// its thread is joined.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
