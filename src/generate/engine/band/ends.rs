//! The two ends of one band, and what their distances imply for the starts between them.

use crate::format::band::BandRules;
use crate::limits;

/// The distance where there is no route. Sums saturate, and no real one comes near it.
pub(super) const NO_ROUTE: u64 = u64::MAX;

/// The cost of a step in each direction, or `NO_ROUTE`.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    up: u64,
    down: u64,
}

impl Steps {
    pub fn new(rules: &BandRules) -> Self {
        Self {
            up: rules.up.map_or(NO_ROUTE, u64::from),
            down: rules.down.map_or(NO_ROUTE, u64::from),
        }
    }

    /// The cost of walking up from `from` to `to` and going on from there.
    #[inline(always)]
    pub fn up_to(self, from: u32, to: End) -> u64 {
        self.up.saturating_mul((to.position - from) as u64).saturating_add(to.distance)
    }

    /// The cost of walking down from `from` to `to` and going on from there.
    #[inline(always)]
    pub fn down_to(self, from: u32, to: End) -> u64 {
        self.down.saturating_mul((from - to.position) as u64).saturating_add(to.distance)
    }

    fn via(self, from: u32, to: End) -> u64 {
        if from <= to.position { self.up_to(from, to) } else { self.down_to(from, to) }
    }
}

/// A start, and its distance to the target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct End {
    pub position: u32,
    pub distance: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Ends {
    pub high: End,
    pub low: End,
}

impl Ends {
    /// The same ends with other distances, high then low.
    pub fn with(&self, [high, low]: [u64; 2]) -> Self {
        Self { high: End { distance: high, ..self.high }, low: End { distance: low, ..self.low } }
    }

    /// What the lookup answers for `start`.
    pub fn distance(&self, steps: Steps, start: u32) -> u64 {
        steps.via(start, self.high).min(steps.via(start, self.low))
    }

    /// What the lookup answers at the two ends. These decide all its other answers in the band.
    pub fn answers(&self, steps: Steps) -> [u64; 2] {
        [self.high, self.low].map(|end| self.distance(steps, end.position))
    }

    /// The values to store, if they fit below `gap`. An end whose best route is the walk to the
    /// other end adds nothing, so it becomes a gap rather than widen the whole table.
    #[inline(always)]
    pub fn values(&self, steps: Steps, gap: u64) -> Option<[u64; 2]> {
        let Self { high, low } = *self;
        if high.distance < gap && low.distance < gap {
            Some([high.distance, low.distance])
        } else if high.distance < gap && low.distance == steps.via(low.position, high) {
            Some([high.distance, gap])
        } else if low.distance < gap && high.distance == steps.via(high.position, low) {
            Some([gap, low.distance])
        } else {
            (high.distance == NO_ROUTE && low.distance == NO_ROUTE).then_some([gap, gap])
        }
    }

    /// A start in the band, or 0 beside it, whose distance is past the limit.
    pub fn too_far(&self, steps: Steps, min: u32) -> Option<u32> {
        let (low, high) = (self.low.position, self.high.position);
        if high < low {
            return None;
        }
        // The longest distance is at an end, next to one, or where the two walks cost the same.
        let (mut by_low, mut by_high) = (low, high);
        while by_high - by_low > 1 {
            let middle = by_low.midpoint(by_high);
            let low_is_better = steps.down_to(middle, self.low) < steps.up_to(middle, self.high);
            *(if low_is_better { &mut by_low } else { &mut by_high }) = middle;
        }
        let zero = if low == 1 { min } else { low };
        [zero, low, high.min(low + 1), by_low, by_high, low.max(high - 1), high]
            .into_iter()
            .find(|&start| is_too_far(self.distance(steps, start)))
    }
}

pub(super) fn is_too_far(distance: u64) -> bool {
    distance > limits::DISTANCE.into() && distance != NO_ROUTE
}
