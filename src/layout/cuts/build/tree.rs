//! Cuts the graph into regions, and gives each node its rank.

use std::ops::Range;

use super::cutting::find_cut;
use super::levels::{Halt, map_level, threads_for};
use super::meter::Meter;
use super::patch::Patch;
use crate::layout::links::Links;
use crate::task::Task;

pub(super) const ROOT: usize = 0;
/// A region of so few nodes is smaller whole than cut.
const SMALL_REGION: usize = 16;

pub(super) struct Region {
    pub ranks: Range<u32>,
    /// The ranks of the cut. Those of one side come before them, and those of the other after.
    pub cut: Range<u32>,
    /// The indices of the two sides in the tree, or none.
    pub sides: Range<usize>,
}

pub(super) struct Tree {
    /// Level by level from the top.
    pub regions: Vec<Region>,
    pub nodes_by_rank: Vec<u32>,
}

struct Uncut {
    patch: Patch,
    first_rank: u32,
}

struct Split {
    ranks: Range<u32>,
    /// The nodes of the cut, as the whole graph numbers them.
    cut: Vec<u32>,
    /// Two or none.
    sides: Vec<Uncut>,
}

impl Tree {
    pub fn grow(
        task: &Task<'_>,
        links: &Links,
        widest_cut: usize,
        meter: &Meter<'_>,
    ) -> Result<Self, Halt> {
        let mut tree = Self { regions: Vec::new(), nodes_by_rank: vec![0; links.nodes()] };
        let mut level = vec![Uncut { patch: Patch::whole(links), first_rank: 0 }];
        while !level.is_empty() {
            let next_level_at = tree.regions.len() + level.len();
            let size = |uncut: &Uncut| uncut.patch.len();
            let splits = map_level(task, level, size, |uncut, threads| {
                let split = split(task, &uncut, widest_cut, threads)?;
                meter.pass(size(&uncut), split.sides.iter().map(size))?;
                Ok(split)
            })?;
            level = Vec::new();
            for Split { ranks, cut, sides } in splits {
                let cut_at = ranks.start + sides.first().map_or(0, size) as u32;
                tree.nodes_by_rank[cut_at as usize..][..cut.len()].copy_from_slice(&cut);
                let sides_at = next_level_at + level.len();
                tree.regions.push(Region {
                    ranks,
                    cut: cut_at..cut_at + cut.len() as u32,
                    sides: sides_at..sides_at + sides.len(),
                });
                level.extend(sides);
            }
        }
        Ok(tree)
    }
}

/// The size of each cut from the top down, always on the larger side.
pub(super) fn cuts_on_one_way_down(
    task: &Task<'_>,
    links: &Links,
    widest_cut: usize,
) -> Result<Vec<usize>, Halt> {
    let mut cuts = Vec::new();
    let mut next = Some(Uncut { patch: Patch::whole(links), first_rank: 0 });
    while let Some(uncut) = next {
        let threads = threads_for(task, uncut.patch.len());
        let Split { cut, sides, .. } = split(task, &uncut, widest_cut, threads)?;
        cuts.push(cut.len());
        next = sides.into_iter().max_by_key(|side| side.patch.len());
    }
    Ok(cuts)
}

fn split(task: &Task<'_>, uncut: &Uncut, widest_cut: usize, threads: usize) -> Result<Split, Halt> {
    let Uncut { ref patch, first_rank } = *uncut;
    let ranks = first_rank..first_rank + patch.len() as u32;
    let cut = if patch.len() <= SMALL_REGION {
        None
    } else {
        find_cut(task, patch, widest_cut, threads)?
    };
    let Some(cut) = cut else {
        if patch.len() > widest_cut.max(SMALL_REGION) {
            return Err(Halt::TooWide);
        }
        return Ok(Split { ranks, cut: patch.whole_numbers.clone(), sides: Vec::new() });
    };
    let [lower, upper] = patch.sides(&cut);
    let upper_rank = ranks.end - upper.len() as u32;
    Ok(Split {
        ranks,
        cut: cut.iter().map(|&node| patch.whole_numbers[node as usize]).collect(),
        sides: vec![
            Uncut { patch: lower, first_rank },
            Uncut { patch: upper, first_rank: upper_rank },
        ],
    })
}
