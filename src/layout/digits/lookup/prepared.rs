//! What is derived from a table by digits when it is opened, and the single lookups in that.

use core::num::NonZeroU32;

use super::automaton::{Automaton, SHORT_TARGETS};
use super::chain::Chain;
use super::matrix;
use super::passes::FEW_FORMS;
use super::pricing::{ANY_COSTS, FREE_DOUBLING, Pricing, UNIT_DOUBLING};
use super::runs::Runs;
use super::shuffles::Shuffles;
use crate::bytes::UNREACHABLE;
use crate::layout::digits::shape::DigitShape;
use crate::layout::shared::batch::Batch;
use crate::layout::shared::floats::FLOAT_LIMIT;
use crate::layout::shared::walks::Price;
use crate::pair::Pair;
use crate::part::Part;

/// The fastest way in which a table can answer one pair.
#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "the reader has no allocator")]
#[repr(u8)]
pub(super) enum Single {
    Automaton(Automaton),
    Runs(Runs),
    Chain,
}

#[derive(Clone, Copy)]
pub(crate) struct DigitLookup {
    pub(super) chain: Chain,
    pub(super) single: Single,
    pub(super) shuffles: Option<Shuffles>,
    /// What the shuffles count in.
    pub(super) unit: Price,
    pub(super) pricing: Pricing,
    /// Under the classic moves, pairs with both ends below this take the shortest code of all. For
    /// any other table it is 0.
    classic_end: u32,
    /// The shortcut serves pairs with both ends among so many positions from `shortcut_first` on.
    shortcut_positions: u32,
    shortcut_first: u32,
    /// Whether the range has positions that an `f32` cannot hold.
    pub(super) is_wide: bool,
}

impl DigitLookup {
    pub const fn new(shape: DigitShape, part: Part, payload: &[u8]) -> Self {
        let chain = Chain::new(shape, part.range.last);
        let unit = matrix::unit(&shape.rules);
        let doubles = shape.base == 2 && shape.bands > 1;
        let shuffles = if doubles { Shuffles::new(&shape, payload, unit) } else { None };

        let has_unit_steps = matches!((shape.rules.up, shape.rules.down), (Some(1), Some(1)));
        let fits_bytes = matches!(shuffles, Some(Shuffles { in_bytes: true, .. }));
        let pricing = match shape.multiply_cost {
            Some(0) if has_unit_steps && fits_bytes => FREE_DOUBLING,
            Some(1) if has_unit_steps && fits_bytes => UNIT_DOUBLING,
            _ => ANY_COSTS,
        };
        let mut lookup = Self {
            chain,
            single: Single::Runs(Runs::BLANK),
            shuffles,
            unit: Price::new(Some(unit)),
            pricing,
            classic_end: 0,
            shortcut_positions: 0,
            shortcut_first: part.range.first,
            is_wide: part.range.last >= FLOAT_LIMIT,
        };
        if pricing != ANY_COSTS
            && let Some(automaton) = Automaton::new(&shape, payload)
        {
            lookup.single = Single::Automaton(automaton);
        } else if let Single::Runs(runs) = &mut lookup.single
            && !runs.fill(&shape, payload, unit, part.range.last)
        {
            lookup.single = Single::Chain;
        }
        if part.is_whole() {
            lookup.open_shortcut();
        }
        lookup
    }

    const fn open_shortcut(&mut self) {
        let chain = &self.chain;
        let has_shortcut = match &self.single {
            Single::Automaton(_) => {
                !chain.shape.rules.reversed && chain.last_multiple < SHORT_TARGETS
            }
            Single::Runs(runs) => !runs.has_middle(),
            Single::Chain => false,
        };
        let end = if has_shortcut { chain.last_multiple + 1 } else { 0 };
        self.shortcut_positions = end.saturating_sub(self.shortcut_first);
        if self.pricing == UNIT_DOUBLING && self.shortcut_first == 0 {
            self.classic_end = end;
        }
    }

    /// See `Lookup::shortcut`. A web page loads only one copy.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn shortcut(&self, start: u32, target: u32) -> Option<Option<u32>> {
        let offset = |end: u32| end.wrapping_sub(self.shortcut_first);
        let is_served = || Ord::max(offset(start), offset(target)) < self.shortcut_positions;
        match &self.single {
            Single::Runs(runs) if is_served() => {
                let ends = self.chain.shape.rules.orient(Pair { start, target });
                let distance =
                    runs.distance_above_zero::<false>(NonZeroU32::new(ends.start)?, ends.target);
                Some((distance < UNREACHABLE.into()).then_some(distance as u32))
            }
            Single::Automaton(automaton) if Ord::max(start, target) < self.classic_end => {
                Some(Some(automaton.distance::<false>(start, target, UNIT_DOUBLING)))
            }
            Single::Automaton(automaton) if is_served() => {
                Some(Some(automaton.distance::<false>(start, target, self.pricing)))
            }
            _ => None,
        }
    }

    #[inline(never)]
    pub fn distance(&self, payload: &[u8], start: u32, target: u32) -> u32 {
        let chain = &self.chain;
        let Pair { start: n, target: k } = chain.shape.rules.orient(Pair { start, target });
        match &self.single {
            _ if k > chain.last_multiple => chain.single(payload, start, target),
            Single::Automaton(automaton) if chain.last_multiple < SHORT_TARGETS => {
                automaton.distance::<false>(n, k, self.pricing)
            }
            Single::Automaton(automaton) => automaton.distance::<true>(n, k, self.pricing),
            Single::Runs(runs) => runs.distance(n, k),
            Single::Chain => chain.single(payload, start, target),
        }
    }

    #[inline(never)]
    pub(super) fn one_by_one(&self, payload: &[u8], mut batch: Batch<'_>) -> bool {
        let highest = Ord::max(batch.spans.start.last, batch.spans.target.last);
        if let Single::Automaton(automaton) = &self.single
            && highest < self.classic_end
            && !FEW_FORMS
        {
            return batch.one_by_one(|n, k| automaton.distance::<false>(n, k, UNIT_DOUBLING));
        }
        batch.one_by_one(|start, target| match self.shortcut(start, target) {
            Some(distance) => distance.unwrap_or(UNREACHABLE),
            None => self.distance(payload, start, target),
        })
    }
}
