//! Settles the dialect where no header names the ends, so that columns go by position.

use std::ops::Range;

use super::Reader;
use crate::stream::messages::StreamError;
use crate::stream::text::dialect::{Dialect, Form};
use crate::stream::text::fields::{Delimiter, split_loosely, trim, unquote};
use crate::stream::text::heading::{Heading, are_data, looks_like_data};
use crate::stream::text::number::is_numeric;

impl Reader<'_, '_> {
    fn picked<'t>(&self, line: &'t [u8], delimiter: Delimiter) -> Option<[&'t [u8]; 2]> {
        let [start, target] = self.positions?.map(|column| delimiter.split(line).nth(column));
        Some([start?, target?])
    }

    /// The delimiter that puts numbers in the columns that were picked by position.
    pub(super) fn delimiter_at_positions(&self, line: &[u8]) -> Option<Delimiter> {
        let has_numbers = |&delimiter: &Delimiter| {
            self.picked(line, delimiter).is_some_and(|ends| ends.into_iter().all(is_numeric))
        };
        Delimiter::ALL
            .into_iter()
            .filter(|&by| by != Delimiter::Spaces || !trim(line).starts_with(b"# "))
            .find(has_numbers)
    }

    pub(super) fn is_data(&self, line: &[u8]) -> bool {
        looks_like_data(line)
            || self.delimiter_at_positions(line).is_some()
            || self.picked(line, Delimiter::of(line)).is_some_and(|ends| are_data(&ends))
    }

    /// pandas heads unnamed columns `,0,1`, and the rows after it begin with their index.
    pub(super) fn numbers_columns(
        &mut self,
        line: &[u8],
        next: usize,
    ) -> Result<bool, StreamError> {
        let (delimiter, mut next) = (Delimiter::of(line), next);
        let names: Vec<&[u8]> = delimiter.split(line).map(unquote).collect();
        if names.len() < 3
            || !names[0].is_empty()
            || !names[1..]
                .iter()
                .zip(0..)
                .all(|(&name, index)| name == index.to_string().as_bytes())
        {
            return Ok(false);
        }
        while let Some(row) = self.line(next)? {
            if !row.is_empty() {
                return Ok(delimiter
                    .split(&self.text[row])
                    .next()
                    .is_some_and(|index| !index.is_empty()));
            }
            next += 1;
        }
        Ok(false)
    }

    /// For a first row that no header explains.
    pub(super) fn unnamed(
        &mut self,
        mut row: Range<usize>,
    ) -> Result<(Dialect, Range<usize>), StreamError> {
        self.forget_header();
        let text = &self.text[row.clone()].to_vec();
        let parts_numbers = |delimiter: &Delimiter| {
            let fields: Vec<&[u8]> =
                delimiter.split(text).filter(|field| !field.is_empty()).collect();
            fields.len() > 1 && fields.into_iter().all(is_numeric)
        };
        let delimiter = self
            .delimiter_at_positions(text)
            .or(Delimiter::ALL.into_iter().find(parts_numbers))
            .unwrap_or(Delimiter::of(text));
        let (width, is_single) = (delimiter.split(text).count(), split_loosely(text).count() == 1);
        if self.columns.is_some() && self.positions.is_none() {
            return Err(self.refuse_columns(&row));
        }
        if let Some((first, _)) = self.lone.take_if(|_| is_single && self.positions.is_none()) {
            // With a separator after it, a number is half of a pair.
            let form = if Delimiter::of(&self.text[first.clone()]) == Delimiter::Spaces {
                Form::Singles
            } else {
                Form::Pairs
            };
            return Ok((Dialect::new(form, delimiter, [0, 1], 2), first));
        }
        let form = if self.positions.is_some() { Form::Columns } else { Form::Pairs };
        let mut dialect = Dialect::new(form, delimiter, self.positions.unwrap_or([0, 1]), width);

        // A title as wide as the row is its header, unless it lacks a value and so is a row too.
        while let Some(title) = self.titles.last().cloned().filter(|title| {
            let title = &self.text[title.clone()];
            let count = delimiter.split(title).count();
            let has_words = self
                .picked(title, delimiter)
                .is_some_and(|ends| ends.iter().all(|end| !unquote(end).is_empty()));
            // R leaves its row names out of the header.
            let lacks_row_names = count + 1 == width
                && (title.starts_with(b"\"") || delimiter == Delimiter::Byte(b'\t'));
            let is_header = has_words && delimiter != Delimiter::Spaces && !lacks_row_names;
            self.lone.is_none()
                && (is_header
                    || count == width
                        && (form == Form::Columns || split_loosely(title).count() > 1))
        }) {
            self.titles.pop();
            let names = &self.text[title.clone()];
            let is_named = matches!(Heading::find(names, None), Ok(Some(_)));
            if !is_named
                && self
                    .picked(names, delimiter)
                    .is_some_and(|ends| ends.iter().any(|end| unquote(end).is_empty()))
            {
                row = title;
                continue;
            }
            let header = Heading::unnamed(names, delimiter, dialect.ends());
            if form == Form::Pairs {
                let remark = "skipped as a header that names no start and target, so the columns are taken by position";
                self.notes.push(self.note(&title, 1, &format!("{remark}; {}", self.remedy)));
            } else {
                // A field too many can shift only the columns after the first two.
                if header.dialect.width >= width || dialect.ends().iter().any(|&end| end > 1) {
                    (dialect.names, dialect.width) =
                        (header.dialect.names.clone(), header.dialect.width);
                }
                if !is_named {
                    self.notes.push(self.note(&title, 1, "skipped as a header"));
                }
            }
            self.header = Some((title, header));
            break;
        }
        Ok((dialect, row))
    }
}
