//! Tables that hold whole rows or columns, for any moves: as tiles, or dense if that is smaller.

mod cutter;
mod dense;
mod pool;
mod strips;
mod tiles;

use super::error::GenerateError;
use super::task::{Draft, Task};
use crate::format::Shape;
use crate::format::dense::DenseShape;
use crate::format::part::Part;
use crate::limits;
use strips::{Network, bits_for};

pub(super) fn largest_shape(part: Part, longest: u32) -> Shape {
    Shape::Dense(DenseShape { part, value_bits: bits_for(longest) })
}

pub(super) fn fill(task: &Task<'_>) -> Result<Draft, GenerateError> {
    if task.rules.positions() > limits::VISITED_POSITIONS {
        return Err(GenerateError::TooWide {
            reason: "past 16777216 positions a table needs steps of one, a min of 0 or 1, and at \
                     most one multiplier or divisor, up to 1024 and no dearer than the steps it saves",
        });
    }
    if task.part.pairs() > limits::SEARCHED_PAIRS {
        return Err(GenerateError::TooManyPairs { pairs: task.part.pairs() });
    }
    let network = Network::new(task)?;
    let longest = network.probe()?;
    let dense_bytes = task.describe(largest_shape(task.part, longest)).file_bytes();
    let to_beat = if task.settings.always_tiles { u64::MAX } else { dense_bytes };
    match tiles::fill(task, &network, to_beat)? {
        Some(draft) => Ok(draft),
        None => dense::fill(task, &network, bits_for(longest)),
    }
}
