//! The formats of graph files.
//!
//! The standard ones are known by their own first lines, and anything else is an `edge_table`. A
//! format's reader finds the cells of each edge, and hands them to the collector.

mod dimacs;
mod edge_table;
mod foreign;
mod grid;
mod keyed;
mod marked;
mod matrix_market;
mod moving_ai;
mod networkx;

use super::collector::Collector;
use super::reading::GraphFile;
use super::settings::Settings;
use super::source::Source;
use crate::input::error::StreamError;
use crate::input::report::Note;

pub fn read(
    source: Source<'_>,
    settings: &Settings,
    on_note: &mut dyn FnMut(&Note),
) -> Result<GraphFile, StreamError> {
    if moving_ai::is_signed(&source) {
        settings.check_for_map()?;
        return moving_ai::read(source, settings, on_note);
    }
    if settings.is_grid {
        return grid::read(source, settings, on_note);
    }
    settings.check_for_edges()?;
    grid::refuse_if_plain(&source)?;
    foreign::refuse_if_known(&source)?;
    let collector = Collector::new(settings, on_note);
    if matrix_market::is_signed(&source) {
        matrix_market::read(source, collector)
    } else if dimacs::is_signed(&source, settings) {
        dimacs::read(source, collector)
    } else {
        edge_table::read(source, collector)
    }
}
