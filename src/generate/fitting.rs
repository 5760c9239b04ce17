//! Suggests a smaller range, for the error about a table that is too large.
//!
//! Sizes do not rise steadily with the range, so nothing that was measured on one range promises
//! anything for another. The suggestion therefore assumes the worst about the distances.

use crate::layout::shared::floats::FLOAT_LIMIT;
use crate::layout::{cells, dense};
use crate::limits;
use crate::part::Part;
use crate::rules::Rules;
use crate::rules::band::BandRules;
use crate::span::Span;
use crate::task::{Contents, Task};

/// The highest `max` with which the table is sure to take no more than `allowed` bytes.
pub(super) fn highest_sure_max(task: &Task<'_>, allowed: u64) -> Option<u32> {
    if !task.part.is_whole() || task.rules.listed.is_some() {
        return None;
    }
    let fits = |max: u32| {
        let narrowed = task.rules.on_range(Span { first: task.rules.min(), last: max });
        largest_size(&narrowed).is_some_and(|bytes| bytes <= allowed)
    };
    let mut fitting = task.rules.min();
    let mut too_large = task.rules.max();
    if fitting == too_large || !fits(fitting) {
        return None;
    }
    while too_large - fitting > 1 {
        let middle = fitting.midpoint(too_large);
        if fits(middle) {
            fitting = middle;
        } else {
            too_large = middle;
        }
    }
    Some(fitting)
}

/// The most bytes that a table for these rules can take, if they are sure to have one.
fn largest_size(rules: &Rules) -> Option<u64> {
    // A shortest route visits no position twice.
    let longest = u64::from(rules.highest_cost()) * u64::from(rules.max() - rules.min());
    if longest > limits::DISTANCE.into() || rules.max() >= FLOAT_LIMIT {
        return None;
    }
    let part = Part::whole(rules);
    let payload = match BandRules::of(rules) {
        Some(band_rules) => cells::build::largest_payload(rules, band_rules, longest as u32),
        None => dense::build::shape_for(part, longest as u32).payload(),
    };
    Some(Contents::written(rules, part).file_bytes(&payload))
}
