//! The commands, their flags and their help.
//!
//! The doc comments here are what `--help` prints.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::{Args, Parser, Subcommand, ValueEnum};
use hideseek::{Kernel, LayoutKind, Preset};

use crate::graph_flags::GraphFlags;
use crate::matrix_flags::MatrixFlags;
use crate::shared_flags::{RuleFlags, Subject, Threads, WindowFlags};
use crate::values::{PairColumns, count_up_to, one_of, pair_columns, seconds};

/// The limit for the side of a plot's map, in pixels.
const LARGEST_PLOT: usize = 4096;
/// The limit for the cases of `check`.
pub const MOST_CASES: usize = 1_000_000;

/// Distance tables for the hide-and-seek puzzle and its relatives
///
/// From N, reach K in the fewest moves. Without --table, --preset or --moves, they are +1, -1 and *2 on 0..=100000.
#[derive(Parser)]
#[command(
    name = "hideseek",
    version,
    after_help = "Examples:
  hideseek query 5 17
  hideseek query 5 17 --preset 13549
  hideseek query --input pairs.csv --append
  hideseek generate --moves '+1,-1,*2,*3' --max 10000 --output triple.hst
  hideseek path 5 17 --table triple.hst

Exit status: 0 success; 1 bad data, a damaged table, failed I/O or a failed check; 2 wrong usage."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the distance from N to K, or for each pair of the input
    #[command(after_help = "An unreachable target is -1.

Examples:
  hideseek query 5 17
  echo '5 17' | hideseek query
  hideseek query 1,0 3,0 --table level.hst
  hideseek query --input trips.csv --columns home,work --format csv --output answers.csv
  hideseek query --input-format u32le --format u32le < pairs.bin > distances.bin")]
    Query(Ask),
    /// Print the distance, then the positions of one shortest route
    #[command(after_help = "Examples:
  hideseek path 5 17
  hideseek path 5 17 --preset 13549 --format steps
  hideseek path --input pairs.txt --format json")]
    Path(Ask),
    /// Print the distance, then the number of shortest routes
    #[command(after_help = "Examples:
  hideseek count 5 17
  hideseek count --input pairs.txt --format csv")]
    Count(Ask),
    /// Print the distances from some starts to some targets, or only the nearby targets
    #[command(
        after_help = "A list has one node on each line. As text, each start gets a line of distances, with -1 for no route.
With --nearest or --within, each line is a start, a target and their distance, nearest first.

Examples:
  hideseek matrix --table roads.hst --from stops.txt --to stops.txt
  hideseek matrix --table roads.hst --to depots.txt --nearest 1 --format csv
  hideseek matrix --table level.hst --from guards.txt --within 12.5"
    )]
    Matrix(MatrixFlags),
    /// Search once, and write a table file
    #[command(after_help = generate_help())]
    Generate(Generate),
    /// Write a table as one C header, which needs no library
    #[command(
        after_help = "The header defines NAME_distance(n, k) and NAME_next(n, k), for C99 and C++. A table may take 16 MiB.

Examples:
  hideseek export --output classic.h
  hideseek export --table level.hst --output level-1.h --name level"
    )]
    Export(Export),
    /// Describe a table: rules, range, layout, size and format version
    #[command(after_help = "Example:\n  hideseek info --table triple.hst --format json")]
    Info(Info),
    /// Prove every answer of a table, or name the first wrong pair
    #[command(
        after_help = "The time grows with the square of the range. Past 16777216 positions it checks every
stored entry, and a sample of pairs.

Examples:
  hideseek verify --table triple.hst
  hideseek verify --preset 25418 --sample 1000000"
    )]
    Verify(Verify),
    /// Sum up the distances: the longest, the mean and their distribution
    #[command(after_help = "Example:\n  hideseek stats --preset two-buttons --starts 1..100")]
    Stats(Stats),
    /// Run your own solution on hard cases, and show a smallest one that it fails
    #[command(
        after_help = "The program reads `N K` from its standard input, once for each case. With a problem's
number for --preset, the cases keep to the limits of its statement, and --answer follows it.

