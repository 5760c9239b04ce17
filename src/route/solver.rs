//! Answers pairs with a table or without one.
//!
//! Streams and the command take a [`Solver`], so that they work alike for rules that can have no
//! table, and for a single pair that is not worth one.

use std::fmt;
use std::ops::RangeInclusive;

#[cfg(feature = "count")]
use super::count::{RouteCount, count};
use super::path::Path;
use super::routes::Routes;
#[cfg(feature = "generate")]
use super::search::{Found, Search, Wanted};
use super::visits::Allowance;
use crate::bytes::UNREACHABLE;
#[cfg(feature = "generate")]
use crate::graph::listing::Listing;
use crate::graph::{Direction, Graph};
use crate::pair::Pair;
use crate::rules::{Move, Rules};
use crate::span::Span;
use crate::table::{QueryError, Table};

/// Answers pairs from a [`Table`], or by one search for each, which suits a few pairs or rules
/// that can have no table. Both ways give the same distances and counts. They give the same route
/// too, unless free moves make so many ties that the search settles for those that it has seen.
///
/// ```
/// use hideseek::{Rules, Solver};
///
/// assert_eq!(Solver::from(hideseek::classic()).distance(5, 17)?, Some(4));
/// let rules = Rules::new("*2,*10+1", 1..=1_000_000_000)?;
/// assert_eq!(Solver::searching(&rules).unwrap().distance(100, 40_021)?, Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    pub(crate) graph: Graph<'a>,
    /// The starts and the targets that it answers for.
    pub(crate) spans: Pair<Span>,
    method: Method<'a>,
    allowance: Allowance<'a>,
}

#[derive(Clone, Copy)]
enum Method<'a> {
    Table(&'a Table<'a>),
    #[cfg(feature = "generate")]
    Search,
}

impl<'a> From<&'a Table<'a>> for Solver<'a> {
    fn from(table: &'a Table<'a>) -> Self {
        Self {
            graph: table.graph(),
            spans: table.description.header.part.spans(),
            method: Method::Table(table),
            allowance: None,
        }
    }
}

impl<'a> Solver<'a> {
    /// Searches for each pair, up to [`limits::SEARCHED_POSITIONS`](crate::limits). `None` for
    /// the rules of listed moves, which only their table holds.
    #[cfg(feature = "generate")]
    pub fn searching(rules: &'a Rules) -> Option<Self> {
        let solver = || Self {
            graph: Graph::new(rules, Listing::EMPTY),
            spans: Pair::both(rules.range()),
            method: Method::Search,
            allowance: None,
        };
        rules.listed.is_none().then(solver)
    }

    /// Bounds the work of its searches, routes and counts. The positions that they visit are taken
    /// from `allowance`, and once that is 0 they fail with [`QueryError::TooManyPositions`]. A
    /// thousand or so are always allowed.
    pub fn with_allowance(self, allowance: &'a std::sync::atomic::AtomicUsize) -> Self {
        Self { allowance: Some(allowance), ..self }
    }

    /// Whether its searches are those of [band](crate::Layout::Band) rules, which are quick on any
    /// range.
    pub fn has_bands(&self) -> bool {
        crate::rules::band::BandRules::of(self.rules()).is_some()
    }

