//! The public [`Table`], over borrowed, owned or mapped bytes.
//!
//! However its bytes are kept, a table is opened in the same way: the header is read into a
//! description, and the lookup for its layout is prepared once. This file has the type and what it
//! says about itself. The files beside it query, open, save and embed it.

pub(crate) mod description;
mod embed;
mod error;
mod gaps;
mod in_kernel;
mod lines;
mod moves;
mod naming;
mod next;
#[cfg(feature = "files")]
mod open;
mod query;
#[cfg(feature = "generate")]
mod save;
mod threads;
mod units;

use core::fmt;
use core::ops::RangeInclusive;

use crate::format::sections::{Placed, Sections};
use crate::format::{Header, LoadError};
use crate::graph::gaps::Nodes;
use crate::graph::naming::NameShape;
use crate::kernel::Kernel;
use crate::layout::{Layout, Lookup};
use crate::pair::Pair;
use crate::rules::Rules;
use crate::span::Span;
use description::Description;
pub use embed::classic;
pub use error::QueryError;
pub use next::Step;
#[cfg(feature = "files")]
pub use open::FileError;

/// Every distance for one set of [`Rules`], each found in constant time. For
/// [cuts](Layout::Cuts), the constant follows the table's widest gate.
///
/// However a table is opened, it takes the same lookup. It is `Send + Sync`, so threads can share
/// one. No bytes can make a safe method panic, hang or read out of bounds; bytes that pass the
/// checksum yet were not written by the generator can give wrong answers.
///
/// ```
/// let table = hideseek::classic();
/// assert_eq!(table.distance(5, 17), Ok(Some(4)));
/// assert_eq!(table.rules().max(), 100_000);
/// assert_eq!(table.format_version(), 4);
/// ```
pub struct Table<'a> {
    storage: Storage<'a>,
    pub(crate) description: Description,
    // These follow from the description, and are kept because lookups need them.
    listing_at: usize,
    sections_at: usize,
    payload_at: usize,
    pub(crate) spans: Pair<Span>,
    pub(crate) lookup: Lookup,
    pub(crate) forced_kernel: Option<Kernel>,
    /// The most threads for one question, or 0 for one per core.
    #[cfg_attr(not(feature = "std"), allow(dead_code, reason = "the reader alone has no threads"))]
    threads: usize,
}

/// The bytes of each thing in a table file, apart from its header, padding and checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sizes {
    /// The distances, in their layout.
    pub distances: u64,
    /// Any listed moves, with their names.
    pub moves: u64,
    /// Any labels.
    pub labels: u64,
    /// Any ids.
    pub ids: u64,
    /// The walls of a map.
    pub walls: u64,
    /// The index of a table whose numbering has gaps.
    pub node_index: u64,
}

enum Storage<'a> {
    Borrowed(&'a [u8]),
    #[cfg(feature = "std")]
    Owned(Vec<u8>),
    #[cfg(feature = "files")]
    Mapped(memmap2::Mmap),
}

impl<'a> Table<'a> {
    /// Opens the bytes of a table file without copying them. They may have any alignment.
    ///
    /// # Errors
    ///
    /// The bytes are not a whole table, or the checksum over all of them does not match.
    ///
    /// ```
    /// let bytes: &[u8] = hideseek::classic().as_bytes();
    /// let table = hideseek::Table::from_bytes(bytes)?;
    /// assert_eq!(table.distance(5, 17), Ok(Some(4)));
    /// # Ok::<(), hideseek::LoadError>(())
    /// ```
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, LoadError> {
        Ok(Self::borrowing(Description::read(bytes)?, bytes))
    }

    /// Like [`from_bytes`](Self::from_bytes), but in constant time. Damage to the distances goes
    /// unnoticed and gives wrong answers.
    ///
    /// # Errors
    ///
    /// The length or the header is wrong.
    ///
    /// ```
    /// let table = hideseek::Table::from_bytes_skipping_checksum(hideseek::classic().as_bytes())?;
    /// assert_eq!(table.distance(5, 17), Ok(Some(4)));
    /// # Ok::<(), hideseek::LoadError>(())
    /// ```
    pub fn from_bytes_skipping_checksum(bytes: &'a [u8]) -> Result<Self, LoadError> {
        Ok(Self::borrowing(Description::read_skipping_checksum(bytes)?, bytes))
    }

    /// `lookup` is that of the bytes in `storage`.
    const fn new(description: Description, lookup: Lookup, storage: Storage<'a>) -> Self {
        let header = &description.header;
        Self {
            storage,
            description,
            listing_at: header.listing_at(),
            sections_at: header.sections_at(),
            payload_at: header.payload_at(),
            spans: header.part.spans(),
            lookup,
            forced_kernel: None,
            threads: 1,
        }
    }

