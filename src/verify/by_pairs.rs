//! Checks a table of digits one pair at a time, for a sample or for a range too wide to hold a row.
//!
//! Each pair is checked in two unrelated ways. Both lookups must give what a recursion finds. And
//! the answer must satisfy the pair's equation, which takes nothing from the arithmetic of the
//! rules but where each move leads.

use super::arithmetic::Arithmetic;
use super::proof::{Proof, compare, if_reachable};
use super::report::VerifyError;
use super::sampling::anywhere;
use crate::graph::{Direction, Graph, Neighbour};
use crate::pair::Pair;

const PAIRS_PER_JOB: u64 = 1 << 12;

impl<Single: Fn(Pair) -> u32 + Sync> Proof<'_, Single> {
    pub fn by_pairs(&self, arithmetic: &Arithmetic) -> Result<(), VerifyError> {
        let count = self.sampled.unwrap_or(self.window.start.len() * self.window.target.len());
        let graph = self.table.graph();
        self.in_jobs(count.div_ceil(PAIRS_PER_JOB), |(): &mut (), job| {
            let indices = job * PAIRS_PER_JOB..count.min((job + 1) * PAIRS_PER_JOB);
            let pairs: Vec<Pair> = indices.map(|index| self.pair_at(index)).collect();
            let starts: Vec<u32> = pairs.iter().map(|pair| pair.start).collect();
            let targets: Vec<u32> = pairs.iter().map(|pair| pair.target).collect();
            let mut batch = vec![0; pairs.len()];
            let answered = self.table.distances_into(&starts, &targets, &mut batch);
            answered.expect("the table holds the window");
            for (pair, found) in pairs.into_iter().zip(batch) {
                let expected = arithmetic.distance(pair);
                compare(pair, expected, found)?;
                compare(pair, expected, (self.single)(pair))?;
                // Digits hold every pair, so a neighbour may lie outside the table's part.
                check_equation(graph, pair, found, |next| self.table.look_up(next, pair.target))?;
            }
            Ok(())
        })
    }

    fn pair_at(&self, index: u64) -> Pair {
        let Pair { start: starts, target: targets } = self.window;
        if self.sampled.is_some() {
            return Pair {
                start: anywhere(starts, 2 * index),
                target: anywhere(targets, 2 * index + 1),
            };
        }
        Pair {
            start: starts.first + (index % starts.len()) as u32,
            target: targets.first + (index / starts.len()) as u32,
        }
    }
}

/// Checks that `found` is 0 at the target, and elsewhere the least sum of a move's cost and what
/// `remains` after that move.
fn check_equation(
    graph: Graph<'_>,
    Pair { start, target }: Pair,
    found: u32,
    remains: impl Fn(u32) -> u32,
) -> Result<(), VerifyError> {
    let through = |Neighbour { by, position }: Neighbour| {
        Some(u64::from(by.cost()) + u64::from(if_reachable(remains(position))?))
    };
    let least = if start == target {
        Some(0)
    } else {
        graph.neighbours(Direction::Forwards, start).filter_map(through).min()
    };
    let found = if_reachable(found);
    if least == found.map(u64::from) {
        return Ok(());
    }
    Err(VerifyError::Contradiction { start, target, found, through_moves: least })
}

#[cfg(all(test, feature = "generate"))]
mod tests {
    use super::*;
    use crate::graph::listing::Listing;
    use crate::{Generator, Rules};

    #[test]
    fn the_answers_for_mirrored_steps_break_the_equation() {
        let rules = Rules::new("+1:3,-1,/2", 0..=99).unwrap();
        let check_table_of = |moves: &str| {
            let table = Generator::new(Rules::new(moves, 0..=99).unwrap()).generate().unwrap();
            let remains = |start: u32| table.look_up(start, 5);
            check_equation(
                Graph::new(&rules, Listing::EMPTY),
                Pair { start: 3, target: 5 },
                remains(3),
                remains,
            )
        };
        assert_eq!(check_table_of("+1:3,-1,/2"), Ok(()));
        assert_eq!(
            check_table_of("+1,-1:3,/2"),
            Err(VerifyError::Contradiction {
                start: 3,
                target: 5,
                found: Some(2),
                through_moves: Some(4),
            })
        );
    }
}
