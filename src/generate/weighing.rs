//! Weighs the size of each layout against the work of making it, and fills the best.
//!
//! Cuts, hubs and a dense table each make a *bid*, which is an estimate from a sample. The best is
//! the smallest of those that are worth waiting for. No sample tells how well tiles will repeat, so
//! they are begun if they could beat that bid, and are given up as soon as it seems that they will
//! not. If the best bid fails, the next is tried.

use super::pairwise::Pairwise;
use super::reasons::{Objection, Reasons};
use crate::layout::links::Links;
use crate::layout::{LayoutKind, cuts, hubs};
use crate::limits;
use crate::task::{BRIEF_WORK, Estimate, GenerateError, TableFile, Task};

/// Any less work counts as this much, since nobody would notice the difference.
const LEAST_WORK: u64 = 3_000_000;
/// A table is worth so many times the work of the quickest, if it is smaller at all.
const PATIENCE: u64 = 2;
/// It is always worth this much, which passes in a blink.
const UNNOTICED_WORK: u64 = 20_000_000;
/// It is worth more if it is at least so many times as small, and twice as many as it is slow.
const GREAT_SAVING: u64 = 8;
/// The work for tiles grows with the square of the nodes, and may be in vain. So they get no more than
/// so many times that of the quickest, however small they might be.
const PATIENCE_FOR_TILES: u64 = 4;
/// A dense table has the simplest lookup, so cuts and hubs must save at least this much.
const LEAST_SAVING_BYTES: u64 = 4096;
/// Hubs and tiles have slower matrices and lookups than the others, so they must be this many times
/// as small.
const LEAST_SAVING: u64 = 2;
/// No estimate is too high by more than this factor.
const WORST_ERROR: u64 = 10;

#[derive(Clone, Copy)]
struct Bid {
    kind: LayoutKind,
    estimate: Estimate,
}

struct Weighing<'a> {
    task: &'a Task<'a>,
    links: Option<Links>,
    pairwise: Option<Pairwise<'a>>,
    bids: Vec<Bid>,
    /// The work for tiles that repeat well, unless they have no room.
    tiles_work: Option<u64>,
    /// The highest aim that tiles have missed. If their rival then fails, they get a higher one.
    missed_aim: u64,
    objections: Vec<(LayoutKind, Objection)>,
    /// The error to give if no layout has room.
    refusal: Option<GenerateError>,
}

pub(super) fn fill_best(task: &Task<'_>) -> Result<(TableFile, Reasons), GenerateError> {
    let mut weighing = Weighing {
        task,
        links: task.is_whole_graph().then(|| Links::of(task)).transpose()?,
        pairwise: None,
        bids: Vec::new(),
        tiles_work: None,
        missed_aim: 0,
        objections: Vec::new(),
        refusal: None,
    };
    weighing.ask_cuts_and_hubs()?;
    let (kind, file) = weighing.fill()?;
    let reasons = weighing.reasons_for(kind, file.bytes.len() as u64);
    Ok((file, reasons))
}

/// With a wider cut, the table would save little over a dense one and be much slower.
fn widest_cut(task: &Task<'_>) -> usize {
    (task.rules.positions() / 32 + 16).min(limits::GATE)
}

