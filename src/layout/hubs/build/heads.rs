//! Finds the distances between every node and the first hubs.
//!
//! A head has 64 bytes, so it holds 64, 32 or 16 hubs, as their distances allow.

use super::graph::Graph;
use crate::bytes::numbers::{all_ones, from_bytes, whole_byte_bits};
use crate::layout::hubs::shape::HEAD_BYTES;
use crate::search::Sweep;
use crate::task::{GenerateError, Task};

/// The most sources in one search.
const LANES: usize = 16;

/// The searches read heads at random, so each has a cache line to itself.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(64))]
pub(super) struct Head {
    pub bytes: [u8; HEAD_BYTES],
}

impl Head {
    /// The distances to the hubs that have a route.
    pub fn distances(&self, value_bytes: u32) -> impl Iterator<Item = u32> {
        let gap = all_ones(8 * value_bytes);
        let (words, _) = self.bytes.as_chunks();
        let in_word = move |&word| {
            let shifts = (0..u64::BITS).step_by(8 * value_bytes as usize);
            shifts.map(move |shift| (u64::from_le_bytes(word) >> shift) as u32 & gap)
        };
        words.iter().flat_map(in_word).filter(move |&value| value != gap)
    }

    /// Takes `offset` from each of those distances.
    pub fn subtract(&mut self, offset: u32, value_bytes: u32) {
        match value_bytes {
            1 => self.subtract_from::<1>(offset),
            2 => self.subtract_from::<2>(offset),
            _ => self.subtract_from::<4>(offset),
        }
    }

    fn subtract_from<const BYTES: usize>(&mut self, offset: u32) {
        for bytes in self.bytes.as_chunks_mut::<BYTES>().0 {
            let taken = if *bytes == [u8::MAX; BYTES] { 0 } else { offset };
            let rest = from_bytes(bytes) - taken;
            bytes.copy_from_slice(&rest.to_le_bytes()[..BYTES]);
        }
    }
}

pub(super) struct Heads {
    /// For each way, the head of each node.
    pub ways: Vec<Vec<Head>>,
    pub value_bytes: u32,
    /// The number of hubs in a head. They are the first ranks.
    pub hubs: usize,
    /// No distance in a head is longer.
    pub longest: u32,
}

/// The width at which any two distances up to `longest` can be added.
pub(super) fn value_bytes_for(longest: u32) -> u32 {
    whole_byte_bits(longest.saturating_mul(2)) / 8
}

impl Heads {
    pub fn search(task: &Task<'_>, graph: &Graph) -> Result<Self, GenerateError> {
        let mut sweep = Sweep::default();
        let mut heads = Self::empty(graph, 1);
        while !heads.fill(task, graph, &mut sweep)? {
            heads = Self::empty(graph, value_bytes_for(heads.longest));
        }
        Ok(heads)
    }

    fn empty(graph: &Graph, value_bytes: u32) -> Self {
        let no_routes = Head { bytes: [u8::MAX; HEAD_BYTES] };
        Self {
            ways: graph.ways.iter().map(|_| vec![no_routes; graph.nodes()]).collect(),
            value_bytes,
            hubs: graph.nodes().min(HEAD_BYTES / value_bytes as usize),
            longest: 0,
        }
    }

    /// Says whether the distances fit, and stops as soon as one does not.
    fn fill(
        &mut self,
        task: &Task<'_>,
        graph: &Graph,
        sweep: &mut Sweep<u32, LANES>,
    ) -> Result<bool, GenerateError> {
        for first in (0..self.hubs).step_by(LANES) {
            for (heads, way) in self.ways.iter_mut().zip(&graph.ways) {
                task.check_cancelled()?;
                sweep.run(way, first..self.hubs.min(first + LANES));
                self.longest = self.longest.max(sweep.longest());
                if value_bytes_for(self.longest) > self.value_bytes {
                    return Ok(false);
                }
                for (node, head) in heads.iter_mut().enumerate() {
                    match self.value_bytes {
                        1 => put::<1>(head, first, sweep.distances(node)),
                        2 => put::<2>(head, first, sweep.distances(node)),
                        _ => put::<4>(head, first, sweep.distances(node)),
                    }
                }
            }
        }
        Ok(true)
    }
}

/// Cutting a distance short keeps a gap a gap.
fn put<const BYTES: usize>(head: &mut Head, first_hub: usize, distances: &[u32; LANES]) {
    let (values, _) = head.bytes.as_chunks_mut::<BYTES>();
    for (value, distance) in values[first_hub..].iter_mut().zip(distances) {
        value.copy_from_slice(&distance.to_le_bytes()[..BYTES]);
    }
}
