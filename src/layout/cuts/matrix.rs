//! The distances from several starts to several targets.
//!
//! In each region, the patterns of the targets are laid side by side, with a lane for each target.
//! They are read in *words* of up to four bytes, and a word is added with all of its values at once.
//! A start's distances to a vector of targets then take one addition and one minimum for each word.

use std::ops::Range;

use super::adder::{Adder, Adding, WithAdder};
use super::meetings::{PIECES, meetings};
use super::record::Record;
use super::shape::CutShape;
use crate::bytes::UNREACHABLE;
use crate::bytes::numbers::all_ones;
use crate::kernel::Kernel;
use crate::kernel::vector::{MOST_LANES, Vector};
use crate::limits;
use crate::pair::{End, Pair};

/// A row has so many places after its targets, since whole vectors are written.
pub(crate) const SPARE_PLACES: usize = MOST_LANES;
/// So many starts share each read of the targets' words.
const STARTS_AT_ONCE: usize = 4;

impl CutShape {
    /// The `ranks` of the starts and of the targets are each in rising order. `out` has a row for
    /// each start, and must be filled with `UNREACHABLE`. The spare places stay so.
    pub(crate) fn matrix(
        &self,
        kernel: Kernel,
        payload: &[u8],
        ranks: Pair<&[u32]>,
        out: &mut [u32],
    ) {
        kernel.run(WithAdder(Matrix { shape: self, payload, ranks, out }));
    }
}

struct Matrix<'a> {
    shape: &'a CutShape,
    payload: &'a [u8],
    ranks: Pair<&'a [u32]>,
    out: &'a mut [u32],
}

/// For each of some nodes, its least value and then the words of its pattern. Several nodes may lie
/// side by side, with the same word of each together.
type Unpacked = Vec<u32>;

impl Adding for Matrix<'_> {
    type Output = ();

    #[inline(always)]
    fn run(mut self, adder: impl Adder) {
        let mut unpacked = Pair { start: Unpacked::new(), target: Unpacked::new() };
        for meeting in meetings(self.shape, self.payload, self.ranks) {
            for piece in PIECES {
                let indices = Pair {
                    start: meeting.starts_meeting(piece),
                    target: meeting.targets_in(piece),
                };
                if indices.start.is_empty() || indices.target.is_empty() {
                    continue;
                }
                let record = &meeting.record;
                match record.widths.value_bytes {
                    1 => self.cross::<_, 1>(adder, record, indices, &mut unpacked),
                    2 => self.cross::<_, 2>(adder, record, indices, &mut unpacked),
                    3 => self.cross::<_, 3>(adder, record, indices, &mut unpacked),
                    _ => self.cross::<_, 4>(adder, record, indices, &mut unpacked),
                }
            }
        }
    }
}

impl Matrix<'_> {
    /// Fills in the distances for some starts and targets that all meet in one region.
    #[inline(always)]
    fn cross<A: Adder, const BYTES: usize>(
        &mut self,
        adder: A,
        record: &Record,
        indices: Pair<Range<usize>>,
        unpacked: &mut Pair<Unpacked>,
    ) {
        let lanes = A::Lanes::LANES;
        let word_bytes = if A::SHARES_LANES && BYTES < 3 { 4 } else { BYTES };
        let reader = PatternReader::new(self.payload, record, word_bytes);
        let per_node = reader.words + 1;
        let start_ranks = &self.ranks.start[indices.start.clone()];
        reader.unpack(adder, start_ranks, End::Start, 1, &mut unpacked.start);
        let target_ranks = &self.ranks.target[indices.target.clone()];
        reader.unpack(adder, target_ranks, End::Target, lanes, &mut unpacked.target);

        let row_length = self.ranks.target.len() + SPARE_PLACES;
        let mut row_at = indices.start.start * row_length + indices.target.start;
        let mut several = unpacked.start.chunks_exact(STARTS_AT_ONCE * per_node);
        for starts in &mut several {
            let rows = &mut self.out[row_at..];
            fill_rows::<A, BYTES, STARTS_AT_ONCE>(
                adder,
                starts,
                &unpacked.target,
                rows,
                row_length,
            );
            row_at += STARTS_AT_ONCE * row_length;
        }
        for start in several.remainder().chunks_exact(per_node) {
            let rows = &mut self.out[row_at..];
            fill_rows::<A, BYTES, 1>(adder, start, &unpacked.target, rows, row_length);
            row_at += row_length;
        }
    }
}

