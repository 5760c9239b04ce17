//! The table behind a caller's pointer, and its answers in text.

use std::ffi::c_char;
use std::ptr;

use hideseek::Table;

use crate::pointers::{Region, input, output, output_one};
use crate::status::{Failure, HideseekStatus, guard};

/// A distance table. Any number of threads may use one at once.
// C only ever holds a pointer, which is really to a `Table`.
pub struct HideseekTable(());

/// # Safety
///
/// Unless null, `table` came from this library and stays open during `'a`.
pub unsafe fn borrow<'a>(table: *const HideseekTable) -> Result<&'a Table<'static>, Failure> {
    // SAFETY: the caller's promise.
    Ok(&unsafe { input("table", table.cast::<Table<'static>>(), 1) }?[0])
}

/// Hands the caller the table that `open` gives, or null.
///
/// # Safety
///
/// `table` can be written.
pub unsafe fn open_with(
    open: impl FnOnce() -> Result<Table<'static>, Failure>,
    table: *mut *mut HideseekTable,
) -> HideseekStatus {
    // SAFETY: the caller promises valid pointers.
    guard(|| unsafe {
        let table = output_one("table", table)?.write(ptr::null_mut());
        *table = Box::into_raw(Box::new(open()?)).cast();
        Ok(())
    })
}

/// Writes what `ask` gives and a NUL if they fit, and its length in any case. A message calls the
/// answer `what`.
///
/// # Safety
///
/// As for `hideseek_count`.
pub unsafe fn answer_in_text(
    what: &str,
    table: *const HideseekTable,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
    ask: impl FnOnce(&Table<'_>) -> Result<String, Failure>,
) -> Result<(), Failure> {
    Region::new("length", length, 1).check_apart_from(&Region::new("text", buffer, capacity))?;
    // SAFETY: the caller promises an open table.
    let table = unsafe { borrow(table) }?;
    // SAFETY: the caller promises the room, and the outputs lie apart.
    let buffer = unsafe { output("text", buffer.cast::<u8>(), capacity) }?;
    // SAFETY: the same holds for this output.
    let length = unsafe { output_one("length", length) }?.write(0);
    let text = ask(table)?;
    *length = text.len();
    if text.len() >= buffer.len() {
        let needed = text.len() + 1;
        let message =
            format!("the {what} takes {needed} bytes, and the buffer holds {}", buffer.len());
        return Err(Failure::new(HideseekStatus::BufferTooSmall, message));
    }
    for (slot, byte) in buffer.iter_mut().zip(text.bytes().chain([0])) {
        slot.write(byte);
    }
    Ok(())
}
