//! The C interface.
//!
//! Each function checks its pointers, asks the library, and turns any error into a status. The
//! comments on the exported items become `include/hideseek.h`.

#[cfg(feature = "generate")]
mod generate;
mod handle;
mod matrices;
mod names;
mod pointers;
mod status;

use std::ffi::{c_char, c_void};
use std::{iter, ptr};

use hideseek::{Grid, QueryError, Table};

#[cfg(feature = "generate")]
pub use generate::{
    HIDESEEK_PART_STARTS, HIDESEEK_PART_TARGETS, HideseekOptions, HideseekProgress,
};
pub use handle::HideseekTable;
use handle::{answer_in_text, borrow, open_with};
use pointers::{Region, filled, input, output, output_one};
pub use status::HideseekStatus;
use status::{Failure, guard};

/// The distance of a target that cannot be reached.
pub const HIDESEEK_UNREACHABLE: u32 = 0xFFFF_FFFFu32;

/// The pairs of a batch are answered so many at a time.
const BLOCK: usize = 2048;

/// The built-in table for +1, -1 and *2 on 0..=100000. It is never null and needs no closing.
#[unsafe(no_mangle)]
pub extern "C" fn hideseek_classic() -> *const HideseekTable {
    ptr::from_ref(hideseek::classic()).cast()
}

/// Reads a table file into memory and sets `*table`, which is null after a failure.
///
/// # Safety
///
/// `path` is a NUL-terminated string, and `table` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_open(
    path: *const c_char,
    table: *mut *mut HideseekTable,
) -> HideseekStatus {
    // SAFETY: the caller makes the same promises.
    unsafe { open_with(|| Ok(Table::read(pointers::path(path)?)?), table) }
}

/// Like `hideseek_open`, but maps the file instead of copying it.
///
/// # Safety
///
/// As for `hideseek_open`. Also, nothing may write to the file or truncate it until the table is
/// closed; replacing it by a rename is safe.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_map(
    path: *const c_char,
    table: *mut *mut HideseekTable,
) -> HideseekStatus {
    // SAFETY: the caller makes the same promises.
    unsafe { open_with(|| Ok(Table::map(pointers::path(path)?)?), table) }
}

/// Like `hideseek_open`, but copies the `length` bytes of a table file from memory.
///
/// # Safety
///
/// `bytes` has `length` bytes, and `table` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_open_bytes(
    bytes: *const c_void,
    length: usize,
    table: *mut *mut HideseekTable,
) -> HideseekStatus {
    let open = || {
        // SAFETY: the caller promises the bytes.
        let bytes = unsafe { input("bytes", bytes.cast::<u8>(), length) }?;
        let mut copy = Vec::new();
        copy.try_reserve_exact(length)
            .map_err(|error| Failure::new(HideseekStatus::TooLarge, error))?;
        copy.extend_from_slice(bytes);
        Table::from_vec(copy).map_err(|error| Failure::new(HideseekStatus::BadTable, error))
    };
    // SAFETY: the caller makes the same promise.
    unsafe { open_with(open, table) }
}

/// Frees a table. Null and the classic table are left alone.
///
/// # Safety
///
/// `table` came from this library, and is not in use or used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_close(table: *const HideseekTable) {
    if !table.is_null() && table != hideseek_classic() {
        // SAFETY: every other table is a box made by `open_with`.
        drop(unsafe { Box::from_raw(table.cast::<Table<'static>>().cast_mut()) });
    }
}

/// Sets `*min` and `*max` to the table's lowest and highest position.
///
/// # Safety
///
/// `table` is open, and `min` and `max` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_range(
    table: *const HideseekTable,
    min: *mut u32,
    max: *mut u32,
) -> HideseekStatus {
    // SAFETY: the caller promises valid pointers.
    guard(|| unsafe {
        let rules = borrow(table)?.rules();
        output_one("min", min)?.write(rules.min());
        output_one("max", max)?.write(rules.max());
        Ok(())
    })
}

/// Sets `*width` and `*height` to the size of the map that the table was made from, or both to 0 if
/// it records none. The position of a cell is `y * width + x`, counted from the top left.
///
/// # Safety
///
/// `table` is open, and `width` and `height` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_grid_size(
    table: *const HideseekTable,
    width: *mut u32,
    height: *mut u32,
) -> HideseekStatus {
    // SAFETY: the caller promises valid pointers.
    guard(|| unsafe {
        let grid = borrow(table)?.grid();
        output_one("width", width)?.write(grid.map_or(0, Grid::width));
        output_one("height", height)?.write(grid.map_or(0, Grid::height));
        Ok(())
    })
}

/// Sets `*decimals` to the number of decimals in the table's distances, which are given as whole
/// numbers. With 1, the distance 3508 stands for 350.8.
///
/// # Safety
///
/// `table` is open, and `decimals` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_decimals(
    table: *const HideseekTable,
    decimals: *mut u32,
) -> HideseekStatus {
    // SAFETY: the caller promises valid pointers.
    guard(|| unsafe {
        let count = borrow(table)?.decimals();
        output_one("decimals", decimals)?.write(count);
        Ok(())
    })
}

/// Sets `*distance` to the distance from `start` to `target`, or `HIDESEEK_UNREACHABLE`.
///
/// # Safety
///
/// `table` is open, and `distance` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_distance(
    table: *const HideseekTable,
    start: u32,
    target: u32,
    distance: *mut u32,
) -> HideseekStatus {
    guard(|| {
        // SAFETY: the caller promises an open table.
        let table = unsafe { borrow(table) }?;
        // SAFETY: the caller promises the room.
        let distance = unsafe { output_one("distance", distance) }?;
        distance.write(table.distance(start, target)?.unwrap_or(HIDESEEK_UNREACHABLE));
        Ok(())
    })
}

