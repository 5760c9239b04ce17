//! The `plot` command, which draws a window of a table as a heat map in a PNG file.
//!
//! Each pixel of the map shows one pair, so a window that is wider than the map is sampled.

mod axis;
mod canvas;
mod figure;
mod scale;

use hideseek::{QueryError, Table};

use crate::args::Plot;
use crate::failure::Failure;
use crate::output::{Contents, Output};
use crate::puzzle::Workload;
use crate::resources::can_allocate;
use axis::Axis;

/// A file with one of these extensions would be mislabelled as a PNG.
const OTHER_PICTURES: [&str; 14] = [
    "avif", "bmp", "eps", "gif", "heic", "htm", "html", "jpeg", "jpg", "pdf", "svg", "tif", "tiff",
    "webp",
];

pub fn run(args: &Plot) -> Result<(), Failure> {
    let extension = args.output.extension().unwrap_or_default();
    if OTHER_PICTURES.iter().any(|other| extension.eq_ignore_ascii_case(other)) {
        return Err(Failure::usage(format!(
            "{}: plot writes only PNG; name a .png file",
            args.output.display()
        )));
    }
    let output = Output::open(Some(&args.output), Contents::Other, &[args.subject.as_source()])?
        .refusing_terminal()?;
    args.window.check_for(&args.subject)?;
    let puzzle = args.subject.open(Workload::WholeTable, 0)?;
    puzzle.require_positions("plot needs positions for its axes")?;
    let window = args.window.within(puzzle.table())?;
    let starts = Axis { window: window.start, pixels: args.size };
    let targets = Axis { window: window.target, pixels: args.size };
    // This allows for the margins, a distance and a colour for each pixel, and the compressed
    // picture.
    if !can_allocate((args.size + 300).pow(2) * 10) {
        return Err(Failure::data("not enough memory for the picture; choose a smaller --size"));
    }
    let distances = sample(puzzle.table(), &starts, &targets).map_err(Failure::data)?;
    let canvas = figure::draw(puzzle.table(), &starts, &targets, &distances);
    drop(distances);
    output.write_whole(&canvas.to_png().map_err(Failure::data)?)
}

/// The distance of each pixel, with one row for each start and the lowest first.
fn sample(table: &Table<'_>, starts: &Axis, targets: &Axis) -> Result<Vec<u32>, QueryError> {
    let columns = targets.samples();
    let mut distances = vec![0; starts.pixels * columns.len()];
    for (row, start) in distances.chunks_mut(columns.len()).zip(starts.samples()) {
        table.distances_into(&vec![start; row.len()], &columns, row)?;
    }
    Ok(distances)
}
