//! The flags that several commands have. The doc comments here are what `--help` prints.
//!
//! A command's *subject* is the table or the rules that it is about.

use std::path::PathBuf;

use clap::Args;
use hideseek::limits;

use crate::values::{count_up_to, position};

#[derive(Args)]
pub struct Subject {
    /// A table made by `generate` [default: the built-in classic table]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["preset", "moves", "min", "max"])]
    pub table: Option<PathBuf>,
    /// Open the table in constant time; damage may then give wrong answers
    #[arg(long, requires = "table")]
    pub no_checksum: bool,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(Args)]
pub struct RuleFlags {
    /// Named rules, or their problem's number; `generate --help` lists them
    #[arg(long, value_name = "NAME", conflicts_with_all = ["moves", "min", "max"])]
    pub preset: Option<String>,
    /// Moves such as +1,-1,*2:0
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, requires = "max")]
    pub moves: Option<String>,
    /// The lowest position [default: 0]
    #[arg(long, value_name = "A", allow_negative_numbers = true, value_parser = position)]
    pub min: Option<u32>,
    /// The highest position
    #[arg(long, value_name = "B", allow_negative_numbers = true, value_parser = position)]
    pub max: Option<u32>,
}

#[derive(Args)]
pub struct WindowFlags {
    /// Only these starts, both ends included, or with labels one label [default: all]
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    pub starts: Option<String>,
    /// Only these targets, both ends included, or with labels one label [default: all]
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    pub targets: Option<String>,
}

#[derive(Args)]
pub struct Threads {
    /// The number of threads [default: one per core]
    #[arg(long, value_name = "T", value_parser = count_up_to(limits::THREADS))]
    threads: Option<usize>,
}

impl Threads {
    /// The number as the library takes it, with 0 for one per core.
    pub fn count(&self) -> usize {
        self.threads.unwrap_or(0)
    }
}
