//! Reads tables of text, whatever their columns mean.
//!
//! Input is cut into *chunks* of whole lines. A *line* ends at LF, CRLF or CR, unless
//! that stands within quotes. A *delimiter* splits it into *fields*, and a field may be read as a
//! number. Nothing here guesses at titles or headers: that is for the reader of each kind of file.
//!
//! Text stays bytes throughout, since a file may be in any encoding that agrees with ASCII.

pub(crate) mod buffer;
pub(crate) mod chunks;
pub(crate) mod comments;
pub(crate) mod exact;
pub(crate) mod fields;
pub(crate) mod lines;
pub(crate) mod loose;
pub(crate) mod not_text;
pub(crate) mod number;
pub(crate) mod quotes;
pub(crate) mod spaces;
pub(crate) mod syntax;

/// Shows some of the input in a message. It is quoted, short, and has its control characters
/// escaped, so that the message stays on one line.
pub(crate) fn excerpt(text: &[u8]) -> String {
    const LONGEST: usize = 80;
    let beginning = String::from_utf8_lossy(&text[..text.len().min(LONGEST)]);
    format!("{beginning:?}{}", if text.len() > LONGEST { "..." } else { "" })
}
