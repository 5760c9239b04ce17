//! What was made of a graph's file, in a form that a person can check at a glance.

use std::fmt;

use crate::graph::edges::Edges;
use crate::input::text::excerpt;
use crate::units::Decimal;

/// A graph that has been read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphFile {
    /// Its moves.
    pub edges: Edges,
    /// How the file was understood. Show it to whoever supplied the file.
    pub reading: Reading,
}

/// How a graph was read. It displays as one line, and a second if the file has columns.
///
/// A column is given by its name or, if it has none, as `column 3` or the like.
///
/// ```
/// let graph = hideseek::stream::GraphReader::new().read(&b"u,v,key,length\n1,2,0,500\n"[..])?;
/// assert_eq!(
///     graph.reading.to_string(),
///     "read an edge table: 2 nodes and 1 edge, one way\n\
///      from is \"u\", to is \"v\", cost is \"length\"; unused: \"key\""
/// );
/// # Ok::<(), hideseek::stream::StreamError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The kind of file, in words.
    pub format: String,
    /// The number of labels or ids, or of positions that an edge touches, or of a map's open cells.
    pub nodes: u64,
    /// The number of edges.
    pub edges: u64,
    /// How many of them go both ways.
    pub two_way_edges: u64,
    /// How many of them were given no cost, and so cost 1 before scaling.
    pub edges_without_cost: u64,
    /// What the costs were multiplied by.
    pub scale: Option<u32>,
    /// The decimals that the costs keep. The table keeps fewer if its distances need that.
    pub decimals: u32,
    /// The most by which a cost was rounded, after any scaling.
    pub rounding: Decimal,
    /// The column of where an edge begins.
    pub from: Option<String>,
    /// The column of where it ends.
    pub to: Option<String>,
    /// The column of its cost.
    pub cost: Option<String>,
    /// The column of its name.
    pub name: Option<String>,
    /// The column that says which way it goes, or what it costs the other way.
    pub direction: Option<String>,
    /// The other columns.
    pub unused: Vec<String>,
    /// Whether the way back of each two-way edge is an edge of the file too.
    pub(super) lists_ways_back: bool,
    pub(super) has_ids: bool,
}

const UNNAMED_PREFIX: &str = "column ";
const MOST_UNUSED_SHOWN: usize = 12;

/// What a [`Reading`] calls a column.
pub(super) fn column_title(names: &[String], column: usize) -> String {
    let name = names.get(column).filter(|name| !name.is_empty());
    name.cloned().unwrap_or_else(|| format!("{UNNAMED_PREFIX}{}", column + 1))
}

/// A title for a message. A name comes from the file, so it is quoted and escaped.
fn shown(title: &str) -> String {
    let number = title.strip_prefix(UNNAMED_PREFIX);
    let is_unnamed = number.is_some_and(|number| number.parse::<usize>().is_ok());
    if is_unnamed { title.into() } else { excerpt(title.as_bytes()) }
}

pub(super) fn shown_column(names: &[String], column: usize) -> String {
    shown(&column_title(names, column))
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nodes = counted(self.nodes, "node");
        write!(f, "read {}: {nodes} and {}", self.format, counted(self.edges, "edge"))?;
        match self.two_way_edges {
            0 => f.write_str(", one way")?,
            all if all == self.edges => f.write_str(", both ways")?,
            some => write!(f, ", {some} both ways and {} one way", self.edges - some)?,
        }
        if self.lists_ways_back {
            f.write_str(", with a row for each way")?;
        }
        if self.has_ids {
            f.write_str("; the nodes have ids")?;
        }
        let unit = self.scale.unwrap_or(1);
        match self.edges_without_cost {
            all if all == self.edges => write!(f, "; each costs {unit}")?,
            0 if unit > 1 => write!(f, "; costs are multiplied by {unit}")?,
            0 => {}
            some if unit > 1 => {
                write!(f, "; costs are multiplied by {unit}, and {some} without one cost {unit}")?;
            }
            some => write!(f, "; {some} without a cost cost 1")?,
        }
        let decimals = counted(self.decimals.into(), "decimal");
        match (self.rounding, self.scale) {
            (none, _) if none.is_zero() && self.decimals == 0 => {}
            (none, _) if none.is_zero() => {
                write!(f, "; costs keep {decimals}, and none is rounded")?
            }
            (most, Some(2..)) => write!(f, "; they are then rounded by at most {most}")?,
            (most, _) => write!(f, "; costs keep {decimals}, and are rounded by at most {most}")?,
        }
        self.describe_columns(f)
    }
}

impl Reading {
    fn describe_columns(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let roles = [
            ("from", &self.from),
            ("to", &self.to),
            ("cost", &self.cost),
            ("name", &self.name),
            ("direction", &self.direction),
        ];
        let mut before = "\n";
        for (role, title) in roles {
            if let Some(title) = title {
                write!(f, "{before}{role} is {}", shown(title))?;
                before = ", ";
            }
        }
        let mut before = "; unused: ";
        for title in self.unused.iter().take(MOST_UNUSED_SHOWN) {
            write!(f, "{before}{}", shown(title))?;
            before = ", ";
        }
        match self.unused.len().saturating_sub(MOST_UNUSED_SHOWN) {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}
