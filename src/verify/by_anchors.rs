//! Proves whole rows or columns of a table, one anchor at a time.
//!
//! An anchor's distances are read through the batch lookup and proved by their `equations`. If
//! those cannot prove them, they are compared with Dijkstra's search. The single lookup has code of
//! its own, as has a whole line in cuts, so they must then give the same distances.
//!
//! Where a numbering has gaps, the proof goes by the numbers of the nodes, as the listed moves do.
//! Only the lookups and the errors get positions.

use std::collections::TryReserveError;

use super::dijkstra::Dijkstra;
use super::equations;
use super::moves::Moves;
use super::proof::{Proof, compare, if_reachable};
use super::report::VerifyError;
use super::sampling::spread;
use crate::graph::Direction;
use crate::graph::gaps::Nodes;
use crate::pair::Pair;
use crate::rules::Rules;
use crate::span::Span;
use crate::table::QueryError;

/// This keeps a job to some milliseconds.
const PAIRS_PER_JOB: usize = 1 << 22;

/// Which way the window is gone through.
#[derive(Clone, Copy)]
struct Course<'a> {
    /// These have the range in which the table is stored.
    rules: &'a Rules,
    nodes: Option<Nodes<'a>>,
    direction: Direction,
    anchors: Span,
    /// The other ends of the window's pairs.
    others: Span,
}

impl Course<'_> {
    /// The positions of an anchor and another end, as the start and the target.
    #[inline(always)]
    fn pair(&self, anchor: u32, other: u32) -> Pair {
        let pair = self.direction.pair(anchor, other);
        self.nodes.map_or(pair, |nodes| pair.map(|node| nodes.position_of(node)))
    }
}

/// One thread's memory.
#[derive(Default)]
struct Scratch {
    /// The distances between one anchor and every position of the range.
    distances: Vec<u32>,
    least_sums: Vec<u32>,
    /// The same distances from the lookup of a whole line.
    line: Vec<u32>,
    dijkstra: Dijkstra,
}

