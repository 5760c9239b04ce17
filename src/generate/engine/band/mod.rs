//! Fills a band table, and checks that folding it changes no answer.

mod ends;
mod rows;
mod windows;

use std::ops::RangeInclusive;

use super::error::GenerateError;
use super::search::LANES;
use super::task::{Needs, Stop, Task};
use crate::format::band::{BandRules, BandShape};
use crate::parallel;
use crate::rules::Rules;
use ends::{End, Ends, NO_ROUTE, Steps, is_too_far};
use rows::{Bands, CellIndex, TOO_MANY_BANDS};
use windows::Windows;

/// Large enough that threads seldom wait for each other, small enough to stay in a cache.
const CELLS_PER_JOB: usize = 1 << 15;

pub(super) fn shape(rules: &Rules, band_rules: BandRules, needs: Needs) -> BandShape {
    let value_bits = needs.value_bits.next_power_of_two().max(u8::BITS);
    Bands::new(rules, band_rules).shape(value_bits, !needs.unfolded)
}

/// Searches the highest targets. They have the longest distances, and the top of the range is
/// what usually stops a row from repeating.
pub(super) fn probe(
    rules: &Rules,
    band_rules: BandRules,
    mut needs: Needs,
) -> Result<Needs, GenerateError> {
    let (bands, steps) = (Bands::new(rules, band_rules), Steps::new(&band_rules));
    if is_too_far(steps.down_to(bands.max, End { position: bands.min, distance: 0 })) {
        return Err(too_long(&bands, bands.max, bands.min));
    }
    if bands.count() == TOO_MANY_BANDS {
        return Ok(needs);
    }
    let targets = top(bands.min..=bands.max, LANES, 0);
    let mut windows = Windows::new(&bands);
    windows.search(targets.clone());
    let mut first_column = Vec::new();
    for target in targets.rev() {
        let column = windows.column(target);
        check_lengths(&bands, target, column)?;
        let fits = |bits: u32| {
            column.iter().all(|(_, ends)| ends.values(steps, (1 << bits) - 1).is_some())
        };
        needs.value_bits =
            needs.value_bits.max([8, 16].into_iter().find(|&bits| fits(bits)).unwrap_or(32));
        if target == bands.max {
            first_column = column.to_vec();
        }
        for (&(band, ends), (_, first)) in column.iter().zip(&first_column) {
            let shares_cell = (bands.max - target).is_multiple_of(bands.products[band + 1]);
            let values = [first.high.distance, first.low.distance];
            needs.unfolded |=
                shares_cell && ends.with(values).answers(steps) != ends.answers(steps);
        }
    }
    Ok(needs)
}

/// Also records in `shape` whether any value is a gap.
pub(super) fn fill(task: &Task<'_>, shape: &mut BandShape, payload: &mut [u8]) -> Result<(), Stop> {
    let bands = Bands::new(task.graph.rules, shape.rules);
    let dearest = task.graph.rules.moves().iter().map(|step| u64::from(step.cost())).max();
    let filler = Filler {
        bands: &bands,
        rows: CellIndex::new(&bands, *shape),
        steps: Steps::new(&shape.rules),
        shape: *shape,
        targets_per_job: (CELLS_PER_JOB / bands.count()).next_multiple_of(LANES).max(LANES),
        // A shortest route visits no position twice.
        may_overflow: is_too_far(dearest.unwrap_or(0) * task.graph.rules.positions() as u64),
    };
    shape.gaps = match shape.cell_bytes() {
        2 => filler.fill::<2>(task, payload.as_chunks_mut().0),
        4 => filler.fill::<4>(task, payload.as_chunks_mut().0),
        _ => filler.fill::<8>(task, payload.as_chunks_mut().0),
    }?;
    filler.rows.write_directory(payload);
    Ok(())
}

struct Filler<'a> {
    bands: &'a Bands,
    rows: CellIndex<'a>,
    steps: Steps,
    shape: BandShape,
    targets_per_job: usize,
    may_overflow: bool,
}

