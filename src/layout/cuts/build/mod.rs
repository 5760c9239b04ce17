//! Fills a table of cuts, or finds out that the graph has no small ones.
//!
//! First the whole `tree` of regions is found, with no regard to costs or directions. Then each
//! `region` is searched from its gate, from the top down. Both go a level at a time.

mod block;
mod cutting;
mod estimate;
mod flow;
mod gate;
mod levels;
mod meter;
mod patch;
mod payload;
mod region;
mod tree;
mod vicinity;

use crate::layout::links::Links;
use crate::task::{Estimate, GenerateError, TableFile, Task};
use gate::Border;
use levels::{Halt, map_level};
use meter::Meter;
use region::{Job, Search};
use tree::Tree;

/// About what finding the cuts takes, beside the links.
const WORKING_BYTES_PER_NODE: usize = 96;
const WORKING_BYTES_PER_MOVE: usize = 40;

/// A table is refused by its estimate only if that is so much above the size allowed.
const ESTIMATE_MARGIN_PERCENT: u64 = 100;

/// A first estimate, for which no region is searched. It is `None` if a region that it looks at has
/// no cut of at most `widest_cut` nodes.
pub(crate) fn estimate(
    task: &Task<'_>,
    links: &Links,
    widest_cut: usize,
) -> Result<Option<Estimate>, GenerateError> {
    task.check_memory(WORKING_BYTES_PER_NODE, WORKING_BYTES_PER_MOVE)?;
    unless_too_wide(estimate::from_cuts(task, links, widest_cut))
}

/// Gives `None` if some region has no cut of at most `widest_cut` nodes, or too wide a gate.
pub(crate) fn fill(
    task: &Task<'_>,
    links: &Links,
    widest_cut: usize,
) -> Result<Option<TableFile>, GenerateError> {
    task.check_memory(WORKING_BYTES_PER_NODE, WORKING_BYTES_PER_MOVE)?;
    unless_too_wide(cut_and_search(task, links, widest_cut))
}

fn unless_too_wide<T>(result: Result<T, Halt>) -> Result<Option<T>, GenerateError> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Halt::TooWide) => Ok(None),
        Err(Halt::Failed(error)) => Err(error),
    }
}

fn cut_and_search(task: &Task<'_>, links: &Links, widest_cut: usize) -> Result<TableFile, Halt> {
    let meter = Meter::new(task);
    let tree = Tree::grow(task, links, widest_cut, &meter)?;
    let links = links.renumbered(&tree.nodes_by_rank)?;
    let search = Search { task, tree: &tree, links: &links };

    let size = |job: &Job| search.size_of(job);
    let mut blocks = Vec::new();
    let mut level = vec![Job { region: tree::ROOT, border: Border::default() }];
    let mut has_estimated = false;
    while !level.is_empty() {
        let searched = map_level(task, level, size, |job, threads| {
            let nodes = size(&job);
            let region = search.run(job, threads)?;
            meter.pass(nodes, region.sides.iter().map(size))?;
            Ok(region)
        })?;
        level = Vec::new();
        for region in searched {
            blocks.push(region.block);
            level.extend(region.sides);
        }
        let so_far = payload::shape(task, &links, &blocks).payload();
        let bytes = task.contents.file_bytes(&so_far);
        // Most of the bytes are in the upper levels, and most of the work is in the lower.
        if !has_estimated && !level.is_empty() && 3 * bytes > task.settings.max_size {
            has_estimated = true;
            let estimate = bytes + estimate::bytes_from(&search, &level)?;
            task.check_estimate(estimate, ESTIMATE_MARGIN_PERCENT)?;
        }
    }
    let shape = payload::shape(task, &links, &blocks);
    let mut file = task.blank_file(&shape.payload())?;
    payload::write(&shape, &tree, blocks, file.payload_mut());
    Ok(file)
}
