//! Turns an order of nodes into each node's place in it.

use crate::memory::filled;
use crate::task::{GenerateError, out_of_memory};

/// For each number, its index in `order`.
pub(crate) fn inverse(order: &[u32]) -> Result<Vec<u32>, GenerateError> {
    let mut indices = filled(0, order.len()).map_err(|_| out_of_memory(size_of_val(order)))?;
    for (index, &number) in (0..).zip(order) {
        indices[number as usize] = index;
    }
    Ok(indices)
}
