//! The functions that generate a table, and the one that saves it.

mod arrays;
mod options;
mod progress;

use std::ffi::c_char;
use std::fmt::Display;

use hideseek::stream::{GraphFile, StreamError};
use hideseek::{GenerateError, Generator, Rules, Table, limits};

use crate::handle::{HideseekTable, borrow, open_with};
use crate::pointers::{self, bad_argument, input};
use crate::status::{Failure, HideseekStatus, guard};
use arrays::EdgeArrays;
pub use options::{HIDESEEK_PART_STARTS, HIDESEEK_PART_TARGETS, HideseekOptions, HideseekProgress};

/// Generates the table for a move list such as "+1,-1,*2" on the positions from `min` to `max`. It
/// sets `*table`, which is null after a failure and is otherwise freed by `hideseek_close`. Null
/// `options` are the defaults.
///
/// A library that was built only for queries lacks this function and the next three.
///
/// # Safety
///
/// `moves` is a NUL-terminated string, `options` is null or filled in as its type says, and `table`
/// can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_generate_moves(
    moves: *const c_char,
    min: u32,
    max: u32,
    options: *const HideseekOptions,
    table: *mut *mut HideseekTable,
) -> HideseekStatus {
    let generate = || {
        // SAFETY: the caller promises the options.
        let options = unsafe { HideseekOptions::read(options) }?;
        options.check_for_moves()?;
        // SAFETY: the caller promises the string.
        let moves = unsafe { pointers::text("moves", moves) }?;
        let rules = Rules::new(moves, min..=max).map_err(bad_rules)?;
        // SAFETY: the caller promises the options.
        unsafe { run(Generator::new(rules), &options) }
    };
    // SAFETY: the caller makes the same promise.
    unsafe { open_with(generate, table) }
}

/// Like `hideseek_generate_moves`, for a graph whose nodes are the positions below `node_count`.
/// Edge `i` leads from `from[i]` to `to[i]`, and costs `costs[i]`, or 1 if `costs` is null. A cost
/// may be 0. If any has a fraction, ask `hideseek_decimals` what the distances stand for.
///
/// # Safety
///
/// Each array has `edge_count` elements. The rest is as for `hideseek_generate_moves`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_generate_edges(
    node_count: u32,
    from: *const u32,
    to: *const u32,
    costs: *const f64,
    edge_count: usize,
    options: *const HideseekOptions,
    table: *mut *mut HideseekTable,
) -> HideseekStatus {
    let generate = || {
        // SAFETY: the caller promises the options.
        let options = unsafe { HideseekOptions::read(options) }?;
        check_count("`node_count`", node_count.into(), 1, u64::from(limits::POSITION) + 1)?;
        check_count("`edge_count`", edge_count as u64, 0, limits::EDGES as u64)?;
        // SAFETY: the caller promises the array.
        let from = unsafe { input("from", from, edge_count) }?;
        // SAFETY: the caller promises the array.
        let to = unsafe { input("to", to, edge_count) }?;
        // SAFETY: the caller promises the array, unless it is null.
        let costs = (!costs.is_null()).then(|| unsafe { input("costs", costs, edge_count) });
        let arrays = EdgeArrays::new(from, to, costs.transpose()?);
        let graph = options.reader().range(0..node_count).read_frame(&arrays);
        // SAFETY: the caller promises the options.
        unsafe { run_on_graph(graph, &options) }
    };
    // SAFETY: the caller makes the same promise.
    unsafe { open_with(generate, table) }
}

/// Like `hideseek_generate_moves`, for a map. The position of a cell is `y * width + x`, and `costs`
/// has at that index what a straight step into the cell costs, or 0 or infinity for a wall. If any
/// cost has a fraction, ask `hideseek_decimals` what the distances stand for.
///
/// # Safety
///
/// `costs` has `width * height` elements. The rest is as for `hideseek_generate_moves`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_generate_grid(
    width: u32,
    height: u32,
    costs: *const f64,
    options: *const HideseekOptions,
    table: *mut *mut HideseekTable,
) -> HideseekStatus {
    let generate = || {
        // SAFETY: the caller promises the options.
        let options = unsafe { HideseekOptions::read(options) }?;
        let cells = u64::from(width) * u64::from(height);
        check_count("`width` times `height`", cells, 1, limits::VISITED_POSITIONS as u64)?;
        // SAFETY: the caller promises the array.
        let costs = unsafe { input("costs", costs, cells as usize) }?;
        let graph = options.reader().read_costs(width as usize, &with_infinite_walls(costs)?);
        // SAFETY: the caller promises the options.
        unsafe { run_on_graph(graph, &options) }
    };
    // SAFETY: the caller makes the same promise.
    unsafe { open_with(generate, table) }
}

