//! Reads a scenario of the Moving AI benchmarks.
//!
//! A line with its version stands above the rows. Each row has a bucket, the name, the width and
//! the height of its map, the x and y of the start and of the target, and the length of the route.

use super::dialect::{Dialect, Form, Opening};
use crate::graph::naming::grid::Grid;
use crate::input::columns::Column;
use crate::input::doubt::Message;
use crate::input::error::StreamError;
use crate::input::text::fields::Delimiter;
use crate::input::text::lines::first_line;
use crate::input::text::loose::split_loosely;
use crate::input::text::number::{is_numeric, whole_number};
use crate::input::top::Head;
use crate::limits;
use crate::pair::Pair;

const COLUMNS: usize = 9;
const WIDTH_COLUMN: usize = 2;
const XS: Pair<usize> = Pair { start: 4, target: 6 };
const YS: Pair<usize> = Pair { start: 5, target: 7 };
const CHUNK_BYTES: usize = 256;

/// The dialect of the rows after the first line, if the file is a scenario. As the top is, it is
/// read no further than its first row.
pub fn dialect(
    head: &mut Head<'_>,
    is_for_map: bool,
    columns: &[Column],
) -> Result<Option<Dialect>, StreamError> {
    head.read_on(CHUNK_BYTES)?;
    let first = 0..first_line(&head.text, None).length;
    if !is_version(head.line(&first)) {
        return Ok(None);
    }
    let mut row_at = first.end;
    loop {
        row_at = head.text.len() - head.text[row_at..].trim_ascii_start().len();
        if row_at < head.text.len() || row_at > limits::LINE_BYTES || !head.read_on(CHUNK_BYTES)? {
            break;
        }
    }
    let row = head.line(&(row_at..row_at + first_line(&head.text[row_at..], None).length));
    let has_columns =
        |delimiter: &Delimiter| row.is_empty() || delimiter.filled_width(row) == COLUMNS;
    let is_row = split_loosely(row).next().is_none_or(is_numeric);
    let Some(delimiter) = Delimiter::ALL.into_iter().find(has_columns).filter(|_| is_row) else {
        return Ok(None);
    };
    let own_columns = [XS.start, XS.target, YS.start, YS.target].map(Some);
    let cause = if !is_for_map {
        "this is a scenario, whose rows are cells, and the table records no map; generate \
         it from the map"
    } else if columns.is_empty() || columns.iter().map(Column::index).eq(own_columns) {
        let dialect = Dialect::new(Form::Columns, delimiter, XS, COLUMNS);
        return Ok(Some(Dialect { ys: Some(YS), opening: Opening::Scenario, ..dialect }));
    } else {
        "this is a scenario, which has no columns to pick"
    };
    Err(head.refuse(&first, cause))
}

fn is_version(line: &[u8]) -> bool {
    let words: Vec<&[u8]> = split_loosely(line).take(3).collect();
    matches!(words[..], [word, number] if word.eq_ignore_ascii_case(b"version") && is_numeric(number))
}

/// The cells of another map would get answers too, and all would be wrong.
pub fn check_size(grid: Grid<'_>, delimiter: Delimiter, row: &[u8]) -> Result<(), Message> {
    let mut sizes = delimiter.split(row).skip(WIDTH_COLUMN).map(|field| whole_number(field, None));
    let (Some(Ok(width)), Some(Ok(height)), COLUMNS) =
        (sizes.next(), sizes.next(), delimiter.filled_width(row))
    else {
        return Err("this row does not have the nine columns of a scenario".into());
    };
    if [width, height] != [grid.width(), grid.height()].map(u64::from) {
        let cause = format!("this row is for a map that is {width} wide and {height} high");
        return Err(format!("{cause}, and that of the table is {grid}").into());
    }
    Ok(())
}
