//! Moves that are listed one by one, for puzzles that no move list can describe.
//!
//! [`Edges`] collects them in any order, and checks each against the limits. The files beside this
//! one name their nodes, round their costs, make the moves of a map, and serve the readers of graph
//! files.

#[cfg(feature = "stream")]
mod for_files;
pub(crate) mod grid;
mod names;
pub(crate) mod rounding;

use std::borrow::Cow;
use std::collections::{HashMap, TryReserveError};
use std::ops::RangeInclusive;
use std::{error, fmt};

use super::listing::listed::{ListedMove, UNNAMED};
use super::naming::owned::NodeNames;
use crate::limits;
use crate::rules::{Listed, Rules, RulesError};
use crate::span::Span;
use crate::units::Units;

/// One move from some position: where it leads, what it costs, and what it is called.
///
/// ```
/// let left = hideseek::Edge::to(2341).cost(5).named("L");
/// assert_ne!(left, hideseek::Edge::to(2341));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Edge<'a> {
    to: u32,
    cost: u32,
    name: Cow<'a, str>,
}

impl<'a> Edge<'a> {
    /// A move to `position` that costs 1 and has no name.
    pub fn to(position: u32) -> Self {
        Self { to: position, cost: 1, name: "".into() }
    }

    /// Sets the cost, which may be 0.
    pub fn cost(self, cost: u32) -> Self {
        Self { cost, ..self }
    }

    /// Sets the name that routes show. An empty name is none.
    pub fn named(self, name: impl Into<Cow<'a, str>>) -> Self {
        Self { name: name.into(), ..self }
    }
}

/// All the moves of a puzzle. Two between the same positions are two routes, and one that stays
/// in place is part of none.
///
/// ```
/// use hideseek::{Edge, Edges, Generator};
///
/// let clock = Edges::from_fn(0..=11, |hour| [Edge::to((hour + 5) % 12).named("five on")])?;
/// let table = Generator::listed(&clock).generate()?;
/// assert_eq!(table.distance(0, 1)?, Some(5));
/// let first = table.path(0, 1)?.unwrap().next().unwrap()?;
/// assert_eq!((first.position, table.name_of(first.by)), (5, Some("five on")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Edges {
    pub(crate) range: Span,
    pub(crate) moves: Vec<ListedMove>,
    /// Each different name once, after a byte that gives its length.
    pub(crate) names: Vec<u8>,
    name_offsets: HashMap<String, u32>,
    pub(crate) node_names: NodeNames,
    pub(crate) units: Units,
    /// The costs of the first moves as they were given, as far as the last that was not whole.
    exact_costs: Vec<f64>,
    /// Whether the decimals are a default, which gives way if the distances do not fit.
    may_drop_decimals: bool,
}

/// A move or a range that [`Edges`] refused. The message names it and the cause.
///
/// ```
/// let error = hideseek::Edges::new(0..=9)?.add(3, hideseek::Edge::to(12)).unwrap_err();
/// assert_eq!(error.to_string(), "the move from 3 to 12 leaves the range 0..=9");
/// # Ok::<(), hideseek::EdgeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EdgeError {
    message: String,
}

impl Edges {
    /// No moves yet, on this range. Positions that no move touches cost almost nothing.
    ///
    /// # Errors
    ///
    /// The range is empty, or passes [`limits::POSITION`].
    pub fn new(range: RangeInclusive<u32>) -> Result<Self, EdgeError> {
        let mut edges = Self::anywhere();
        edges.set_range(range)?;
        Ok(edges)
    }

    /// The moves that `moves` gives for each position of the range. One that leaves the range
    /// does not apply.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new) and [`add`](Self::add), or the range has more than
    /// [`limits::VISITED_POSITIONS`].
    pub fn from_fn<'a, Moves: IntoIterator<Item = Edge<'a>>>(
        range: RangeInclusive<u32>,
        mut moves: impl FnMut(u32) -> Moves,
    ) -> Result<Self, EdgeError> {
        let mut edges = Self::new(range.clone())?;
        if edges.range.len() > limits::VISITED_POSITIONS as u64 {
            let limit = limits::VISITED_POSITIONS;
            let message = format!(
                "the range {range:?} has more than {limit} positions, the limit for asking each \
                 for its moves"
            );
            return Err(EdgeError { message });
        }
        for from in range.clone() {
            let mut within = moves(from).into_iter().filter(|edge| range.contains(&edge.to));
            within.try_for_each(|edge| edges.add(from, edge))?;
        }
        Ok(edges)
    }

