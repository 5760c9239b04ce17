//! The layouts that keep a distance for each pair, which serve any moves.
//!
//! The search runs over the whole range from each anchor, a *strip* of neighbouring anchors at a
//! time. The strips are cut into tiles, or packed into a dense table.

use crate::layout::{dense, tiles};
use crate::limits;
use crate::search::network::Network;
use crate::search::strips;
use crate::task::{Estimate, GenerateError, TableFile, Task};

/// For ten pairs, the work of packing them, and of cutting them into tiles that repeat.
const PACKING_WORK: u64 = 20;
const CUTTING_WORK: u64 = 6;

pub(super) struct Pairwise<'a> {
    task: &'a Task<'a>,
    network: Network,
    /// The longest distance that the probe has found.
    longest: u32,
}

impl<'a> Pairwise<'a> {
    /// The work for tiles that repeat well, beside the search. Neither layout can take less.
    pub fn least_work(task: &Task<'_>) -> u64 {
        task.part.pairs() / 10 * CUTTING_WORK
    }

    pub fn new(task: &'a Task<'a>) -> Result<Self, GenerateError> {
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
        let longest = strips::probe(&network)?;
        Ok(Self { task, network, longest })
    }

    /// The work of the search that both layouts need. Finding it out takes the search of one strip.
    pub fn searching_work(&self) -> Result<u64, GenerateError> {
        strips::work_of_all(&self.network)
    }

    pub fn dense_estimate(&self, searching_work: u64) -> Estimate {
        let shape = dense::build::shape_for(self.task.part, self.longest);
        Estimate {
            bytes: self.task.contents.file_bytes(&shape.payload()),
            work: searching_work + self.task.part.pairs() / 10 * PACKING_WORK,
        }
    }

    pub fn fill_dense(&self) -> Result<TableFile, GenerateError> {
        dense::build::fill(self.task, &self.network, self.longest)
    }

    /// Gives `None` once the tiles are likely to take more than `aim` bytes. It never gives a table
    /// of twice that size.
    pub fn fill_tiles_below(&self, aim: u64) -> Result<Option<TableFile>, GenerateError> {
        tiles::build::fill(self.task, &self.network, aim)
    }

    pub fn fill_tiles(&self) -> Result<TableFile, GenerateError> {
        Ok(self.fill_tiles_below(u64::MAX)?.expect("no table is that large"))
    }
}
