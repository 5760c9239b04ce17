//! Lines that begin as comments do, and could also be rows.
//!
//! `#rust,#c` is an edge between hashtags, and `#7,1,2` one with an id. But either may as well be a
//! row that someone has commented out. They are read as rows, and the file must bear that out.

use crate::input::doubt::Message;
use crate::input::error::StreamError;
use crate::input::graphs::source::Line;
use crate::input::place::Place;
use crate::input::text::spaces::trim;
use crate::input::top::looks::is_sentence;

const CAUSE: &str = "this may be a row or a comment; put quotes around the first field of a row, \
                     or begin a comment with ##";

#[derive(Default)]
pub struct MarkedRows {
    count: u64,
    first: Option<Place<'static>>,
    /// Whether a label begins with `#` where that cannot be the mark of a comment.
    pub has_hashtag: bool,
}

impl MarkedRows {
    /// Says whether to read a marked line that has all that a row needs.
    pub fn admit(&mut self, line: Line<'_>) -> Result<bool, Message> {
        if matches!(trim(line.text), [b'#' | b'%', b'#' | b'%', ..]) {
            return Ok(false);
        }
        if is_sentence(line.text) {
            return Err(CAUSE.into());
        }
        self.count += 1;
        self.first.get_or_insert_with(|| line.place().kept());
        Ok(true)
    }

    /// Nobody comments out every row of a file.
    pub fn check(self, rows: u64) -> Result<(), StreamError> {
        match self.first {
            Some(place) if self.count < rows && !self.has_hashtag => Err(place.refuse(CAUSE)),
            _ => Ok(()),
        }
    }
}
