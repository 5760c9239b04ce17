//! Finds the positions of many labels or ids, and lists the nodes, without a call into Python for
//! each.

use std::ops::RangeInclusive;

use hideseek::{Table, UNREACHABLE};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString};

/// The table has no such label.
const UNKNOWN: i64 = -1;
/// The value is neither a plain string nor a plain integer, so the package must judge it.
const UNUSUAL: i64 = -2;

/// The position of a label, or one of the two codes above.
pub fn find_label(table: &Table<'_>, value: &Bound<'_, PyAny>) -> i64 {
    let position_of = |label: &str| table.position_of(label).map_or(UNKNOWN, i64::from);
    if let Ok(text) = value.cast::<PyString>() {
        return text.to_str().map_or(UNKNOWN, position_of);
    }
    let number = value.cast_exact::<PyInt>().ok().and_then(|number| number.extract::<i64>().ok());
    number.map_or(UNUSUAL, |number| position_of(&number.to_string()))
}

/// Writes the position of each id, and says whether all are among the `held`. An unknown id gets a
/// position that no table has.
pub fn find_ids(
    table: &Table<'_>,
    ids: &[i64],
    held: RangeInclusive<u32>,
    out: &mut [u32],
) -> bool {
    let naming = table.naming();
    for (out, &id) in out.iter_mut().zip(ids) {
        *out = naming.position_of_id(id).unwrap_or(UNREACHABLE);
    }
    // This does not stop at the first position outside, so that the loop vectorises.
    out.iter()
        .fold(true, |all, position| all & (held.start() <= position) & (position <= held.end()))
}

/// Every node among some positions, each as `name` gives it.
pub fn every<T>(
    table: &Table<'_>,
    positions: RangeInclusive<u32>,
    name: impl Fn(u32) -> T,
) -> PyResult<Vec<T>> {
    let nodes = table.every_node(positions);
    let most = nodes.size_hint().1.unwrap_or(0);
    let mut all = Vec::new();
    all.try_reserve_exact(most)
        .map_err(|_| PyMemoryError::new_err(format!("not enough memory for {most} nodes")))?;
    nodes.for_each(|node| all.push(name(node)));
    Ok(all)
}
