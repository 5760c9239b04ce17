//! The functions that turn labels and ids into positions, and back.

use std::ffi::c_char;

use hideseek::Table;

use crate::handle::{HideseekTable, answer_in_text, borrow};
use crate::pointers::{self, output_one};
use crate::status::{Failure, HideseekStatus, guard};

/// Sets `*position` to the position of the node with this label. If the table has no such label, or
/// no labels at all, the status is `HIDESEEK_STATUS_OUT_OF_RANGE`.
///
/// # Safety
///
/// `table` is open, `label` is a NUL-terminated string in UTF-8, and `position` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_position_of(
    table: *const HideseekTable,
    label: *const c_char,
    position: *mut u32,
) -> HideseekStatus {
    guard(|| {
        // SAFETY: the caller promises an open table.
        let table = unsafe { borrow(table) }?;
        // SAFETY: the caller promises the string.
        let label = unsafe { pointers::text("label", label) }?;
        let unknown = || no_label(table, format!("{label:?} is not a label of the table"));
        let found = table.position_of(label).ok_or_else(unknown)?;
        // SAFETY: the caller promises the room, and the label is not read again.
        unsafe { output_one("position", position) }?.write(found);
        Ok(())
    })
}

/// Writes the label of a position, which is at most 255 bytes of UTF-8, and a NUL. `*length` and a
/// small `capacity` are as for `hideseek_count`. If the table has no such position, or no labels at
/// all, the status is `HIDESEEK_STATUS_OUT_OF_RANGE`.
///
/// # Safety
///
/// As for `hideseek_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_label_of(
    table: *const HideseekTable,
    position: u32,
    text: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> HideseekStatus {
    let label = |table: &Table<'_>| {
        let unknown = || no_label(table, format!("the table has no position {position}"));
        table.label_of(position).map(String::from).ok_or_else(unknown)
    };
    // SAFETY: the caller makes the same promises.
    guard(|| unsafe { answer_in_text("label", table, text, capacity, length, label) })
}

/// Sets `*position` to the position of the node with this id. If the table has no such id, or no
/// ids at all, the status is `HIDESEEK_STATUS_OUT_OF_RANGE`.
///
/// # Safety
///
/// `table` is open, and `position` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_position_of_id(
    table: *const HideseekTable,
    id: i64,
    position: *mut u32,
) -> HideseekStatus {
    // SAFETY: the caller promises valid pointers.
    guard(|| unsafe {
        let table = borrow(table)?;
        let unknown = || no_id(table, format!("{id} is not an id of the table"));
        let found = table.position_of_id(id).ok_or_else(unknown)?;
        output_one("position", position)?.write(found);
        Ok(())
    })
}

/// Sets `*id` to the id of a position. If the table has no such position, or no ids at all, the
/// status is `HIDESEEK_STATUS_OUT_OF_RANGE`.
///
/// # Safety
///
/// `table` is open, and `id` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_id_of(
    table: *const HideseekTable,
    position: u32,
    id: *mut i64,
) -> HideseekStatus {
    // SAFETY: the caller promises valid pointers.
    guard(|| unsafe {
        let table = borrow(table)?;
        let unknown = || no_id(table, format!("the table has no position {position}"));
        let found = table.id_of(position).ok_or_else(unknown)?;
        output_one("id", id)?.write(found);
        Ok(())
    })
}

/// `cause` applies if the table has ids at all.
fn no_id(table: &Table<'_>, cause: String) -> Failure {
    let cause = if table.has_ids() { &cause } else { "the table has no ids" };
    Failure::new(HideseekStatus::OutOfRange, cause)
}

/// `cause` applies if the table has labels at all.
fn no_label(table: &Table<'_>, cause: String) -> Failure {
    let cause = if table.has_labels() { &cause } else { "the table has no labels" };
    Failure::new(HideseekStatus::OutOfRange, cause)
}
