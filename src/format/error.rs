//! Why bytes were refused as a table.
//!
//! A file from a later release is told apart from a damaged one, because the remedies differ.

use core::fmt;

pub(crate) const BAD_LAYOUT: LoadError = LoadError::Malformed { part: "layout" };
pub(crate) const UNKNOWN_LAYOUT: LoadError = LoadError::NewerFeature { feature: "layout" };

/// Bytes that are not a whole, sound table. The message names the cause and the remedy.
///
/// ```
/// use hideseek::{LoadError, Table};
///
/// let cut = &hideseek::classic().as_bytes()[..100];
/// assert!(matches!(Table::from_bytes(cut), Err(LoadError::Truncated { found: 100, .. })));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// There are no bytes.
    Empty,
    /// The bytes are some other kind of file.
    NotATable,
    /// A later release wrote the table.
    #[non_exhaustive]
    NewerVersion {
        /// The file's format version.
        found: u32,
        /// The latest that this release reads.
        supported: u32,
    },
    /// A later release wrote the table, with something that this one does not know.
    #[non_exhaustive]
    NewerFeature {
        /// What that is, for a message.
        feature: &'static str,
    },
    /// The end is missing.
    #[non_exhaustive]
    Truncated {
        /// The length that the file records, if that much is left.
        expected: Option<u64>,
        /// Its real length.
        found: u64,
    },
    /// Something follows the end.
    #[non_exhaustive]
    Extended {
        /// The length that the file records.
        expected: u64,
        /// Its real length.
        found: u64,
    },
    /// The checksum does not match.
    Checksum,
    /// The header describes no possible table.
    #[non_exhaustive]
    Malformed {
        /// What is wrong, for a message.
        part: &'static str,
    },
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => f.write_str("the table is empty")?,
            Self::NotATable => {
                return f.write_str("not a hideseek table; make one with `hideseek generate`");
            }
            Self::NewerVersion { found, supported } => {
                return write!(
                    f,
                    "the table was made by a newer hideseek: it has format version {found}, and \
                     this release reads up to {supported}; upgrade, or generate the table again"
                );
            }
            Self::NewerFeature { feature } => {
                return write!(
                    f,
                    "the table was made by a newer hideseek: this release does not know its \
                     {feature}; upgrade, or generate the table again"
                );
            }
            Self::Truncated { expected: Some(expected), found } => {
                write!(f, "the table is cut short: it has {found} of {expected} bytes")?;
            }
            Self::Truncated { expected: None, found } => {
                write!(f, "the table is cut short: it ends inside its header, at byte {found}")?;
            }
            Self::Extended { expected, found } => {
                write!(
                    f,
                    "the table is too long: it has {found} bytes and should have {expected}"
                )?;
            }
            Self::Checksum => f.write_str("the table is damaged: its checksum does not match")?,
            Self::Malformed { part } => {
                write!(
                    f,
                    "the table is damaged: its header has an impossible value for the {part}"
                )?;
            }
        }
        f.write_str("; copy it or generate it again")
    }
}

impl core::error::Error for LoadError {}
