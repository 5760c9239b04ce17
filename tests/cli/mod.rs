//! The real binary, as a process.

mod append;
#[cfg(unix)]
mod check;
#[cfg(unix)]
mod check_problems;
mod commands;
mod edges;
#[cfg(unix)]
mod export;
#[cfg(unix)]
mod faults;
mod graph_files;
mod graph_meanings;
mod guesses;
mod input_forms;
mod labels;
mod layouts;
#[cfg(unix)]
mod limits;
mod maps;
mod matrix;
mod output;
#[cfg(target_os = "linux")]
mod output_files;
#[cfg(target_os = "linux")]
mod pipes;
mod refusals;
mod sandbox;
mod stats;
mod units_and_ids;
