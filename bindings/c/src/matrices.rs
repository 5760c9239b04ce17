//! The functions that take a list of starts and a list of targets.

use hideseek::UNREACHABLE;

use crate::handle::{HideseekTable, borrow};
use crate::pointers::{Region, bad_argument, filled, input, output};
use crate::status::{HideseekStatus, guard};

/// Sets `distances[i * target_count + j]` to the distance from `starts[i]` to `targets[j]`, or to
/// `HIDESEEK_UNREACHABLE`. It uses up to `threads` threads, or with 0 one per core. After
/// `HIDESEEK_STATUS_OUT_OF_RANGE` the message names the list and the index.
///
/// # Safety
///
/// `table` is open, each list has its count of elements, and `distances` has room for their product.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_matrix(
    table: *const HideseekTable,
    starts: *const u32,
    start_count: usize,
    targets: *const u32,
    target_count: usize,
    threads: usize,
    distances: *mut u32,
) -> HideseekStatus {
    guard(|| {
        // SAFETY: the caller promises an open table.
        let table = unsafe { borrow(table) }?;
        // SAFETY: the caller promises the array.
        let starts = unsafe { input("starts", starts, start_count) }?;
        // SAFETY: the caller promises the array.
        let targets = unsafe { input("targets", targets, target_count) }?;
        let count = start_count
            .checked_mul(target_count)
            .ok_or_else(|| bad_argument("distances", "cannot be that long"))?;
        let written = Region::new("distances", distances, count);
        written.check_apart_from(&Region::new("starts", starts.as_ptr(), start_count))?;
        written.check_apart_from(&Region::new("targets", targets.as_ptr(), target_count))?;
        // SAFETY: the caller promises the room, and the other arrays lie elsewhere.
        let distances = filled(unsafe { output("distances", distances, count) }?, 0);
        Ok(table.with_threads(threads).matrix_into(starts, targets, distances)?)
    })
}

/// Sets `indices[i]` to the index in `targets` of the nearest one from `starts[i]`, and
/// `distances[i]` to its distance. Of several that tie, it takes the first. Both are
/// `HIDESEEK_UNREACHABLE` if the start has a route to none. `threads` is as for `hideseek_matrix`.
///
/// # Safety
///
/// `table` is open, each list has its count of elements, and `distances` and `indices` each have
/// room for `start_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_nearest(
    table: *const HideseekTable,
    starts: *const u32,
    start_count: usize,
    targets: *const u32,
    target_count: usize,
    threads: usize,
    distances: *mut u32,
    indices: *mut u32,
) -> HideseekStatus {
    guard(|| {
        // SAFETY: the caller promises an open table.
        let table = unsafe { borrow(table) }?;
        // SAFETY: the caller promises the array.
        let starts = unsafe { input("starts", starts, start_count) }?;
        // SAFETY: the caller promises the array.
        let targets = unsafe { input("targets", targets, target_count) }?;
        let written = [
            Region::new("distances", distances, start_count),
            Region::new("indices", indices, start_count),
        ];
        written[0].check_apart_from(&written[1])?;
        for region in written {
            region.check_apart_from(&Region::new("starts", starts.as_ptr(), start_count))?;
            region.check_apart_from(&Region::new("targets", targets.as_ptr(), target_count))?;
        }
        // SAFETY: the caller promises the room, and the other arrays lie elsewhere.
        let distances =
            filled(unsafe { output("distances", distances, start_count) }?, UNREACHABLE);
        // SAFETY: likewise.
        let indices = filled(unsafe { output("indices", indices, start_count) }?, UNREACHABLE);
        for found in table.with_threads(threads).nearest(starts, targets, 1)? {
            distances[found.start] = found.distance;
            indices[found.start] = found.target as u32;
        }
        Ok(())
    })
}
