//! What users call the nodes of a graph.
//!
//! Every question takes positions. Whatever shows a node to a person asks the [`Naming`] for its
//! [`NodeName`], and whatever reads one looks at the naming's [`Scheme`]. A new way of naming nodes
//! is a variant of each.

#[cfg(feature = "generate")]
pub(crate) mod label_set;
pub(crate) mod labels;

use core::fmt;

use labels::Labels;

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
}

/// What users call one node. It displays as it is, with no quotes or escapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NodeName<'a> {
    /// The node has no other name than its position.
    Position(u32),
    /// Its label.
    Label(&'a str),
}

impl<'a> Naming<'a> {
    #[inline]
    pub(crate) fn by_labels(labels: Labels<'a>) -> Self {
        Self { scheme: Scheme::Labels(labels) }
    }

    /// The name of the node at a position. A position that has no node is its own name.
    #[inline]
    pub fn name(self, position: u32) -> NodeName<'a> {
        match self.scheme {
            Scheme::Labels(labels) if (position as usize) < labels.ends.len() => {
                // Only a damaged table has no label for a node.
                NodeName::Label(labels.label_of(position).unwrap_or("\u{FFFD}"))
            }
            Scheme::Positions | Scheme::Labels(_) => NodeName::Position(position),
        }
    }

    #[inline]
    pub(crate) fn labels(self) -> Option<Labels<'a>> {
        match self.scheme {
            Scheme::Labels(labels) => Some(labels),
            Scheme::Positions => None,
        }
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
            NodeName::Position(position) => write!(f, "{position}"),
            NodeName::Label(label) => write!(f, "{label:?}"),
        }
    }
}

impl fmt::Display for NodeName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Position(position) => position.fmt(f),
            Self::Label(label) => f.pad(label),
        }
    }
}

impl fmt::Debug for Naming<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.scheme {
            Scheme::Positions => "Naming(positions)",
            Scheme::Labels(_) => "Naming(labels)",
        })
    }
}