impl Filler<'_> {
    /// Goes from the highest target down, so a folded cell is that of its highest target.
    fn fill<const CELL: usize>(
        &self,
        task: &Task<'_>,
        table: &mut [[u8; CELL]],
    ) -> Result<bool, Stop> {
        let jobs = task.graph.rules.positions().div_ceil(self.targets_per_job);
        let targets = |job: usize| top(self.bands.min..=self.bands.max, self.targets_per_job, job);
        let mut gaps = false;
        parallel::in_order(
            task.threads,
            jobs,
            || (Windows::new(self.bands), Vec::new()),
            |(windows, cells), job| self.search(windows, targets(job), cells),
            |(_, cells), job, job_has_gaps| {
                gaps |= job_has_gaps;
                for (band, row) in cells.chunks(self.targets_per_job).enumerate() {
                    self.store_row(band, targets(job), row, table)?;
                }
                (task.progress)(job as u64 + 1, jobs as u64);
                Ok(())
            },
        )?;
        Ok(gaps)
    }

    /// Makes the cells of `targets`, band by band, and says whether any holds a gap.
    fn search<const CELL: usize>(
        &self,
        windows: &mut Windows<'_>,
        targets: RangeInclusive<u32>,
        cells: &mut Vec<[u8; CELL]>,
    ) -> Result<bool, Stop> {
        let gap = u64::from(self.shape.gap_value());
        let mut gaps = false;
        cells.clear();
        cells.resize(self.bands.count() * self.targets_per_job, [0; CELL]);
        for first in targets.clone().step_by(LANES) {
            let lanes = first..=(first + LANES as u32 - 1).min(*targets.end());
            windows.search(lanes.clone());
            for target in lanes {
                let column = windows.column(target);
                if self.may_overflow {
                    check_lengths(self.bands, target, column).map_err(Stop::Failed)?;
                }
                let offset = (target - targets.start()) as usize;
                for (band, ends) in column {
                    let Some([high, low]) = ends.values(self.steps, gap) else {
                        return Err(self.needs(2 * self.shape.value_bits, !self.shape.folded));
                    };
                    gaps |= high == gap || low == gap;
                    let cell = (high | low << (4 * CELL)).to_le_bytes();
                    cells[band * self.targets_per_job + offset].copy_from_slice(&cell[..CELL]);
                }
            }
        }
        Ok(gaps)
    }

    /// Copies the cells that are new to the table, and checks those that a higher target wrote.
    fn store_row<const CELL: usize>(
        &self,
        band: usize,
        targets: RangeInclusive<u32>,
        row: &[[u8; CELL]],
        table: &mut [[u8; CELL]],
    ) -> Result<(), Stop> {
        let bottom = self.bands.first_target(band).max(*targets.start());
        let period = if self.shape.folded { self.bands.products[band + 1] } else { u32::MAX };
        let first_writer = (self.bands.max + 1).saturating_sub(period);
        let mut end = targets.end() + 1;
        while end > bottom {
            let is_new = end > first_writer;
            let (last_cell, neighbours) = self.rows.locate(band, end - 1);
            let start =
                (end - 1 - neighbours).max(bottom).max(if is_new { first_writer } else { 0 });
            let found = &row[(start - targets.start()) as usize..(end - targets.start()) as usize];
            let stored = &mut table[last_cell + 1 - found.len()..=last_cell];
            if is_new {
                stored.copy_from_slice(found);
            } else if stored != found {
                let mut cells = (start..).zip(stored.iter().zip(found));
                if !cells
                    .all(|(target, (stored, found))| self.answer_alike(band, target, stored, found))
                {
                    return Err(self.needs(self.shape.value_bits, true));
                }
            }
            end = start;
        }
        Ok(())
    }

    fn answer_alike<const CELL: usize>(
        &self,
        band: usize,
        target: u32,
        stored: &[u8; CELL],
        found: &[u8; CELL],
    ) -> bool {
        let answers = |cell: &[u8; CELL]| {
            let value = |bytes: &[u8]| {
                let value = bytes.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte));
                if value == self.shape.gap_value() { NO_ROUTE } else { value.into() }
            };
            let high = target / self.bands.products[band];
            let low = (target / self.bands.products[band + 1] + 1).max(self.bands.rules.lowest);
            let high = End { position: high, distance: value(&cell[..CELL / 2]) };
            let low = End { position: low, distance: value(&cell[CELL / 2..]) };
            Ends { high, low }.answers(self.steps)
        };
        stored == found || answers(stored) == answers(found)
    }

    fn needs(&self, value_bits: u32, unfolded: bool) -> Stop {
        Stop::Needs(Needs { value_bits, unfolded })
    }
}

/// Cuts `range` into pieces of `size` from the top, and returns piece number `index`.
fn top(range: RangeInclusive<u32>, size: usize, index: usize) -> RangeInclusive<u32> {
    let last = range.end() - (index * size) as u32;
    last.saturating_sub(size as u32 - 1).max(*range.start())..=last
}

fn check_lengths(
    bands: &Bands,
    target: u32,
    column: &[(usize, Ends)],
) -> Result<(), GenerateError> {
    let steps = Steps::new(&bands.rules);
    let start = column.iter().find_map(|(_, ends)| ends.too_far(steps, bands.min));
    start.map_or(Ok(()), |start| Err(too_long(bands, start, target)))
}

fn too_long(bands: &Bands, start: u32, target: u32) -> GenerateError {
    let (start, target) = if bands.rules.reversed { (target, start) } else { (start, target) };
    GenerateError::DistanceTooLong { start, target }
}
