//! Reads an edge table, which is any graph file that has no signature of its own.
//!
//! Its `top` is read as that of a file of pairs is. The `statements` in it may say which way the
//! edges go, and how many there are. The header and the first rows give the `shape` of all the
//! `rows`. A few `doubts` about the first lines can be judged only once those have been read.

mod doubts;
mod rows;
mod shape;
mod statements;

use super::keyed;
use crate::input::doubt::Doubt;
use crate::input::error::StreamError;
use crate::input::graphs::collector::Collector;
use crate::input::graphs::reading::GraphFile;
use crate::input::graphs::source::Source;
use crate::input::text::syntax::Syntax;
use crate::input::top::Top;
use crate::input::top::expected::{Ends, Expected};
use crate::input::top::looks::{begins_json_object, ends_with_dictionary, is_bracketed};
use doubts::Doubts;
use rows::RowReader;
use shape::Shape;
use statements::Statements;

pub fn read(
    mut source: Source<'_>,
    mut collector: Collector<'_>,
) -> Result<GraphFile, StreamError> {
    let settings = collector.settings;
    let expected = Expected {
        ends: if settings.has_labels {
            Ends::AnyText(shape::vote_on_delimiter(&source))
        } else {
            Ends::Numbers { or_cells: false }
        },
        columns: settings.columns.as_deref().unwrap_or_default(),
        has_header: settings.header,
        is_graph: true,
    };
    let mut top = Top::read(&mut source.head, expected)?;
    let statements = Statements::read(&source, &mut top, &mut collector)?;
    let notes = top.notes(&source.head, expected);

    if let Some(first_row) = &top.first_row {
        let text = source.head.line(first_row);
        let is_keyed = top.header.as_ref().is_none_or(|header| header.ends.is_none());
        let syntax = if begins_json_object(text) { Syntax::Json } else { Syntax::Python };
        if is_keyed && (begins_json_object(text) || ends_with_dictionary(text)) {
            notes.iter().for_each(|note| collector.note(note));
            return keyed::read(source, top.rows_at, syntax, collector, |rows, collector| {
                statements.check(rows, collector)
            });
        }
        if is_bracketed(text) && top.header.is_none() {
            let cause =
                "a tuple or a JSON array; write each edge on a line of its own, without brackets";
            return Err(source.head.refuse(first_row, cause));
        }
    }
    let shape = Shape::of(&source, &top, expected, &mut collector)?;
    notes.iter().for_each(|note| collector.note(note));
    let doubts = Doubts::of(&source, &top, &shape, settings);
    let mut reader = RowReader::new(&shape, expected, collector);
    source.for_each_batch(top.rows_at, Some(shape.delimiter), |batch| reader.read_batch(batch))?;
    let RowReader { mut collector, rows, marked_rows, first_assumed, .. } = reader;
    marked_rows.check(rows)?;
    statements.check(rows, &collector)?;
    doubts.judge(rows, &mut collector)?;
    // A caller who gives a scale or decimals has said that the costs have fractions.
    let expects_fractions =
        settings.scale.is_some() || settings.decimals.is_some_and(|kept| kept > 0);
    let is_ambiguous = collector.costs.marks.has_assumed() && !expects_fractions;
    if let Some(place) = first_assumed.filter(|_| is_ambiguous) {
        let cause = "the cost is ambiguous: its mark may group thousands or begin decimals, and no \
                     other cost shows which; if it groups them, write plain digits";
        return Err(place.refuse(Doubt::Decimals.saying(cause)));
    }
    collector.finish_columns("an edge table", shape.roles, &shape.names)
}
