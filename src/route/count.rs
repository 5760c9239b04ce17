//! The number of shortest routes.

use std::collections::{BTreeMap, HashMap};
use std::{fmt, mem};

use num_bigint::BigUint;

use super::Routes;
use crate::table::{QueryError, Table};

/// A number of routes: exact however large, or infinite. It displays in decimal, or as `infinite`.
///
/// ```
/// let count = hideseek::classic().count(0, 100_000)?;
/// assert_eq!((count.to_u64(), count.is_infinite()), (Some(8), false));
/// assert_eq!((count.to_string(), count.to_le_bytes()), ("8".into(), Some(vec![8])));
/// # Ok::<(), hideseek::QueryError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RouteCount(Option<BigUint>);

impl RouteCount {
    /// Whether a shortest route can go round a cycle of free moves.
    pub fn is_infinite(&self) -> bool {
        self.0.is_none()
    }

    /// The number, unless it is too large or infinite.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.as_ref()?.try_into().ok()
    }

    /// The number in base 256, lowest digit first, unless it is infinite.
    pub fn to_le_bytes(&self) -> Option<Vec<u8>> {
        self.0.as_ref().map(BigUint::to_bytes_le)
    }
}

impl fmt::Display for RouteCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(number) => number.fmt(f),
            None => f.pad("infinite"),
        }
    }
}

impl Table<'_> {
    /// The number of move sequences that are shortest routes from `start` to `target`; 0 if there
    /// is no route. It visits only the positions that lie on such a route.
    ///
    /// # Errors
    ///
    /// A position is outside the range, or the table is damaged.
    ///
    /// ```
    /// // `+1` and `*2` are two routes.
    /// assert_eq!(hideseek::classic().count(1, 2)?.to_u64(), Some(2));
    /// # Ok::<(), hideseek::QueryError>(())
    /// ```
    pub fn count(&self, start: u32, target: u32) -> Result<RouteCount, QueryError> {
        let mut counter = Counter {
            routes: Routes { table: self, target },
            waiting: BTreeMap::new(),
            arrived: BigUint::ZERO,
        };
        if let Some(distance) = self.distance(start, target)? {
            counter.waiting.insert((distance, start), 1_u8.into());
        }
        let has_free_moves = self.rules().moves().iter().any(|step| step.cost() == 0);
        while let Some((&(distance, position), _)) = counter.waiting.last_key_value() {
            if !has_free_moves {
                counter.pass_on(position, distance)?;
                continue;
            }
            let Some(order) = counter.order_of_level(distance) else { return Ok(RouteCount(None)) };
            order.into_iter().try_for_each(|position| counter.pass_on(position, distance))?;
        }
        Ok(RouteCount(Some(counter.arrived)))
    }
}

/// Pushes counts from the start towards the target, furthest positions first.
struct Counter<'a> {
    routes: Routes<'a>,
    /// The ways to reach a position, by its remaining distance and the position.
    waiting: BTreeMap<(u32, u32), BigUint>,
    arrived: BigUint,
}

impl Counter<'_> {
    /// Hands the ways to reach `position`, which are all known by now, to the positions after it.
    fn pass_on(&mut self, position: u32, distance: u32) -> Result<(), QueryError> {
        let mut ways = self.waiting.remove(&(distance, position)).unwrap_or_default();
        let mut moves = self.routes.moves_from(position, distance).peekable();
        if self.routes.ends_at(position, distance) {
            self.arrived += &ways;
        } else if moves.peek().is_none() {
            return Err(self.routes.stuck_at(position));
        }
        while let Some((step, next)) = moves.next() {
            let total = self.waiting.entry((distance - step.cost(), next)).or_default();
            if moves.peek().is_none() && *total == BigUint::ZERO {
                *total = mem::take(&mut ways);
            } else {
                *total += &ways;
            }
        }
        Ok(())
    }

    /// The positions at `distance`, each before all that it reaches for free; `None` on a cycle.
    fn order_of_level(&self, distance: u32) -> Option<Vec<u32>> {
        enum Visit {
            Enter(u32),
            Leave(u32),
        }
        let waiting = self.waiting.range((distance, 0)..);
        let mut stack: Vec<Visit> =
            waiting.map(|(&(_, position), _)| Visit::Enter(position)).collect();
        let mut has_left: HashMap<u32, bool> = HashMap::new();
        let mut order = Vec::new();
        while let Some(visit) = stack.pop() {
            match visit {
                Visit::Leave(position) => {
                    has_left.insert(position, true);
                    order.push(position);
                }
                Visit::Enter(position) if has_left.contains_key(&position) => {}
                Visit::Enter(position) => {
                    has_left.insert(position, false);
                    stack.push(Visit::Leave(position));
                    for (step, next) in self.routes.moves_from(position, distance) {
                        match has_left.get(&next) {
                            Some(false) => return None,
                            None if step.cost() == 0 => stack.push(Visit::Enter(next)),
                            _ => {}
                        }
                    }
                }
            }
        }
        order.reverse();
        Some(order)
    }
}
