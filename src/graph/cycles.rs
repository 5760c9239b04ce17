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

/// The listing is sound, and its moves lie within `range`. One that stays in place is no cycle.
pub(crate) fn has_free_cycle(listing: Listing<'_>, range: Span) -> Result<bool, TryReserveError> {
    let is_free = |listed: &ListedMove| listed.cost == 0 && listed.from != listed.to;
    let place = |position: u32| (position - range.first) as usize;
    let mut arrivals = filled(0_u32, range.len() as usize)?;
    let mut moves_left = 0;
    listing.for_each_move(|listed| {
        arrivals[place(listed.to)] += u32::from(is_free(&listed));
        moves_left += usize::from(is_free(&listed));
    });
    if moves_left == 0 {
        return Ok(false);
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
    Ok(moves_left > 0)
}

#[cfg(all(test, feature = "generate"))]
mod tests {
    use super::*;
    use crate::{Edge, Edges, Generator};

    /// Each move is written as from, to and cost.
    fn has_cycle(moves: &[[u32; 3]]) -> bool {
        let mut edges = Edges::new(1..=9).unwrap();
        for &[from, to, cost] in moves {
            edges.add(from, Edge::to(to).cost(cost)).unwrap();
        }
        let table = Generator::listed(&edges).generate().unwrap();
        has_free_cycle(table.listing(), table.rules().range()).unwrap()
    }

    #[test]
    fn listed_moves_have_a_free_cycle_only_if_they_really_do() {
        assert!(!has_cycle(&[[1, 2, 1], [2, 1, 1]]));
        assert!(!has_cycle(&[[1, 2, 0], [2, 1, 1], [3, 3, 0]]));
        assert!(!has_cycle(&[[5, 9, 0], [9, 2, 0], [9, 2, 0], [5, 2, 0]]));
        assert!(has_cycle(&[[1, 2, 0], [2, 1, 0]]));
        assert!(has_cycle(&[[1, 5, 0], [5, 9, 0], [9, 2, 0], [2, 5, 0]]));
    }
}
