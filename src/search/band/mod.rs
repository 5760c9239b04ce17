//! The search for rules that have bands, which serves both layouts of band tables.
//!
//! `rules::band` defines bands and cells. Here the rules are always seen so that they multiply, and
//! a *column* is the cell of every band for one target. `windows` searches for columns.

pub(crate) mod bands;
mod lengths;
pub(crate) mod pieces;
pub(crate) mod waypoints;
pub(crate) mod windows;

use crate::rules::Rules;
use crate::rules::band::BandRules;
use bands::Bands;
use waypoints::INFINITE;
use windows::Windows;

/// Searches for one target of the rules as they multiply, and returns a function that gives the
/// distance from any start. It gives `None` if there are too many bands.
pub(crate) fn search_target(
    rules: &Rules,
    band_rules: BandRules,
    target: u32,
) -> Option<impl Fn(u32) -> Option<u64> + Send + Sync + use<>> {
    let bands = Bands::new(rules, band_rules);
    if bands.are_too_many() {
        return None;
    }
    let steps = bands.steps;
    let mut windows = Windows::new(&bands);
    windows.search(target..=target);
    let column = windows.column(target).to_vec();
    Some(move |start: u32| {
        let bands_above = column.partition_point(|cell| cell.ends.low.position > start);
        // Start 0 lies below every band, and walks to the last.
        let cell = column[bands_above.min(column.len() - 1)];
        let distance = cell.ends.distance(steps, start);
        (distance != INFINITE).then_some(distance)
    })
}
