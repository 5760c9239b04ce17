//! Reads a map in the format of the Moving AI benchmarks.
//!
//! Four lines give the type, the height, the width and the word `map`. The rows of the grid follow.

use super::grid::{Rows, UsualMarks};
use super::matrix_market::whole;
use crate::input::error::StreamError;
use crate::input::graphs::reading::GraphFile;
use crate::input::graphs::settings::Settings;
use crate::input::graphs::source::{HeadLine, Line, Source};
use crate::input::report::Note;
use crate::input::text::loose::split_loosely;

/// Swamp can be entered from plain ground. Water cannot, so it counts as a wall. The League of
/// Robot Runners marks its open workstations with `E`.
const MARKS: UsualMarks = UsualMarks { open: ".GSE", walls: "@OTW#" };

fn words(line: Line<'_>) -> Vec<&[u8]> {
    split_loosely(line.text).take(3).collect()
}

pub fn is_signed(source: &Source<'_>) -> bool {
    let mut lines = source.head_lines().map(|head| words(head.line));
    matches!(lines.next().as_deref(), Some([b"type", _]))
        && matches!(lines.next().as_deref(), Some([b"height" | b"width", _]))
}

pub fn read(
    source: Source<'_>,
    settings: &Settings,
    on_note: &mut dyn FnMut(&Note),
) -> Result<GraphFile, StreamError> {
    let top: Vec<HeadLine<'_>> = source.head_lines().take(4).collect();
    let last = top[top.len() - 1];
    if top.len() < 4 || words(last.line) != [b"map"] {
        return Err(last.line.place().refuse("expected the lines type, height, width and map"));
    }
    let size = |name: &str| {
        let sizes = top.iter().filter_map(|head| match words(head.line)[..] {
            [word, size] if word == name.as_bytes() => whole(size),
            _ => None,
        });
        let missing = || last.line.place().refuse(format!("no line above gives the {name}"));
        sizes.map(|size| size as usize).next().ok_or_else(missing)
    };
    let height = size("height")?;
    let width = size("width")?;
    let place = last.line.place().kept();
    let rows_at = last.next_at;
    let rows = Rows::read(source, rows_at, MARKS, Some(width), settings)?;
    if rows.height() != height {
        return Err(
            place.refuse(format!("the height is {height}, and {} rows follow", rows.height()))
        );
    }
    rows.into_graph("a MovingAI map", settings, on_note)
}
