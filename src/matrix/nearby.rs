//! Chooses how the nearby targets are found, and finds them for one block of starts at a time.

use super::from_start::Search;
use super::from_targets::NearestTargets;
use super::list::{List, TargetIndex};
use super::ranked::{Ranked, rank_at};
use super::scan;
use super::selection::{Match, Selection, Wanted, reserve};
use crate::layout::cuts::around::Surroundings;
use crate::layout::cuts::shape::CutShape;
use crate::layout::shared::candidate::Candidate;
use crate::limits;
use crate::memory::filled;
use crate::pair::Pair;
use crate::table::{QueryError, Table};

/// The cost of trying one move in the search from a start.
const MOVE_COST: usize = 30;
/// The cost for each node of the search from the targets.
const NODE_COST: usize = 150;
/// The costs of finding the nearest target through the gates of cuts.
const GATE_COSTS: Pair<usize> = Pair { start: 60, target: 300 };

pub(crate) struct Nearby<'a> {
    /// Its callers share out the blocks, so this uses one thread.
    table: Table<'a>,
    targets: List<'a>,
    index: TargetIndex<'a>,
    wanted: Wanted,
    way: Way<'a>,
}

enum Way<'a> {
    /// For the one nearest target, in cuts.
    ThroughGates { shape: &'a CutShape, targets: Ranked },
    /// For the one nearest target, in any other table that has its moves.
    FromTargets(NearestTargets<'a>),
    /// For any other question in cuts, unless it is a small one.
    AroundEachStart { shape: &'a CutShape, surroundings: Surroundings<'a> },
    /// A search from each start that may try so many moves, and otherwise a scan.
    FromEachStart { budget: usize },
}

/// They take a moment for each region and each target to prepare, and for each start to go down.
fn gains_by_surroundings(shape: &CutShape, starts: usize, targets: usize) -> bool {
    starts >= 32 && targets >= 64 && starts.saturating_mul(targets) > shape.regions as usize
}

impl<'a> Nearby<'a> {
    /// Prepares for so many starts in all. The table holds the targets.
    pub fn new(
        table: &'a Table<'a>,
        starts: usize,
        targets: List<'a>,
        wanted: Wanted,
    ) -> Result<Self, QueryError> {
        if u32::try_from(targets.len()).is_err() {
            return Err(QueryError::OutOfMemory);
        }
        let wanted = Wanted { radius: wanted.radius.min(limits::DISTANCE), ..wanted };
        let scan_cost = targets.len().saturating_mul(scan::pair_cost(table));
        let beats_scans =
            |cost: usize| wanted.count == 1 && cost < scan_cost.saturating_mul(starts);
        let nodes = table.description.header.stored_part().range.len() as usize;
        let can_search_all = table.has_moves() && nodes <= limits::VISITED_POSITIONS;
        let way = match table.lookup.as_cuts() {
            Some(shape) if beats_scans(targets.len().saturating_mul(GATE_COSTS.target)) => {
                let targets = Ranked::new(table, shape, &targets.get(0..targets.len()))?;
                Way::ThroughGates { shape, targets }
            }
            Some(shape) if gains_by_surroundings(shape, starts, targets.len()) => {
                let Ranked { ranks, indices } =
                    Ranked::new(table, shape, &targets.get(0..targets.len()))?;
                let surroundings = Surroundings::new(shape, table.payload(), ranks, indices);
                Way::AroundEachStart {
                    shape,
                    surroundings: surroundings.map_err(|_| QueryError::OutOfMemory)?,
                }
            }
            None if can_search_all && beats_scans(nodes.saturating_mul(NODE_COST)) => {
                let nearest = NearestTargets::search(table, targets, wanted.radius);
                Way::FromTargets(nearest.map_err(|_| QueryError::OutOfMemory)?)
            }
            _ if !table.has_moves() => Way::FromEachStart { budget: 0 },
            _ => Way::FromEachStart {
                budget: (scan_cost / MOVE_COST).min(limits::SEARCHED_POSITIONS),
            },
        };
        let index = TargetIndex::new(targets)?;
        Ok(Self { table: table.with_threads(1), targets, index, wanted, way })
    }

    /// About how many distances of a matrix take as long as so many starts do.
    pub fn cost_in_distances(&self, starts: usize) -> usize {
        starts.saturating_mul(match self.way {
            Way::ThroughGates { .. } => GATE_COSTS.start / 4,
            Way::FromTargets(_) => 1,
            Way::AroundEachStart { .. } | Way::FromEachStart { .. } => {
                self.targets.len().min(1 << 12)
            }
        })
    }

    /// The best size for a block: of at most so many starts, and if it can be of at most so many
    /// matches.
    pub fn starts_per_block(&self, most_starts: usize, most_matches: usize) -> usize {
        let best = match self.way {
            // Each block takes every target to the gates again.
            Way::ThroughGates { .. } => (4 * self.targets.len()).max(1 << 16),
            Way::FromTargets(_) => 1 << 16,
            Way::AroundEachStart { .. } | Way::FromEachStart { .. } => {
                (most_matches / self.wanted.count.min(self.targets.len()).max(1)).min(512)
            }
        };
        best.min(most_starts).min(u32::MAX as usize).max(1)
    }

    /// The matches of a block of starts that the table holds. The first has `first_index`.
    pub fn matches(&self, starts: &[u32], first_index: usize) -> Result<Vec<Match>, QueryError> {
        if self.wanted.count == 0 || self.targets.len() == 0 {
            return Ok(Vec::new());
        }
        match &self.way {
            Way::ThroughGates { shape, targets } => {
                let nearest = self.through_gates(shape, starts, targets)?;
                self.one_each(starts, first_index, nearest.into_iter())
            }
            Way::FromTargets(nearest) => {
                self.one_each(starts, first_index, starts.iter().map(|&start| nearest.of(start)))
            }
            Way::AroundEachStart { shape, surroundings } => {
                let mut matches = Vec::new();
                for (index, &start) in (first_index..).zip(starts) {
                    self.around(shape, surroundings, start)?.finish(index, &mut matches)?;
                }
                Ok(matches)
            }
            &Way::FromEachStart { budget } => self.search_or_scan(starts, first_index, budget),
        }
    }

    /// The nearest target of each start, or `None` for one in a gap.
    fn through_gates(
        &self,
        shape: &CutShape,
        starts: &[u32],
        targets: &Ranked,
    ) -> Result<Vec<Option<Candidate>>, QueryError> {
        let no_room = |_| QueryError::OutOfMemory;
        let ranked = Ranked::new(&self.table, shape, starts)?;
        let mut by_rank = filled(Candidate::NONE, ranked.ranks.len()).map_err(no_room)?;
        let ranks = Pair { start: &ranked.ranks[..], target: &targets.ranks };
        shape.nearest(self.table.payload(), ranks, &targets.indices, &mut by_rank);
        let mut nearest = filled(None, starts.len()).map_err(no_room)?;
        for (index, candidate) in ranked.indices.into_iter().zip(by_rank) {
            nearest[index as usize] = Some(candidate);
        }
        Ok(nearest)
    }

    /// `nearest` has `None` for a start in a gap, which reaches only itself.
    fn one_each(
        &self,
        starts: &[u32],
        first_index: usize,
        nearest: impl Iterator<Item = Option<Candidate>>,
    ) -> Result<Vec<Match>, QueryError> {
        let mut matches = Vec::new();
        reserve(&mut matches, starts.len())?;
        for (index, (&start, nearest)) in (first_index..).zip(starts.iter().zip(nearest)) {
            let itself = || Some(Candidate::new(0, self.index.indices_of(start).next()?));
            let wanted =
                nearest.or_else(itself).filter(|found| found.distance() <= self.wanted.radius);
            matches.extend(wanted.map(|found| Match::new(index, found)));
        }
        Ok(matches)
    }

    fn around(
        &self,
        shape: &CutShape,
        surroundings: &Surroundings<'_>,
        start: u32,
    ) -> Result<Selection, QueryError> {
        let mut selection = Selection::new(self.wanted);
        let Some(rank) = rank_at(&self.table, shape, start) else {
            self.index.indices_of(start).try_for_each(|index| selection.offer(0, index))?;
            return Ok(selection);
        };
        let mut failure = None;
        let visited = surroundings.visit(
            self.table.forced_kernel,
            rank,
            self.wanted.radius,
            &mut |distance, index| {
                if let Err(error) = selection.offer(distance, index) {
                    failure = Some(error);
                }
                selection.radius
            },
        );
        visited.map_err(|_| QueryError::OutOfMemory)?;
        failure.map_or(Ok(selection), Err)
    }

    fn search_or_scan(
        &self,
        starts: &[u32],
        first_index: usize,
        budget: usize,
    ) -> Result<Vec<Match>, QueryError> {
        /// The searches stop once so many more have given up than have succeeded.
        const PATIENCE: usize = 4;
        let mut search = Search::default();
        let mut searched = Vec::with_capacity(starts.len());
        let mut left_over = Vec::new();
        for &start in starts {
            let is_promising = budget > 0 && 2 * left_over.len() < searched.len() + PATIENCE;
            let selection = match is_promising {
                true => {
                    search.select(self.table.graph(), start, &self.index, self.wanted, budget)?
                }
                false => None,
            };
            if selection.is_none() {
                left_over.push(start);
            }
            searched.push(selection);
        }
        let mut scanned: Vec<_> = left_over.iter().map(|_| Selection::new(self.wanted)).collect();
        scan::select(&self.table, &left_over, self.targets, &mut scanned)?;
        let mut scanned = scanned.into_iter();
        let mut matches = Vec::new();
        for (index, searched) in (first_index..).zip(searched) {
            if let Some(selection) = searched.or_else(|| scanned.next()) {
                selection.finish(index, &mut matches)?;
            }
        }
        Ok(matches)
    }
}
