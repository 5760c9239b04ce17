//! `plot`: samples a window of the table and writes it as a PNG.

mod canvas;
mod figure;
mod scale;

use std::fs;
use std::ops::RangeInclusive;

use hideseek::{QueryError, Rules, Table};

use crate::args::Plot;
use crate::failure::Failure;
use crate::files;

/// The positions along one side of the map.
struct Axis {
    window: RangeInclusive<u32>,
    pixels: usize,
}

impl Axis {
    fn new(
        flag: &str,
        window: Option<RangeInclusive<u32>>,
        rules: &Rules,
        pixels: usize,
    ) -> Result<Self, Failure> {
        let range = rules.min()..=rules.max();
        let window = window.unwrap_or(range.clone());
        if range.contains(window.start()) && range.contains(window.end()) {
            return Ok(Self { window, pixels });
        }
        let (first, last) = window.into_inner();
        Err(Failure::data(format!("{flag} {first}..{last} is outside the table's range {range:?}")))
    }

    fn positions(&self) -> u64 {
        u64::from(self.window.end() - self.window.start()) + 1
    }

    /// The position at the middle of each pixel.
    fn samples(&self) -> Vec<u32> {
        let offset = |pixel: u64| (2 * pixel + 1) * self.positions() / (2 * self.pixels as u64);
        (0..self.pixels as u64).map(|pixel| self.window.start() + offset(pixel) as u32).collect()
    }

    /// The pixel at the middle of a position.
    fn pixel(&self, position: u32) -> i32 {
        let offset = u64::from(position - self.window.start());
        ((2 * offset + 1) * self.pixels as u64 / (2 * self.positions())) as i32
    }
}

pub fn run(args: &Plot) -> Result<(), Failure> {
    let table = args.table.open()?;
    files::refuse_overwriting_table(Some(&args.output), &args.table)?;
    let starts = Axis::new("--starts", args.starts.clone(), table.rules(), args.size)?;
    let targets = Axis::new("--targets", args.targets.clone(), table.rules(), args.size)?;
    let distances = sample(&table, &starts, &targets).map_err(Failure::data)?;
    let png = figure::draw(table.rules(), &starts, &targets, &distances)
        .to_png()
        .map_err(Failure::data)?;
    fs::write(&args.output, png).map_err(|error| Failure::writing(args.output.display(), error))
}

/// One row for each start, lowest first.
fn sample(table: &Table<'_>, starts: &Axis, targets: &Axis) -> Result<Vec<u32>, QueryError> {
    let columns = targets.samples();
    let mut distances = vec![0; starts.pixels * columns.len()];
    for (row, start) in distances.chunks_mut(columns.len()).zip(starts.samples()) {
        table.distances_into(&vec![start; row.len()], &columns, row)?;
    }
    Ok(distances)
}
