//! Works out what every row of an edge table must look like, from its header and its first rows.

use super::statements::counts_rows;
use crate::input::doubt::{Doubt, Message};
use crate::input::error::StreamError;
use crate::input::graphs::cells::{MOST_UNNAMED_COLUMNS, Roles};
use crate::input::graphs::collector::Collector;
use crate::input::graphs::marks::Marks;
use crate::input::graphs::roles::{Columns, has_number};
use crate::input::graphs::source::{Line, Source};
use crate::input::place::Place;
use crate::input::text::comments::{is_comment, without_comment};
use crate::input::text::fields::{Delimiter, is_directive};
use crate::input::text::number::{Comma, is_numeric};
use crate::input::text::quotes::is_blank;
use crate::input::text::spaces::trim;
use crate::input::top::Top;
use crate::input::top::expected::Expected;
use crate::input::top::looks::{is_sentence, whole_numbers};

/// So many rows are looked at before any is read.
const SAMPLED_ROWS: usize = 1000;
/// So many lines vote on the delimiter between labels.
const VOTERS: usize = 50;

pub struct Shape {
    pub delimiter: Delimiter,
    /// There is one for each column. Without a header they are empty.
    pub names: Vec<String>,
    pub roles: Roles,
    pub has_header: bool,
}

impl Shape {
    pub fn of(
        source: &Source<'_>,
        top: &Top,
        expected: Expected<'_>,
        collector: &mut Collector<'_>,
    ) -> Result<Self, StreamError> {
        let delimiter = top.delimiter;
        let rows = |are_marked: bool| {
            source.lines_from(top.rows_at, Some(delimiter)).map(|head| head.line).filter(
                move |line| {
                    expected.is_marked(line.text) == are_marked
                        && !is_sentence(line.text)
                        && delimiter.filled_width(line.text) > 0
                },
            )
        };
        // Every row may begin with an id such as `#1`.
        let are_marked = rows(false).next().is_none();
        let lines: Vec<Line<'_>> = rows(are_marked).take(SAMPLED_ROWS).collect();
        let sample: Vec<Vec<&[u8]>> =
            lines.iter().map(|line| values(line.text, delimiter)).collect();

        let header = top.header.as_ref().filter(|header| !header.names.is_empty());
        let first_row = || lines.first().map_or(Place::Whole, |line| line.place());
        let place = header.map_or_else(first_row, |header| source.place(&header.line));
        let names = match header {
            Some(header) => header.names.clone(),
            None => {
                let width = sample.iter().map(|row| filled_width(row)).max().unwrap_or(0).max(2);
                if expected.columns.is_empty() {
                    let may_be_counts = expected.has_header.is_none() && top.counts.is_empty();
                    let row_count = || (!source.goes_past_head()).then(|| rows(are_marked).count());
                    refuse_uneven(&lines, &sample, width, may_be_counts.then_some(row_count))?;
                }
                let chosen = expected.columns.iter().filter_map(|column| column.index());
                let lacking = chosen.filter(|_| sample.is_empty()).map(|column| column + 1).max();
                vec![String::new(); width.max(lacking.unwrap_or(0).min(MOST_UNNAMED_COLUMNS))]
            }
        };
        let columns =
            Columns { names: &names, index_levels: 0, are_attributes: false, sample: &sample };
        let roles = columns.find_roles(collector.settings).map_err(|cause| place.refuse(cause))?;

        let has_semicolons = delimiter == Delimiter::Byte(b';');
        collector.costs.marks =
            Marks::of_sheet(if has_semicolons { Comma::Decimal } else { Comma::Grouping });
        for cost in sample.iter().filter_map(|row| row.get(roles.columns.cost?)) {
            collector.costs.marks.learn(without_comment(cost));
        }
        Ok(Self { delimiter, names, roles, has_header: header.is_some() })
    }
}

