//! Reads a text file of pairs, in the forms that judges, spreadsheets and data tools write.
//!
//! Such a file begins with a *preamble* of titles, comments, a header or a count, any of which may
//! be missing. A *row* is a line that holds a pair. The preamble and the first row settle the
//! *dialect*, which says where the start and the target are in every row from then on.
//!
//! A row that could be read as two different pairs is refused.

pub(crate) mod carry;
mod cells;
pub(crate) mod dialect;
mod fast_path;
mod labels;
pub(crate) mod pattern;
pub(crate) mod preamble;
pub(crate) mod read;
pub(crate) mod records;
pub(crate) mod rows;
mod scenario;
pub(crate) mod settings;
