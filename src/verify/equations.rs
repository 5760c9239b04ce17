//! The fast proof. Without free cycles, a column is right exactly when the target's distance is 0
//! and every other is the least `cost + distance after the move`.

use crate::kernel::vector::Vector;
use crate::kernel::{Job, Kernel};
use crate::limits;
use crate::lookup::UNREACHABLE;
use crate::rules::{Affine, Rules};

/// Starts checked together, so that their minima stay in the first-level cache.
const BLOCK: usize = 2048;
/// Stands for any finite distance past the limit.
const TOO_LONG: u32 = limits::DISTANCE + 1;

/// Whether the equations hold and prove `column`, the distances to `target`, right.
pub(super) fn prove(rules: &Rules, target: u32, column: &[u32]) -> bool {
    rules.moves().iter().all(|step| step.affine().is_some())
        && !may_cycle_for_free(rules)
        && Kernel::best().run(Equations { rules, target, column })
}

fn may_cycle_for_free(rules: &Rules) -> bool {
    let free =
        || rules.moves().iter().filter(|step| step.cost == 0).filter_map(|step| step.affine());
    free().any(|step| step.multiplier > 1 || step.addend > 0)
        && free().any(|step| step.divisor > 1 || step.addend < 0)
}

struct Equations<'a> {
    rules: &'a Rules,
    target: u32,
    column: &'a [u32],
}

/// Plain loops, which the compiler vectorises for each kernel.
impl Job for Equations<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(self, _: V) -> bool {
        let mut least = [0; BLOCK];
        let mut wrong = false;
        for (first, found) in (self.rules.min()..).step_by(BLOCK).zip(self.column.chunks(BLOCK)) {
            let least = &mut least[..found.len()];
            least.fill(UNREACHABLE);
            for &step in self.rules.moves() {
                if let Some(affine) = step.affine() {
                    self.relax(affine, step.cost, first, least);
                }
            }
            if let Some(own) = least.get_mut(self.target.wrapping_sub(first) as usize) {
                *own = 0;
            }
            for (&least, &found) in least.iter().zip(found) {
                wrong |= (least != found) | (found == TOO_LONG);
            }
        }
        !wrong
    }
}

impl Equations<'_> {
    /// Lowers `least`, which is for the starts from `first` on, by one move.
    #[inline(always)]
    fn relax(&self, step: Affine, cost: u32, first: u32, least: &mut [u32]) {
        let (min, max) = (i64::from(self.rules.min()), i64::from(self.rules.max()));
        let first = i64::from(first);
        let (multiplier, divisor) = (i64::from(step.multiplier), i64::from(step.divisor));
        let addend = step.addend;
        // The move takes `divisor * i` to `multiplier * i + addend`.
        let ceil = |value: i64, by: i64| (value + by - 1).div_euclid(by);
        let from = ceil(first, divisor).max(ceil(min - addend, multiplier));
        let to = ceil(first + least.len() as i64, divisor).min(ceil(max + 1 - addend, multiplier));
        // A move is left out where it stays in place.
        let runs = match multiplier - divisor {
            0 if addend == 0 => return,
            slope if slope != 0 && addend % slope == 0 => {
                let fixed = -addend / slope;
                [from..to.min(fixed), from.max(fixed + 1)..to]
            }
            _ => [from..to, to..to],
        };
        for indices in runs {
            if !indices.is_empty() {
                let count = (indices.end - indices.start) as usize;
                let before = &mut least[(divisor * indices.start - first) as usize..];
                let after = &self.column[(multiplier * indices.start + addend - min) as usize..];
                relax_run(before, divisor as usize, after, multiplier as usize, count, cost);
            }
        }
    }
}

#[inline(always)]
fn relax_run(
    before: &mut [u32],
    before_stride: usize,
    after: &[u32],
    after_stride: usize,
    count: usize,
    cost: u32,
) {
    let lower = |least: &mut u32, after: u32| {
        // Leaves `UNREACHABLE` as it is.
        *least = Ord::min(*least, Ord::max(Ord::min(after, TOO_LONG - cost) + cost, after));
    };
    match (before_stride, after_stride) {
        (1, 1) => {
            for (least, &after) in before[..count].iter_mut().zip(after) {
                lower(least, after);
            }
        }
        (1, 2) => {
            for (least, pair) in before[..count - 1].iter_mut().zip(after.as_chunks::<2>().0) {
                lower(least, pair[0]);
            }
            lower(&mut before[count - 1], after[2 * (count - 1)]);
        }
        _ => {
            for index in 0..count {
                lower(&mut before[index * before_stride], after[index * after_stride]);
            }
        }
    }
}
