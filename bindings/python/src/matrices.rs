//! The nearby targets of many starts, as arrays.

use hideseek::{Match, QueryError, UNREACHABLE};

/// The distance of each start's nearest target and its index, or `UNREACHABLE` and -1.
pub fn write_nearest(matches: &[Match], distances: &mut [u32], indices: &mut [i64]) {
    distances.fill(UNREACHABLE);
    indices.fill(-1);
    for found in matches {
        distances[found.start] = found.distance;
        indices[found.start] = found.target as i64;
    }
}

/// One field of each match.
pub fn column<T>(matches: &[Match], field: impl Fn(&Match) -> T) -> Result<Vec<T>, QueryError> {
    let mut column = Vec::new();
    column.try_reserve_exact(matches.len()).map_err(|_| QueryError::OutOfMemory)?;
    column.extend(matches.iter().map(field));
    Ok(column)
}

/// A distance in the caller's units. The quotient is the float nearest to the decimal.
#[inline]
pub fn as_float(whole: u32, one: f64) -> f64 {
    if whole == UNREACHABLE { f64::INFINITY } else { f64::from(whole) / one }
}

/// The whole number that stands for a distance of 1.
pub fn one(decimals: u32) -> f64 {
    10_u64.pow(decimals) as f64
}
