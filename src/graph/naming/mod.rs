//! What users call the nodes of a graph.
//!
//! Every question takes positions. Whatever shows a node to a person asks the [`Naming`] for its
//! [`NodeName`], and whatever reads one looks at the naming's [`Scheme`]. A new way of naming nodes
//! is a variant of each.

pub(crate) mod grid;
pub(crate) mod ids;
#[cfg(feature = "generate")]
pub(crate) mod label_set;
pub(crate) mod labels;
#[cfg(feature = "generate")]
pub(crate) mod owned;

use core::fmt;
use core::ops::RangeInclusive;

use crate::span::Span;
use grid::{Cell, Grid, GridShape};
use ids::{IdShape, Ids};
use labels::{LabelShape, Labels};

/// How the nodes of a table or a graph are named. The default names each by its position.
///
/// ```
/// use hideseek::NodeName;
///
/// assert_eq!(hideseek::classic().naming().name(5), NodeName::Position(5));
/// let roads = hideseek::Edges::labelled(["Seoul", "Busan"])?;
/// assert_eq!(roads.naming().name(1), NodeName::Label("Busan"));
/// # Ok::<(), hideseek::EdgeError>(())
/// ```
#[derive(Clone, Copy, Default)]
pub struct Naming<'a> {
    pub(crate) scheme: Scheme<'a>,
}

#[derive(Clone, Copy, Default)]
pub(crate) enum Scheme<'a> {
    #[default]
    Positions,
    Labels(Labels<'a>),
    Ids(Ids<'a>),
    /// The nodes of a map may be asked for in either way. These are shown as positions.
    MapPositions(Grid<'a>),
    MapCells(Grid<'a>),
}

/// What a file's header says about the section that names its nodes.
#[derive(Clone, Copy)]
pub(crate) enum NameShape {
    Labels(LabelShape),
    Ids(IdShape),
    Grid(GridShape),
}

impl NameShape {
    pub const fn bytes(&self) -> u64 {
        match self {
            Self::Labels(shape) => shape.bytes(),
            Self::Ids(shape) => shape.bytes() as u64,
            Self::Grid(shape) => shape.bytes() as u64,
        }
    }
}

/// What users call one node. It displays as it is, with no quotes or escapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NodeName<'a> {
    /// The node has no other name than its position.
    Position(u32),
    /// Its label.
    Label(&'a str),
    /// Its id.
    Id(i64),
    /// Its cell of a map.
    Cell(Cell),
}

impl<'a> Naming<'a> {
    /// `bytes` begins with the section.
    #[inline]
    pub(crate) fn new(shape: &NameShape, bytes: &'a [u8]) -> Self {
        let scheme = match shape {
            NameShape::Labels(shape) => Scheme::Labels(Labels::new(shape, bytes)),
            NameShape::Ids(shape) => Scheme::Ids(Ids::new(*shape, bytes)),
            NameShape::Grid(shape) => Scheme::MapPositions(Grid::new(*shape, bytes)),
        };
        Self { scheme }
    }

    /// The name of the node at a position. A position that has no node is its own name.
    #[inline]
    pub fn name(self, position: u32) -> NodeName<'a> {
        let name = match self.scheme {
            Scheme::Labels(labels) if (position as usize) < labels.ends.len() => {
                // Only a damaged table has no label for a node.
                Some(NodeName::Label(labels.label_of(position).unwrap_or("\u{FFFD}")))
            }
            Scheme::Ids(ids) => ids.id_of(position).map(NodeName::Id),
            Scheme::MapCells(grid) => grid.cell(position).map(NodeName::Cell),
            Scheme::Positions | Scheme::MapPositions(_) | Scheme::Labels(_) => None,
        };
        name.unwrap_or(NodeName::Position(position))
    }

    /// The position of the node with exactly this label, if there is one.
    pub fn position_of(self, label: &str) -> Option<u32> {
        self.labels()?.position_of(label.as_bytes())
    }

    /// The position of the node with this id, if there is one.
    #[inline]
    pub fn position_of_id(self, id: i64) -> Option<u32> {
        self.ids()?.position_of(id)
    }

    /// The positions of the nodes whose ids lie in a range, if there are any.
    pub fn positions_between_ids(self, ids: RangeInclusive<i64>) -> Option<RangeInclusive<u32>> {
        self.ids()?.within(*ids.start(), *ids.end()).map(Span::range)
    }

    /// The map, if the nodes are its cells.
    #[inline]
    pub fn grid(self) -> Option<Grid<'a>> {
        match self.scheme {
            Scheme::MapPositions(grid) | Scheme::MapCells(grid) => Some(grid),
            Scheme::Positions | Scheme::Labels(_) | Scheme::Ids(_) => None,
        }
    }

    /// Names the nodes of a map by their cells, and not by their positions. Any other naming stays
    /// as it is.
    #[must_use]
    pub fn by_cells(self) -> Self {
        self.grid().map_or(self, |grid| Self { scheme: Scheme::MapCells(grid) })
    }

    #[inline]
    pub(crate) fn labels(self) -> Option<Labels<'a>> {
        let Scheme::Labels(labels) = self.scheme else { return None };
        Some(labels)
    }

    #[inline]
    pub(crate) fn ids(self) -> Option<Ids<'a>> {
        let Scheme::Ids(ids) = self.scheme else { return None };
        Some(ids)
    }

    /// A pair as a message gives it, such as `from 5 to 17` or `from "Seoul" to "Busan"`.
    pub(crate) fn pair(self, start: u32, target: u32) -> impl fmt::Display {
        FromTo { start: Quoted(self.name(start)), target: Quoted(self.name(target)) }
    }

    /// The message of an error, with the names of any nodes in it.
    pub(crate) fn word(self, error: impl AboutNodes) -> impl fmt::Display {
        Worded { error, naming: self }
    }
}

/// An error that holds positions. It is worded once, for any naming.
pub(crate) trait AboutNodes {
    /// `name_pair` gives the words for a start and a target.
    fn word<P: fmt::Display>(
        &self,
        name_pair: impl Fn(u32, u32) -> P,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result;

    /// This uses no [`Naming`], so that a small program links no code for quoting labels.
    fn word_by_positions(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.word(|start, target| FromTo { start, target }, f)
    }
}

struct Worded<'a, E> {
    error: E,
    naming: Naming<'a>,
}

impl<E: AboutNodes> fmt::Display for Worded<'_, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.word(|start, target| self.naming.pair(start, target), f)
    }
}

struct FromTo<T> {
    start: T,
    target: T,
}

impl<T: fmt::Display> fmt::Display for FromTo<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "from {} to {}", self.start, self.target)
    }
}

/// A name within a message.
struct Quoted<'a>(NodeName<'a>);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            NodeName::Label(label) => write!(f, "{label:?}"),
            name => write!(f, "{name}"),
        }
    }
}

impl fmt::Display for NodeName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Position(position) => position.fmt(f),
            Self::Label(label) => f.pad(label),
            Self::Id(id) => id.fmt(f),
            Self::Cell(cell) => cell.fmt(f),
        }
    }
}

impl fmt::Debug for Naming<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.scheme {
            Scheme::Positions => "Naming(positions)",
            Scheme::Labels(_) => "Naming(labels)",
            Scheme::Ids(_) => "Naming(ids)",
            Scheme::MapPositions(_) => "Naming(positions of a map)",
            Scheme::MapCells(_) => "Naming(cells)",
        })
    }
}
