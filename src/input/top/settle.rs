//! Works out what each line of the survey was. Nothing more is read here.

use std::ops::Range;

use super::expected::{Ends, Expected};
use super::head::Head;
use super::header::{Candidate, Header, names_in};
use super::looks::{begins_json_object, ends_with_dictionary, is_like_number};
use super::survey::Survey;
use crate::input::columns::{Column, FIRST_TWO, is_name_of_end};
use crate::input::error::StreamError;
use crate::input::text::excerpt;
use crate::input::text::fields::Delimiter;
use crate::input::text::loose::split_loosely;
use crate::input::text::quotes::{is_blank, text_of};

/// Each line is given by where it lies in the text of the [`Head`].
pub struct Top {
    pub header: Option<Header>,
    /// The lines that have only counts on them.
    pub counts: Vec<Range<usize>>,
    pub titles: Vec<Range<usize>>,
    #[cfg_attr(not(feature = "generate"), allow(dead_code, reason = "only graphs heed them"))]
    pub comments: Vec<Range<usize>>,
    pub first_row: Option<Range<usize>>,
    /// Where to begin reading rows. Comments may follow, and the reader of the rows judges those
    /// again, since it knows better what a row looks like.
    pub rows_at: usize,
    pub delimiter: Delimiter,
}

const NO_TITLE: &str = "this is no edge like those below, and no header below names from and to; \
                        put # before a title, and quotes around a label that holds a separator";

struct Settler<'a> {
    survey: Survey,
    head: &'a Head<'a>,
    expected: Expected<'a>,
}

pub fn settle(survey: Survey, head: &Head<'_>, expected: Expected<'_>) -> Result<Top, StreamError> {
    let mut settler = Settler { survey, head, expected };
    settler.try_candidate()?;
    if settler.survey.candidate.is_none() {
        settler.look_for_unknown_header()?;
    }
    settler.judge_stray_texts()?;

    let Survey { texts: titles, comments, counts, mut candidate, directive, first_row } =
        settler.survey;
    let row = first_row.as_ref().map_or(&b""[..], |row| head.line(row));
    if let Some(found) = candidate.as_mut().filter(|found| !found.header.is_comment)
        && let Some(place) = &first_row
    {
        let text = head.line(&found.header.line);
        found.widen(text, row, expected).map_err(|cause| head.refuse(place, cause))?;
    }
    let delimiter =
        candidate.as_ref().map_or_else(|| expected.delimiter_of(row), |found| found.delimiter);
    let header = candidate.map(|found| found.header);
    let last_lines = [header.as_ref().map(|header| &header.line), counts.last(), titles.last()];
    let above_rows = last_lines.into_iter().flatten().chain(&directive);
    let rows_at = above_rows.map(|line| head.after(line)).max().unwrap_or(0);
    let rows_at = first_row.as_ref().map_or(rows_at, |row| rows_at.min(row.start));
    Ok(Top { header, counts, titles, comments, first_row, rows_at, delimiter })
}

