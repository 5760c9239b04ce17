//! Proves that the answers of a table are right.
//!
//! The proof asks the real lookups, and judges their answers from the rules alone. It uses nothing
//! of the generator's search, nor its reading of the rules as bands. This file has the settings,
//! and chooses how to go through the pairs.

mod arithmetic;
mod by_anchors;
mod by_pairs;
mod dijkstra;
mod entries;
mod equations;
mod moves;
mod proof;
mod report;
mod sampling;

use std::fmt;
use std::ops::RangeInclusive;

use crate::bytes::UNREACHABLE;
use crate::graph::gaps::Nodes;
use crate::graph::naming::Scheme;
use crate::layout::Shape;
use crate::layout::digits::shape::DigitShape;
use crate::limits;
use crate::pair::{End, Pair};
use crate::parallel::{self, Progress};
use crate::span::Span;
use crate::table::Table;
use arithmetic::Arithmetic;
use entries::check_entries;
use proof::Proof;
pub use report::{Verified, VerifyError};

/// The size of the sample in a table that has too many pairs to prove them all.
const USUAL_SAMPLE: u64 = 1_000_000;

/// Checks the distance of every pair in a table against its rules.
///
/// ```
/// use hideseek::{Table, Verifier};
///
/// let table = Table::from_bytes(include_bytes!("../../tests/fixtures/v1-doubling.hst"))?;
/// let pairs = Verifier::new(&table)
///     .threads(2)
///     .progress(|done, total| eprintln!("{done} of {total}"))
///     .verify()?;
/// assert_eq!(pairs, 41 * 41);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Verifier<'a> {
    table: &'a Table<'a>,
    /// The starts and the targets that were asked for.
    window: Pair<Option<Span>>,
    sample: Option<u64>,
    threads: usize,
    progress: Progress<'a>,
}

impl<'a> Verifier<'a> {
    /// A verifier that uses every core.
    pub fn new(table: &'a Table<'a>) -> Self {
        Self {
            table,
            window: Pair::both(None),
            sample: None,
            threads: 0,
            progress: Box::new(|_, _| {}),
        }
    }

    /// Sets the number of threads; 0 means one per core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Calls `report` with the work done and the total.
    pub fn progress(self, report: impl Fn(u64, u64) + Send + Sync + 'a) -> Self {
        Self { progress: Box::new(report), ..self }
    }

    /// Checks only the pairs with these starts.
    pub fn starts(mut self, starts: RangeInclusive<u32>) -> Self {
        self.window.start = Some(starts.into());
        self
    }

    /// Checks only the pairs with these targets.
    pub fn targets(mut self, targets: RangeInclusive<u32>) -> Self {
        self.window.target = Some(targets.into());
        self
    }

    /// Checks only so many pairs, the same ones each time.
    pub fn sample(self, pairs: u64) -> Self {
        Self { sample: Some(pairs), ..self }
    }

    /// Like [`report`](Self::report), but returns only the number of pairs that it checked.
    ///
    /// # Errors
    ///
    /// As for [`report`](Self::report).
    pub fn verify(&self) -> Result<u64, VerifyError> {
        self.report().map(|report| report.sampled.unwrap_or(report.pairs))
    }

    /// Checks all pairs, in a time that grows with their number. A table of more than
    /// [`limits::VISITED_POSITIONS`] has every stored entry checked instead, and then a sample.
    ///
    /// # Errors
    ///
    /// An answer is wrong, the window is not in the table, the table lacks its moves, or a limit
    /// is passed.
    pub fn report(&self) -> Result<Verified, VerifyError> {
        let threads = parallel::thread_count(self.threads)
            .ok_or(VerifyError::TooManyThreads { threads: self.threads })?;
        let table = self.table;
        let window = Pair { start: self.span(End::Start)?, target: self.span(End::Target)? };
        let stored_rules = table.description.header.sections.stored_rules(table.rules());
        if !table.has_moves() {
            return Err(VerifyError::MovesLeftOut);
        }
        moves::check_listing(table.listing(), &stored_rules)?;
        if !has_sound_nodes(table) {
            return Err(VerifyError::DamagedNodes);
        }
        let pairs = window.start.len() * window.target.len();
        // A sound index leads nowhere from a gap, which settles every pair with an end in one.
        let Some(stored_window) = window.filter_map(|span| match table.nodes() {
            Some(nodes) => nodes.within(span),
            None => Some(span),
        }) else {
            return Ok(Verified { pairs, sampled: None, entries: None });
        };
        let stored_pairs = stored_window.start.len() * stored_window.target.len();
        let is_wide = stored_rules.positions() > limits::VISITED_POSITIONS;
        let usual_sample = (is_wide && self.window == Pair::both(None)).then_some(USUAL_SAMPLE);
        let sampled = self.sample.or(usual_sample).filter(|&sample| sample < stored_pairs);
        let goes_pair_by_pair = is_wide || sampled.is_some();
        let pairs_to_check = sampled.unwrap_or(pairs);
        if goes_pair_by_pair && pairs_to_check > limits::SAMPLED_PAIRS {
            return Err(VerifyError::TooManyPairs { pairs: pairs_to_check });
        }

        // This is the call that users make, so it takes any shortcut that they would.
        let single = |Pair { start, target }: Pair| {
            let distance = table.distance(start, target).expect("the table holds the window");
            distance.unwrap_or(UNREACHABLE)
        };
        let proof = Proof {
            table,
            single,
            window: stored_window,
            sampled,
            threads,
            progress: &self.progress,
        };
        let Some(shape) = self.digit_shape() else {
            proof.by_anchors()?;
            return Ok(Verified { pairs, sampled, entries: None });
        };
        let arithmetic = Arithmetic::of(table.rules());
        if goes_pair_by_pair {
            proof.by_pairs(&arithmetic)?;
        } else {
            proof.by_anchors()?;
        }
        // These come last, because a wrong pair says more to a person than a wrong entry does.
        let entries = check_entries(&arithmetic, &shape, table.payload())?;
        Ok(Verified { pairs, sampled, entries: Some(entries) })
    }

    /// Only a table of digits has a proof of its own. Every other is proved by rows or columns.
    fn digit_shape(&self) -> Option<DigitShape> {
        let Shape::Digits(shape) = self.table.description.shape else { return None };
        Some(shape)
    }

    /// The starts or the targets to check.
    fn span(&self, end: End) -> Result<Span, VerifyError> {
        let held = self.table.description.header.part.spans().get(end);
        let asked = self.window.get(end).unwrap_or(held);
        if held.covers(asked) {
            return Ok(asked);
        }
        let is_target = end == End::Target;
        Err(VerifyError::BadWindow { is_target, first: held.first, last: held.last })
    }
}

fn has_sound_nodes(table: &Table<'_>) -> bool {
    let has_sound_names = || match table.naming().scheme {
        Scheme::Positions => true,
        Scheme::Labels(labels) => labels.is_sound(),
        Scheme::Ids(ids) => ids.is_sound(),
        Scheme::MapPositions(grid) | Scheme::MapCells(grid) => {
            let mut walls = table.rules().range().range().filter(|&cell| grid.is_wall(cell));
            walls.all(|wall| table.moves_from(wall).next().is_none())
        }
    };
    table.nodes().is_none_or(Nodes::is_sound) && has_sound_names()
}

impl fmt::Debug for Verifier<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").field("table", self.table).finish_non_exhaustive()
    }
}
