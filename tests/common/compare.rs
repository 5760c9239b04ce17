//! Compares every answer of a table or a solver with the reference.

use hideseek::{Match, QueryError, Solver, Step, Table, Verifier};

use super::reference::{Edge, Graph};
use super::{as_cell, on_every_kernel};

pub fn check_distances(graph: &Graph, table: &Table) {
    let (mut row, kernels) =
        (vec![0; table.targets().count()], on_every_kernel(table).collect::<Vec<_>>());
    for start in table.starts() {
        let distances = graph.distances_from(start);
        let expected: Vec<u32> =
            table.targets().map(|k| as_cell(distances[graph.index(k)])).collect();
        for (target, &expected) in table.targets().zip(&expected) {
            let found = table.distance(start, target).unwrap().unwrap_or(u32::MAX);
            assert_eq!(found, expected, "{table:?} {start} to {target}");
        }
        for table in &kernels {
            table.row_into(start, &mut row).unwrap();
            assert_eq!(row, expected, "{table:?} from {start} on {}", table.kernel());
        }
    }
    let pairs = (row.len() * table.starts().count()) as u64;
    assert_eq!(Verifier::new(table).verify(), Ok(pairs), "{table:?}");
    assert_eq!(Verifier::new(table).threads(1).sample(50).verify(), Ok(pairs.min(50)), "{table:?}");
    check_next_steps(graph, table);
    let some = |ends: std::ops::RangeInclusive<u32>| -> Vec<u32> {
        ends.clone().rev().step_by(ends.count() / 40 + 1).collect()
    };
    check_matrices(graph, table, &some(table.starts()), &some(table.targets()));
}

/// Asks for the matrix of two lists, and for the nearby targets in several ways, on every kernel.
pub fn check_matrices(graph: &Graph, table: &Table, starts: &[u32], targets: &[u32]) {
    let row = |&start: &u32| -> Vec<u32> {
        let distances = graph.distances_from(start);
        targets.iter().map(|&target| as_cell(distances[graph.index(target)])).collect()
    };
    let rows: Vec<Vec<u32>> = starts.iter().map(row).collect();
    // The start, the distance and the target, which sorts as the answers must.
    let mut all: Vec<(usize, u32, usize)> = Vec::new();
    for (start, row) in rows.iter().enumerate() {
        all.extend(row.iter().enumerate().map(|(target, &distance)| (start, distance, target)));
    }
    all.retain(|&(_, distance, _)| distance != u32::MAX);
    all.sort();
    let listed = |matches: Result<Vec<Match>, QueryError>| -> Vec<_> {
        matches.unwrap().iter().map(|found| (found.start, found.distance, found.target)).collect()
    };
    let near_radius = all.get(3).map_or(1, |found| found.1);
    let far_radius = all.get(all.len() / 2).map_or(9, |found| found.1);
    for table in on_every_kernel(table) {
        let about =
            format!("{table:?}, {} by {} on {}", starts.len(), targets.len(), table.kernel());
        let mut matrix = vec![7; starts.len() * targets.len()];
        table.matrix_into(starts, targets, &mut matrix).unwrap();
        assert!(matrix == rows.concat(), "{about}");
        for count in [0, 1, 3, usize::MAX] {
            let of_each = all.chunk_by(|one, next| one.0 == next.0);
            let expected: Vec<_> =
                of_each.flat_map(|own| own.iter().take(count)).copied().collect();
            assert!(
                listed(table.nearest(starts, targets, count)) == expected,
                "{about}, nearest {count}"
            );
        }
        for radius in [0, near_radius, far_radius, u32::MAX] {
            let expected: Vec<_> = all.iter().filter(|found| found.1 <= radius).copied().collect();
            assert!(
                listed(table.within(starts, targets, radius)) == expected,
                "{about}, within {radius}"
            );
        }
    }
}

