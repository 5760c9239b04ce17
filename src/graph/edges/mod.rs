//! Moves that are listed one by one, for puzzles that no move list can describe.
//!
//! [`Edges`] collects them in any order, with any labels, and checks each against the limits. The
//! files beside this one make those of a grid, and serve the readers of graph files.

#[cfg(feature = "stream")]
mod for_files;
mod grid;

use std::borrow::Cow;
use std::collections::{HashMap, TryReserveError};
use std::ops::RangeInclusive;
use std::{error, fmt};

use super::listing::listed::{ListedMove, UNNAMED};
use super::naming::Naming;
use super::naming::label_set::LabelSet;
use crate::limits;
use crate::rules::{Listed, Rules, RulesError};
use crate::span::Span;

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
    pub(crate) labels: Option<LabelSet>,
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

    /// No moves yet, between nodes with these labels. They get the positions from 0 on, in the
    /// order in which each first occurs. The table stores the labels.
    ///
    /// # Errors
    ///
    /// There is no label, or one is empty or longer than [`limits::LABEL_BYTES`], or there are more
    /// than [`limits::VISITED_POSITIONS`].
    ///
    /// ```
    /// use hideseek::{Edge, Edges, Generator};
    ///
    /// let mut roads = Edges::labelled(["Seoul", "Busan"])?;
    /// let busan = roads.position_of("Busan").unwrap();
    /// roads.add_both_ways(0, Edge::to(busan).cost(325))?;
    /// let table = Generator::listed(&roads).generate()?;
    /// assert_eq!(table.distance(busan, 0)?, Some(325));
    /// assert_eq!(table.label_of(0), Some("Seoul"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn labelled(labels: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, EdgeError> {
        let mut edges = Self::anywhere();
        for label in labels {
            edges.add_label(label.as_ref())?;
        }
        match edges.labels {
            Some(_) => Ok(edges),
            None => Err(EdgeError { message: "there are no labels".into() }),
        }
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

    /// As [`Table::position_of`](crate::Table::position_of).
    pub fn position_of(&self, label: &str) -> Option<u32> {
        self.labels.as_ref()?.view().position_of(label.as_bytes())
    }

    /// As [`Table::label_of`](crate::Table::label_of).
    pub fn label_of(&self, position: u32) -> Option<&str> {
        self.labels.as_ref()?.view().label_of(position)
    }

    /// As [`Table::naming`](crate::Table::naming).
    pub fn naming(&self) -> Naming<'_> {
        self.labels.as_ref().map_or_else(Naming::default, |set| Naming::by_labels(set.view()))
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
            labels: None,
        }
    }

    pub(crate) fn set_range(&mut self, range: RangeInclusive<u32>) -> Result<(), EdgeError> {
        let refuse = |error: RulesError| EdgeError { message: error.to_string() };
        self.range = Rules::without_moves(*range.start(), *range.end()).map_err(refuse)?.range();
        Ok(())
    }

    /// The position of a label. A new one is added first, and the range then ends with it.
    pub(crate) fn add_label(&mut self, label: &str) -> Result<u32, EdgeError> {
        const SHOWN_LETTERS: usize = 40;
        let labels = self.labels.get_or_insert_default();
        let position = labels.add(label).map_err(|flaw| {
            let beginning: String = label.chars().take(SHOWN_LETTERS).collect();
            let rest = if beginning.len() < label.len() { "..." } else { "" };
            EdgeError { message: format!("the label {beginning:?}{rest} {flaw}") }
        })?;
        self.range = Span { first: 0, last: labels.shape().count - 1 };
        Ok(position)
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
