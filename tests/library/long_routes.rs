//! Routes and counts with long walks in them, which are skipped and not followed.

use fastrand::Rng;
use hideseek::{Generator, Leg, Rules, Solver, limits};

use crate::common::compare::walk;
use crate::common::random::{DigitRules, band_puzzle};
use crate::common::{rules, table};

fn legs(solver: Solver, start: u32, target: u32) -> Vec<Leg> {
    solver.path(start, target).unwrap().unwrap().legs().map(Result::unwrap).collect()
}

fn described(legs: &[Leg]) -> String {
    let legs = legs.iter().map(|leg| format!("{} {} times to {}", leg.by, leg.times, leg.position));
    legs.collect::<Vec<_>>().join(", ")
}

#[test]
fn skipping_walks_changes_no_route_and_no_count() {
    let mut long_routes = 0;
    for seed in 0..80 {
        let random = &mut Rng::with_seed(seed);
        let mut puzzle = band_puzzle(random, 60);
        puzzle.max += random.u32(300..1500);
        let (rules, graph) = (rules(&puzzle), puzzle.graph());
        let table = Generator::new(rules).generate().unwrap();
        let search = Solver::searching(&rules).unwrap();
        for _ in 0..3 {
            let start = puzzle.min + (random.u32(..=puzzle.max - puzzle.min) >> random.u32(..4));
            let (distances, counts) = (graph.distances_from(start), graph.counts_from(start));
            for _ in 0..8 {
                let target = random.u32(puzzle.min..=puzzle.max);
                let case = format!("{puzzle:?} {start} to {target}");
                let route = walk(&graph, &Solver::from(&table), start, target);
                assert_eq!(route.as_ref().map(|route| route.0), distances[graph.index(target)]);
                assert_eq!(walk(&graph, &search, start, target), route, "{case}");
                for solver in [Solver::from(&table), search] {
                    let count = solver.count(start, target).unwrap();
                    assert_eq!(count.to_string(), counts[graph.index(target)], "{case}");
                }
                long_routes += u32::from(route.is_some_and(|route| route.1.len() > 100));
            }
        }
    }
    assert!(long_routes > 200, "{long_routes}");
}

#[test]
fn routes_of_billions_of_steps_are_a_few_legs() {
    let table = table("+1,-1,*2", 0, 4_000_000_000);
    for solver in [Solver::from(&table), Solver::searching(table.rules()).unwrap()] {
        assert_eq!(described(&legs(solver, 4_000_000_000, 0)), "-1 4000000000 times to 0");
        assert_eq!(
            described(&legs(solver, 1_000_000_000, 3_000_000_000)),
            "-1 250000000 times to 750000000, *2 2 times to 3000000000"
        );
    }
    let mut path = table.path(900, 0).unwrap().unwrap();
    path.nth(99);
    let rest: Vec<Leg> = path.legs().map(Result::unwrap).collect();
    assert_eq!(described(&rest), "-1 800 times to 0");
}

#[test]
fn the_legs_of_wide_rules_lead_to_the_target_at_the_cost_of_the_distance() {
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let moves = DigitRules::new(random, 1).moves();
        let max = random.u32(1 << 31..4_290_000_000);
        let table = table(&moves, 0, max);
        for _ in 0..20 {
            let [start, target] = [(); 2].map(|()| random.u32(..=max) >> random.u32(..8));
            let Some(distance) = table.distance(start, target).unwrap() else { continue };
            for solver in [Solver::from(&table), Solver::searching(table.rules()).unwrap()] {
                let (mut position, mut cost) = (start, 0);
                for leg in legs(solver, start, target) {
                    position = match leg.by.to_string().as_str() {
                        "+1" => position + leg.times,
                        "-1" => position - leg.times,
                        _ => (0..leg.times).fold(position, |at, _| leg.by.apply(at).unwrap()),
                    };
                    assert!(position == leg.position && position <= max);
                    cost += leg.by.cost() * leg.times;
                }
                assert_eq!((position, cost), (target, distance), "{moves} from {start}");
            }
        }
    }
}

#[test]
fn a_search_ends_once_the_answer_is_known() {
    let rules = Rules::new("+2:0,-2:0", 0..=limits::POSITION).unwrap();
    let search = Solver::searching(&rules).unwrap();
    assert_eq!(search.distance(5, 5), Ok(Some(0)));
    assert_eq!(search.distance(5, 17), Ok(Some(0)));
    assert_eq!(search.distance(5, 18), Ok(None));
    assert_eq!(described(&legs(search, 5, 17)), "+2 6 times to 17");
    assert!(search.count(5, 17).unwrap().is_infinite());
}
