//! What the caller says about a file of pairs, and how one end is read by that.

use super::dialect::{Content, Dialect, Form};
use super::labels;
use crate::graph::naming::{Naming, Scheme};
use crate::input::columns::Column;
use crate::input::doubt::Message;
use crate::input::position::position;
use crate::input::text::number::Comma;
use crate::span::Span;

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub naming: Naming<'a>,
    /// This is only for messages. A position outside it is refused later, with the other rows.
    pub range: Span,
    /// The start and the target, if the caller has chosen their columns.
    pub columns: &'a [Column],
    pub comma: Option<Comma>,
    /// If each line is to be written back, the number of columns that will be added to it.
    pub appended_columns: Option<usize>,
}

impl Settings<'_> {
    #[inline]
    pub fn content_of<'l>(
        &self,
        line: &'l [u8],
        dialect: &Dialect,
    ) -> Result<Content<'l>, Message> {
        match self.naming.scheme {
            Scheme::Positions => dialect.read(line),
            Scheme::Labels(all) => labels::read_line(all, dialect, line),
        }
    }

    /// The position of the node that a field names.
    #[inline]
    pub fn end_in(&self, field: &[u8], form: Form) -> Result<u32, Message> {
        match self.naming.scheme {
            Scheme::Positions => position(field, self.comma, self.range),
            Scheme::Labels(all) => labels::position(all, field, form),
        }
    }

    /// The same for text that stands alone, and so has no quotes.
    pub fn end_named(&self, text: &str) -> Result<u32, Message> {
        match self.naming.scheme {
            Scheme::Positions => position(text.trim().as_bytes(), self.comma, self.range),
            Scheme::Labels(all) => {
                labels::find(all, text).ok_or_else(|| labels::unknown(text.as_bytes()))
            }
        }
    }
}
