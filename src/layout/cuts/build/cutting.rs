//! Looks for a cut that is small, and leaves sides of similar size.
//!
//! It picks a few *poles*, which are nodes far apart. For each two of them it lines the nodes up,
//! from those nearer one to those nearer the other, and finds the least cut between the two ends of
//! the line-up. Longer ends give more even sides and larger cuts, so it tries several lengths.
//!
//! A *well-joined* node, such as a depot with a road to every town, brings all nodes near each other,
//! so that no line-up follows the shape of the rest. It therefore also tries putting those in the cut
//! first, and cutting what is left.

use std::cmp::{Ordering, Reverse};
use std::sync::Mutex;

use super::flow::Flow;
use super::levels::SLOW_NODES;
use super::patch::Patch;
use crate::limits;
use crate::parallel::{self, lock};
use crate::task::{GenerateError, Task};

/// How much of a line-up each end takes, in hundredths.
const END_SHARES: [usize; 3] = [20, 33, 45];
/// A node is well joined if it has more than so many times the mean number of neighbours.
const WELL_JOINED: usize = 4;
/// How many of those are put in the cut, in one try after another.
const WELL_JOINED_COUNTS: [usize; 2] = [4, 64];

/// The size of a cut over the product of its sides' sizes. Less is better.
#[derive(Clone, Copy)]
struct Score {
    cut: u64,
    sides_product: u64,
}

impl Score {
    fn new(cut: usize, near_side: usize, nodes: usize) -> Self {
        let far_side = nodes.saturating_sub(cut + near_side);
        Self { cut: cut as u64, sides_product: near_side as u64 * far_side as u64 }
    }

    fn compare(self, other: Self) -> Ordering {
        (self.cut * other.sides_product).cmp(&(other.cut * self.sides_product))
    }
}

struct Candidate {
    score: Score,
    cut: Vec<u32>,
}

/// The best cut that is found for the patch's first component, of at most `widest_cut` nodes.
pub(super) fn find_cut(
    task: &Task<'_>,
    patch: &Patch,
    widest_cut: usize,
    threads: usize,
) -> Result<Option<Vec<u32>>, GenerateError> {
    let mut best = cut_between_poles(task, patch, widest_cut, threads)?;
    let well_joined = well_joined_nodes(patch);
    let mut counts = WELL_JOINED_COUNTS.map(|count| count.min(well_joined.len())).to_vec();
    counts.dedup();
    for taken in counts.into_iter().filter(|&count| count > 0).map(|count| &well_joined[..count]) {
        // Another cut must be a good deal smaller, since its sides may be less even.
        let widest_better = best.as_ref().map_or(widest_cut, |best| 3 * best.len() / 4);
        let Some(room) = widest_better.checked_sub(taken.len()) else { break };
        let (rest, nodes) = patch.without(taken);
        if let Some(cut) = cut_between_poles(task, &rest, room, threads)? {
            let in_patch = cut.iter().map(|&node| nodes[node as usize]);
            best = Some(in_patch.chain(taken.iter().copied()).collect());
        }
    }
    Ok(best)
}

/// The best joined come first.
fn well_joined_nodes(patch: &Patch) -> Vec<u32> {
    let degree = |node: u32| patch.neighbours(node).len();
    let nodes = 0..patch.largest_component as u32;
    let mean = nodes.clone().map(degree).sum::<usize>().div_ceil(nodes.len());
    let mut nodes: Vec<u32> = nodes.filter(|&node| degree(node) > WELL_JOINED * mean).collect();
    // With so many, it is a social network, which taking a few out would not part.
    if nodes.len() > limits::GATE {
        nodes.clear();
    }
    nodes.sort_by_key(|&node| Reverse(degree(node)));
    nodes
}

