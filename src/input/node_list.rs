//! Reads a list of nodes, with one on each line.
//!
//! The answers for a list go by its order, so no line is dropped that could have been meant as a
//! node. Only blank lines, comments, a spreadsheet's `sep=` and a header with a known name are
//! passed over.

use super::cell::{Coordinates, about_wall};
use super::cell_columns::{Axis, first_axis};
use super::columns::is_name_of_nodes;
use super::doubt::Message;
use super::error::StreamError;
use super::pairs::dialect::Form;
use super::pairs::rows::check_end;
use super::pairs::settings::{Asked, Settings};
use super::place::Place;
use super::report::Note;
use super::text::chunks::Input;
use super::text::comments::{is_comment, without_comment};
use super::text::fields::{Delimiter, is_directive};
use super::text::lines::{LineCount, ending_length, first_line};
use super::text::not_text::NotText;
use super::text::number::is_numeric;
use super::text::quotes::{is_blank, text_of};
use super::text::spaces::trim;
use super::top::head::Head;
use crate::limits;
use crate::pair::End;
use crate::route::Solver;
use crate::table::{QueryError, Table};

const CHUNK_BYTES: usize = 64 << 10;
const SEPARATORS: &[u8] = b",;|";

/// Gives the positions of the nodes, which the table holds at this `end`.
pub fn read(
    table: &Table<'_>,
    end: End,
    input: Input<'_>,
    on_note: &dyn Fn(&Note),
) -> Result<Asked<Vec<u32>>, StreamError> {
    let settings = Settings {
        naming: table.naming(),
        range: table.rules().range(),
        columns: &[],
        comma: None,
        appended_columns: None,
    };
    let list = Asked { positions: Vec::new(), is_in_cells: false };
    let mut reader = ListReader {
        settings,
        solver: table.into(),
        end,
        on_note,
        list,
        may_be_header: true,
        first_axis: Axis::X,
        has_wall: false,
    };
    let mut head = Head::new(input);
    let mut lines = LineCount::default();
    let mut signature = None;
    while head.read_on(CHUNK_BYTES)? {
        signature.get_or_insert(head.signature());
        let mut rest = &head.text[..];
        while !rest.is_empty() {
            let (line, after) = rest.split_at(first_line(rest, None).length);
            let (ending, after) = after.split_at(ending_length(after));
            let place = Place::line(lines.next_number(), line);
            reader.add(line, &place).map_err(|error| match signature.flatten() {
                Some(kind) => kind.into(),
                None if NotText::shows_in(line) => NotText::Binary.into(),
                None => error,
            })?;
            lines = lines.after(line).after(ending);
            rest = after;
        }
        head.text.clear();
    }
    Ok(reader.list)
}

struct ListReader<'a> {
    settings: Settings<'a>,
    solver: Solver<'a>,
    end: End,
    on_note: &'a dyn Fn(&Note),
    list: Asked<Vec<u32>>,
    may_be_header: bool,
    /// Which of a cell's numbers comes first. Only a header makes that y.
    first_axis: Axis,
    has_wall: bool,
}

impl ListReader<'_> {
    fn add(&mut self, line: &[u8], place: &Place<'_>) -> Result<(), StreamError> {
        if line.len() > limits::LINE_BYTES {
            return Err(place.refuse(format!(
                "the line is longer than the limit, {} bytes",
                limits::LINE_BYTES
            )));
        }
        let text = trim(line);
        if self.may_be_header
            && self.settings.naming.grid().is_some()
            && let Some(axis) = first_axis_in_header(text)
        {
            self.first_axis = axis;
            self.may_be_header = is_comment(text);
            return Ok(());
        }
        let node = match self.node_in(line) {
            Ok(node) => node,
            // A label may look like any of these, so they are tried only now.
            Err(_) if without_separators(text).is_empty() || is_comment(text) => return Ok(()),
            Err(_) if self.may_be_header && is_directive(text) => return Ok(()),
            Err(_)
                if self.may_be_header && is_name_of_nodes(&text_of(without_separators(text))) =>
            {
                self.may_be_header = false;
                return Ok(());
            }
            Err(_) if is_blank(text) => return Err(place.refuse("the node is missing")),
            Err(cause) if self.may_be_header && !text.iter().any(u8::is_ascii_digit) => {
                return Err(place
                    .refuse(format!("{}; if this line is a header, put # before it", cause.text)));
            }
            Err(cause) => return Err(place.refuse(cause.text)),
        };
        self.may_be_header = false;
        check_end(&self.solver, self.end, node.positions, node.is_in_cells)
            .map_err(|cause| place.refuse(cause))?;
        let grid = self.settings.naming.grid().filter(|_| !self.has_wall);
        if let Some(text) = grid.and_then(|grid| about_wall(grid, node.positions)) {
            (self.on_note)(&place.note(0, text));
            self.has_wall = true;
        }
        self.list
            .positions
            .try_reserve(1)
            .map_err(|_| StreamError::Table(QueryError::OutOfMemory))?;
        self.list.positions.push(node.positions);
        self.list.is_in_cells |= node.is_in_cells;
        Ok(())
    }

    fn node_in(&self, line: &[u8]) -> Result<Asked<u32>, Message> {
        let settings = &self.settings;
        let plain = |field| {
            settings
                .end_in(field, Form::Columns)
                .map(|positions| Asked { positions, is_in_cells: false })
        };
        if settings.naming.labels().is_some() {
            // The whole line is the label, unless a spreadsheet has added empty columns.
            let text = trim(line);
            return plain(line)
                .or_else(|_| plain(without_separators(text)))
                .or_else(|_| plain(text));
        }
        let text = without_comment(trim(line));
        let filled = without_separators(text);
        let fields: Vec<&[u8]> = Delimiter::of(filled).split(filled).collect();
        let Some(grid) = settings.naming.grid() else {
            return if fields.len() > 1 { Err(too_many(fields.len())) } else { plain(filled) };
        };
        let cell = match (Coordinates::in_field(filled, None), &fields[..]) {
            (Some(cell), _) => cell,
            (None, &[x, y])
                if is_numeric(x)
                    && is_numeric(y)
                    && !(Coordinates { x, y }).is_surely_grouped() =>
            {
                Coordinates { x, y }
            }
            (None, [_]) if filled.len() < text.len() => {
                return Err("a cell needs both x and y".into());
            }
            (None, [] | [_]) => return plain(filled),
            (None, [_, _]) => {
                return Err("expected a position, or a cell with x and then y, such as 3,5".into());
            }
            (None, _) => return Err(too_many(fields.len())),
        };
        let cell = match self.first_axis {
            Axis::X => cell,
            Axis::Y => Coordinates { x: cell.y, y: cell.x },
        };
        Ok(Asked { positions: cell.position(grid, None)?, is_in_cells: true })
    }
}

/// Reads a line that names the two numbers of a cell. NumPy writes it as a comment.
fn first_axis_in_header(text: &[u8]) -> Option<Axis> {
    let filled = without_separators(trim(text.strip_prefix(b"#").unwrap_or(text)));
    let fields = Delimiter::of(filled).split(filled);
    let names: Vec<String> = fields.map(|name| text_of(name).to_lowercase()).collect();
    let [first, second] = &names[..] else { return None };
    first_axis(first, second)
}

fn too_many(fields: usize) -> Message {
    format!("the line has {fields} fields, and a list has one node on each line").into()
}

/// A line without any empty fields at its end.
fn without_separators(mut text: &[u8]) -> &[u8] {
    while let Some((_, rest)) = text.split_last().filter(|(last, _)| SEPARATORS.contains(last)) {
        text = trim(rest);
    }
    text
}
