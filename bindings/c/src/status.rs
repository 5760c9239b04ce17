//! Turns Rust's errors and panics into a status code and a message.
//!
//! A function returns only the code. The message is kept for each thread, until
//! `hideseek_last_error` is asked for it.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};

use hideseek::{FileError, QueryError};

/// The result of a call. Later releases may add codes; all but `HIDESEEK_STATUS_OK` are failures.
#[repr(C)]
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum HideseekStatus {
    /// Success.
    Ok = 0,
    /// A pointer is null or misaligned, arrays overlap, or a length or an option is impossible.
    BadArgument = 1,
    /// A position is outside the table's range, or outside the part that it holds, or a label is
    /// not one of its own.
    OutOfRange = 2,
    /// The file cannot be read or written.
    Io = 3,
    /// The file is no table, or is damaged.
    BadTable = 4,
    /// The route, the count or the label is longer than the buffer.
    BufferTooSmall = 5,
    /// A bug in hideseek.
    Internal = 6,
    /// The answer or the table needs more memory than there may be, or passes another limit.
    TooLarge = 7,
    /// The table lacks its moves, or has no next move: it holds only some starts, or only free
    /// moves are left and they may form a cycle.
    CannotAnswer = 8,
    /// A move list, an edge or the cost of a cell is wrong.
    BadRules = 9,
    /// The `progress` function asked to stop.
    Cancelled = 10,
}

pub struct Failure {
    status: HideseekStatus,
    message: String,
}

impl Failure {
    pub fn new(status: HideseekStatus, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }
}

impl From<QueryError> for Failure {
    fn from(error: QueryError) -> Self {
        let status = match error {
            QueryError::OutOfRange { .. } | QueryError::OutsidePart { .. } => {
                HideseekStatus::OutOfRange
            }
            QueryError::Inconsistent { .. } => HideseekStatus::BadTable,
            QueryError::TooManyPositions { .. }
            | QueryError::OutOfMemory
            | QueryError::AnswerTooLarge { .. } => HideseekStatus::TooLarge,
            QueryError::MovesLeftOut
            | QueryError::OnlySomeStarts
            | QueryError::FreeCycle { .. } => HideseekStatus::CannotAnswer,
            _ => HideseekStatus::BadArgument,
        };
        Self::new(status, error)
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        let is_io = matches!(error, FileError::Io { .. });
        Self::new(if is_io { HideseekStatus::Io } else { HideseekStatus::BadTable }, error)
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function, and lets no panic out.
pub fn guard(body: impl FnOnce() -> Result<(), Failure>) -> HideseekStatus {
    let result = panic::catch_unwind(AssertUnwindSafe(body))
        .unwrap_or_else(|_| Err(Failure::new(HideseekStatus::Internal, "a bug in hideseek")));
    let Err(Failure { status, message }) = result else { return HideseekStatus::Ok };
    // This fails only while the thread is ending, when nobody can ask for the message.
    let _ = LAST_ERROR.try_with(|last| last.replace(CString::new(message).unwrap_or_default()));
    status
}

/// The message of this thread's last failed call, or "" if there was none. It is never null, and
/// lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn hideseek_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}
