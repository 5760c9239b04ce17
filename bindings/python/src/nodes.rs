//! Finds the positions of many labels, without a call into Python for each.

use hideseek::Table;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString};

/// The table has no such label.
const UNKNOWN: i64 = -1;
/// The value is neither a plain string nor a plain integer, so the package must judge it.
const UNUSUAL: i64 = -2;

/// The position of a label, or one of the two codes above.
pub fn find(table: &Table<'_>, value: &Bound<'_, PyAny>) -> i64 {
    let position_of = |label: &str| table.position_of(label).map_or(UNKNOWN, i64::from);
    if let Ok(text) = value.cast::<PyString>() {
        return text.to_str().map_or(UNKNOWN, position_of);
    }
    let number = value.cast_exact::<PyInt>().ok().and_then(|number| number.extract::<i64>().ok());
    number.map_or(UNUSUAL, |number| position_of(&number.to_string()))
}
