//! Checks what can be checked of a pointer from C.

use std::ffi::{CStr, c_char};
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
) -> Result<&'a mut [T], Failure> {
    if len == 0 {
        return Ok(&mut []);
    }
    check(name, pointer, len)?;
    // SAFETY: checked above, or promised by the caller. The values are only ever written.
    Ok(unsafe { slice::from_raw_parts_mut(pointer, len) })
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
