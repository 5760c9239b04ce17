//! Fills a band table cell by cell.
//!
//! Each job searches a piece of the targets and packs their cells. The jobs are then stored in
//! order, from the highest target down. In a folded table the highest target of each residue writes
//! the cell, and every other checks that this cell gives its answers too. If one does not, the
//! filling starts again unfolded.

mod cell_index;
mod sizes;

use super::shape::CellShape;
use crate::bytes::numbers::{all_ones, number_at};
use crate::parallel;
use crate::rules::band::{BandEnds, BandRules};
use crate::search::band::bands::Bands;
use crate::search::band::pieces::{piece_count, piece_from_highest};
use crate::search::band::waypoints::{INFINITE, Waypoint};
use crate::search::band::windows::{Cell, LANES, Windows};
use crate::span::Span;
use crate::task::{GenerateError, Stop, TableFile, Task};
use cell_index::CellIndex;
pub(crate) use sizes::largest_payload;

/// This is large enough that threads seldom wait for each other, and small enough for a cache.
const CELLS_PER_JOB: usize = 1 << 15;

/// How the cells are to be stored, as far as the distances seen so far allow.
#[derive(Clone, Copy)]
struct CellPlan {
    value_bits: u32,
    may_fold: bool,
}

pub(crate) fn fill(task: &Task<'_>, band_rules: BandRules) -> Result<TableFile, GenerateError> {
    let bands = Bands::new(task.rules, band_rules);
    let mut plan = probe(&bands)?;
    loop {
        let shape = bands.shape(plan.value_bits, plan.may_fold);
        let mut file = task.blank_file(&shape.payload())?;
        match Filler::new(task, &bands, shape).fill(file.payload_mut()) {
            Ok(filled_shape) => {
                file.header.fields = filled_shape.payload().fields;
                return Ok(file);
            }
            Err(Stop::RetryWith(changed)) => plan = changed,
            Err(Stop::Failed(error)) => return Err(error),
        }
    }
}

/// Makes a plan from the columns of the highest few targets.
fn probe(bands: &Bands) -> Result<CellPlan, GenerateError> {
    let mut plan = CellPlan { value_bits: 8, may_fold: true };
    bands.check_walk_down()?;
    if bands.are_too_many() {
        // Any plan will be refused for its size.
        return Ok(plan);
    }
    let max = bands.range.last;
    let targets = piece_from_highest(bands.range, LANES, 0);
    let mut windows = Windows::new(bands);
    windows.search(targets.range());
    let highest_column = windows.column(max).to_vec();
    for target in targets.range().rev() {
        let column = windows.column(target);
        bands.check_lengths(target, column)?;
        let fits = |cell: &Cell, bits: u32| {
            cell.ends.stored_values(bands.steps, all_ones(bits).into()).is_some()
        };
        let narrowest =
            [8, 16].into_iter().find(|&bits| column.iter().all(|cell| fits(cell, bits)));
        plan.value_bits = plan.value_bits.max(narrowest.unwrap_or(32));
        for (cell, highest) in column.iter().zip(&highest_column) {
            let shares_cell = (max - target).is_multiple_of(bands.period(cell.band));
            if shares_cell && !cell.ends.answers_like(bands.steps, highest.ends.distances()) {
                plan.may_fold = false;
            }
        }
    }
    Ok(plan)
}

/// One attempt to fill a table of one shape.
struct Filler<'a> {
    task: &'a Task<'a>,
    bands: &'a Bands,
    shape: CellShape,
    index: CellIndex<'a>,
    targets_per_job: usize,
    may_be_too_long: bool,
}

/// One thread's memory. `CELL` is the size of a cell in bytes.
struct Scratch<'a, const CELL: usize> {
    windows: Windows<'a>,
    /// The packed cells of one job: those of band 0 for all its targets, then band 1, and so on.
    cells: Vec<[u8; CELL]>,
    has_gaps: bool,
}

impl<'a> Filler<'a> {
    fn new(task: &'a Task<'a>, bands: &'a Bands, shape: CellShape) -> Self {
        Self {
            task,
            bands,
            shape,
            index: CellIndex::new(bands, shape),
            targets_per_job: (CELLS_PER_JOB / bands.count()).next_multiple_of(LANES).max(LANES),
            may_be_too_long: bands.may_be_too_long(),
        }
    }

    /// Returns the shape, which by then says whether any value is a gap.
    fn fill(&self, payload: &mut [u8]) -> Result<CellShape, Stop<CellPlan>> {
        let has_gaps = match self.shape.cell_bytes() {
            2 => self.fill_cells::<2>(payload)?,
            4 => self.fill_cells::<4>(payload)?,
            _ => self.fill_cells::<8>(payload)?,
        };
        self.index.write_directory(payload);
        Ok(CellShape { has_gaps, ..self.shape })
    }

