//! Reads one line, once it is known where the wanted fields are.
//!
//! The dialect alone decides whether a line is a row, is to be passed over, or is an error. It
//! finds the fields, and leaves it to its caller to read them as numbers.

use crate::input::cell::is_number_or_cell;
use crate::input::doubt::{Doubt, Message};
use crate::input::line::{check_length, members};
use crate::input::text::comments::{is_comment, without_comment};
use crate::input::text::excerpt;
use crate::input::text::fields::Delimiter;
use crate::input::text::loose::split_loosely;
use crate::input::text::number::{is_numeric, whole_number};
use crate::input::text::quotes::{is_blank, is_unclosed};
use crate::input::text::spaces::{trim, trim_start};
use crate::input::top::looks::is_bracketed;
use crate::pair::{End, Pair};

/// What each row looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Two numbers and nothing else, with anything between them.
    TwoNumbers,
    /// One number: a start, and on the next line its target.
    OneNumber,
    /// Fields with one delimiter between them.
    Columns,
    /// A JSON object, whose keys stand for the names of columns.
    Objects,
}

/// What the first row says about the others, on a map.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    Positions,
    Cells { has_comma: bool },
    Scenario,
}

#[derive(Clone)]
pub struct Dialect {
    pub form: Form,
    pub delimiter: Delimiter,
    /// The columns of the start and the target, counted from 0.
    pub ends: Pair<usize>,
    /// Where each coordinate of a cell has a column, these are those of y, and `ends` those of x.
    pub ys: Option<Pair<usize>>,
    pub opening: Opening,
    /// Whether the ends are labels. A `#` may then be part of one.
    pub has_labels: bool,
    /// Whether a row of labels must have no other field, since nothing says what that would be.
    pub has_only_ends: bool,
    /// The name of each column. There are none without a header.
    pub names: Vec<String>,
    /// The number of columns in the header, or else in the first row.
    pub width: usize,
    /// Keys that an object may not have, because an appended answer brings them.
    pub reserved_keys: &'static [&'static str],
}

/// What a line holds.
pub enum Content<'a> {
    /// It is blank, or a comment.
    Nothing,
    /// It has so many fields, and all are empty.
    EmptyFields {
        count: usize,
    },
    /// It has one field, in the form that has one number on each line.
    OneField(&'a [u8]),
    Row(Row<'a>),
}

/// The two ends of a row. One that is missing is empty.
#[derive(Clone, Copy, Default)]
pub struct Row<'a> {
    pub ends: Pair<&'a [u8]>,
    /// With these, each of the `ends` is the x of a cell.
    pub ys: Option<Pair<&'a [u8]>>,
    /// The number of all its fields.
    pub field_count: usize,
}

impl Content<'_> {
    pub fn is_row_of_numbers(&self) -> bool {
        matches!(self, Self::Row(row) if row.ends.all(is_number_or_cell))
    }
}

impl Dialect {
    pub fn new(form: Form, delimiter: Delimiter, ends: Pair<usize>, width: usize) -> Self {
        Self {
            form,
            delimiter,
            ends,
            ys: None,
            opening: Opening::Positions,
            has_labels: false,
            has_only_ends: false,
            names: Vec::new(),
            width,
            reserved_keys: &[],
        }
    }

    pub fn with_names(
        form: Form,
        delimiter: Delimiter,
        ends: Pair<usize>,
        names: Vec<String>,
    ) -> Self {
        let width = names.len();
        Self { names, ..Self::new(form, delimiter, ends, width) }
    }

    pub fn has_header(&self) -> bool {
        !self.names.is_empty()
    }

    /// The delimiter, if a quoted field may hold line endings.
    pub fn quoting(&self) -> Option<Delimiter> {
        (self.form == Form::Columns).then_some(self.delimiter)
    }

