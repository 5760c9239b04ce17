//! Fills a dense table: a search of the whole range from every start.

use super::error::GenerateError;
use super::search::{Adjacency, LANES, Search};
use super::task::{Needs, Stop, Task};
use crate::format::dense::DenseShape;
use crate::graph::{Direction, Graph};
use crate::rules::Rules;
use crate::{limits, parallel};

pub(super) fn shape(rules: &Rules, needs: Needs) -> DenseShape {
    DenseShape::new(rules, needs.value_bits)
}

/// Searches from a few starts, the two ends among them, for the width of the longest distance.
pub(super) fn probe(rules: &Rules, needs: Needs) -> Needs {
    const STARTS: usize = 8;
    // Keeps a refusal quick. A wider range takes gigabytes at one bit per pair.
    const WIDEST_RANGE: u32 = 1 << 17;
    let mut rules = *rules;
    rules.max = rules.max.min(rules.min() + WIDEST_RANGE);
    let last = rules.positions() - 1;
    let mut search = Search::default();
    search.run(&graph(&rules), (0..STARTS).map(|lane| lane * last / (STARTS - 1)));
    let distances = (0..=last).flat_map(|node| (0..STARTS).map(move |lane| (node, lane)));
    let longest = distances.filter_map(|(node, lane)| search.distance(node, lane)).max();
    Needs { value_bits: bits_for(longest.unwrap_or(0)).max(needs.value_bits), ..needs }
}

pub(super) fn fill(task: &Task<'_>, shape: &DenseShape, payload: &mut [u8]) -> Result<(), Stop> {
    let graph = graph(task.graph.rules);
    let positions = task.graph.rules.positions();
    let jobs = positions.div_ceil(LANES);
    parallel::in_order(
        task.threads,
        jobs,
        || (Search::default(), Vec::new()),
        |(search, rows), job| {
            let starts = job * LANES..positions.min((job + 1) * LANES);
            search.run(&graph, starts.clone());
            pack(shape, search, starts.start as u32 + shape.min, starts.len(), rows)
        },
        |(_, rows), job, ()| {
            // 64 rows are a whole number of bytes.
            let at = shape.first_bit((job * LANES) as u32 + shape.min, shape.min) / 8;
            payload[at as usize..][..rows.len()].copy_from_slice(rows);
            (task.progress)(job as u64 + 1, jobs as u64);
            Ok(())
        },
    )
}

fn graph(rules: &Rules) -> Adjacency {
    let mut graph = Adjacency::default();
    graph.reset(rules.positions(), rules.moves().len());
    for (node, position) in (rules.min()..=rules.max()).enumerate() {
        for (slot, (step, to)) in
            (Graph { rules }).neighbours(Direction::Forwards, position).enumerate()
        {
            graph.set_edge(node, slot, (to - rules.min()) as usize, step.cost().into());
        }
    }
    graph
}

/// Packs the rows of `lanes` starts, from `first_start` on.
fn pack(
    shape: &DenseShape,
    search: &Search,
    first_start: u32,
    lanes: usize,
    rows: &mut Vec<u8>,
) -> Result<(), Stop> {
    let (bits, gap) = (shape.value_bits as usize, shape.gap_value());
    let row_bits = shape.positions as usize * bits;
    let length = (lanes * row_bits).div_ceil(8);
    rows.clear();
    rows.resize(length + size_of::<u64>(), 0);
    for node in 0..shape.positions as usize {
        for lane in 0..lanes {
            let value = match search.distance(node, lane) {
                None => gap,
                Some(distance) if distance < gap.min(limits::DISTANCE + 1) => distance,
                Some(distance) => {
                    return Err(too_wide(
                        distance,
                        first_start + lane as u32,
                        shape.min + node as u32,
                    ));
                }
            };
            let bit = lane * row_bits + node * bits;
            if let Some(word) = rows[bit / 8..].first_chunk_mut() {
                *word = (u64::from_le_bytes(*word) | u64::from(value) << (bit % 8)).to_le_bytes();
            }
        }
    }
    rows.truncate(length);
    Ok(())
}

fn too_wide(distance: u32, start: u32, target: u32) -> Stop {
    if distance > limits::DISTANCE {
        return Stop::Failed(GenerateError::DistanceTooLong { start, target });
    }
    Stop::Needs(Needs { value_bits: bits_for(distance), ..Needs::LEAST })
}

/// All ones is kept for "unreachable".
fn bits_for(distance: u32) -> u32 {
    distance.saturating_add(1).ilog2() + 1
}
