//! The distances between one node and all the others, which is a *line*: a row or a column.
//!
//! Each region from the top down to the node's home has one run of ranks that meet the node there.
//! The node's pattern is added to each different pattern of the run about once, and then a distance
//! takes one entry and one addition.

use core::ops::Range;

use super::adder::{Adder, Adding, WithAdder};
use super::memo::Memo;
use super::record::{Entry, Record};
use super::region::Region;
use super::shape::CutShape;
use crate::bytes::numbers::from_bytes;
use crate::kernel::Kernel;
use crate::pair::End;

/// So many distances are handed over at once.
const BLOCK: usize = if cfg!(feature = "std") { 256 } else { 64 };
/// Patterns are stored in the order in which the ranks first have them.
const READ_AHEAD_BYTES: u64 = 1024;

/// Takes the distances for some consecutive ranks, and the first of those.
type Receiver<'a> = &'a mut dyn FnMut(u32, &[u32]);

impl CutShape {
    /// Hands over the distances between `node`, which is at this `end`, and the nodes with these
    /// `ranks`, in no particular order. A damaged table may leave some out.
    pub(crate) fn line(
        &self,
        forced: Option<Kernel>,
        payload: &[u8],
        node: u32,
        end: End,
        ranks: Range<u32>,
        receive: Receiver<'_>,
    ) {
        Kernel::run_narrow(
            forced,
            WithAdder(Line { shape: self, payload, node, end, ranks, receive }),
        );
    }

    /// Writes distances for consecutive ranks to their places in `out`. `place_of` gives that for
    /// a node, which it gets counted from the first.
    #[inline(always)]
    pub(crate) fn put_in_place(
        &self,
        payload: &[u8],
        first_rank: u32,
        distances: &[u32],
        out: &mut [u32],
        place_of: impl Fn(u32) -> u32,
    ) {
        let first = (self.ranked + first_rank) as usize;
        if self.is_wide {
            scatter(&payload.as_chunks::<4>().0[first..], distances, out, place_of);
        } else {
            scatter(&payload.as_chunks::<2>().0[first..], distances, out, place_of);
        }
    }
}

#[inline(always)]
fn scatter<const WORD: usize>(
    nodes: &[[u8; WORD]],
    distances: &[u32],
    out: &mut [u32],
    place_of: impl Fn(u32) -> u32,
) {
    for (node, &distance) in nodes.iter().zip(distances) {
        if let Some(out) = out.get_mut(place_of(from_bytes(node)) as usize) {
            *out = distance;
        }
    }
}

struct Line<'a> {
    shape: &'a CutShape,
    payload: &'a [u8],
    node: u32,
    end: End,
    ranks: Range<u32>,
    receive: Receiver<'a>,
}

impl Adding for Line<'_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run(self, adder: impl Adder) -> Option<()> {
        let Self { shape, payload, node, end, ranks, receive } = self;
        let own_rank = shape.rank_of(payload, node)?;
        let mut run = Run { payload, end: end.other(), sums: Memo::new(), receive };
        let mut region = Region::top(shape, payload)?;
        loop {
            let record = &region.record;
            let own = record.entry(payload, own_rank, end)?;
            let piece = region.piece_with(own_rank);
            let meeting = region.ranks_meeting(piece);
            let wanted = meeting.start.max(ranks.start)..meeting.end.min(ranks.end);
            match record.widths.value_bytes {
                1 => run.fill::<1>(adder, record, own, wanted),
                2 => run.fill::<2>(adder, record, own, wanted),
                3 => run.fill::<3>(adder, record, own, wanted),
                _ => run.fill::<4>(adder, record, own, wanted),
            }?;
            region = region.side(shape, payload, piece)?;
        }
    }
}

struct Run<'a> {
    payload: &'a [u8],
    /// The end at which the nodes of the run are.
    end: End,
    /// The distance for each pattern, apart from the least value that goes with it.
    sums: Memo<u32>,
    receive: Receiver<'a>,
}

impl Run<'_> {
    #[inline(always)]
    fn fill<const BYTES: usize>(
        &mut self,
        adder: impl Adder,
        record: &Record,
        own: Entry,
        ranks: Range<u32>,
    ) -> Option<()> {
        let payload = self.payload;
        let length = record.widths.pattern_bytes.into();
        let least_sum_with =
            adder.holding::<BYTES>(payload, record.pattern_at(own.pattern), length);
        self.sums.clear(record.pattern_bits);
        let mut block = [0; BLOCK];
        for first_rank in ranks.clone().step_by(BLOCK) {
            let distances = &mut block[..BLOCK.min((ranks.end - first_rank) as usize)];
            let mut entry_at = record.entry_at(first_rank, self.end);
            for distance in distances.iter_mut() {
                let entry = record.read_entry(payload, entry_at)?;
                entry_at = entry_at.wrapping_add(record.node_bytes.into());
                let sum = self.sums.get_or_find(
                    entry.pattern,
                    #[inline(always)]
                    || {
                        let pattern_at = record.pattern_at(entry.pattern);
                        adder.prefetch(payload, pattern_at + READ_AHEAD_BYTES);
                        least_sum_with(pattern_at).saturating_add(own.least)
                    },
                );
                *distance = sum.saturating_add(entry.least);
            }
            (self.receive)(first_rank, distances);
        }
        Some(())
    }
}