    /// Says whether any value is a gap.
    fn fill_cells<const CELL: usize>(&self, payload: &mut [u8]) -> Result<bool, Stop<CellPlan>> {
        let (table, _) = payload.as_chunks_mut::<CELL>();
        let jobs = piece_count(self.bands.range, self.targets_per_job);
        let targets = |job: usize| piece_from_highest(self.bands.range, self.targets_per_job, job);
        let mut has_gaps = false;
        parallel::in_order(
            self.task.threads,
            jobs,
            || Scratch { windows: Windows::new(self.bands), cells: Vec::new(), has_gaps: false },
            |scratch, job| self.search(scratch, targets(job)),
            |scratch, job, ()| {
                has_gaps |= scratch.has_gaps;
                for (band, cells) in scratch.cells.chunks(self.targets_per_job).enumerate() {
                    self.store_band(band, targets(job), cells, table)?;
                }
                Ok(self.task.advance(job, jobs)?)
            },
        )?;
        Ok(has_gaps)
    }

    fn search<const CELL: usize>(
        &self,
        scratch: &mut Scratch<'_, CELL>,
        targets: Span,
    ) -> Result<(), Stop<CellPlan>> {
        let Scratch { windows, cells, .. } = scratch;
        let gap = u64::from(all_ones(self.shape.value_bits));
        let mut has_gaps = false;
        cells.clear();
        cells.resize(self.bands.count() * self.targets_per_job, [0; CELL]);
        windows.each_column(targets, self.may_be_too_long, |target, column| {
            let offset = (target - targets.first) as usize;
            for Cell { band, ends } in column {
                let Some(BandEnds { high, low }) = ends.stored_values(self.bands.steps, gap) else {
                    let value_bits = 2 * self.shape.value_bits;
                    return Err(Stop::RetryWith(CellPlan {
                        value_bits,
                        may_fold: self.shape.folded,
                    }));
                };
                has_gaps |= high == gap || low == gap;
                let packed = (high | low << (4 * CELL)).to_le_bytes();
                cells[band * self.targets_per_job + offset].copy_from_slice(&packed[..CELL]);
            }
            Ok(())
        })?;
        scratch.has_gaps = has_gaps;
        Ok(())
    }

    /// Copies the cells that are new to the table, and checks those that a higher target wrote. It
    /// takes them in runs whose places in the table are consecutive.
    fn store_band<const CELL: usize>(
        &self,
        band: usize,
        targets: Span,
        cells: &[[u8; CELL]],
        table: &mut [[u8; CELL]],
    ) -> Result<(), Stop<CellPlan>> {
        let lowest_target = self.bands.first_target(band).max(targets.first);
        let period = if self.shape.folded { self.bands.period(band) } else { u32::MAX };
        let lowest_writer = (self.bands.range.last + 1).saturating_sub(period);
        let mut run_end = targets.last + 1;
        while run_end > lowest_target {
            let last = run_end - 1;
            let is_new = last >= lowest_writer;
            let location = self.index.locate(band, last);
            let first = (last - location.neighbours_below).max(lowest_target);
            let first = if is_new { first.max(lowest_writer) } else { first };
            let found = &cells[(first - targets.first) as usize..=(last - targets.first) as usize];
            let stored = &mut table[location.cell + 1 - found.len()..=location.cell];
            if is_new {
                stored.copy_from_slice(found);
            } else if stored != found {
                for (target, (stored, found)) in (first..).zip(stored.iter().zip(found)) {
                    self.check_shared_cell(band, target, stored, found)?;
                }
            }
            run_end = first;
        }
        Ok(())
    }

    /// Asks to unfold the table, unless the stored cell answers as the target's own would.
    fn check_shared_cell(
        &self,
        band: usize,
        target: u32,
        stored: &[u8],
        own: &[u8],
    ) -> Result<(), Stop<CellPlan>> {
        if stored == own {
            return Ok(());
        }
        let own = self.unpack(own);
        let high = target / self.bands.products[band];
        let low = (target / self.bands.products[band + 1] + 1).max(self.bands.rules.lowest);
        let ends = BandEnds {
            high: Waypoint { position: high, distance: own.high },
            low: Waypoint { position: low, distance: own.low },
        };
        if ends.answers_like(self.bands.steps, self.unpack(stored)) {
            return Ok(());
        }
        Err(Stop::RetryWith(CellPlan { value_bits: self.shape.value_bits, may_fold: false }))
    }

    fn unpack(&self, cell: &[u8]) -> BandEnds<u64> {
        let width = cell.len() / 2;
        let gap = u64::from(all_ones(self.shape.value_bits));
        let distance_at = |at: usize| match number_at(cell, at, width) {
            value if value == gap => INFINITE,
            value => value,
        };
        BandEnds { high: distance_at(0), low: distance_at(width) }
    }
}
