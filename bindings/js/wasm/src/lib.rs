//! The WebAssembly module that `src/hideseek.ts` calls.
//!
//! Only numbers cross between the two. A table goes by a *handle*, and anything longer lies in one
//! of this module's buffers: the `file` to open, the `numbers` of a batch or a route, or the text
//! of the `reply`. A call that returns a negative number has put the reason in the reply.

mod maps;

use std::cell::RefCell;
use std::fmt::Display;

use hideseek::{Grid, QueryError, Table};

/// The pairs in one call of `distances`.
const BLOCK: usize = 4096;

/// Handle 0 is the classic table, and these come after it.
type Tables = Vec<Option<Box<Table<'static>>>>;

#[derive(Default)]
struct State {
    tables: Tables,
    file: Vec<u8>,
    numbers: Vec<u32>,
    reply: String,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
}

fn fail(reply: &mut String, error: impl Display) -> i32 {
    *reply = error.to_string();
    -1
}

fn table_of(tables: &Tables, handle: usize) -> Option<&Table<'static>> {
    match handle.checked_sub(1) {
        None => Some(hideseek::classic()),
        Some(index) => tables.get(index).and_then(Option::as_deref),
    }
}

fn with_table(
    handle: usize,
    ask: impl FnOnce(&Table<'_>, &mut Vec<u32>, &mut String) -> Result<usize, QueryError>,
) -> i32 {
    STATE.with_borrow_mut(|State { tables, numbers, reply, .. }| {
        reply.clear();
        match table_of(tables, handle).map(|table| ask(table, numbers, reply)) {
            Some(Ok(count)) => count as i32,
            Some(Err(error)) => fail(reply, error),
            None => fail(reply, "the table is closed"),
        }
    })
}

/// Where to put a table file for `open`, or null if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn file(length: usize) -> *mut u8 {
    STATE.with_borrow_mut(|state| {
        state.file = Vec::new();
        if state.file.try_reserve_exact(length).is_err() {
            return std::ptr::null_mut();
        }
        state.file.resize(length, 0);
        state.file.as_mut_ptr()
    })
}

/// Opens the bytes that were put in the file buffer, and returns a handle.
#[unsafe(no_mangle)]
pub extern "C" fn open() -> i32 {
    STATE.with_borrow_mut(|state| match Table::from_vec(std::mem::take(&mut state.file)) {
        Ok(table) => {
            state.tables.push(Some(table.into()));
            state.tables.len() as i32
        }
        Err(error) => fail(&mut state.reply, error),
    })
}

/// Frees a table. Its handle is never used again.
#[unsafe(no_mangle)]
pub extern "C" fn release(handle: usize) {
    STATE.with_borrow_mut(|state| state.tables.get_mut(handle.wrapping_sub(1)).map(Option::take));
}

/// Where the numbers of the last call are, and at least three blocks of room.
#[unsafe(no_mangle)]
pub extern "C" fn numbers() -> *mut u32 {
    STATE.with_borrow_mut(|state| {
        state.numbers.resize(state.numbers.len().max(3 * BLOCK), 0);
        state.numbers.as_mut_ptr()
    })
}

/// Where the text of the last call is.
#[unsafe(no_mangle)]
pub extern "C" fn reply() -> *const u8 {
    STATE.with_borrow(|state| state.reply.as_ptr())
}

/// The length of that text in bytes.
#[unsafe(no_mangle)]
pub extern "C" fn reply_length() -> usize {
    STATE.with_borrow(|state| state.reply.len())
}

/// Replies with the rules. The numbers are the ends of the range, the starts and the targets, and
/// then the decimals, the scale, and the width and the height of any map or else zeros.
#[unsafe(no_mangle)]
pub extern "C" fn describe(handle: usize) -> i32 {
    with_table(handle, |table, numbers, reply| {
        let ranges = [table.rules().min()..=table.rules().max(), table.starts(), table.targets()];
        *numbers = ranges.into_iter().flat_map(|range| [*range.start(), *range.end()]).collect();
        let grid = table.grid();
        numbers.extend([
            table.decimals(),
            table.scale(),
            grid.map_or(0, Grid::width),
            grid.map_or(0, Grid::height),
        ]);
        *reply = table.rules().to_string();
        Ok(numbers.len())
    })
}

/// Replies with all the labels, one after another, and returns their number, which is 0 for a table
/// without any. The numbers are their lengths in UTF-16.
#[unsafe(no_mangle)]
pub extern "C" fn labels(handle: usize) -> i32 {
    with_table(handle, |table, numbers, reply| {
        numbers.clear();
        for label in (0..).map_while(|position| table.label_of(position)) {
            add_text(label, &[], numbers, reply)?;
        }
        Ok(numbers.len())
    })
}

