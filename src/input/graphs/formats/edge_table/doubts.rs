//! Judges the first lines of an edge table again, once all the rows are known.
//!
//! A judge's line of counts is a good edge to look at. Among labels so is a header, and an edge may
//! look like a header or a title. Only the rest of the file shows them up.

use super::shape::Shape;
use super::statements::{counts_rows, least_nodes};
use crate::input::columns::by_position;
use crate::input::doubt::Doubt;
use crate::input::error::StreamError;
use crate::input::graphs::collector::Collector;
use crate::input::graphs::roles::is_cost_name;
use crate::input::graphs::settings::Settings;
use crate::input::graphs::source::Source;
use crate::input::place::Place;
use crate::input::text::fields::Delimiter;
use crate::input::text::number::count_from_zero;
use crate::input::text::quotes::text_of;
use crate::input::top::Top;
use crate::input::top::looks::whole_numbers;

#[derive(Default)]
pub struct Doubts {
    /// This is kept only if it might be a header.
    first_row: Option<FirstRow>,
    /// The lines that were skipped, and might be edges between labels.
    skipped: Vec<Skipped>,
}

struct FirstRow {
    place: Place<'static>,
    /// Its fields, if all are whole numbers.
    numbers: Vec<u64>,
    is_column_numbers: bool,
    has_cost: bool,
    /// Whether the first two columns would not be the ends, if it were a header.
    defies_positions: bool,
}

struct Skipped {
    place: Place<'static>,
    /// Its fields in the columns of the ends.
    ends: Vec<String>,
}

impl Doubts {
    pub fn of(source: &Source<'_>, top: &Top, shape: &Shape, settings: &Settings) -> Self {
        if settings.header.is_some() {
            return Self::default();
        }
        let delimiter = shape.delimiter;
        let columns = shape.roles.columns;
        let header = top.header.as_ref().filter(|header| !header.is_comment);
        let first_row =
            top.first_row.as_ref().filter(|_| header.is_none() && top.counts.is_empty());
        let first_row = first_row.map(|line| {
            let text = source.head.line(line);
            let fields = delimiter.split(text).filter(|field| !field.is_empty());
            let names: Vec<String> = fields.clone().take(2).map(text_of).collect();
            let names_a_cost = names.iter().any(|name| is_cost_name(name));
            FirstRow {
                place: source.place(line),
                numbers: whole_numbers(text).unwrap_or_default(),
                // Between spaces, `0 1` is far more likely to be an edge.
                is_column_numbers: delimiter != Delimiter::Spaces && count_from_zero(fields),
                has_cost: columns.cost.is_some(),
                defies_positions: settings.columns.is_none()
                    && names.len() == 2
                    && (names_a_cost || by_position(&names, &[0, 1]).is_err()),
            }
        });

        // A line that names a cost as well as the ends is no edge, and nor is one that was chosen.
        let is_chosen = settings.columns.iter().flatten().any(|column| column.index().is_none());
        let header =
            header.filter(|header| !is_chosen && (header.ends.is_none() || columns.cost.is_none()));
        let lines = top.titles.iter().chain(header.map(|header| &header.line));
        let like_rows = lines.filter(|line| {
            settings.has_labels
                && delimiter.split(source.head.line(line)).count() == shape.names.len()
        });
        let skipped = like_rows.map(|line| {
            let field = |column: usize| delimiter.split(source.head.line(line)).nth(column);
            let ends = [columns.from, columns.to].into_iter().flatten().filter_map(field);
            Skipped { place: source.place(line), ends: ends.map(text_of).collect() }
        });
        Self { first_row, skipped: skipped.collect() }
    }

    pub fn judge(self, rows: u64, collector: &mut Collector<'_>) -> Result<(), StreamError> {
        for Skipped { place, ends } in self.skipped {
            if ends.iter().any(|end| collector.edges.position_of(end).is_some()) {
                let cause = "this may be an edge as well as a header or a title, since a node has \
                             one of its words for a label";
                return Err(place.refuse(Doubt::MayBeHeader.saying(cause)));
            }
        }
        let Some((row, (first, others))) =
            self.first_row.zip(collector.edges.moves().split_first())
        else {
            return Ok(());
        };
        let has_labels = collector.settings.has_labels;
        let recurs = |end: u32| others.iter().any(|other| other.from == end || other.to == end);
        // The labels that only the first row has would be no nodes.
        let lone_labels =
            || (0..=first.from.max(first.to)).filter(|&end| !recurs(end)).count() as u64;
        let nodes = || match collector.numbers_nodes_itself() {
            true => least_nodes(collector.edges.moves(), true) - lone_labels(),
            false => least_nodes(others, false),
        };
        if rows > 1 && counts_rows(&row.numbers, rows - 1) && nodes() <= row.numbers[0] {
            let cause = "this may be an edge, or the numbers of nodes and edges";
            return Err(row.place.refuse(Doubt::MayBeHeader.saying(cause)));
        }
        let looks_like = if row.is_column_numbers {
            "the column numbers that pandas writes"
        } else if has_labels && !row.has_cost && rows > 1 && lone_labels() == 2 {
            if row.defies_positions {
                let cause =
                    "this may be an edge, or a header that does not name one from and one to";
                return Err(row.place.refuse(Doubt::MayBeHeader.saying(cause)));
            }
            "a header, since no other row has its labels"
        } else {
            return Ok(());
        };
        let text = format!("this is read as an edge, but may be {looks_like}");
        collector.note(&row.place.note(0, Doubt::MayBeHeader.saying(text)));
        Ok(())
    }
}