/// The fields of a row, up to any comment after its ends.
fn values(line: &[u8], delimiter: Delimiter) -> Vec<&[u8]> {
    let fields = delimiter.split(line).enumerate();
    let before_comment =
        fields.take_while(|(column, field)| *column < 2 || !field.starts_with(b"# "));
    before_comment.map(|(_, field)| field).collect()
}

/// The number of fields up to the last that has anything in it.
#[inline]
pub fn filled_width(fields: &[&[u8]]) -> usize {
    fields.iter().rposition(|field| !is_blank(field)).map_or(0, |column| column + 1)
}

/// Refuses unnamed rows of different lengths. No choice of columns would make edges of them, unless
/// the first is a line of counts. `row_count` is given if it may be, and counts the rows if it can.
fn refuse_uneven(
    lines: &[Line<'_>],
    sample: &[Vec<&[u8]>],
    width: usize,
    row_count: Option<impl Fn() -> Option<usize>>,
) -> Result<(), StreamError> {
    // A row may lack its name, and two numbers may have anything between them.
    let has_number_at = |column: usize| {
        sample.iter().any(|row| row.get(column).is_some_and(|cell| has_number(cell)))
    };
    let least = match width {
        ..=2 => 0,
        MOST_UNNAMED_COLUMNS if !has_number_at(width - 1) => width - 1,
        _ => width,
    };
    let Some(short) = sample.iter().position(|row| row.len() < least) else { return Ok(()) };
    let are_others_even = sample[1..].iter().all(|row| row.len() == sample[1].len());
    if let Some((numbers, row_count)) = whole_numbers(lines[0].text).zip(row_count)
        && are_others_even
        && row_count().is_none_or(|rows| counts_rows(&numbers, rows as u64 - 1))
    {
        let cause = "this row has other columns than those below, and may be a line of counts";
        return Err(lines[0].place().refuse(Doubt::MayBeCounts.saying(cause)));
    }
    Err(lines[short].place().refuse(uneven(sample[short].len(), width)))
}

pub fn uneven(found: usize, other: usize) -> Message {
    Message::from(format!(
        "the rows have different lengths, {found} here and {other} elsewhere, as in a list of \
         neighbours or a METIS file; write one edge on each line, with a cost for all or for none \
         and quotes around a field that holds a separator, or give the Python package a networkx \
         graph"
    ))
}

/// The mark that splits the most lines, unless spaces split twice as many. Titles have spaces, and
/// a few labels may hold a semicolon.
pub fn vote_on_delimiter(source: &Source<'_>) -> Delimiter {
    let lines = source.head_lines().map(|head| trim(head.line.text));
    let votes_on = |line: &&[u8]| !is_sentence(line) && !is_directive(line);
    let all: Vec<&[u8]> = lines.filter(votes_on).take(VOTERS).collect();
    let has_unmarked = all.iter().any(|line| !is_comment(line));
    let voters = all.iter().filter(|line| !has_unmarked || !is_comment(line));
    let has_decimal_comma = |line: &[u8]| {
        let words: Vec<&[u8]> = Delimiter::Spaces.split(line).collect();
        matches!(words[..], [from, to, cost] if is_numeric(cost) && !from.contains(&b',') && !to.contains(&b','))
    };
    let votes = |delimiter: Delimiter| {
        let splits = |line: &&&[u8]| {
            delimiter.split(line).filter(|field| !is_blank(field)).nth(1).is_some()
                && !(delimiter == Delimiter::Byte(b',') && has_decimal_comma(line))
        };
        voters.clone().filter(splits).count()
    };
    let marks = Delimiter::ALL.into_iter().filter(|&delimiter| delimiter != Delimiter::Spaces);
    // Of those with equally many votes, this gives the first.
    let best = marks.rev().max_by_key(|&delimiter| votes(delimiter));
    best.filter(|&best| 2 * votes(best) > votes(Delimiter::Spaces)).unwrap_or(Delimiter::Spaces)
}