/// Returns the number of ids, which is 0 for a table without any. The numbers are the lower and the
/// higher half of each.
#[unsafe(no_mangle)]
pub extern "C" fn ids(handle: usize) -> i32 {
    with_table(handle, |table, numbers, _| {
        numbers.clear();
        for id in (0..).map_while(|position| table.id_of(position)) {
            numbers.try_reserve(2).map_err(|_| QueryError::OutOfMemory)?;
            numbers.extend([id as u32, (id >> u32::BITS) as u32]);
        }
        Ok(numbers.len() / 2)
    })
}

/// Adds `text` to the reply, and its length in UTF-16 and then `fields` to the numbers.
fn add_text(
    text: &str,
    fields: &[u32],
    numbers: &mut Vec<u32>,
    reply: &mut String,
) -> Result<(), QueryError> {
    // With these, a long reply gives an error and not a trap.
    reply.try_reserve(text.len()).map_err(|_| QueryError::OutOfMemory)?;
    numbers.try_reserve(1 + fields.len()).map_err(|_| QueryError::OutOfMemory)?;
    reply.push_str(text);
    numbers.push(text.encode_utf16().count() as u32);
    numbers.extend_from_slice(fields);
    Ok(())
}

/// Returns the distance, -1 for no route, or -2 if the table is closed or lacks the pair. For
/// speed it uses no buffer, and so gives no reason.
#[unsafe(no_mangle)]
pub extern "C" fn distance(handle: usize, start: u32, target: u32) -> f64 {
    STATE.with_borrow(|state| {
        match table_of(&state.tables, handle).map(|table| table.distance(start, target)) {
            Some(Ok(Some(distance))) => distance.into(),
            Some(Ok(None)) => -1.0,
            Some(Err(_)) | None => -2.0,
        }
    })
}

/// Answers `count` pairs from the first two blocks of the numbers, into the third.
#[unsafe(no_mangle)]
pub extern "C" fn distances(handle: usize, count: usize) -> i32 {
    with_table(handle, |table, numbers, _| {
        let (blocks, _) = numbers.as_chunks_mut::<BLOCK>();
        let [starts, targets, out, ..] = blocks else { return Ok(0) };
        table.distances_into(&starts[..count], &targets[..count], &mut out[..count]).map(|()| count)
    })
}

/// Answers for so many starts in the first block of the numbers, and so many targets in the second.
/// The matrix follows those blocks.
#[unsafe(no_mangle)]
pub extern "C" fn matrix(handle: usize, starts: usize, targets: usize) -> i32 {
    with_table(handle, |table, numbers, _| {
        let length = 2 * BLOCK + starts * targets;
        numbers
            .try_reserve(length.saturating_sub(numbers.len()))
            .map_err(|_| QueryError::OutOfMemory)?;
        numbers.resize(length, 0);
        let (lists, out) = numbers.split_at_mut(2 * BLOCK);
        table.matrix_into(&lists[..starts], &lists[BLOCK..][..targets], out).map(|()| out.len())
    })
}

/// Returns 1 and puts the position after the next move first among the numbers, or returns 0 if
/// there is no such move.
#[unsafe(no_mangle)]
pub extern "C" fn next(handle: usize, start: u32, target: u32) -> i32 {
    with_table(handle, |table, numbers, _| {
        let Some(step) = table.next_step(start, target)? else { return Ok(0) };
        match numbers.first_mut() {
            Some(first) => *first = step.position,
            None => numbers.push(step.position),
        }
        Ok(1)
    })
}

/// Returns the number of positions, which is 0 for no route.
#[unsafe(no_mangle)]
pub extern "C" fn path(handle: usize, start: u32, target: u32) -> i32 {
    with_table(handle, |table, numbers, _| {
        let Some(path) = table.path(start, target)? else { return Ok(0) };
        *numbers = path.positions()?;
        Ok(numbers.len())
    })
}

/// Replies with the names of the legs' moves, one after another, and returns how many numbers
/// there are. Each leg has four: the length of its name in UTF-16, its times, its position, and
/// the cost of its move.
#[unsafe(no_mangle)]
pub extern "C" fn legs(handle: usize, start: u32, target: u32) -> i32 {
    with_table(handle, |table, numbers, reply| {
        numbers.clear();
        let Some(path) = table.path(start, target)? else { return Ok(0) };
        for leg in path.legs() {
            let leg = leg?;
            let name = table.display_move(leg.by).to_string();
            add_text(&name, &[leg.times, leg.position, leg.by.cost()], numbers, reply)?;
        }
        Ok(numbers.len())
    })
}

/// Replies with the number of routes in hexadecimal, which takes far less code than decimal, or
/// with nothing for infinitely many.
#[unsafe(no_mangle)]
pub extern "C" fn count(handle: usize, start: u32, target: u32) -> i32 {
    with_table(handle, |table, _, reply| {
        let bytes = table.count(start, target)?.to_le_bytes().unwrap_or_default();
        let digits = bytes.iter().rev().flat_map(|byte| [byte >> 4, byte & 15]);
        reply.extend(digits.filter_map(|digit| char::from_digit(digit.into(), 16)));
        Ok(0)
    })
}