    /// The rules that it answers for.
    pub fn rules(&self) -> &'a Rules {
        self.graph.rules
    }

    /// The table, unless it searches.
    pub fn table(&self) -> Option<&'a Table<'a>> {
        match self.method {
            Method::Table(table) => Some(table),
            #[cfg(feature = "generate")]
            Method::Search => None,
        }
    }

    /// As [`Table::starts`].
    pub fn starts(&self) -> RangeInclusive<u32> {
        self.spans.start.range()
    }

    /// As [`Table::targets`].
    pub fn targets(&self) -> RangeInclusive<u32> {
        self.spans.target.range()
    }

    /// Each move from `position` to another position of the range, and where it leads.
    pub fn moves_from(&self, position: u32) -> impl Iterator<Item = (Move, u32)> + use<'a> {
        self.graph.neighbours(Direction::Forwards, position).map(|other| (other.by, other.position))
    }

    /// As [`Table::name_of`].
    pub fn name_of(&self, step: Move) -> Option<&'a str> {
        self.graph.name(step)
    }

    /// As [`Table::distance`].
    ///
    /// # Errors
    ///
    /// A position is outside the range or the part, or a search passes a limit.
    pub fn distance(&self, start: u32, target: u32) -> Result<Option<u32>, QueryError> {
        match self.method {
            Method::Table(table) => table.distance(start, target),
            #[cfg(feature = "generate")]
            Method::Search => {
                let found = self.search(Pair { start, target }, Wanted::Distance)?;
                Ok(found.map(|found| found.routes.distance))
            }
        }
    }

    /// As [`Table::distances_into`].
    ///
    /// # Errors
    ///
    /// As for [`distance`](Self::distance), or the lengths differ.
    pub fn distances_into(
        &self,
        starts: &[u32],
        targets: &[u32],
        out: &mut [u32],
    ) -> Result<(), QueryError> {
        if let Some(table) = self.table() {
            return table.distances_into(starts, targets, out);
        }
        QueryError::check_lengths(starts, targets, out)?;
        for (index, (&start, &target)) in starts.iter().zip(targets).enumerate() {
            self.check_pair(Pair { start, target }, Some(index))?;
            out[index] = self.distance(start, target)?.unwrap_or(UNREACHABLE);
        }
        Ok(())
    }

    /// As [`Table::path`].
    ///
    /// # Errors
    ///
    /// As for [`distance`](Self::distance).
    pub fn path(&self, start: u32, target: u32) -> Result<Option<Path<'a>>, QueryError> {
        let pair = Pair { start, target };
        let routes = match self.method {
            Method::Table(table) => Routes::in_table(table, pair, self.allowance)?,
            #[cfg(feature = "generate")]
            Method::Search => self.search(pair, Wanted::OneRoute)?.map(|found| found.routes),
        };
        Ok(routes.map(Path::new))
    }

    /// As [`Table::count`].
    ///
    /// # Errors
    ///
    /// As for [`distance`](Self::distance) and [`Table::count`].
    #[cfg(feature = "count")]
    pub fn count(&self, start: u32, target: u32) -> Result<RouteCount, QueryError> {
        let pair = Pair { start, target };
        match self.method {
            Method::Table(table) => count(Routes::in_table(table, pair, self.allowance)?),
            #[cfg(feature = "generate")]
            Method::Search => self.count_by_search(pair),
        }
    }

    /// Ties without end usually come from a cycle of free moves, which a few of them already show.
    #[cfg(all(feature = "count", feature = "generate"))]
    fn count_by_search(&self, pair: Pair) -> Result<RouteCount, QueryError> {
        let found = self.search(pair, Wanted::OneRoute)?;
        let lacks_ties = found.as_ref().is_some_and(|found| found.lacks_ties);
        let at_least = count(found.map(|found| found.routes))?;
        if !lacks_ties || at_least.is_infinite() {
            return Ok(at_least);
        }
        count(self.search(pair, Wanted::AllRoutes)?.map(|found| found.routes))
    }

    #[cfg(feature = "generate")]
    fn search(&self, pair: Pair, wanted: Wanted) -> Result<Option<Found<'a>>, QueryError> {
        self.check_pair(pair, None)?;
        Search { graph: self.graph, pair, wanted, allowance: self.allowance }.run()
    }

    fn check_pair(&self, pair: Pair, index: Option<usize>) -> Result<(), QueryError> {
        QueryError::check_pair(self.rules(), self.spans, pair, index)
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("rules", self.rules()).field("table", &self.table()).finish()
    }
}
