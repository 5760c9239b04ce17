//! The real binary, as a process.

#![cfg(feature = "cli")]

mod commands;
#[path = "../common/mod.rs"]
mod common;
#[cfg(unix)]
mod faults;
mod input_forms;
#[cfg(unix)]
mod limits;
mod output;
#[cfg(target_os = "linux")]
mod pipes;
mod refusals;
mod sandbox;
