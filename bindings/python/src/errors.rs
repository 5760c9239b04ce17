//! Turns Rust's errors into the exceptions that Python's own functions would raise.

use std::error::Error;
use std::io;
use std::path::Path;

use hideseek::{Naming, QueryError, escape_controls};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;

pub fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(escape_controls(&error.to_string()).into_owned())
}

pub fn query_error(error: QueryError, naming: Naming<'_>) -> PyErr {
    if matches!(error, QueryError::OutOfMemory | QueryError::AnswerTooLarge { .. }) {
        PyMemoryError::new_err(error.to_string())
    } else {
        value_error(error.with_naming(naming))
    }
}

/// An `OSError` with its `errno`, from which Python picks the subclass, and its `filename`.
pub fn os_error(py: Python<'_>, error: &io::Error, path: &Path) -> PyErr {
    let error = error.source().and_then(|source| source.downcast_ref()).unwrap_or(error);
    let name = match error.kind() {
        io::ErrorKind::OutOfMemory => return PyMemoryError::new_err(error.to_string()),
        io::ErrorKind::NotFound => "ENOENT",
        io::ErrorKind::IsADirectory => "EISDIR",
        io::ErrorKind::PermissionDenied => "EACCES",
        _ => "EINVAL",
    };
    // Only on Unix is the system's number an `errno`.
    let by_kind = || py.import("errno").and_then(|errno| errno.getattr(name)?.extract()).ok();
    let number = error.raw_os_error().filter(|_| cfg!(unix)).or_else(by_kind);
    PyOSError::new_err((number, error.to_string(), path.as_os_str().to_owned()))
}
