//! Band tables: for steps of one with multipliers or with divisors.

mod bands;
mod cells;
mod digits;
mod ends;
mod windows;

use crate::format::band::BandRules;
use crate::rules::Rules;
use bands::{Bands, TOO_MANY_BANDS};
pub(super) use cells::{by_cells, largest_shape};
pub(super) use digits::by_digits;
use ends::{NO_ROUTE, Steps};
use windows::Windows;

/// Searches for one target of the rules as they multiply, and gives the distance from any start.
/// `None` if there are too many bands.
pub(crate) fn search_target(
    rules: &Rules,
    band_rules: BandRules,
    target: u32,
) -> Option<impl Fn(u32) -> Option<u64> + Send + Sync + use<>> {
    let (bands, steps) = (Bands::new(rules, band_rules), Steps::new(&band_rules));
    if bands.count() == TOO_MANY_BANDS {
        return None;
    }
    let mut windows = Windows::new(&bands);
    windows.search(target..=target);
    let column = windows.column(target).to_vec();
    Some(move |start: u32| {
        let band = column.partition_point(|(_, ends)| ends.low.position > start);
        let distance = column[band.min(column.len() - 1)].1.distance(steps, start);
        (distance != NO_ROUTE).then_some(distance)
    })
}
