//! Fills a table of cuts, or finds out that the graph has no small ones.
//!
//! First the whole `tree` of regions is found, with no regard to costs or directions. Then each
//! `region` is searched from its gate, from the top down. Both go a level at a time.

mod block;
mod cutting;
mod flow;
mod gate;
mod levels;
mod links;
mod meter;
mod patch;
mod payload;
mod region;
mod tree;
mod vicinity;

use crate::memory::can_allocate;
use crate::task::{GenerateError, TableFile, Task, out_of_memory};
use gate::Border;
use levels::{Halt, map_level};
use links::Links;
use meter::Meter;
use region::{Job, Search};
use tree::Tree;

/// About what finding the cuts takes. It is asked for once, since it comes in many small pieces.
const WORKING_BYTES_PER_NODE: usize = 96;
const WORKING_BYTES_PER_MOVE: usize = 64;

/// Gives `None` if some region has no cut of at most `widest_cut` nodes, or too wide a gate.
pub(crate) fn fill(task: &Task<'_>, widest_cut: usize) -> Result<Option<TableFile>, GenerateError> {
    match cut_and_search(task, widest_cut) {
        Ok(file) => Ok(Some(file)),
        Err(Halt::TooWide) => Ok(None),
        Err(Halt::Failed(error)) => Err(error),
    }
}

fn cut_and_search(task: &Task<'_>, widest_cut: usize) -> Result<TableFile, Halt> {
    let nodes = task.rules.positions();
    let moves = task.rules.listed_moves().unwrap_or(0);
    let working_bytes = nodes * WORKING_BYTES_PER_NODE + moves * WORKING_BYTES_PER_MOVE;
    if !can_allocate(working_bytes) {
        return Err(out_of_memory(working_bytes).into());
    }
    let meter = Meter::new(task);
    let links = Links::of(task);
    let tree = Tree::grow(task, &links, widest_cut, &meter)?;
    let links = links.renumbered(&tree.nodes_by_rank)?;
    let search = Search { task, tree: &tree, links: &links, meter: &meter };

    let mut blocks = Vec::new();
    let mut level = vec![Job { region: tree::ROOT, border: Border::default() }];
    while !level.is_empty() {
        let size = |job: &Job| tree.regions[job.region].ranks.len();
        let searched = map_level(task, level, size, |job, threads| search.run(job, threads))?;
        level = Vec::new();
        for region in searched {
            blocks.push(region.block);
            level.extend(region.sides);
        }
        task.check_size(&payload::shape(task, &links, &blocks).payload())?;
    }
    let shape = payload::shape(task, &links, &blocks);
    let mut file = task.blank_file(&shape.payload())?;
    payload::write(&shape, &tree, blocks, file.payload_mut());
    Ok(file)
}
