//! Reads lines until one is a row, and files each under its kind.

use std::ops::Range;

use super::expected::{Ends, Expected};
use super::head::{HEAD_BYTES, Head};
use super::header::{Candidate, Header, names_in};
use super::looks::{
    begins_json_object, ends_with_dictionary, is_bracketed, is_sentence, whole_numbers,
};
use crate::input::columns::Unclear;
use crate::input::error::StreamError;
use crate::input::text::fields::{Delimiter, is_directive};
use crate::input::text::lines::first_line;
use crate::input::text::loose::split_loosely;
use crate::input::text::not_text::NotText;
use crate::input::text::number::count_from_zero;
use crate::limits;

/// The top is usually short, so it is read in small chunks.
const CHUNK_BYTES: usize = 256;
/// A header is looked for below so many lines of text.
const MOST_TITLES: usize = 1000;
/// The same where every row is such a line, and one may have the words of a header by chance.
const MOST_TITLES_ABOVE_LABELS: usize = 20;

#[derive(Default)]
pub struct Survey {
    /// The lines that may turn out to be titles, a header with unknown names, or rows.
    pub texts: Vec<Range<usize>>,
    pub comments: Vec<Range<usize>>,
    pub counts: Vec<Range<usize>>,
    pub candidate: Option<Candidate>,
    /// A spreadsheet's `sep=` line.
    pub directive: Option<Range<usize>>,
    /// This is `None` if the input ended first, or had too many lines of text.
    pub first_row: Option<Range<usize>>,
}

enum Kind {
    Blank,
    Directive,
    /// It may also be a header.
    Comment(Option<Candidate>),
    Header(Candidate),
    Count,
    Text,
    Row,
}

pub fn run(head: &mut Head<'_>, expected: Expected<'_>) -> Result<Survey, StreamError> {
    let most_titles = match expected.ends {
        Ends::AnyText(_) => MOST_TITLES_ABOVE_LABELS,
        Ends::Numbers { .. } | Ends::Labels(_) => MOST_TITLES,
    };
    let mut survey = Survey::default();
    let mut at = 0;
    while survey.first_row.is_none()
        && survey.texts.len() <= most_titles
        && let Some(line) = survey.line_at(head, at, expected)?
    {
        at = head.after(&line);
        match survey.classify(head, &line, expected)? {
            Kind::Row => survey.add_row(head, line, expected),
            _ if at > HEAD_BYTES => {
                let cause =
                    format!("no row yet; the limit for titles and comments is {HEAD_BYTES} bytes");
                return Err(head.refuse(&line, cause));
            }
            Kind::Blank => {}
            Kind::Directive => survey.directive = Some(line),
            Kind::Comment(candidate) => {
                survey.comments.push(line);
                // A comment does not take the place of a header that is none.
                if survey.candidate.as_ref().is_none_or(|old| old.header.is_comment) {
                    survey.candidate = candidate.or(survey.candidate);
                }
            }
            Kind::Header(candidate) => {
                survey.drop_candidate();
                survey.candidate = Some(candidate);
            }
            Kind::Count => survey.counts.push(line),
            Kind::Text => survey.texts.push(line),
        }
    }
    Ok(survey)
}

impl Survey {
    /// What looked like a header was text or a comment after all.
    pub fn drop_candidate(&mut self) {
        if let Some(Candidate { header: Header { line, is_comment: false, .. }, .. }) =
            self.candidate.take()
        {
            let index = self.texts.partition_point(|text| text.start < line.start);
            self.texts.insert(index, line);
        }
    }

    /// The tests are made in order, and the first that holds gives the kind.
    fn classify(
        &self,
        head: &Head<'_>,
        line: &Range<usize>,
        expected: Expected<'_>,
    ) -> Result<Kind, StreamError> {
        let text = head.line(line);
        let is_marked = expected.is_marked(text);
        let is_under_header = self.candidate.as_ref().is_some_and(|found| !found.may_be_prose());
        if self.is_sure_row(text, expected) {
            return Ok(Kind::Row);
        }
        if !expected.is_graph && !is_under_header && NotText::shows_in(text) {
            return Err(NotText::Binary.into());
        }
        // Such a line counts as a row, so that it is refused as any other long line is.
        if text.len() > limits::LINE_BYTES {
            return Ok(Kind::Row);
        }
        if !is_marked && split_loosely(text).next().is_none() {
            return Ok(Kind::Blank);
        }
        if is_under_header {
            return Ok(if is_marked { Kind::Comment(None) } else { Kind::Row });
        }
        if is_directive(text) {
            return Ok(Kind::Directive);
        }
        let has_own_syntax =
            begins_json_object(text) || ends_with_dictionary(text) || is_bracketed(text);
        if !is_marked && (has_own_syntax || expected.has_header == Some(false)) {
            return Ok(Kind::Row);
        }
        let candidate = Candidate::find(text, line, expected)
            .map_err(|Unclear| head.refuse(line, expected.unclear_header()))?;
        let is_lone_number = whole_numbers(text).is_some_and(|numbers| numbers.len() == 1);
        let fits_candidate =
            self.candidate.as_ref().is_some_and(|found| found.fit(text, expected).is_some());
        Ok(match candidate.or_else(|| column_numbers(text, line)) {
            Some(candidate) if !candidate.header.is_comment => Kind::Header(candidate),
            candidate if is_marked => Kind::Comment(candidate),
            // In a file of pairs, a second lone number is the target of the first.
            _ if is_lone_number && (expected.is_graph || self.counts.is_empty()) => Kind::Count,
            _ if fits_candidate || !self.counts.is_empty() || expected.is_spoilt_row(text) => {
                Kind::Row
            }
            _ => Kind::Text,
        })
    }

