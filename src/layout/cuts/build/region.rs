//! Finds the distances between one region and its gate.
//!
//! The searches from the cut come first, because they tell which other nodes the gate needs.

use std::ops::Range;

use super::block::{Block, Columns};
use super::gate::{Border, Rim};
use super::levels::{Halt, SLOW_NODES};
use super::tree::{Region, Tree};
use super::vicinity::{LANES, Vicinity};
use crate::bytes::UNREACHABLE;
use crate::layout::links::Links;
use crate::pair::Pair;
use crate::search::TOO_LONG;
use crate::task::{GenerateError, Task};
use crate::{limits, parallel};

/// A region's distances may take this much memory before they are packed, whatever size is allowed.
const UNPACKED_BYTES: u64 = 4 << 30;

/// A region that is ready to be searched.
#[derive(Clone)]
pub(super) struct Job {
    /// Its index in the tree.
    pub region: usize,
    pub border: Border,
}

pub(super) struct Searched {
    pub block: Block,
    pub sides: Vec<Job>,
}

pub(super) struct Search<'a> {
    pub task: &'a Task<'a>,
    pub tree: &'a Tree,
    /// Its nodes are numbered by rank.
    pub links: &'a Links,
}

impl Search<'_> {
    /// The number of nodes in its region.
    pub fn size_of(&self, job: &Job) -> usize {
        self.tree.regions[job.region].ranks.len()
    }

    pub fn run(&self, job: Job, threads: usize) -> Result<Searched, Halt> {
        let region = &self.tree.regions[job.region];
        let ranks = &region.ranks;
        // With so long a border, the gates of the sides would be wider than the region.
        let is_small = ranks.len() <= limits::GATE.min(job.border.ranks.len() / 2);
        let all_cut = Region { ranks: ranks.clone(), cut: ranks.clone(), sides: 0..0 };
        let region = if is_small { &all_cut } else { region };

        let vicinity = Vicinity::new(self.links, ranks.clone(), &job.border, region.cut.start);
        let mut gate: Vec<u32> = region.cut.clone().collect();
        let mut columns: Vec<_> =
            self.links.directions().iter().map(|_| Columns::default()).collect();
        self.check_width(region, gate.len())?;
        self.add_columns(&vicinity, &gate, &mut columns, threads)?;
        let mut sides = Vec::new();
        if !region.sides.is_empty() {
            let rim = self.rim(region, &job.border, &vicinity, &columns)?;
            gate.extend(rim.rest_of_gate());
            self.check_width(region, gate.len())?;
            self.add_columns(&vicinity, &gate[region.cut.len()..], &mut columns, threads)?;
            for (side, region) in region.sides.clone().enumerate() {
                sides.push(Job { region, border: rim.border_of(side)? });
            }
        }
        let block = Block::pack(region, &columns)?;
        if 2 * u64::from(block.longest) > limits::DISTANCE.into() {
            self.check_lengths(region, &gate, &columns)?;
        }
        Ok(Searched { block, sides })
    }

    /// Refuses a gate past the limit, or one whose distances plainly pass the size allowed.
    fn check_width(&self, region: &Region, gate: usize) -> Result<(), Halt> {
        if gate > limits::GATE {
            return Err(Halt::TooWide);
        }
        // This takes a packed distance for a byte.
        let estimate = region.ranks.len() as u64 * (gate * self.links.directions().len()) as u64;
        let allowed = self.task.settings.max_size;
        if estimate <= allowed.max(UNPACKED_BYTES / size_of::<u32>() as u64) {
            return Ok(());
        }
        let within_limit = true;
        Err(GenerateError::TooLarge { estimate, allowed, within_limit, fitting_max: None }.into())
    }

    /// Searches from `sources` in each direction.
    fn add_columns(
        &self,
        vicinity: &Vicinity<'_>,
        sources: &[u32],
        columns: &mut [Columns],
        threads: usize,
    ) -> Result<(), GenerateError> {
        for (direction, columns) in columns.iter_mut().enumerate() {
            let search = |sources| {
                if vicinity.members() >= SLOW_NODES {
                    self.task.check_cancelled()?;
                }
                vicinity.search(direction, sources)
            };
            columns.strips.extend(parallel::map(threads, sources.chunks(LANES).collect(), search)?);
        }
        Ok(())
    }

    /// `columns` are those of the cut.
    fn rim(
        &self,
        region: &Region,
        border: &Border,
        vicinity: &Vicinity<'_>,
        columns: &[Columns],
    ) -> Result<Rim, GenerateError> {
        let cut_nodes = region.cut.len();
        let ranks: Vec<u32> = region.cut.clone().chain(border.ranks.iter().copied()).collect();
        let members: Vec<usize> = ranks.iter().map(|&rank| vicinity.member(rank)).collect();
        let touches = |&rank: &u32| {
            sides_of(region).map(|side| !self.links.leaving_for(rank, &side).is_empty())
        };
        let touches = ranks.iter().map(touches).collect();
        let [to_cut, from_cut] = both_ways(columns);
        let nodes = Border::new(ranks, |start, target| {
            if start < cut_nodes {
                from_cut.of_cut(members[target], start)
            } else if target < cut_nodes {
                to_cut.of_cut(members[start], target)
            } else {
                border.distance(start - cut_nodes, target - cut_nodes)
            }
        })?;
        Ok(Rim { nodes, cut_nodes, touches })
    }

    /// Names a pair whose distance is past the limit, if this region answers for one. Two distances
    /// within the limit may add up to one that is not.
    fn check_lengths(
        &self,
        region: &Region,
        gate: &[u32],
        columns: &[Columns],
    ) -> Result<(), GenerateError> {
        let too_long = |ranks: Pair| {
            let position =
                |rank: u32| self.task.rules.min() + self.tree.nodes_by_rank[rank as usize];
            let Pair { start, target } = ranks.map(position);
            Err(GenerateError::DistanceTooLong { start, target })
        };
        let member = |rank: u32| (rank - region.ranks.start) as usize;
        for (columns, direction) in columns.iter().zip(self.links.directions()) {
            for rank in region.ranks.clone() {
                if let Some(index) = columns.row(member(rank)).position(|length| length == TOO_LONG)
                {
                    return too_long(direction.pair(gate[index], rank));
                }
            }
        }
        let [to_gate, from_gate] = both_ways(columns);
        let [lower, upper] = sides_of(region);
        for (starts, targets) in [(&lower, &upper), (&upper, &lower)] {
            let furthest = |columns: &Columns, rank: u32| {
                let lengths = columns.row(member(rank)).filter(|&length| length != UNREACHABLE);
                u64::from(lengths.max().unwrap_or(0))
            };
            let mut targets: Vec<u32> = targets.clone().collect();
            targets.sort_by_cached_key(|&target| std::cmp::Reverse(furthest(from_gate, target)));
            for start in starts.clone() {
                let room = u64::from(limits::DISTANCE) - furthest(to_gate, start);
                for &target in
                    targets.iter().take_while(|&&target| furthest(from_gate, target) > room)
                {
                    let halves = to_gate.row(member(start)).zip(from_gate.row(member(target)));
                    let routes = halves.filter(|&(to, from)| to.max(from) != UNREACHABLE);
                    let shortest = routes.map(|(to, from)| u64::from(to) + u64::from(from)).min();
                    if shortest > Some(limits::DISTANCE.into()) {
                        return too_long(Pair { start, target });
                    }
                }
                self.task.check_cancelled()?;
            }
        }
        Ok(())
    }
}

fn sides_of(region: &Region) -> [Range<u32>; 2] {
    [region.ranks.start..region.cut.start, region.cut.end..region.ranks.end]
}

/// The distances to the gate and those from it, which in a symmetric graph are the same.
fn both_ways(columns: &[Columns]) -> [&Columns; 2] {
    [&columns[0], &columns[columns.len() - 1]]
}