/// Writes a table to a file. An old file stays whole until the new one is, and is then replaced by a
/// rename, so a program that has mapped it is not disturbed.
///
/// # Safety
///
/// `table` is open, and `path` is a NUL-terminated string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hideseek_save(
    table: *const HideseekTable,
    path: *const c_char,
) -> HideseekStatus {
    guard(|| {
        // SAFETY: the caller promises an open table.
        let table = unsafe { borrow(table) }?;
        // SAFETY: the caller promises the string.
        let path = unsafe { pointers::path(path) }?;
        table.save(path).map_err(|error| Failure::new(HideseekStatus::Io, error))
    })
}

/// This comes before an array is looked at, since a wrong count would lead outside it.
fn check_count(what: &str, count: u64, least: u64, most: u64) -> Result<(), Failure> {
    if (least..=most).contains(&count) {
        return Ok(());
    }
    let message = format!("{what} is {count}, and must be from {least} to {most}");
    Err(Failure::new(HideseekStatus::BadArgument, message))
}

/// Games write 0 for a wall, which the library would take for a free step.
fn with_infinite_walls(costs: &[f64]) -> Result<Vec<f64>, Failure> {
    let mut cells = Vec::new();
    cells
        .try_reserve_exact(costs.len())
        .map_err(|error| Failure::new(HideseekStatus::TooLarge, error))?;
    cells.extend(costs.iter().map(|&cost| if cost == 0.0 { f64::INFINITY } else { cost }));
    Ok(cells)
}

fn bad_rules(cause: impl Display) -> Failure {
    Failure::new(HideseekStatus::BadRules, cause)
}

/// # Safety
///
/// As for [`run`].
unsafe fn run_on_graph(
    graph: Result<GraphFile, StreamError>,
    options: &HideseekOptions,
) -> Result<Table<'static>, Failure> {
    let GraphFile { edges, .. } = graph.map_err(|error| match error {
        StreamError::Settings { conflict, .. } => {
            bad_argument("options", &format!("cannot be used: {conflict}"))
        }
        _ => bad_rules(error),
    })?;
    let generator = Generator::listed(&edges);
    // The generator has its own copy, and the search can use the room.
    drop(edges);
    // SAFETY: the caller makes the same promise.
    unsafe { run(generator, options) }
}

/// # Safety
///
/// The pointers in `options` are as their comments say.
unsafe fn run(
    generator: Generator<'_>,
    options: &HideseekOptions,
) -> Result<Table<'static>, Failure> {
    // SAFETY: the caller promises the name of the layout.
    let generator = unsafe { options.apply_to(generator) }?;
    let generated = match options.progress {
        None => generator.generate(),
        Some(report) => {
            // SAFETY: the caller promises a function that takes this context.
            let report = |done| unsafe { report(options.context, done) } != 0;
            progress::generate_reporting(generator, report)
        }
    };
    generated.map_err(failure)
}

fn failure(error: GenerateError) -> Failure {
    let status = match error {
        GenerateError::Cancelled => HideseekStatus::Cancelled,
        GenerateError::TooLarge { .. }
        | GenerateError::TooWide { .. }
        | GenerateError::TooManyPairs { .. }
        | GenerateError::DistanceTooLong { .. }
        | GenerateError::OutOfMemory { .. } => HideseekStatus::TooLarge,
        GenerateError::KernelDisagrees { .. } => HideseekStatus::Internal,
        _ => HideseekStatus::BadArgument,
    };
    let advice = match error {
        GenerateError::TooLarge { within_limit: true, .. } => "; `options.max_size` allows more",
        _ => "",
    };
    Failure::new(status, format_args!("{error}{advice}"))
}