/// Follows the next move between some starts and targets. Returns how often a free cycle stopped it.
pub fn check_next_steps(graph: &Graph, table: &Table) -> u32 {
    let some = |ends: std::ops::RangeInclusive<u32>| ends.clone().step_by(ends.count() / 7 + 1);
    let mut stopped = 0;
    for start in some(table.starts()) {
        let distances = graph.distances_from(start);
        for target in some(table.targets()) {
            let expected = distances[graph.index(target)];
            match follow_next_steps(graph, table, start, target) {
                Ok(cost) => assert_eq!(cost, expected, "{table:?} {start} to {target}"),
                Err(QueryError::FreeCycle { position, .. }) => {
                    assert!(graph.edges(position).iter().any(|edge| edge.cost == 0));
                    stopped += 1;
                }
                Err(QueryError::OnlySomeStarts) => {
                    assert!(table.starts().count() < table.rules().positions());
                }
                Err(other) => panic!("{table:?} {start} to {target}: {other}"),
            }
        }
    }
    stopped
}

fn follow_next_steps(
    graph: &Graph,
    table: &Table,
    start: u32,
    target: u32,
) -> Result<Option<u64>, QueryError> {
    let (mut position, mut cost) = (start, 0);
    for _ in 0..table.rules().positions() {
        // A part of starts that holds every pair still refuses a position outside it.
        if !table.starts().contains(&position) {
            return Err(QueryError::OnlySomeStarts);
        }
        let Some(step) = table.next_step(position, target)? else {
            assert!(position == start || position == target);
            return Ok((position == target).then_some(cost));
        };
        let name = table.display_move(step.by).to_string();
        let taken = (name, step.position, step.by.cost().into());
        // Some references do not name their moves.
        let is_taken = |edge: &Edge| {
            (edge.to, edge.cost) == (taken.1, taken.2) && ["", &taken.0].contains(&&*edge.name)
        };
        assert!(graph.edges(position).iter().any(is_taken), "{taken:?}");
        assert_eq!(step.by.apply(position), Some(step.position));
        (position, cost) = (step.position, cost + taken.2);
    }
    panic!("the next move goes round, from {start} to {target} in {table:?}");
}

/// Follows the route move by move, and returns its cost and its positions. Its legs must be the
/// runs of those moves.
pub fn walk(graph: &Graph, solver: &Solver, start: u32, target: u32) -> Option<(u64, Vec<u32>)> {
    let (mut positions, mut position, mut cost) = (Vec::new(), start, 0);
    let path = solver.path(start, target).unwrap()?;
    let steps: Vec<Step> = path.clone().map(Result::unwrap).collect();
    let runs = steps.chunk_by(|one, next| one.by == next.by);
    let runs = runs.map(|run| (run[0].by, run.len() as u32, run[run.len() - 1].position));
    let legs = path.legs().map(Result::unwrap).map(|leg| (leg.by, leg.times, leg.position));
    assert!(legs.eq(runs), "{solver:?} {start} to {target}");
    for step in steps {
        let name = solver.name_of(step.by).map_or(step.by.to_string(), String::from);
        let taken = (name, step.position, u64::from(step.by.cost()));
        assert!(
            graph
                .edges(position)
                .iter()
                .any(|edge| (edge.name.clone(), edge.to, edge.cost) == taken),
            "{taken:?}"
        );
        assert_eq!(step.by.apply(position), Some(step.position));
        (position, cost) = (step.position, cost + taken.2);
        positions.push(position);
    }
    assert_eq!(position, target);
    Some((cost, positions))
}

/// All solvers give the route of the first. Returns the number of infinite counts.
pub fn check_routes(graph: &Graph, solvers: &[Solver]) -> u32 {
    let mut infinite = 0;
    for start in solvers[0].starts() {
        let expected = graph.distances_from(start).into_iter().zip(graph.counts_from(start));
        for (target, (distance, count)) in solvers[0].targets().zip(expected) {
            let route = walk(graph, &solvers[0], start, target);
            assert_eq!(
                route.as_ref().map(|route| route.0),
                distance,
                "{solvers:?} {start} {target}"
            );
            for solver in solvers.iter().filter(|solver| {
                solver.starts().contains(&start) && solver.targets().contains(&target)
            }) {
                assert_eq!(solver.distance(start, target).unwrap().map(u64::from), distance);
                assert_eq!(
                    walk(graph, solver, start, target),
                    route,
                    "{solver:?} {start} {target}"
                );
                let found = solver.count(start, target).unwrap();
                assert_eq!(found.to_string(), count, "{solver:?} {start} to {target}");
                infinite += u32::from(found.is_infinite());
            }
        }
    }
    infinite
}
