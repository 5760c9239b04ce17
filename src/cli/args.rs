//! The commands, their flags and their help.

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use hideseek::{Kernel, Preset, limits};

/// The limit for the side of a plot's map, in pixels.
const LARGEST_PLOT: usize = 4096;

/// Distance tables for the hide-and-seek puzzle and its relatives
///
/// From N, reach K in the fewest moves. Without --table, the moves are +1, -1 and *2 on 0..=100000.
#[derive(Parser)]
#[command(
    name = "hideseek",
    version,
    after_help = "Examples:
  hideseek query 5 17
  hideseek query --input pairs.csv --format csv
  hideseek generate --moves '+1,-1,*2,*3' --max 10000 --output triple.hst
  hideseek path 5 17 --table triple.hst

Exit status: 0 success; 1 bad data, a damaged table or failed I/O; 2 wrong usage."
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
  hideseek query --input trips.csv --columns home,work --format csv --output answers.csv
  hideseek query --input-format u32le --format u32le < pairs.bin > distances.bin")]
    Query(Ask),
    /// Print the distance, then the positions of one shortest route
    #[command(after_help = "Examples:
  hideseek path 5 17
  hideseek path --input pairs.txt --format json")]
    Path(Ask),
    /// Print the distance, then the number of shortest routes
    #[command(after_help = "Examples:
  hideseek count 5 17
  hideseek count --input pairs.txt --format csv")]
    Count(Ask),
    /// Search once, and write a table file
    #[command(after_help = generate_help())]
    Generate(Generate),
    /// Describe a table: rules, range, layout, size and format version
    #[command(after_help = "Example:\n  hideseek info --table triple.hst --format json")]
    Info(Info),
    /// Prove every answer of a table, or name the first wrong pair
    #[command(after_help = "The time grows with the square of the range.

Example:
  hideseek verify --table triple.hst")]
    Verify(Verify),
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
pub struct TableFile {
    /// A table made by `generate` [default: the built-in classic table]
    #[arg(long, value_name = "FILE")]
    pub table: Option<PathBuf>,
    /// Open the table in constant time; damage may then give wrong answers
    #[arg(long, requires = "table")]
    pub no_checksum: bool,
}

#[derive(Args)]
pub struct Threads {
    /// The number of threads [default: one per core]
    #[arg(long, value_name = "T", value_parser = count_up_to(limits::THREADS))]
    threads: Option<usize>,
}

impl Threads {
    /// As the library takes it.
    pub fn count(&self) -> usize {
        self.threads.unwrap_or(0)
    }
}

#[derive(Args)]
pub struct Ask {
    /// The start; without N and K, pairs come from the input
    #[arg(requires = "k", allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["input", "input_format", "columns"])]
    pub n: Option<String>,
    /// The target
    #[arg(allow_negative_numbers = true)]
    pub k: Option<String>,
    #[command(flatten)]
    pub table: TableFile,
    /// Read pairs from a file [default: standard input]
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Write answers to a file [default: standard output]
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// How the pairs are written
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    pub input_format: PairFormat,
    /// How the answers are written; json is one object per line, and u32le is for `query`
    #[arg(long, value_enum, default_value_t)]
    pub format: AnswerFormat,
    /// The start and target columns, by name or by position from 1
    #[arg(long, value_name = "A,B", value_parser = two_columns)]
    pub columns: Option<(String, String)>,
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
}

#[derive(Args)]
pub struct Generate {
    /// The table file, which is replaced atomically
    #[arg(long, value_name = "FILE")]
    pub output: PathBuf,
    /// Named rules, or their problem's number [default: classic]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["moves", "min", "max"])]
    pub preset: Option<String>,
    /// Moves such as +1,-1,*2:0
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, requires = "max")]
    pub moves: Option<String>,
    /// The lowest position [default: 0]
    #[arg(long, value_name = "A", requires = "moves", allow_negative_numbers = true, value_parser = position)]
    pub min: Option<u32>,
    /// The highest position
    #[arg(long, value_name = "B", requires = "moves", allow_negative_numbers = true, value_parser = position)]
    pub max: Option<u32>,
    #[command(flatten)]
    pub threads: Threads,
    /// Refuse a larger table; units such as MB and GiB work
    #[arg(long, value_name = "BYTES", default_value = "1GiB")]
    pub max_size: ByteSize,
}

#[derive(Args)]
pub struct Info {
    #[command(flatten)]
    pub table: TableFile,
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
    pub table: TableFile,
    #[command(flatten)]
    pub threads: Threads,
    /// Look up with this instruction set [default: the widest of this CPU]
    #[arg(long, value_parser = kernel())]
    pub kernel: Option<Kernel>,
}

#[derive(Args)]
pub struct Plot {
    #[command(flatten)]
    pub table: TableFile,
    /// The picture
    #[arg(long, value_name = "FILE.png")]
    pub output: PathBuf,
    /// The starts to draw, both ends included [default: all]
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, value_parser = window)]
    pub starts: Option<RangeInclusive<u32>>,
    /// The targets to draw, both ends included [default: all]
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, value_parser = window)]
    pub targets: Option<RangeInclusive<u32>>,
    /// The side of the map; a wider window is sampled
    #[arg(long, value_name = "PIXELS", default_value_t = 800, value_parser = count_up_to(LARGEST_PLOT))]
    pub size: usize,
}

fn generate_help() -> String {
    let mut help = "A move is +a, -a, *m (or xm), /m (where it divides exactly), *m+a or *m-a.\n\
        :c after it gives a cost other than 1. A route never leaves the range.\n\nPresets:\n"
        .to_string();
    for Preset { name, problems, moves, min, max, .. } in Preset::ALL {
        let problems: Vec<String> =
            problems.iter().map(|(judge, number)| format!("{judge} {number}")).collect();
        let _ = writeln!(
            help,
            "  {name:15}{moves:14}{:13}{}",
            format!("{min}..={max}"),
            problems.join(", ")
        );
    }
    help + "\nExamples:
  hideseek generate --preset 13549 --output teleport.hst
  hideseek generate --moves '-1,*2:3' --min 1 --max 20000 --output buttons.hst"
}

fn count_up_to(limit: usize) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| {
        let count = text.parse().ok().filter(|count| (1..=limit).contains(count));
        count.ok_or_else(|| format!("expected a whole number from 1 to the limit, {limit}"))
    }
}

fn position(text: &str) -> Result<u32, String> {
    let position = text.trim().parse().ok().filter(|&position| position <= limits::POSITION);
    position.ok_or_else(|| {
        format!("a position is a whole number from 0 to the limit, {}", limits::POSITION)
    })
}

fn window(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (first, last) = text.split_once("..").ok_or("expected two positions, as in 0..200")?;
    let window = position(first)?..=position(last.strip_prefix('=').unwrap_or(last))?;
    if window.is_empty() { Err("the first position is above the last".into()) } else { Ok(window) }
}

fn two_columns(text: &str) -> Result<(String, String), &'static str> {
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [start, target] if !start.is_empty() && !target.is_empty() => {
            Ok((start.into(), target.into()))
        }
        _ => Err("expected two names or positions, as in from,to or 2,3"),
    }
}

fn kernel() -> impl TypedValueParser<Value = Kernel> {
    PossibleValuesParser::new(Kernel::ALL.iter().map(|kernel| kernel.name())).try_map(|name| {
        Kernel::ALL.iter().copied().find(|kernel| kernel.name() == name).ok_or("unknown")
    })
}