impl<Single: Fn(Pair) -> u32 + Sync> Proof<'_, Single> {
    pub fn by_anchors(&self) -> Result<(), VerifyError> {
        let rules = self.table.description.header.sections.stored_rules(self.table.rules());
        let course = self.course(&rules);
        let Course { direction, anchors, others, .. } = course;
        let moves = Moves::new(&rules, self.table.listing(), direction).map_err(out_of_memory)?;
        // A sample has about as many anchors as pairs for each.
        let anchor_count = self.sampled.map_or(anchors.len(), |sample| {
            sample.isqrt().max(sample.div_ceil(others.len())).min(anchors.len())
        });
        let anchors_per_job = PAIRS_PER_JOB.div_ceil(rules.positions()) as u64;
        self.in_jobs(anchor_count.div_ceil(anchors_per_job), |scratch: &mut Scratch, job| {
            for index in job * anchors_per_job..anchor_count.min((job + 1) * anchors_per_job) {
                let anchor = spread(anchors, index, anchor_count);
                self.read_anchor(course, anchor, &mut scratch.distances)?;
                let is_proved =
                    equations::prove(&moves, anchor, &scratch.distances, &mut scratch.least_sums);
                if !is_proved.map_err(out_of_memory)? {
                    self.compare_with_search(course, &moves, anchor, scratch)?;
                }
                self.check_line(course, anchor, scratch)?;
                if let Some(sample) = self.sampled {
                    let share = (sample + index) / anchor_count;
                    let picks = (0..share).map(|pick| spread(others, pick, share));
                    self.check_single(course, anchor, picks, &scratch.distances)?;
                } else {
                    // The last position is below `u32::MAX`, and this range is the faster kind.
                    let all = others.first..others.last + 1;
                    self.check_single(course, anchor, all, &scratch.distances)?;
                }
            }
            Ok(())
        })
    }

    /// Goes by rows if the table holds only some, or if the window has fewer of them than columns.
    fn course<'a>(&'a self, rules: &'a Rules) -> Course<'a> {
        let nodes = self.table.nodes();
        let part = self.table.description.header.part;
        let Pair { start: starts, target: targets } = self.window;
        let holds_columns = part.spans().start == part.range;
        let holds_rows = part.spans().target == part.range;
        if !holds_columns || (holds_rows && starts.len() < targets.len()) {
            Course {
                rules,
                nodes,
                direction: Direction::Forwards,
                anchors: starts,
                others: targets,
            }
        } else {
            Course {
                rules,
                nodes,
                direction: Direction::Backwards,
                anchors: targets,
                others: starts,
            }
        }
    }

    fn read_anchor(
        &self,
        course: Course<'_>,
        anchor: u32,
        distances: &mut Vec<u32>,
    ) -> Result<(), VerifyError> {
        let positions = course.rules.positions();
        distances.try_reserve_exact(positions - distances.len()).map_err(out_of_memory)?;
        distances.resize(positions, 0);
        let read = match course.direction {
            _ if course.nodes.is_some() || self.table.lookup.as_cuts().is_some() => {
                self.read_at_nodes(course, anchor, distances)
            }
            Direction::Forwards => self.table.row_into(anchor, distances),
            Direction::Backwards => self.table.column_into(anchor, distances),
        };
        read.expect("the table holds all the distances of the anchor");
        Ok(())
    }

    /// Only a line reads the outlines of cuts, and a matrix follows them in the same way.
    fn check_line(
        &self,
        course: Course<'_>,
        anchor: u32,
        Scratch { distances, line, .. }: &mut Scratch,
    ) -> Result<(), VerifyError> {
        let Some(shape) = self.table.lookup.as_cuts() else { return Ok(()) };
        line.try_reserve_exact(distances.len() - line.len()).map_err(out_of_memory)?;
        line.resize(distances.len(), 0);
        self.table.line_in_cuts(shape, anchor, course.direction.near_end(), line, |node| node);
        for (other, (&proved, &found)) in
            course.rules.range().range().zip(distances.iter().zip(&*line))
        {
            if found != proved && course.others.contains(other) {
                compare(course.pair(anchor, other), if_reachable(proved).map(u64::from), found)?;
            }
        }
        Ok(())
    }

    /// A row or a column would also have a distance for each position in a gap, and in cuts it is
    /// no batch.
    fn read_at_nodes(
        &self,
        course: Course<'_>,
        anchor: u32,
        distances: &mut [u32],
    ) -> Result<(), QueryError> {
        const BLOCK: usize = 1024;
        let mut starts = [0; BLOCK];
        let mut targets = [0; BLOCK];
        let mut nodes = course.rules.range().range();
        for out in distances.chunks_mut(BLOCK) {
            for (index, node) in (0..out.len()).zip(&mut nodes) {
                Pair { start: starts[index], target: targets[index] } = course.pair(anchor, node);
            }
            self.table.distances_into(&starts[..out.len()], &targets[..out.len()], out)?;
        }
        Ok(())
    }

    /// One wrong distance also breaks the equations of its neighbours, and a search tells which it
    /// is.
    fn compare_with_search(
        &self,
        course: Course<'_>,
        moves: &Moves<'_>,
        anchor: u32,
        Scratch { distances, dijkstra, .. }: &mut Scratch,
    ) -> Result<(), VerifyError> {
        let Course { rules, others, .. } = course;
        let searched = dijkstra.search(moves, anchor).map_err(out_of_memory)?;
        for (other, (expected, &found)) in rules.range().range().zip(searched.zip(&*distances)) {
            if others.contains(other) {
                compare(course.pair(anchor, other), expected, found)?;
            }
        }
        Ok(())
    }

    /// Compares the single lookup with the `proved` distances of an anchor.
    fn check_single(
        &self,
        course: Course<'_>,
        anchor: u32,
        others: impl Iterator<Item = u32>,
        proved: &[u32],
    ) -> Result<(), VerifyError> {
        let min = course.rules.min();
        for other in others {
            let pair = course.pair(anchor, other);
            let expected = proved[(other - min) as usize];
            let found = (self.single)(pair);
            if found != expected {
                return compare(pair, if_reachable(expected).map(u64::from), found);
            }
        }
        Ok(())
    }
}

fn out_of_memory(_: TryReserveError) -> VerifyError {
    VerifyError::OutOfMemory
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Table;
    use crate::parallel::Progress;

    #[test]
    fn a_single_lookup_that_is_wrong_at_any_one_pair_is_found_out() {
        let table =
            Table::from_bytes(include_bytes!("../../tests/fixtures/v2-digits.hst")).unwrap();
        let progress: Progress<'_> = Box::new(|_, _| {});
        let window = table.description.header.part.spans();
        for start in table.starts() {
            for target in table.targets() {
                let right = table.look_up(start, target);
                let is_faulty = |pair: Pair| pair == Pair { start, target };
                let single = |pair: Pair| {
                    table.look_up(pair.start, pair.target) + u32::from(is_faulty(pair))
                };
                let proof = Proof {
                    table: &table,
                    single,
                    window,
                    sampled: None,
                    threads: 1,
                    progress: &progress,
                };
                let expected = Some(right.into());
                let found = Some(right + 1);
                let error = VerifyError::WrongDistance { start, target, expected, found };
                assert_eq!(proof.by_anchors(), Err(error));
            }
        }
    }
}
