//! Turns pointers from C into references.
//!
//! A pointer that is null, misaligned or overlaps an output is refused by the name of its argument.
//! That it points to enough live memory cannot be checked, and stays the caller's promise.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::ops::Range;
use std::path::Path;
use std::slice;

use crate::status::{Failure, HideseekStatus};

pub fn bad_argument(name: &str, problem: &str) -> Failure {
    Failure::new(HideseekStatus::BadArgument, format_args!("`{name}` {problem}"))
}

fn check<T>(name: &str, pointer: *const T, len: usize) -> Result<(), Failure> {
    if pointer.is_null() {
        Err(bad_argument(name, "is null"))
    } else if !pointer.is_aligned() {
        Err(bad_argument(name, "is misaligned"))
    } else if len > isize::MAX as usize / size_of::<T>() {
        Err(bad_argument(name, "cannot be that long"))
    } else {
        Ok(())
    }
}

/// # Safety
///
/// Unless null, `pointer` is to `len` values that nothing changes during `'a`.
pub unsafe fn input<'a, T>(name: &str, pointer: *const T, len: usize) -> Result<&'a [T], Failure> {
    if len == 0 {
        return Ok(&[]);
    }
    check(name, pointer, len)?;
    // SAFETY: checked above, or promised by the caller.
    Ok(unsafe { slice::from_raw_parts(pointer, len) })
}

/// # Safety
///
/// Unless null, `pointer` is to room for `len` values that nothing else uses during `'a`.
pub unsafe fn output<'a, T>(
    name: &str,
    pointer: *mut T,
    len: usize,
) -> Result<&'a mut [MaybeUninit<T>], Failure> {
    if len == 0 {
        return Ok(&mut []);
    }
    check(name, pointer, len)?;
    // SAFETY: checked above, or promised by the caller.
    Ok(unsafe { slice::from_raw_parts_mut(pointer.cast(), len) })
}

/// # Safety
///
/// As for [`output`], with room for one value.
pub unsafe fn output_one<'a, T>(
    name: &str,
    pointer: *mut T,
) -> Result<&'a mut MaybeUninit<T>, Failure> {
    // SAFETY: the caller makes the same promise.
    Ok(&mut unsafe { output(name, pointer, 1) }?[0])
}

/// The caller's memory may be uninitialised, so it gets a value before the library sees it.
pub fn filled(room: &mut [MaybeUninit<u32>], value: u32) -> &mut [u32] {
    room.fill(MaybeUninit::new(value));
    // SAFETY: every element was just written.
    unsafe { &mut *(std::ptr::from_mut(room) as *mut [u32]) }
}

/// The addresses that an argument covers.
pub struct Region<'a> {
    name: &'a str,
    addresses: Range<usize>,
}

impl<'a> Region<'a> {
    /// A null pointer covers nothing, so that it is refused as null and not as an overlap.
    pub fn new<T>(name: &'a str, pointer: *const T, len: usize) -> Self {
        let bytes = if pointer.is_null() { 0 } else { len.saturating_mul(size_of::<T>()) };
        Self { name, addresses: pointer.addr()..pointer.addr().saturating_add(bytes) }
    }

    /// Refuses an output that shares a byte with another argument.
    pub fn check_apart_from(&self, other: &Self) -> Result<(), Failure> {
        let first_shared = self.addresses.start.max(other.addresses.start);
        if first_shared < self.addresses.end.min(other.addresses.end) {
            return Err(bad_argument(self.name, &format!("overlaps `{}`", other.name)));
        }
        Ok(())
    }
}

/// # Safety
///
/// As for [`path`].
pub unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Result<&'a str, Failure> {
    check(name, pointer, 1)?;
    // SAFETY: checked above, or promised by the caller.
    unsafe { CStr::from_ptr(pointer) }.to_str().map_err(|_| bad_argument(name, "is not UTF-8"))
}

/// # Safety
///
/// Unless null, `pointer` is to a NUL-terminated string that lasts for `'a`.
pub unsafe fn path<'a>(pointer: *const c_char) -> Result<&'a Path, Failure> {
    check("path", pointer, 1)?;
    // SAFETY: checked above, or promised by the caller.
    let text = unsafe { CStr::from_ptr(pointer) };
    #[cfg(unix)]
    return Ok(Path::new(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(
        text.to_bytes(),
    )));
    #[cfg(not(unix))]
    text.to_str().map(Path::new).map_err(|_| bad_argument("path", "is not UTF-8"))
}