impl Weighing<'_> {
    fn ask_cuts_and_hubs(&mut self) -> Result<(), GenerateError> {
        let Some(links) = &self.links else { return Ok(()) };
        let by_cuts = cuts::build::estimate(self.task, links, widest_cut(self.task));
        let by_hubs = hubs::build::estimate(self.task, links);
        for (kind, answer) in [(LayoutKind::Cuts, by_cuts), (LayoutKind::Hubs, by_hubs)] {
            let estimate = self.unless_refused(kind, answer)?;
            self.bids.extend(estimate.map(|estimate| Bid { kind, estimate }));
        }
        Ok(())
    }

    /// Their sample takes long on a large graph, so they are asked only once they have a chance.
    fn ask_dense_and_tiles(&mut self) -> Result<(), GenerateError> {
        let has_been_asked = self.pairwise.is_some() || self.has_objection(LayoutKind::Tiles);
        if has_been_asked || self.is_too_slow_for_tiles(Pairwise::least_work(self.task)) {
            return Ok(());
        }
        self.pairwise =
            self.unless_refused(LayoutKind::Tiles, Pairwise::new(self.task).map(Some))?;
        let Some(pairwise) = &self.pairwise else {
            self.objections.push((LayoutKind::Dense, Objection::NoRoom));
            return Ok(());
        };
        // They search alike, so that matters only beside another bid.
        let searching = if self.quickest().is_some() { pairwise.searching_work()? } else { 0 };
        self.bids
            .push(Bid { kind: LayoutKind::Dense, estimate: pairwise.dense_estimate(searching) });
        self.tiles_work = Some(searching + Pairwise::least_work(self.task));
        Ok(())
    }

    fn fill(&mut self) -> Result<(LayoutKind, TableFile), GenerateError> {
        loop {
            self.ask_dense_and_tiles()?;
            let best = self.best();
            let (kind, filled) = match (self.aim_for_tiles(best), best) {
                (Some(aim), _) => {
                    let filled = self.pairwise().fill_tiles_below(aim);
                    self.missed_aim = aim;
                    self.tiles_work.take_if(|_| filled.is_err());
                    (LayoutKind::Tiles, filled)
                }
                (None, Some(bid)) => (bid.kind, self.fill_bid(bid)),
                (None, None) => return Err(self.refusal.expect("the last layout had no room")),
            };
            if let Some(file) = self.unless_refused(kind, filled)? {
                return Ok((kind, file));
            }
            // Once there is a refusal to give, a hopeless bid is not worth the time of another.
            let allowed = self.refusal.map_or(u64::MAX, |_| self.task.settings.max_size);
            for bid in self.bids.extract_if(.., |bid| bid.estimate.bytes / WORST_ERROR > allowed) {
                self.objections.push((bid.kind, Objection::NoRoom));
            }
            self.bids.retain(|bid| bid.kind != kind);
        }
    }

    fn fill_bid(&self, Bid { kind, estimate }: Bid) -> Result<Option<TableFile>, GenerateError> {
        match (kind, &self.links) {
            (LayoutKind::Cuts, Some(links)) => {
                // Their closer estimate comes only after half of the work. Free moves make patterns
                // repeat in a way that the first cannot foresee.
                if estimate.work > BRIEF_WORK && !links.has_free() {
                    self.task.check_estimate(estimate.bytes, 100 * (WORST_ERROR - 1))?;
                }
                cuts::build::fill(self.task, links, widest_cut(self.task))
            }
            (LayoutKind::Hubs, Some(links)) => hubs::build::fill(self.task, links),
            _ => self.pairwise().fill_dense().map(Some),
        }
    }

    fn pairwise(&self) -> &Pairwise<'_> {
        self.pairwise.as_ref().expect("they have made their bid")
    }

    fn fits(&self, bid: &Bid) -> bool {
        bid.estimate.bytes <= self.task.settings.max_size
    }

    /// The quickest of the bids that seem to fit, with no less than the least work.
    fn quickest(&self) -> Option<Estimate> {
        let fitting = self.bids.iter().filter(|bid| self.fits(bid));
        let quickest = fitting.map(|bid| bid.estimate).min_by_key(|estimate| estimate.work)?;
        Some(Estimate { work: quickest.work.max(LEAST_WORK), ..quickest })
    }

    /// The size that a table must keep below, to be worth this work.
    fn most_bytes_for(&self, work: u64) -> u64 {
        match self.quickest() {
            Some(quickest) if work > UNNOTICED_WORK.max(PATIENCE * quickest.work) => {
                quickest.bytes / GREAT_SAVING.max(2 * work / quickest.work)
            }
            _ => u64::MAX,
        }
    }

    fn is_too_slow_for_tiles(&self, work: u64) -> bool {
        self.quickest().is_some_and(|quickest| work > PATIENCE_FOR_TILES * quickest.work)
    }

    /// A bid that seems too large comes last. It is still tried, since its layout knows better.
    fn best(&self) -> Option<Bid> {
        self.bids.iter().copied().min_by_key(|bid| {
            let Estimate { bytes, work } = bid.estimate;
            let weight = match bid.kind {
                LayoutKind::Dense => bytes.saturating_sub(LEAST_SAVING_BYTES),
                LayoutKind::Hubs => LEAST_SAVING * bytes,
                _ => bytes,
            };
            (!self.fits(bid), bytes > self.most_bytes_for(work), weight)
        })
    }

    /// The size that tiles must aim at, if they are to be tried before `best`.
    fn aim_for_tiles(&self, best: Option<Bid>) -> Option<u64> {
        let work = self.tiles_work.filter(|&work| !self.is_too_slow_for_tiles(work))?;
        let most_bytes = self.most_bytes_for(work);
        let aim = match (best, self.refusal) {
            (Some(best), _) if !self.fits(&best) => return None,
            (Some(best), _) => most_bytes.min(best.estimate.bytes / LEAST_SAVING),
            // Tiles that are larger than a refused table would not even give a better estimate.
            (None, Some(GenerateError::TooLarge { estimate, allowed, .. })) => {
                estimate.max(allowed.saturating_mul(WORST_ERROR))
            }
            (None, _) => u64::MAX,
        };
        (aim > self.missed_aim).then_some(aim)
    }

    /// Notes why a layout gave nothing. An error that no other layout would avoid is passed on.
    fn unless_refused<T>(
        &mut self,
        kind: LayoutKind,
        answer: Result<Option<T>, GenerateError>,
    ) -> Result<Option<T>, GenerateError> {
        use GenerateError::{OutOfMemory, TooLarge, TooManyPairs};
        let objection = match answer {
            Ok(Some(value)) => return Ok(Some(value)),
            Ok(None) => Objection::Unsuited,
            Err(error @ (TooLarge { .. } | TooManyPairs { .. } | OutOfMemory { .. })) => {
                self.refusal =
                    self.refusal.into_iter().chain([error]).min_by_key(distance_from_success);
                Objection::NoRoom
            }
            Err(error) => return Err(error),
        };
        self.objections.push((kind, objection));
        Ok(None)
    }

    fn has_objection(&self, kind: LayoutKind) -> bool {
        self.objections.iter().any(|&(other, _)| other == kind)
    }

    fn reasons_for(mut self, chosen: LayoutKind, file_bytes: u64) -> Reasons {
        // Tiles make no bid.
        let own_bid = self.bids.iter().find(|bid| bid.kind == chosen);
        let own_bytes = own_bid.map_or(file_bytes, |bid| bid.estimate.bytes);
        for bid in self.bids.iter().filter(|bid| bid.kind != chosen) {
            let Estimate { bytes, work } = bid.estimate;
            let objection = if bytes > own_bytes {
                Objection::Larger { bytes }
            } else if bytes > self.most_bytes_for(work) {
                Objection::Slower
            } else {
                Objection::SavesLittle
            };
            self.objections.push((bid.kind, objection));
        }
        for kind in [LayoutKind::Tiles, LayoutKind::Dense] {
            if kind != chosen && !self.has_objection(kind) {
                self.objections.push((kind, Objection::Slower));
            }
        }
        self.objections.retain(|&(kind, _)| kind != chosen);
        Reasons::Chosen { kind: chosen, objections: self.objections }
    }
}

/// The refusal that is easiest to overcome has the least.
fn distance_from_success(error: &GenerateError) -> u64 {
    match *error {
        GenerateError::OutOfMemory { .. } => 0,
        GenerateError::TooLarge { estimate, .. } => estimate,
        _ => u64::MAX,
    }
}
