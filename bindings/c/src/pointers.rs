//! Checks what can be checked of a pointer from C.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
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

/// Refuses an output that shares a byte with another argument. Each is a name, a pointer and a
/// number of elements.
pub fn apart<A, B>(a: (&str, *const A, usize), b: (&str, *const B, usize)) -> Result<(), Failure> {
    let end =
        |start: usize, len: usize, size: usize| start.saturating_add(len.saturating_mul(size));
    let (a_end, b_end) =
        (end(a.1.addr(), a.2, size_of::<A>()), end(b.1.addr(), b.2, size_of::<B>()));
    if !a.1.is_null() && !b.1.is_null() && a.1.addr().max(b.1.addr()) < a_end.min(b_end) {
        return Err(bad_argument(a.0, &format!("overlaps `{}`", b.0)));
    }
    Ok(())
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