    pub fn read<'a>(&self, line: &'a [u8]) -> Result<Content<'a>, Message> {
        check_length(line)?;
        let begins_as_comment = is_comment(trim_start(line));
        match self.form {
            Form::Columns if self.has_labels => self.read_columns(line),
            Form::Columns if begins_as_comment => self.read_comment_or_row(line),
            _ if begins_as_comment => Ok(Content::Nothing),
            Form::Columns => self.read_columns(line),
            Form::Objects => self.read_object(line),
            Form::TwoNumbers | Form::OneNumber => self.read_numbers(line),
        }
    }

    /// How many of the lines that quotes have joined into `row` would be rows without them.
    pub fn rows_within(&self, row: &[u8]) -> u64 {
        let unquoted: Vec<u8> = row.iter().copied().filter(|&byte| byte != b'"').collect();
        let is_row = |line: &&[u8]| match self.read(line) {
            Ok(Content::Row(row)) if self.has_labels => row.field_count >= self.width,
            content => content.is_ok_and(|content| content.is_row_of_numbers()),
        };
        unquoted.split(|byte| b"\r\n".contains(byte)).filter(is_row).count() as u64
    }

    /// A line that begins with `#` is a comment only where it cannot be a row, as `#1,5,17` can.
    fn read_comment_or_row<'a>(&self, line: &'a [u8]) -> Result<Content<'a>, Message> {
        let as_row = self.read_columns(line);
        let fields = || self.delimiter.split(line);
        let is_good_row = as_row.as_ref().is_ok_and(Content::is_row_of_numbers);
        let may_begin_with_id =
            self.ends.all(|column| column > 0) && !trim_start(line).starts_with(b"# ");
        let begins_with_empty_field = fields().next().is_some_and(<[u8]>::is_empty);
        let is_bad_row = (may_begin_with_id || begins_with_empty_field)
            && fields().count() >= self.width
            && fields().any(is_numeric);
        if is_good_row || is_bad_row { as_row } else { Ok(Content::Nothing) }
    }

    fn read_columns<'a>(&self, line: &'a [u8]) -> Result<Content<'a>, Message> {
        let mut row = Row::default();
        // The number of fields up to the last that has anything in it.
        let mut filled_width = 0;
        let value = |field| if self.has_labels { field } else { without_comment(field) };
        for (column, field) in self.delimiter.split(line).enumerate() {
            if is_unclosed(field) {
                return Err("a quote is never closed".into());
            }
            if column == self.ends.start {
                row.ends.start = value(field);
            }
            if column == self.ends.target {
                row.ends.target = value(field);
            }
            row.field_count = column + 1;
            if !is_blank(field) {
                filled_width = column + 1;
            }
        }
        match (filled_width, row.field_count) {
            (0, ..=1) => return Ok(Content::Nothing),
            (0, count) => return Ok(Content::EmptyFields { count }),
            _ => {}
        }
        let field = |column: usize| self.delimiter.split(line).nth(column).map(without_comment);
        row.ys = self.ys.map(|ys| ys.map(|column| field(column).unwrap_or_default()));
        self.check_ends_are_given(&row)?;
        self.check_width(row.field_count, filled_width)?;
        if row.field_count > self.width {
            self.check_bars(line)?;
        }
        Ok(Content::Row(row))
    }

    /// Whether a row that is shorter than the header could also lack a column before one of its
    /// ends, which would make another field that end.
    pub fn may_lack_earlier_column(&self, line: &[u8]) -> bool {
        let mut before_last_end =
            self.delimiter.split(line).enumerate().take(self.ends.start.max(self.ends.target));
        before_last_end.any(|(column, field)| {
            self.ends.all(|end| end != column) && (self.has_labels || is_numeric(field))
        })
    }

    /// Refuses a line with a field to spare, if one of its delimiters may be none. The encoding is
    /// not known, and no other delimiter can be the second byte of a character.
    pub fn check_bars(&self, line: &[u8]) -> Result<(), Message> {
        let may_be_one_character = |two: &[u8]| !two[0].is_ascii() && two[1] == b'|';
        if self.delimiter == Delimiter::Byte(b'|')
            && str::from_utf8(line).is_err()
            && line.windows(2).any(may_be_one_character)
        {
            let cause = "a `|` here may be half of a character in Shift-JIS, GBK or Big5, which \
                         would shift the columns; save the file as UTF-8";
            return Err(cause.into());
        }
        Ok(())
    }

    fn check_ends_are_given(&self, row: &Row<'_>) -> Result<(), Message> {
        let first_blank = |fields: Pair<&[u8]>, columns: Pair<usize>| {
            End::BOTH.into_iter().find(|&end| is_blank(fields.get(end))).map(|end| columns.get(end))
        };
        let blank_y = || first_blank(row.ys?, self.ys?);
        let Some(column) = first_blank(row.ends, self.ends).or_else(blank_y) else { return Ok(()) };
        Err(Message::from(match self.form {
            Form::Objects => format!("{:?} is null or missing", self.names[column]),
            _ => format!("column {} is empty or missing", column + 1),
        }))
    }

    /// Refuses a row whose columns may have shifted. An unquoted delimiter within a field shifts
    /// those after it. Between spaces, so does an empty field.
    fn check_width(&self, field_count: usize, filled_width: usize) -> Result<(), Message> {
        if self.has_only_ends && filled_width > 2 {
            return Err(Doubt::UnnamedColumns.saying(format!(
                "{filled_width} unnamed columns where two labels belong; quote a label that holds \
                 a separator, or add a header that names from and to"
            )));
        }
        let width = self.width;
        let may_be_shifted = match self.delimiter {
            Delimiter::Byte(_) => filled_width > width,
            Delimiter::Spaces => {
                field_count != width
                    && filled_width != width
                    && (self.has_labels || self.ys.is_some() || self.ends.any(|column| column > 1))
            }
        };
        if !may_be_shifted || !self.has_header() {
            return Ok(());
        }
        let many = if filled_width > width { "many" } else { "few" };
        Err(Message::from(format!(
            "too {many} columns: its {filled_width} do not match the {width} of the header; quote \
             a field that holds a separator"
        )))
    }

    fn read_object<'a>(&self, line: &'a [u8]) -> Result<Content<'a>, Message> {
        if trim(line).is_empty() {
            return Ok(Content::Nothing);
        }
        let members = members(line)?;
        if let Some(key) = self.reserved_keys.iter().find(|&&key| members.contains_key(key)) {
            let advice = "rename or remove it, since the answer would be a second";
            return Err(format!("the object already has a {key:?}; {advice}").into());
        }
        let value = |column: usize| -> &'a [u8] {
            let written = members.get(&self.names[column]).map(|&value| value.get().as_bytes());
            written.filter(|&written| written != b"null").unwrap_or_default()
        };
        let row = Row {
            ends: self.ends.map(value),
            ys: self.ys.map(|ys| ys.map(value)),
            field_count: self.width,
        };
        self.check_ends_are_given(&row)?;
        Ok(Content::Row(row))
    }

    /// Reads a line that should hold one or two numbers and nothing else.
    fn read_numbers<'a>(&self, line: &'a [u8]) -> Result<Content<'a>, Message> {
        if is_bracketed(line) {
            let advice = "write each pair on a line of its own, without brackets";
            return Err(format!("a tuple or a JSON array; {advice}").into());
        }
        let fields: &mut dyn Iterator<Item = &[u8]> = if self.needs_own_delimiter(line) {
            &mut self.filled_fields(line)
        } else {
            &mut split_loosely(line)
        };
        let Some(first) = fields.next() else {
            let count = self.delimiter.split(line).count();
            let has_delimiters = count > 1 || Delimiter::of(line) != Delimiter::Spaces;
            return Ok(if has_delimiters && self.form == Form::TwoNumbers {
                Content::EmptyFields { count }
            } else {
                Content::Nothing
            });
        };
        let Some(second) = fields.next() else { return self.read_only_field(first) };
        match fields.next() {
            None => {
                let ends = self.ends.map(|column| if column == 0 { first } else { second });
                Ok(Content::Row(Row { ends, ys: None, field_count: 2 }))
            }
            Some(extra) if self.has_header() => Err(Message::from(format!(
                "too many columns: the header has 2, and {} is an extra column",
                excerpt(extra)
            ))),
            Some(_) => Err(Doubt::UnnamedColumns.saying(format!(
                "{} unnamed columns where two numbers belong; add a header that names n and k",
                3 + fields.count()
            ))),
        }
    }

    fn read_only_field<'a>(&self, field: &'a [u8]) -> Result<Content<'a>, Message> {
        if self.form == Form::OneNumber {
            Ok(Content::OneField(field))
        } else if is_numeric(field) {
            Err("a lone number: a value is missing, since a pair needs a start and a target".into())
        } else {
            // The caller then refuses it as no number, which is the clearer message.
            Ok(Content::Row(Row { ends: Pair::both(field), ys: None, field_count: 1 }))
        }
    }

    /// A no-break space may group thousands, and a loose split would part the number there. So a
    /// line with such bytes is split only at the file's own delimiter, if that gives numbers.
    fn needs_own_delimiter(&self, line: &[u8]) -> bool {
        let is_loose_pair =
            || split_loosely(line).map(|field| whole_number(field, None).is_ok()).eq([true; 2]);
        !line.is_ascii()
            && self.delimiter != Delimiter::Spaces
            && line.contains(&self.delimiter.byte())
            && self.filled_fields(line).all(is_numeric)
            && (self.delimiter != Delimiter::Byte(b',') || !is_loose_pair())
    }

    fn filled_fields<'a>(&self, line: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        self.delimiter.split(line).filter(|field| !is_blank(field))
    }
}
