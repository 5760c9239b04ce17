//! Searches for the matrices of a table by digits.
//!
//! A *ladder* is a small graph with one *rung* more than a chunk has digits. Rung `j` holds the
//! positions from `q * b^j` to `(q + 1) * b^j`, for any `q`. Steps lead along a rung, and a
//! multiplication leads to the next. The distances from the two positions of the first rung to
//! those of the last are the entries of the matrices.

use crate::layout::digits::shape::{Costs, DigitShape, Matrix};
use crate::search::band::windows::LANES;
use crate::search::{Adjacency, Sweep};

/// The matrix for each value of a chunk of `digits` digits, in order.
pub(super) fn search_matrices(shape: &DigitShape, digits: u32) -> Vec<Matrix> {
    let base = shape.base as usize;
    let mut ladder = Adjacency::default();
    for rung in 0..=digits {
        let first = ladder.nodes();
        let last = first + base.pow(rung);
        for node in first..=last {
            if let Some(up) = shape.rules.up.filter(|_| node < last) {
                ladder.link(node + 1, up.into());
            }
            if let Some(down) = shape.rules.down.filter(|_| node > first) {
                ladder.link(node - 1, down.into());
            }
            if rung < digits {
                // The lookup adds what the multiplications cost.
                ladder.link(last + 1 + (node - first) * base, 0);
            }
            ladder.end_node();
        }
    }
    // Two lanes would do, but this width of the search is compiled anyway.
    let mut sweep = Sweep::<u32, LANES>::default();
    sweep.run(&ladder, 0..2);
    let costs_to = |node: usize| {
        let [from_floor, from_above, ..] = *sweep.distances(node);
        Costs { from_floor, from_above }
    };
    let last_node = ladder.nodes() - 1;
    let floors = last_node - base.pow(digits)..last_node;
    floors
        .map(|floor| Matrix { to_floor: costs_to(floor), to_above: costs_to(floor + 1) })
        .collect()
}
