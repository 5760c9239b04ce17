//! Notices rows that are those of a matrix of costs, and not edges.

use super::cells::MOST_UNNAMED_COLUMNS;
use crate::input::doubt::{Doubt, Message};
use crate::input::text::number::{Comma, is_numeric, whole_number};
use crate::input::text::quotes::{text_of, unquote};

const CAUSE: &str = "this seems to be a matrix, with a row and a column for each node; list its \
                     edges, one in each row, or give it to the Python package as a SciPy sparse matrix";

/// `rows` are the first rows, or all of them if they are few.
pub fn refuse_matrix(names: &[String], rows: &[Vec<&[u8]>]) -> Result<(), Message> {
    let width = names.len();
    if width < 2 || rows.len() < 2 || rows.iter().any(|row| row.len() < width) {
        return Ok(());
    }
    let repeats_name =
        |(row, name): (&Vec<&[u8]>, &String)| !is_numeric(row[0]) && text_of(row[0]) == *name;
    if width > 2 && rows.iter().zip(&names[1..]).all(repeats_name) {
        return Err(CAUSE.into());
    }
    // A first column may name the rows.
    for first in 0..2 {
        let size = width - first;
        let cell = |row: usize, column: usize| rows[row][first + column];
        let seen = 0..size.min(rows.len());
        let has_empty_diagonal = seen.clone().all(|node| is_no_edge(cell(node, node)));
        let is_symmetric = seen.clone().all(|node| {
            cell(node, node) == cell(0, 0)
                && (0..node).all(|other| cell(node, other) == cell(other, node))
        });
        if size > MOST_UNNAMED_COLUMNS {
            let is_cut_short = rows.len() > MOST_UNNAMED_COLUMNS && rows.len() < size;
            let is_square = rows.len() == size && (first == 0 || has_empty_diagonal);
            if is_square || (is_cut_short && has_empty_diagonal) {
                return Err(CAUSE.into());
            }
        } else if rows.len() == size {
            // `0 1` above `1 0` is the same graph in both readings.
            let is_same = size == 2 && (first == 1 || [cell(0, 1), cell(1, 0)] == [b"1"; 2]);
            if (has_empty_diagonal && !is_same) || (is_symmetric && size > 2) {
                return Err(Doubt::EdgeColumns.saying(format!("{CAUSE}; or these rows are edges")));
            }
        }
    }
    Ok(())
}

fn is_no_edge(cell: &[u8]) -> bool {
    let word = unquote(cell).to_ascii_lowercase();
    whole_number(cell, Some(Comma::Grouping)) == Ok(0)
        || matches!(&word[..], b"" | b"-" | b"inf" | b"nan" | b"na")
}
