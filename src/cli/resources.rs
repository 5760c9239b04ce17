//! Locks and memory, had in ways that cannot end the process.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic that poisoned the lock is reported anyway, when its thread is joined.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Asks for memory beforehand, for work whose own allocations would abort.
pub fn can_allocate(bytes: usize) -> bool {
    let mut trial: Vec<u8> = Vec::new();
    std::hint::black_box(&mut trial).try_reserve_exact(bytes).is_ok()
}
