//! Answers for any number of pairs from a [`Read`](std::io::Read), in input order and constant
//! memory.
//!
//! Text input may be what judges, spreadsheets, pandas, R and NumPy write. The crate's
//! `docs/input.md` lists the forms. If the table has labels or ids, so have the pairs and the
//! routes. On a map they may be cells. Distances are written with the table's decimals, except in
//! binary. A [`Matrix`] answers for two lists of nodes instead.
//!
//! ```
//! use hideseek::stream::{OutputFormat, Stream};
//!
//! let input = "id;target;start\r\n1;17,0;5\r\n2;1e+05;0\r\n";
//! let mut output = Vec::new();
//! Stream::new(hideseek::classic())
//!     .output_format(OutputFormat::Csv)
//!     .run(input.as_bytes(), &mut output)?;
//! assert_eq!(output, b"n,k,distance\n5,17,4\n0,100000,22\n");
//! # Ok::<(), hideseek::stream::StreamError>(())
//! ```

pub use crate::answer::Stream;
pub use crate::answer::formats::{InputFormat, OutputFormat, Question};
pub use crate::answer::matrix::Matrix;
pub use crate::input::columns::Column;
pub use crate::input::doubt::{CostChoices, Doubt};
pub use crate::input::error::StreamError;
#[cfg(feature = "generate")]
pub use crate::input::graphs::{Frame, GraphFile, GraphReader, Reading, Value, WayBack};
pub use crate::input::report::{BadRow, Note};
pub use crate::input::text::number::Comma;
