//! Dijkstra's search over a move list, to check the tables that the benchmarks make.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hideseek::Table;

/// Compares a few rows with a search, and panics on a difference.
pub fn check_rows(table: &Table<'_>) {
    let (rules, starts) = (table.rules(), table.starts());
    let mut row = vec![0; rules.positions()];
    for start in [0, 1, 7, 100]
        .map(|percent| starts.start() + (starts.end() - starts.start()) / 100 * percent)
    {
        let mut distances = vec![u32::MAX; rules.positions()];
        let mut open = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((distance, position))) = open.pop() {
            if let Some(unseen @ &mut u32::MAX) =
                distances.get_mut(position.wrapping_sub(rules.min()) as usize)
            {
                *unseen = distance;
                let moves = rules.moves().iter();
                open.extend(moves.filter_map(|step| {
                    Some(Reverse((distance + step.cost(), step.apply(position)?)))
                }));
            }
        }
        table.row_into(start, &mut row).unwrap();
        assert!(row == distances, "row {start} of {rules} is wrong");
    }
}