/// Sets `distances[i]` for each of `count` pairs. After `HIDESEEK_STATUS_OUT_OF_RANGE` the message
/// names the index, and only the distances before it are right.
///
/// # Safety
///
/// `table` is open, and each array has `count` elements.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_distances(
    table: *const HideseekTable,
    starts: *const u32,
    targets: *const u32,
    count: usize,
    distances: *mut u32,
) -> HideseekStatus {
    guard(|| {
        // SAFETY: the caller promises an open table.
        let table = unsafe { borrow(table) }?;
        // SAFETY: the caller promises the array.
        let starts = unsafe { input("starts", starts, count) }?;
        // SAFETY: the caller promises the array.
        let targets = unsafe { input("targets", targets, count) }?;
        let written = Region::new("distances", distances, count);
        written.check_apart_from(&Region::new("starts", starts.as_ptr(), count))?;
        written.check_apart_from(&Region::new("targets", targets.as_ptr(), count))?;
        // SAFETY: the caller promises the room, and the other arrays lie elsewhere.
        let distances = unsafe { output("distances", distances, count)? };
        // The caller's memory may be uninitialised. It is zeroed a block at a time, so that the
        // block is still in the cache when it is filled.
        for (first, block) in (0..).step_by(BLOCK).zip(distances.chunks_mut(BLOCK)) {
            let block = filled(block, 0);
            let pairs = first..first + block.len();
            let answered = table.distances_into(&starts[pairs.clone()], &targets[pairs], block);
            answered.map_err(|error| with_index_in_batch(error, first))?;
        }
        Ok(())
    })
}

/// Sets `*next` to the position after the first move of a shortest route, or to
/// `HIDESEEK_UNREACHABLE` at the target and where there is no route. It allocates nothing, and its
/// time does not depend on the length of the route. Following it always ends at the target, or in
/// `HIDESEEK_STATUS_CANNOT_ANSWER`.
///
/// # Safety
///
/// `table` is open, and `next` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_next(
    table: *const HideseekTable,
    start: u32,
    target: u32,
    next: *mut u32,
) -> HideseekStatus {
    // SAFETY: the caller promises valid pointers.
    guard(|| unsafe {
        let step = borrow(table)?.next_step(start, target)?;
        output_one("next", next)?.write(step.map_or(HIDESEEK_UNREACHABLE, |step| step.position));
        Ok(())
    })
}

/// Writes the positions of one shortest route, both ends included, and sets `*length` to their
/// number: 0 if there is no route. If that is above `capacity`, only the first are written and the
/// status is `HIDESEEK_STATUS_BUFFER_TOO_SMALL`, so a capacity of 0 asks for the length.
///
/// # Safety
///
/// `table` is open, `positions` has room for `capacity` elements, and `length` can be written.
/// The two may not overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_route(
    table: *const HideseekTable,
    start: u32,
    target: u32,
    positions: *mut u32,
    capacity: usize,
    length: *mut usize,
) -> HideseekStatus {
    guard(|| {
        let route_region = Region::new("positions", positions, capacity);
        Region::new("length", length, 1).check_apart_from(&route_region)?;
        // SAFETY: the caller promises an open table.
        let table = unsafe { borrow(table) }?;
        // SAFETY: the caller promises the room, and the outputs lie apart.
        let positions = unsafe { output("positions", positions, capacity) }?;
        // SAFETY: the same holds for this output.
        let length = unsafe { output_one("length", length) }?.write(0);
        let Some(mut path) = table.path(start, target)? else { return Ok(()) };
        let later = path.by_ref().map(|step| step.map(|step| step.position));
        for (slot, position) in positions.iter_mut().zip(iter::once(Ok(start)).chain(later)) {
            slot.write(position?);
            *length += 1;
        }
        // The start counts even where there was no room for it. The rest is only counted.
        *length = (*length).max(1);
        for leg in path.legs() {
            *length = length.saturating_add(leg?.times as usize);
        }
        if *length > capacity {
            let message =
                format!("the route has {length} positions, and the buffer holds {capacity}");
            return Err(Failure::new(HideseekStatus::BufferTooSmall, message));
        }
        Ok(())
    })
}

/// Writes the number of shortest routes as text, since it can be of any size: decimal digits, or
/// `infinite` if free moves form a cycle on one, and a NUL. It sets `*length` to the length without
/// the NUL. If `capacity` is not above that, no text is written and the status is
/// `HIDESEEK_STATUS_BUFFER_TOO_SMALL`.
///
/// # Safety
///
/// `table` is open, `text` has room for `capacity` bytes, and `length` can be written. The two may
/// not overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_count(
    table: *const HideseekTable,
    start: u32,
    target: u32,
    text: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> HideseekStatus {
    let count = |table: &Table<'_>| Ok(table.count(start, target)?.to_string());
    // SAFETY: the caller makes the same promises.
    guard(|| unsafe { answer_in_text("count", table, text, capacity, length, count) })
}

/// An error counts its index from the beginning of a block, which is `first` in the whole batch.
fn with_index_in_batch(mut error: QueryError, first: usize) -> QueryError {
    if let QueryError::OutOfRange { index: Some(index), .. }
    | QueryError::OutsidePart { index: Some(index), .. } = &mut error
    {
        *index += first;
    }
    error
}