#[inline(always)]
fn fill_rows<A: Adder, const BYTES: usize, const STARTS: usize>(
    adder: A,
    starts: &[u32],
    targets: &[u32],
    rows: &mut [u32],
    row_length: usize,
) {
    let zero = adder.zero();
    let lanes = A::Lanes::LANES;
    let per_node = starts.len() / STARTS;
    let starts: [&[u32]; STARTS] = std::array::from_fn(|row| &starts[row * per_node..][..per_node]);
    for (column, group) in (0..).step_by(lanes).zip(targets.chunks_exact(lanes * per_node)) {
        let mut least_sums = [zero.splat(u32::MAX); STARTS];
        for (word, from_gate) in (1..per_node).zip(group[lanes..].chunks_exact(lanes)) {
            let from_gate = zero.load(from_gate);
            for (least, start) in least_sums.iter_mut().zip(starts) {
                *least =
                    A::lesser::<BYTES>(*least, A::add::<BYTES>(zero.splat(start[word]), from_gate));
            }
        }
        let least_of_targets = zero.load(group);
        for (row, (sums, start)) in least_sums.into_iter().zip(starts).enumerate() {
            let sum = least_in_each_lane::<A, BYTES>(sums);
            let is_gap = sum.greater_than(zero.splat(all_ones(8 * BYTES as u32) - 1));
            let distances =
                sum.add(zero.splat(start[0])).saturating_add(least_of_targets).or(is_gap);
            // The lanes after the last target have no route, and so change nothing.
            let out = &mut rows[row * row_length + column..][..lanes];
            distances.min(zero.load(out)).store(out);
        }
    }
}

#[inline(always)]
fn least_in_each_lane<A: Adder, const BYTES: usize>(mut sums: A::Lanes) -> A::Lanes {
    // The zeros that a shift brings in also clear the bits above the result.
    if A::SHARES_LANES && BYTES <= 2 {
        sums = A::lesser::<BYTES>(sums, sums.shr(sums.splat(16)));
    }
    if A::SHARES_LANES && BYTES == 1 {
        sums = A::lesser::<BYTES>(sums, sums.shr(sums.splat(8)));
    }
    sums
}

/// Reads the patterns of one region in words.
struct PatternReader<'a> {
    payload: &'a [u8],
    record: &'a Record,
    word_bytes: usize,
    words: usize,
    /// This turns what follows a pattern in its last word into gaps.
    past_the_end: u32,
}

impl<'a> PatternReader<'a> {
    #[inline(always)]
    fn new(payload: &'a [u8], record: &'a Record, word_bytes: usize) -> Self {
        let length = usize::from(record.widths.pattern_bytes);
        let past_the_end = match length % word_bytes {
            0 => 0,
            bytes => u32::MAX << (8 * bytes),
        };
        let words = length.div_ceil(word_bytes).min(limits::GATE);
        Self { payload, record, word_bytes, words, past_the_end }
    }

    /// Lays the nodes out with so many `side_by_side`. Those that fill the last group have no route.
    #[inline(always)]
    fn unpack(
        &self,
        adder: impl Adder,
        ranks: &[u32],
        end: End,
        side_by_side: usize,
        out: &mut Unpacked,
    ) {
        let Self { payload, record, word_bytes, words, past_the_end } = *self;
        let group_length = side_by_side * (words + 1);
        out.clear();
        out.resize(ranks.len().div_ceil(side_by_side) * group_length, UNREACHABLE);
        // The patterns lie far apart, so all are asked for before any is needed.
        for entry in ranks.iter().filter_map(|&rank| record.entry(payload, rank, end)) {
            adder.prefetch(payload, record.pattern_at(entry.pattern));
        }
        for (ranks, group) in ranks.chunks(side_by_side).zip(out.chunks_exact_mut(group_length)) {
            for (lane, &rank) in ranks.iter().enumerate() {
                let Some(entry) = record.entry(payload, rank, end) else { continue };
                let Some(pattern) = record.pattern(payload, entry.pattern) else { continue };
                let all_words = pattern.windows(size_of::<u32>()).step_by(word_bytes);
                for (places, bytes) in
                    group[side_by_side..].chunks_exact_mut(side_by_side).zip(all_words)
                {
                    let word = bytes.first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
                    places[lane] = word & all_ones(8 * word_bytes as u32);
                }
                group[words * side_by_side + lane] |= past_the_end;
                group[lane] = entry.least;
            }
        }
    }
}