impl<'a> Settler<'a> {
    fn first_row(&self) -> Option<&'a [u8]> {
        self.survey.first_row.as_ref().map(|row| self.head.line(row))
    }

    /// Rows that name their own cells have no header.
    fn has_keyed_rows(&self) -> bool {
        self.first_row().is_some_and(|row| begins_json_object(row) || ends_with_dictionary(row))
    }

    /// Keeps the line that names the ends only if it heads the rows.
    fn try_candidate(&mut self) -> Result<(), StreamError> {
        let row = self.first_row();
        let has_keyed_rows = self.has_keyed_rows();
        let Some(found) = &mut self.survey.candidate else { return Ok(()) };
        let Header { line, ends, is_comment, .. } = found.header.clone();
        // Under pandas's `,0,1` each row begins with its index. Otherwise that line is a row.
        let has_index =
            |row| found.delimiter.split(row).next().is_some_and(|index| !index.is_empty());
        if ends.is_none() && !row.is_some_and(has_index) {
            self.survey.candidate = None;
            self.survey.first_row = Some(line);
            return Ok(());
        }
        // With no row to fit, three names are still a header, but more words are a sentence.
        let stands_alone = !is_comment && (!found.may_be_prose() || found.width() == 3);
        let has_text_below = self.survey.texts.last().is_some_and(|text| text.start > line.start);
        let delimiter = match row {
            _ if has_keyed_rows || (has_text_below && !is_comment) => None,
            Some(row) => found.fit(row, self.expected),
            None => stands_alone.then_some(found.delimiter),
        };
        if let Some(delimiter) = delimiter {
            found.delimiter = delimiter;
            return Ok(());
        }
        // `# to from` above three columns does not fit, but going by position would defy it.
        let is_narrower = row.is_some_and(|row| split_loosely(row).count() > found.width());
        let defies_positions =
            ends.is_some_and(|ends| ends.start > ends.target || (ends != FIRST_TWO && is_narrower));
        let goes_by_position = row.is_some() && !has_keyed_rows && self.expected.columns.is_empty();
        if goes_by_position && defies_positions && found.width() <= 3 {
            let cause = "this names the ends in other places than first and second, and does not \
                         match the columns below";
            return Err(self.head.refuse(&line, self.expected.doubt_about_columns().saying(cause)));
        }
        self.survey.drop_candidate();
        Ok(())
    }

    /// The last text may be a header whose names we do not know.
    fn look_for_unknown_header(&mut self) -> Result<(), StreamError> {
        if !self.has_keyed_rows() {
            self.refuse_chosen_name()?;
        }
        let is_declared = self.expected.has_header == Some(true);
        let index = if is_declared { 0 } else { self.survey.texts.len().saturating_sub(1) };
        let Some(line) = self.survey.texts.get(index).cloned() else { return Ok(()) };
        let text = self.head.line(&line);
        let row = self.survey.texts.get(index + 1).map(|next| self.head.line(next));
        // A line that the caller calls a header is one even if no row follows.
        let Some(row) = row.or(self.first_row()).or(is_declared.then_some(text)) else {
            return Ok(());
        };
        let delimiter = self.expected.delimiter_of(row);
        let is_header = self.survey.counts.is_empty() && self.heads(text, row, delimiter);
        if is_header || is_declared {
            self.survey.texts.remove(index);
            let has_names =
                is_header || delimiter.filled_width(text) == delimiter.filled_width(row);
            let names = if has_names { names_in(text, delimiter) } else { Vec::new() };
            self.survey.candidate =
                Some(Candidate { header: Header::new(&line, names), delimiter });
        }
        Ok(())
    }

    /// Whether `text` has a word above each column of `row`, apart from any row names.
    fn heads(&self, text: &[u8], row: &[u8], delimiter: Delimiter) -> bool {
        let names: Vec<&[u8]> = delimiter.split(text).collect();
        let may_lack_row_name = delimiter != Delimiter::Spaces
            || matches!(text, [b'"' | b' ', ..])
            || !self.expected.columns.is_empty();
        let lines_up = delimiter.filled_width(text) <= delimiter.split(row).count()
            && delimiter.filled_width(text) + usize::from(may_lack_row_name)
                >= delimiter.filled_width(row);
        // A spreadsheet pads a title with empty cells, but `,k` and `k,` are half of a header.
        let is_padded_title = delimiter.filled_width(text) == 1
            && (names.len() == 1 || !is_name_of_end(&text_of(names[0])));
        let are_words = !is_padded_title && !names.iter().any(|name| is_like_number(name));
        let cost = self.expected.usual_cost().and_then(|column| names.get(column));
        let can_be_no_row = match self.expected.ends {
            Ends::Numbers { .. } => !self.lacks_chosen_end(text, delimiter),
            Ends::Labels(_) => false,
            Ends::AnyText(_) => {
                self.survey.texts.len() == 1 && cost.is_some_and(|cost| !is_blank(cost))
            }
        };
        lines_up && are_words && can_be_no_row && !self.has_keyed_rows()
    }

    fn lacks_chosen_end(&self, text: &[u8], delimiter: Delimiter) -> bool {
        let is_empty = |column| delimiter.split(text).nth(column).is_some_and(is_blank);
        self.expected.chosen_indices().is_some_and(|ends| ends.any(is_empty))
    }

    /// A column was chosen by a name, and no line has all such names.
    fn refuse_chosen_name(&self) -> Result<(), StreamError> {
        let lacked_by = |line: &Range<usize>| -> Vec<&str> {
            let text = self.head.line(line);
            let names = names_in(text, Delimiter::of(text));
            let lacked = self.expected.columns.iter().filter_map(|column| match column {
                Column::Name(name) if column.candidates(&names).is_empty() => Some(name.as_str()),
                _ => None,
            });
            lacked.collect()
        };
        let lines = self.survey.texts.iter().chain(&self.survey.first_row);
        let Some(meant) = lines.min_by_key(|line| lacked_by(line).len()) else { return Ok(()) };
        let cause = match lacked_by(meant).first() {
            Some(name) => format!("no column is named {}", excerpt(name.as_bytes())),
            None if self.expected.columns.iter().all(|column| column.index().is_some()) => {
                return Ok(());
            }
            None => "this header does not match the columns below".into(),
        };
        Err(self.head.refuse(meant, cause))
    }

    /// Text is *stray* if no header below it names the ends. What is not made a row here, and is
    /// not refused, stays a title.
    fn judge_stray_texts(&mut self) -> Result<(), StreamError> {
        let header = self.survey.candidate.as_ref().map(|found| &found.header);
        let titles_end =
            header.filter(|header| header.ends.is_some()).map_or(0, |header| header.line.start);
        let first_stray = self.survey.texts.partition_point(|text| text.start < titles_end);
        let strays = &self.survey.texts[first_stray..];
        let Some(first) = strays.first() else { return Ok(()) };
        let has_two_fields = |line: &Range<usize>| {
            let text = self.head.line(line);
            self.expected.delimiter_of(text).filled_width(text) >= 2
        };
        // Whatever stands above a header or a count is no row.
        let may_be_row = |line: &Range<usize>| {
            self.survey.counts.is_empty()
                && header.is_none_or(|header| header.line.start < line.start)
        };
        let is_like_rows = |line: &Range<usize>| {
            self.first_row()
                .map_or(has_two_fields(line), |row| self.is_like(self.head.line(line), row))
        };
        let row = match self.expected.ends {
            Ends::Labels(_) if may_be_row(first) => Some(0),
            Ends::Labels(_) => return Err(self.head.refuse(first, "not a pair of labels")),
            _ if self.expected.is_graph => {
                if !may_be_row(first) || !is_like_rows(first) {
                    return Err(self.head.refuse(first, NO_TITLE));
                }
                Some(0)
            }
            _ if self.survey.first_row.is_none() && self.survey.counts.is_empty() => {
                return Err(self.head.refuse(first, "not a pair of numbers, and none follows"));
            }
            _ => {
                let is_row =
                    |line: &Range<usize>| self.survey.first_row.is_some() && is_like_rows(line);
                match strays.iter().position(is_row) {
                    Some(index) if !may_be_row(&strays[index]) => None,
                    index => index,
                }
            }
        };
        if let Some(index) = row {
            self.survey.first_row = self.survey.texts.drain(first_stray + index..).next();
        }
        Ok(())
    }

    /// Whether `text` has the shape of `row`, and so is a row with a mistake in it.
    fn is_like(&self, text: &[u8], row: &[u8]) -> bool {
        let delimiter = self.expected.delimiter_of(row);
        let is_as_wide = delimiter.split(text).count() == delimiter.split(row).count();
        if matches!(self.expected.ends, Ends::AnyText(_)) {
            return is_as_wide && delimiter.filled_width(text) >= 2;
        }
        let has_numbers_in_place = is_as_wide
            && delimiter.filled_width(text) >= 2
            && delimiter.split(text).any(is_like_number);
        // People who part two numbers with spaces may also use any other mark.
        let has_numbers_loosely = delimiter == Delimiter::Spaces
            && split_loosely(text).count() == split_loosely(row).count()
            && split_loosely(text).any(is_like_number);
        has_numbers_in_place
            || has_numbers_loosely
            || (is_as_wide && self.lacks_chosen_end(text, delimiter))
    }
}
