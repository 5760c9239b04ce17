//! Fills a dense table.
//!
//! Each job searches one strip and packs its distances, which are then copied into the file. If a
//! distance needs more bits than the probe expected, the filling starts again with wider values.

use super::shape::DenseShape;
use crate::bytes::numbers::all_ones;
use crate::bytes::packing::{WORD_BITS, set_bits, value_bits_for};
use crate::parallel;
use crate::part::{Coordinates, Part};
use crate::search::Length;
use crate::search::network::Network;
use crate::search::strips::{STRIP_ANCHORS, Strip, StripReader, StripSearch};
use crate::task::{GenerateError, Stop, TableFile, Task, out_of_memory};

struct WiderValues {
    value_bits: u32,
}

/// The shape of a table in which no distance is above `longest`.
pub(crate) fn shape_for(part: Part, longest: u32) -> DenseShape {
    DenseShape { part, value_bits: value_bits_for(longest) }
}

/// `longest` is the longest distance that the probe has found.
pub(crate) fn fill(
    task: &Task<'_>,
    network: &Network,
    longest: u32,
) -> Result<TableFile, GenerateError> {
    let mut shape = shape_for(task.part, longest);
    loop {
        let mut file = task.blank_file(&shape.payload())?;
        match fill_payload(task, network, shape, file.payload_mut()) {
            Ok(()) => return Ok(file),
            Err(Stop::RetryWith(wider)) => shape.value_bits = wider.value_bits,
            Err(Stop::Failed(error)) => return Err(error),
        }
    }
}

/// One thread's memory.
struct Scratch<'a> {
    search: StripSearch<'a>,
    packer: Packer,
}

fn fill_payload(
    task: &Task<'_>,
    network: &Network,
    shape: DenseShape,
    payload: &mut [u8],
) -> Result<(), Stop<WiderValues>> {
    let anchors = task.part.anchors.len() as usize;
    let jobs = anchors.div_ceil(STRIP_ANCHORS);
    parallel::in_order(
        task.threads,
        jobs,
        || Scratch {
            search: StripSearch::new(network),
            packer: Packer { value_bits: shape.value_bits, longest: 0, bytes: Vec::new() },
        },
        |Scratch { search, packer }, job| {
            let first = job * STRIP_ANCHORS;
            let strip = first..anchors.min(first + STRIP_ANCHORS);
            packer.clear_for(strip.len() * network.places())?;
            search.read_strip(strip, packer)?;
            let value_bits = value_bits_for(packer.longest);
            if value_bits > shape.value_bits {
                return Err(Stop::RetryWith(WiderValues { value_bits }));
            }
            Ok(())
        },
        |Scratch { packer, .. }, job, ()| {
            // A full strip is a whole number of bytes, so the next begins on a byte.
            let first_pair = Coordinates { anchor: (job * STRIP_ANCHORS) as u32, place: 0 };
            let at = (shape.first_bit(first_pair) / 8) as usize;
            payload[at..][..packer.bytes.len()].copy_from_slice(&packer.bytes);
            Ok(task.advance(job, jobs)?)
        },
    )
}

/// Packs a strip as the payload holds it.
struct Packer {
    value_bits: u32,
    longest: u32,
    bytes: Vec<u8>,
}

impl Packer {
    /// Makes room for so many values, and for the word that the last write may reach into.
    fn clear_for(&mut self, values: usize) -> Result<(), GenerateError> {
        let length = (values * self.value_bits as usize).div_ceil(8) + size_of::<u64>();
        self.bytes.clear();
        self.bytes.try_reserve_exact(length).map_err(|_| out_of_memory(length))?;
        self.bytes.resize(length, 0);
        Ok(())
    }
}

impl StripReader for Packer {
    /// Packs a word's worth of places for all anchors at once, and then writes each anchor's word.
    #[inline(always)]
    fn read<T: Length, const LANES: usize>(&mut self, strip: Strip<'_, T, LANES>) {
        let bits = self.value_bits as usize;
        let gap = all_ones(self.value_bits);
        let places_per_word = WORD_BITS as usize / bits;
        let bits_per_anchor = strip.places() * bits;
        let length = (strip.anchors.len() * bits_per_anchor).div_ceil(8);
        self.longest = strip.longest;
        for first in (0..strip.places()).step_by(places_per_word) {
            let mut words = [0; LANES];
            for place in (first..strip.places().min(first + places_per_word)).rev() {
                for (word, distance) in words.iter_mut().zip(strip.distances(place)) {
                    *word = *word << bits | u64::from(distance.widen() & gap);
                }
            }
            for (lane, &word) in words[..strip.anchors.len()].iter().enumerate() {
                set_bits(&mut self.bytes, lane * bits_per_anchor + first * bits, word);
            }
        }
        self.bytes.truncate(length);
    }
}
