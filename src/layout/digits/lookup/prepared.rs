//! What is derived from a table by digits when it is opened, and the single lookups in that.

use core::num::NonZeroU32;

use super::automaton::permutes::Permutes;
use super::automaton::{Automaton, SHORT_TARGETS};
use super::chain::Chain;
use super::matrix;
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
    /// Under the classic moves, pairs with both ends from 1 to this take the shortest code of all.
    /// For any other table it is 0.
    classic_last: u32,
    /// Whether the table is whole, and its rules and range suit the permutes.
    has_permutes: bool,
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
            classic_last: 0,
            has_permutes: false,
            shortcut_positions: 0,
            shortcut_first: part.range.first,
            is_wide: part.range.last >= FLOAT_LIMIT,
        };
        if let Some(automaton) = Automaton::new(&shape, payload) {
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
        let last = self.chain.last_multiple;
        let is_reversed = self.chain.shape.rules.reversed;
        let has_shortcut = match &self.single {
            Single::Automaton(automaton) => {
                self.has_permutes = automaton.doubling_cost == 1 && last < SHORT_TARGETS;
                !is_reversed
            }
            Single::Runs(runs) => !runs.has_middle(),
            Single::Chain => false,
        };
        if has_shortcut {
            self.shortcut_positions = (last + 1).saturating_sub(self.shortcut_first);
        }
        if self.has_permutes && !is_reversed && self.shortcut_first <= 1 {
            self.classic_last = last;
        }
    }

    #[inline(always)]
    pub(super) fn permutes(&self) -> Option<&Permutes> {
        match &self.single {
            Single::Automaton(automaton) if self.has_permutes => Some(&automaton.permutes),
            _ => None,
        }
    }

    /// See `Lookup::shortcut`. A web page loads only one copy.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn shortcut(&self, start: u32, target: u32) -> Option<Option<u32>> {
        let offset = |end: u32| end.wrapping_sub(self.shortcut_first);
        let is_served = || Ord::max(offset(start), offset(target)) < self.shortcut_positions;
        let is_classic = |end: u32| end.wrapping_sub(1) < self.classic_last;
        match &self.single {
            Single::Runs(runs) if is_served() => {
                let ends = self.chain.shape.rules.orient(Pair { start, target });
                let distance =
                    runs.distance_above_zero::<false>(NonZeroU32::new(ends.start)?, ends.target);
                Some((distance < UNREACHABLE.into()).then_some(distance as u32))
            }
            Single::Automaton(automaton) if is_classic(start) && is_classic(target) => {
                Some(Some(automaton.classic_distance(start, target)))
            }
            Single::Automaton(automaton) if is_served() => {
                Some(Some(automaton.distance(start, target)))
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
            Single::Automaton(automaton) => automaton.distance(n, k),
            Single::Runs(runs) => runs.distance(n, k),
            Single::Chain => chain.single(payload, start, target),
        }
    }

    /// At a pair outside the spans, it stops and returns false.
    #[inline(never)]
    pub(super) fn one_by_one(&self, payload: &[u8], batch: Batch<'_>) -> bool {
        let Batch { starts, targets, out, spans } = batch;
        for ((out, &start), &target) in out.iter_mut().zip(starts).zip(targets) {
            *out = match self.shortcut(start, target) {
                Some(distance) => distance.unwrap_or(UNREACHABLE),
                None if spans.start.contains(start) && spans.target.contains(target) => {
                    self.distance(payload, start, target)
                }
                None => return false,
            };
        }
        true
    }
}
