//! The flags of `matrix`. The doc comments here are what `--help` prints.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::shared_flags::{Subject, Threads};
use crate::values::{count_up_to, distance};

#[derive(Args)]
pub struct MatrixFlags {
    #[command(flatten)]
    pub subject: Subject,
    /// The list of starts, or - for standard input [default: every node]
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// The list of targets, or - for standard input [default: every node]
    #[arg(long, value_name = "FILE")]
    pub to: Option<PathBuf>,
    /// Keep only the K nearest targets of each start
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = count_up_to(u32::MAX as usize))]
    pub nearest: Option<usize>,
    /// Keep only the targets at a distance of at most D
    #[arg(long, value_name = "D", allow_negative_numbers = true, value_parser = distance)]
    pub within: Option<f64>,
    /// How the distances are written; csv and json have a row for each pair
    #[arg(long, value_enum, default_value_t)]
    pub format: MatrixFormat,
    /// Write to a file [default: standard output]
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum MatrixFormat {
    #[default]
    Text,
    Csv,
    Json,
    U32le,
}