    /// Adds a move from `from`. Routes prefer the moves that were added first.
    ///
    /// # Errors
    ///
    /// An end is outside the range, or the cost, the name or the number of moves is past one of
    /// the [`limits`].
    #[inline]
    pub fn add(&mut self, from: u32, Edge { to, cost, name }: Edge<'_>) -> Result<(), EdgeError> {
        let flaw = if !self.range.contains(from) || !self.range.contains(to) {
            format!("leaves the range {:?}", self.range.range())
        } else if cost > limits::COST {
            format!("costs {cost}; the limit is {}", limits::COST)
        } else if name.len() > limits::NAME_BYTES {
            format!("has a name of {} bytes; the limit is {}", name.len(), limits::NAME_BYTES)
        } else if let Ok(name_offset) = self.offset_of(&name) {
            return self.push(ListedMove { from, to, cost, name_offset });
        } else {
            "does not fit in memory".into()
        };
        Err(self.refuse(from, to, &flaw))
    }

    /// Adds a move from `from`, and one back with the same cost and name.
    ///
    /// # Errors
    ///
    /// As for [`add`](Self::add).
    pub fn add_both_ways(&mut self, from: u32, edge: Edge<'_>) -> Result<(), EdgeError> {
        let Edge { to, cost, ref name } = edge;
        self.add(from, Edge::to(to).cost(cost).named(name.as_ref()))?;
        if from == to { Ok(()) } else { self.add(to, Edge { to: from, ..edge }) }
    }

    /// The range, and the number of moves.
    pub fn rules(&self) -> Rules {
        let Span { first, last } = self.range;
        let mut rules = Rules::without_moves(first, last).expect("the range has been checked");
        rules.listed = Some(Listed {
            edges: self.moves.len() as u32,
            name_bytes: self.names.len() as u32,
            highest_cost: self.moves.iter().map(|listed| listed.cost).max().unwrap_or(0),
        });
        rules
    }

    #[inline(always)]
    fn push(&mut self, listed: ListedMove) -> Result<(), EdgeError> {
        if self.moves.len() == limits::EDGES || self.moves.try_reserve(1).is_err() {
            return Err(self.refuse_for_room(listed.from, listed.to));
        }
        self.moves.push(listed);
        Ok(())
    }

    #[cold]
    fn refuse_for_room(&self, from: u32, to: u32) -> EdgeError {
        let flaw = match self.moves.len() {
            limits::EDGES => format!("is one too many; the limit is {} moves", limits::EDGES),
            _ => "does not fit in memory".into(),
        };
        self.refuse(from, to, &flaw)
    }

    #[cold]
    fn refuse(&self, from: u32, to: u32, flaw: &str) -> EdgeError {
        EdgeError { message: format!("the move {} {flaw}", self.naming().pair(from, to)) }
    }

    /// Makes room for moves whose range is not yet known.
    pub(crate) fn anywhere() -> Self {
        let range = Span { first: 0, last: limits::POSITION };
        Self {
            range,
            moves: Vec::new(),
            names: Vec::new(),
            name_offsets: HashMap::new(),
            node_names: NodeNames::None,
            units: Units::AS_GIVEN,
            exact_costs: Vec::new(),
            may_drop_decimals: false,
        }
    }

    pub(crate) fn set_range(&mut self, range: RangeInclusive<u32>) -> Result<(), EdgeError> {
        let refuse = |error: RulesError| EdgeError { message: error.to_string() };
        self.range = Rules::without_moves(*range.start(), *range.end()).map_err(refuse)?.range();
        Ok(())
    }

    /// Where a name lies among the names. A new one is added first.
    fn offset_of(&mut self, name: &str) -> Result<u32, TryReserveError> {
        if name.is_empty() {
            return Ok(UNNAMED);
        }
        if let Some(&offset) = self.name_offsets.get(name) {
            return Ok(offset);
        }
        let mut key = String::new();
        key.try_reserve_exact(name.len())?;
        key.push_str(name);
        self.name_offsets.try_reserve(1)?;
        self.names.try_reserve(1 + name.len())?;
        let offset = self.names.len() as u32;
        self.names.push(name.len() as u8);
        self.names.extend_from_slice(name.as_bytes());
        self.name_offsets.insert(key, offset);
        Ok(offset)
    }
}

impl fmt::Debug for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Edges({})", self.rules())
    }
}

impl fmt::Display for EdgeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl error::Error for EdgeError {}