Examples:
  hideseek check -- ./solution
  hideseek check --preset 13913 -- python3 solution.py
  hideseek check --moves '-1,/2,/3' --min 1 --max 1000000 --targets 1..1 --stdin '{n}' -- ./solution
  hideseek check --list --cases 50 | hideseek query --append"
    )]
    Check(Check),
    /// Draw a window of a table as a heat map
    #[command(
        after_help = "Example:\n  hideseek plot --starts 0..200 --targets 0..400 --output corner.png"
    )]
    Plot(Plot),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(hideseek completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Ask {
    /// The start, which on a map may be a cell X,Y; without N and K, pairs come from the input
    #[arg(requires = "k", allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["input", "input_format", "columns"])]
    pub n: Option<String>,
    /// The target
    #[arg(allow_negative_numbers = true)]
    pub k: Option<String>,
    #[command(flatten)]
    pub subject: Subject,
    /// Read pairs from a file [default: standard input]
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Write answers to a file [default: standard output]
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// How the pairs are written
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    pub input_format: PairFormat,
    /// How the answers are written; json is one object per line, u32le is for `query` and steps for `path`
    #[arg(long, value_enum, default_value_t)]
    pub format: AnswerFormat,
    /// The start and target columns, by name or by position from 1; on a map also four, the x and y of each
    #[arg(long, value_name = "A,B", value_parser = pair_columns)]
    pub columns: Option<PairColumns>,
    /// What a comma within a number means [default: a number such as 5,000 is refused]
    #[arg(long, value_name = "MEANING", value_enum)]
    pub comma: Option<CommaMeaning>,
    /// Write each line of the input back, with the answer in a new column
    #[arg(long)]
    pub append: bool,
    /// Answer a bad row with a placeholder and go on; the exit status is still 1
    #[arg(long)]
    pub keep_going: bool,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum PairFormat {
    #[default]
    Text,
    U32le,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum AnswerFormat {
    #[default]
    Text,
    Csv,
    Json,
    U32le,
    Steps,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum CommaMeaning {
    Grouping,
    Decimal,
}

#[derive(Args)]
pub struct Generate {
    /// The table file, which is replaced atomically
    #[arg(long, value_name = "FILE")]
    pub output: PathBuf,
    #[command(flatten)]
    pub rules: RuleFlags,
    #[command(flatten)]
    pub window: WindowFlags,
    #[command(flatten)]
    pub threads: Threads,
    /// Refuse a larger table; units such as MB and GiB work
    #[arg(long, value_name = "BYTES", default_value = "1GiB")]
    pub max_size: ByteSize,
    /// Store the distances in this way, whichever would be chosen; cuts and hubs need a whole graph
    #[arg(long, value_parser = one_of(LayoutKind::ALL, LayoutKind::name))]
    pub layout: Option<LayoutKind>,
    /// Leave listed moves out of the file, which then has no routes, counts, next moves or proof
    #[arg(long)]
    pub distances_only: bool,
    #[command(flatten, next_help_heading = "Graphs")]
    pub graph: GraphFlags,
}

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    pub subject: Subject,
    /// The header
    #[arg(long, value_name = "FILE.h")]
    pub output: PathBuf,
    /// What the names in the header begin with [default: the file's name without its extension]
    #[arg(long)]
    pub name: Option<String>,
}

#[derive(Args)]
pub struct Info {
    #[command(flatten)]
    pub subject: Subject,
    /// How the description is written
    #[arg(long, value_enum, default_value_t)]
    pub format: InfoFormat,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum InfoFormat {
    #[default]
    Text,
    Json,
}

#[derive(Args)]
pub struct Verify {
    #[command(flatten)]
    pub subject: Subject,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub window: WindowFlags,
    /// Check only so many pairs
    #[arg(long, value_name = "PAIRS", value_parser = clap::value_parser!(u64).range(1..))]
    pub sample: Option<u64>,
    /// Look up with this instruction set [default: the widest of this CPU]
    #[arg(long, value_parser = one_of(Kernel::ALL, Kernel::name))]
    pub kernel: Option<Kernel>,
}

#[derive(Args)]
pub struct Plot {
    #[command(flatten)]
    pub subject: Subject,
    /// The picture
    #[arg(long, value_name = "FILE.png")]
    pub output: PathBuf,
    #[command(flatten)]
    pub window: WindowFlags,
    /// The side of the map; a wider window is sampled
    #[arg(long, value_name = "PIXELS", default_value_t = 800, value_parser = count_up_to(LARGEST_PLOT))]
    pub size: usize,
}

#[derive(Args)]
pub struct Stats {
    #[command(flatten)]
    pub subject: Subject,
    #[command(flatten)]
    pub window: WindowFlags,
    /// How the summary is written; json has the whole distribution
    #[arg(long, value_enum, default_value_t)]
    pub format: InfoFormat,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub subject: Subject,
    /// What the program prints: the distance, and after it a route or the number of routes
    /// [default: what the problem asks for, or distance]
    #[arg(long, value_enum)]
    pub answer: Option<Answer>,
    /// What the program reads, with {n} and {k} filled in and \n for a line break
    #[arg(long, value_name = "TEMPLATE", default_value = "{n} {k}", allow_hyphen_values = true)]
    pub stdin: String,
    #[command(flatten)]
    pub window: WindowFlags,
    /// Take the cases from a file of pairs, instead of choosing them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cases", "seed"])]
    pub pairs: Option<PathBuf>,
    /// The number of cases
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = count_up_to(MOST_CASES))]
    pub cases: usize,
    /// Another seed gives other random cases
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// The time allowed for each case
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    pub timeout: Duration,
    /// Print the cases as pairs, and run nothing
    #[arg(long)]
    pub list: bool,
    #[command(flatten)]
    pub threads: Threads,
    /// The program and its arguments; no shell reads them
    #[arg(last = true, required_unless_present = "list")]
    pub program: Vec<OsString>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Answer {
    #[default]
    Distance,
    Path,
    Count,
}

fn generate_help() -> String {
    let mut help = "A move is +a, -a, *m (or xm), /m (where it divides exactly), *m+a or *m-a.\n\
        :c after it gives a cost other than 1. A route never leaves the range.\n\nPresets:\n"
        .to_string();
    for Preset { name, problems, moves, min, max, .. } in Preset::ALL {
        let problems: Vec<String> =
            problems.iter().map(|(judge, number)| format!("{judge} {number}")).collect();
        let range = format!("{min}..={max}");
        let _ = writeln!(help, "  {name:15}{moves:14}{range:13}{}", problems.join(", "));
    }
    help + "\nExamples:
  hideseek generate --preset 13549 --output teleport.hst
  hideseek generate --moves '-1,*2:3' --min 1 --max 20000 --output buttons.hst
  hideseek generate --moves '+1,-1,*2,-10' --max 1000000 --starts 101..101 --output row.hst
  hideseek generate --edges roads.csv --labels --undirected --output roads.hst
  hideseek generate --grid level.map --diagonals --decimals 4 --output level.hst
  hideseek generate --grid tiles.csv --walls 1,2 --terrain 7=2.5 --output tiles.hst"
}