    const fn borrowing(description: Description, bytes: &'a [u8]) -> Self {
        Self::new(description, description.prepare_lookup(bytes), Storage::Borrowed(bytes))
    }

    /// The starts that the table holds: the whole range, unless it is a part.
    pub const fn starts(&self) -> RangeInclusive<u32> {
        self.spans.start.range()
    }

    /// The targets that the table holds: the whole range, unless it is a part.
    pub const fn targets(&self) -> RangeInclusive<u32> {
        self.spans.target.range()
    }

    /// The rules that the table answers for.
    #[inline]
    pub const fn rules(&self) -> &Rules {
        &self.description.header.rules
    }

    /// How the distances are stored.
    pub const fn layout(&self) -> Layout {
        self.description.shape.layout()
    }

    /// What each thing in the file takes.
    pub const fn sizes(&self) -> Sizes {
        let Header { rules, listing, sections, .. } = &self.description.header;
        let Sections { nodes, names, .. } = sections;
        let mut sizes = Sizes {
            distances: self.description.shape.payload().bytes,
            moves: listing.bytes(rules) as u64,
            labels: 0,
            ids: 0,
            walls: 0,
            node_index: 0,
        };
        if let Some(Placed { shape, .. }) = nodes {
            sizes.node_index = shape.bytes() as u64;
        }
        if let Some(Placed { shape, .. }) = names {
            match shape {
                NameShape::Labels(_) => sizes.labels = shape.bytes(),
                NameShape::Ids(_) => sizes.ids = shape.bytes(),
                NameShape::Grid(_) => sizes.walls = shape.bytes(),
            }
        }
        sizes
    }

    /// The version of the file format that the table is in.
    pub const fn format_version(&self) -> u32 {
        self.description.header.version
    }

    /// The whole table file.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        match &self.storage {
            Storage::Borrowed(bytes) => bytes,
            #[cfg(feature = "std")]
            Storage::Owned(bytes) => bytes,
            #[cfg(feature = "files")]
            Storage::Mapped(bytes) => bytes,
        }
    }

    /// A view of this table whose lookups use `kernel`, or `None` if this CPU cannot run it.
    ///
    /// ```
    /// for &kernel in hideseek::Kernel::ALL {
    ///     match hideseek::classic().with_kernel(kernel) {
    ///         Some(table) => assert_eq!(table.kernel(), kernel),
    ///         None => println!("this CPU cannot run {kernel}"),
    ///     }
    /// }
    /// ```
    pub fn with_kernel(&self, kernel: Kernel) -> Option<Table<'_>> {
        kernel.is_supported().then(|| Table { forced_kernel: Some(kernel), ..self.view() })
    }

    fn view(&self) -> Table<'_> {
        Table { storage: Storage::Borrowed(self.as_bytes()), ..*self }
    }

    /// The kernel that batches and matrices use. In cuts, single lookups and rows use it too, except
    /// that they prefer AVX2 to AVX-512 unless that is forced.
    pub fn kernel(&self) -> Kernel {
        self.forced_kernel.unwrap_or_else(Kernel::best)
    }

    /// The index of a table whose numbering has gaps.
    #[inline(always)]
    pub(crate) fn nodes(&self) -> Option<Nodes<'_>> {
        let Placed { shape, offset } = self.description.header.sections.nodes.as_ref()?;
        Some(Nodes::new(shape, self.section_bytes(*offset)))
    }

    /// The file, from the section at `offset` on.
    #[inline]
    fn section_bytes(&self, offset: u64) -> &[u8] {
        &self.as_bytes()[self.sections_at + offset as usize..]
    }
}

#[cfg(feature = "std")]
impl Table<'static> {
    /// Like [`from_bytes`](Self::from_bytes), but the table owns the bytes.
    ///
    /// # Errors
    ///
    /// The bytes are not a whole table, or the checksum over all of them does not match.
    ///
    /// ```
    /// let table = hideseek::Table::from_vec(hideseek::classic().as_bytes().to_vec())?;
    /// assert_eq!(table.distance(5, 17), Ok(Some(4)));
    /// # Ok::<(), hideseek::LoadError>(())
    /// ```
    pub fn from_vec(bytes: Vec<u8>) -> Result<Self, LoadError> {
        Ok(Self::from_described_vec(Description::read(&bytes)?, bytes))
    }

    pub(crate) fn from_described_vec(description: Description, bytes: Vec<u8>) -> Self {
        Self::new(description, description.prepare_lookup(&bytes), Storage::Owned(bytes))
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("rules", self.rules())
            .field("layout", &self.layout())
            .field("bytes", &self.as_bytes().len())
            .finish()
    }
}