    fn is_sure_row(&self, text: &[u8], expected: Expected<'_>) -> bool {
        let is_under = |found: &Candidate| {
            let has_ends = expected.has_ends(text, found.delimiter, found.ends(expected));
            let is_whole = found.delimiter.split(text).count() == found.width();
            match expected.ends {
                Ends::AnyText(_) => {
                    !found.may_be_prose() && is_whole && has_ends && !is_sentence(text)
                }
                Ends::Numbers { .. } | Ends::Labels(_) => has_ends,
            }
        };
        let waits_for_names = expected.chosen_indices().is_none() && !expected.columns.is_empty();
        let is_pandas_header = self.candidate.is_none() && column_numbers(text, &(0..0)).is_some();
        self.candidate.as_ref().is_some_and(is_under)
            || (!waits_for_names && !is_pandas_header && expected.is_sure_row(text))
    }

    /// If the caller has said that there is a header, a row with nothing above it is that header.
    fn add_row(&mut self, head: &Head<'_>, line: Range<usize>, expected: Expected<'_>) {
        let is_first = self.texts.is_empty()
            && self.counts.is_empty()
            && self.candidate.as_ref().is_none_or(|found| found.header.is_comment);
        if expected.has_header != Some(true) || !is_first {
            self.first_row = Some(line);
        } else if whole_numbers(head.line(&line)).is_some() {
            self.counts.push(line);
        } else {
            self.texts.push(line);
        }
    }

    /// The line that begins at `at`, or `None` at the end of the input.
    ///
    /// Whether a quote holds line endings depends on the delimiter, which is not settled yet. So
    /// each is tried, and one counts if it is that of the header above, or makes a header or a row.
    fn line_at(
        &self,
        head: &mut Head<'_>,
        at: usize,
        expected: Expected<'_>,
    ) -> Result<Option<Range<usize>>, StreamError> {
        if at == head.text.len() && !head.read_on(CHUNK_BYTES)? {
            return Ok(None);
        }
        let plain = at..at + first_line(&head.text[at..], None).length;
        let header = self.candidate.as_ref();
        let settled = header.filter(|found| !found.may_be_prose());
        for delimiter in Delimiter::ALL {
            // Two numbers are split loosely, and so their quotes hold no endings.
            let has_text = |found: &Candidate| {
                found.width() > 2 || !matches!(expected.ends, Ends::Numbers { .. })
            };
            let is_that_of_header =
                header.is_some_and(|found| found.delimiter == delimiter && has_text(found));
            if settled.is_some() && !is_that_of_header {
                continue;
            }
            let joined = at..at + length_with_quotes(head, at, delimiter)?;
            let text = head.line(&joined);
            let makes_sense = || {
                let found = Candidate::find(text, &joined, expected).ok().flatten();
                found.is_some_and(|found| found.delimiter == delimiter)
                    || expected.has_ends(text, delimiter, expected.usual_ends())
            };
            if joined.end > plain.end && (is_that_of_header || makes_sense()) {
                return Ok(Some(joined));
            }
        }
        Ok(Some(plain))
    }
}

/// Reads on until the quotes of the line at `at` are closed, or cannot be.
fn length_with_quotes(
    head: &mut Head<'_>,
    at: usize,
    delimiter: Delimiter,
) -> Result<usize, StreamError> {
    loop {
        let text = &head.text[at..];
        let line = first_line(text, Some(delimiter));
        if line.is_complete || text.len() > limits::LINE_BYTES || !head.read_on(CHUNK_BYTES)? {
            return Ok(line.length);
        }
    }
}

/// `,0,1` is what pandas writes above an index and columns that have no names.
fn column_numbers(text: &[u8], line: &Range<usize>) -> Option<Candidate> {
    let delimiter = Delimiter::of(text);
    let mut fields = delimiter.split(text);
    let has_index = fields.next().is_some_and(<[u8]>::is_empty);
    if !has_index || fields.clone().count() < 2 || !count_from_zero(fields) {
        return None;
    }
    Some(Candidate { header: Header::new(line, names_in(text, delimiter)), delimiter })
}
