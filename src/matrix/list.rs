//! A list of nodes, such as the targets among which the nearby ones are chosen.

use std::borrow::Cow;
use std::ops::Range;

use crate::memory::with_room;
use crate::span::Span;
use crate::table::QueryError;

#[derive(Clone, Copy)]
pub(crate) enum List<'a> {
    Listed(&'a [u32]),
    /// Consecutive positions, which may be too many to list.
    #[cfg_attr(not(feature = "stream"), allow(dead_code, reason = "only a stream has them"))]
    Run(Span),
}

impl<'a> List<'a> {
    pub fn len(self) -> usize {
        match self {
            Self::Listed(positions) => positions.len(),
            Self::Run(span) => span.len() as usize,
        }
    }

    pub fn get(self, indices: Range<usize>) -> Cow<'a, [u32]> {
        match self {
            Self::Listed(positions) => positions[indices].into(),
            Self::Run(span) => indices.map(|index| span.first + index as u32).collect(),
        }
    }

    pub fn position(self, index: usize) -> u32 {
        match self {
            Self::Listed(positions) => positions[index],
            Self::Run(span) => span.first + index as u32,
        }
    }
}

/// Finds the indices at which the targets have a position.
pub(super) struct TargetIndex<'a> {
    targets: List<'a>,
    /// The indices by rising position, unless the targets are in that order themselves.
    order: Option<Vec<u32>>,
}

impl<'a> TargetIndex<'a> {
    pub fn new(targets: List<'a>) -> Result<Self, QueryError> {
        let order = match targets {
            List::Listed(positions) if !positions.is_sorted() => {
                let mut order = with_room(positions.len()).map_err(|_| QueryError::OutOfMemory)?;
                order.extend(0..positions.len() as u32);
                order.sort_unstable_by_key(|&index| (positions[index as usize], index));
                Some(order)
            }
            _ => None,
        };
        Ok(Self { targets, order })
    }

    /// Lowest first.
    #[inline]
    pub fn indices_of(&self, position: u32) -> impl Iterator<Item = u32> {
        let position_at = |index: u32| self.targets.position(index as usize);
        let first = match (self.targets, &self.order) {
            (_, Some(order)) => order.partition_point(|&index| position_at(index) < position),
            (List::Listed(positions), None) => positions.partition_point(|&other| other < position),
            (List::Run(span), None) => position.saturating_sub(span.first) as usize,
        };
        let index_at =
            |place: usize| self.order.as_ref().map_or(place as u32, |order| order[place]);
        (first..self.targets.len())
            .map(index_at)
            .take_while(move |&index| position_at(index) == position)
    }
}