fn cut_between_poles(
    task: &Task<'_>,
    patch: &Patch,
    widest_cut: usize,
    threads: usize,
) -> Result<Option<Vec<u32>>, GenerateError> {
    if 4 * patch.largest_component <= 3 * patch.len() {
        // The components alone make two sides that are even enough.
        return Ok(Some(Vec::new()));
    }
    let hops = hops_from_poles(patch);
    let pole_pairs =
        (1..hops.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    let cutting = Cutting { task, patch, widest_cut, best_score: Mutex::new(None) };
    let candidates = parallel::map(threads, pole_pairs.collect(), |[first, second]| {
        cutting.candidates(&line_up(&hops[first], &hops[second]))
    })?;
    let best = candidates.into_iter().flatten().min_by(|a, b| a.score.compare(b.score));
    Ok(best.map(|candidate| candidate.cut))
}

struct Cutting<'a> {
    task: &'a Task<'a>,
    patch: &'a Patch,
    widest_cut: usize,
    /// This only ends flows that are sure to score worse, so the order of the threads changes
    /// nothing about the best cut.
    best_score: Mutex<Option<Score>>,
}

impl Cutting<'_> {
    fn candidates(&self, line_up: &[u32]) -> Result<Vec<Candidate>, GenerateError> {
        let nodes = line_up.len();
        let mut flow = Flow::new(self.patch, line_up)?;
        let mut candidates = Vec::new();
        for hundredths in END_SHARES {
            flow.widen_ends((nodes * hundredths / 100).max(1));
            while flow.add_paths() {
                if nodes >= SLOW_NODES {
                    self.task.check_cancelled()?;
                }
                if self.is_hopeless(flow.paths, nodes) {
                    return Ok(candidates);
                }
            }
            let separation = flow.separation();
            let score = Score::new(separation.cut.len(), separation.near_side, nodes);
            if score.sides_product > 0 {
                let mut best_score = lock(&self.best_score);
                if best_score.is_none_or(|best| score.compare(best).is_lt()) {
                    *best_score = Some(score);
                }
                candidates.push(Candidate { score, cut: separation.cut });
            }
        }
        Ok(candidates)
    }

    /// Whether a cut of this size or more would lose even with equal sides.
    fn is_hopeless(&self, cut: usize, nodes: usize) -> bool {
        if cut > self.widest_cut {
            return true;
        }
        let at_best = Score::new(cut, (nodes - cut) / 2, nodes);
        lock(&self.best_score).is_some_and(|best| at_best.compare(best).is_gt())
    }
}

/// For each pole, the number of moves to each node. A pole is the node furthest from those before.
fn hops_from_poles(patch: &Patch) -> Vec<Vec<u32>> {
    // Small regions are many, and their cuts matter little.
    let poles = match patch.largest_component {
        ..64 => 2,
        64..4096 => 3,
        _ => 4,
    };
    // A patch is numbered breadth-first, so its last node is far from its first.
    let mut hops = vec![patch.hops_from(patch.largest_component as u32 - 1)];
    let mut to_nearest_pole = hops[0].clone();
    while hops.len() < poles {
        let furthest = (0..).zip(&to_nearest_pole).max_by_key(|&(_, hops)| hops);
        let from_pole = patch.hops_from(furthest.map_or(0, |(node, _)| node));
        for (nearest, &hops) in to_nearest_pole.iter_mut().zip(&from_pole) {
            *nearest = hops.min(*nearest);
        }
        hops.push(from_pole);
    }
    hops
}

/// Sorts the nodes by the difference of their hops from two poles, by counting.
fn line_up(from_first: &[u32], from_second: &[u32]) -> Vec<u32> {
    let differences = from_first.iter().zip(from_second).map(|(&a, &b)| a as i32 - b as i32);
    let widest = differences.clone().fold(0, |widest, difference| widest.max(difference.abs()));
    let keys = differences.map(|difference| (difference + widest) as usize);
    let mut next_places = vec![0_u32; 2 * widest as usize + 2];
    keys.clone().for_each(|key| next_places[key + 1] += 1);
    for key in 1..next_places.len() {
        next_places[key] += next_places[key - 1];
    }
    let mut nodes = vec![0; from_first.len()];
    for (node, key) in (0..).zip(keys) {
        nodes[next_places[key] as usize] = node;
        next_places[key] += 1;
    }
    nodes
}
