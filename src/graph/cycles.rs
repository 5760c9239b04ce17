//! Finds out whether listed moves that cost nothing form a cycle.
//!
//! If they do, following the next move could go round it for ever. Wrong distances could also
//! satisfy every equation of a proof by leaning on each other round it.

use std::collections::TryReserveError;

use super::listing::Listing;
use super::listing::listed::ListedMove;
use crate::memory::{filled, with_room};
use crate::pair::End;
use crate::span::Span;

/// How the free moves lie. One that stays in place does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FreeRuns {
    /// No free move leads to another.
    Single,
    /// Some lead to others, but never back.
    Chain,
    Cycle,
}

/// The listing is sound, and its moves lie within `range`.
pub(crate) fn free_runs(listing: Listing<'_>, range: Span) -> Result<FreeRuns, TryReserveError> {
    let is_free = |listed: &ListedMove| listed.cost == 0 && listed.from != listed.to;
    let place = |position: u32| (position - range.first) as usize;
    let mut arrivals = filled(0_u32, range.len() as usize)?;
    let mut moves_left = 0;
    listing.for_each_move(|listed| {
        arrivals[place(listed.to)] += u32::from(is_free(&listed));
        moves_left += usize::from(is_free(&listed));
    });
    if moves_left == 0 {
        return Ok(FreeRuns::Single);
    }
    let mut has_chain = false;
    listing
        .for_each_move(|listed| has_chain |= is_free(&listed) && arrivals[place(listed.from)] > 0);
    if !has_chain {
        return Ok(FreeRuns::Single);
    }

    // A position that no free move leads to is on no cycle, and nor are its own free moves. Those
    // are taken away until none is left, or until every one that is left has another before it.
    let mut cleared = with_room(arrivals.len())?;
    cleared.extend(range.range().filter(|&position| arrivals[place(position)] == 0));
    while let Some(position) = cleared.pop() {
        for ListedMove { to, .. } in listing.moves_at(End::Start, position).filter(is_free) {
            moves_left -= 1;
            arrivals[place(to)] -= 1;
            if arrivals[place(to)] == 0 {
                cleared.push(to);
            }
        }
    }
    Ok(if moves_left > 0 { FreeRuns::Cycle } else { FreeRuns::Chain })
}

#[cfg(all(test, feature = "generate"))]
mod tests {
    use super::*;
    use crate::{Edge, Edges, Generator};

    /// Each move is written as from, to and cost.
    fn runs_of(moves: &[[u32; 3]]) -> FreeRuns {
        let mut edges = Edges::new(1..=9).unwrap();
        for &[from, to, cost] in moves {
            edges.add(from, Edge::to(to).cost(cost)).unwrap();
        }
        let table = Generator::listed(&edges).generate().unwrap();
        free_runs(table.listing(), table.rules().range()).unwrap()
    }

    #[test]
    fn listed_moves_have_a_free_cycle_only_if_they_really_do() {
        assert_eq!(runs_of(&[[1, 2, 1], [2, 1, 1]]), FreeRuns::Single);
        assert_eq!(runs_of(&[[1, 2, 0], [2, 1, 1], [3, 3, 0]]), FreeRuns::Single);
        assert_eq!(runs_of(&[[5, 9, 0], [9, 2, 0], [9, 2, 0], [5, 2, 0]]), FreeRuns::Chain);
        assert_eq!(runs_of(&[[1, 2, 0], [2, 1, 0]]), FreeRuns::Cycle);
        assert_eq!(runs_of(&[[1, 5, 0], [5, 9, 0], [9, 2, 0], [2, 5, 0]]), FreeRuns::Cycle);
    }
}
