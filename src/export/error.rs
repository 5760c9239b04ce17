//! Why no header was written.

use std::{error, fmt};

use crate::limits::EXPORTED_BYTES;

/// Why a table cannot be exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportError {
    /// The name is not an identifier in every C compiler.
    BadName,
    /// The table takes more than [`EXPORTED_BYTES`].
    TooLarge,
    /// Its checksum is wrong, or its parts do not fit together.
    Damaged,
}

impl fmt::Display for ExportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadName => f.write_str(
                "the name is no C identifier: use ASCII letters, digits and _, and no digit first",
            ),
            Self::TooLarge => write!(
                f,
                "the table is larger than the limit for a header, {} MiB; open its file with the C \
                 library instead, or generate only some --starts or --targets",
                EXPORTED_BYTES >> 20
            ),
            Self::Damaged => f.write_str("the table is damaged; copy it or generate it again"),
        }
    }
}

impl error::Error for ExportError {}
