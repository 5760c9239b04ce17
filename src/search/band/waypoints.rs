//! What the distances at the two ends of a band imply for the starts between them.
//!
//! A *waypoint* is a position whose distance to the target is known, so that a start can walk to it
//! and go on from there. Distances here have 64 bits, so those past the limit can still be told
//! from no route at all.

use crate::rules::band::{BandEnds, BandRules};

/// The cost of a missing step, and the distance where there is no route. Sums saturate to it, and
/// no real distance comes near it.
pub(crate) const INFINITE: u64 = u64::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Waypoint {
    pub position: u32,
    pub distance: u64,
}

/// The cost of one step in each direction.
#[derive(Clone, Copy)]
pub(crate) struct Steps {
    up: u64,
    down: u64,
}

impl Steps {
    pub fn new(rules: &BandRules) -> Self {
        Self {
            up: rules.up.map_or(INFINITE, u64::from),
            down: rules.down.map_or(INFINITE, u64::from),
        }
    }

    /// The cost of walking up from `from` to `to` and going on from there.
    #[inline(always)]
    pub fn up_to(self, from: u32, to: Waypoint) -> u64 {
        self.up.saturating_mul((to.position - from) as u64).saturating_add(to.distance)
    }

    /// The cost of walking down from `from` to `to` and going on from there.
    #[inline(always)]
    pub fn down_to(self, from: u32, to: Waypoint) -> u64 {
        self.down.saturating_mul((from - to.position) as u64).saturating_add(to.distance)
    }

    fn via(self, from: u32, to: Waypoint) -> u64 {
        if from <= to.position { self.up_to(from, to) } else { self.down_to(from, to) }
    }
}

impl BandEnds<Waypoint> {
    /// What the lookup answers for `start`, if the cell holds these distances.
    pub(crate) fn distance(&self, steps: Steps, start: u32) -> u64 {
        steps.via(start, self.high).min(steps.via(start, self.low))
    }

    pub(crate) fn distances(&self) -> BandEnds<u64> {
        BandEnds { high: self.high.distance, low: self.low.distance }
    }

    /// Whether a cell that holds `others` instead would give the same answers. The answers at the
    /// two ends decide all those between, so only they are compared.
    pub(crate) fn answers_like(&self, steps: Steps, others: BandEnds<u64>) -> bool {
        let other = Self {
            high: Waypoint { distance: others.high, ..self.high },
            low: Waypoint { distance: others.low, ..self.low },
        };
        let agrees_at = |start: u32| self.distance(steps, start) == other.distance(steps, start);
        agrees_at(self.high.position) && agrees_at(self.low.position)
    }

    /// The values to store, if they fit below `gap`. An end whose best route is the walk to the
    /// other end adds nothing, so it becomes a gap rather than widen the whole table.
    #[inline(always)]
    pub(crate) fn stored_values(&self, steps: Steps, gap: u64) -> Option<BandEnds<u64>> {
        let Self { high, low } = *self;
        if high.distance < gap && low.distance < gap {
            Some(self.distances())
        } else if high.distance < gap && low.distance == steps.via(low.position, high) {
            Some(BandEnds { high: high.distance, low: gap })
        } else if low.distance < gap && high.distance == steps.via(high.position, low) {
            Some(BandEnds { high: gap, low: low.distance })
        } else if high.distance == INFINITE && low.distance == INFINITE {
            Some(BandEnds { high: gap, low: gap })
        } else {
            None
        }
    }
}
