//! The flags of `generate` that say how to read a graph or a map.
//!
//! The doc comments here are what `--help` prints.

use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueEnum};
use hideseek::limits;

use crate::values::{Terrain, count_up_to, terrain};

#[derive(Args)]
#[command(group = ArgGroup::new("file").args(["edges", "grid"]).conflicts_with_all(["preset", "moves"]))]
pub struct GraphFlags {
    /// A graph: a table of from, to, and optionally cost and name; or a networkx, Matrix Market or DIMACS file
    #[arg(long, value_name = "FILE")]
    pub edges: Option<PathBuf>,
    /// The columns of the edges, by name or by position from 1
    #[arg(long, value_name = "FROM,TO[,COST[,NAME]]", requires = "file", conflicts_with = "grid")]
    pub columns: Option<String>,
    /// Whether the first row is a header or a line of counts, rather than an edge
    #[arg(
        long,
        value_name = "yes|no",
        value_enum,
        hide_possible_values = true,
        requires = "file",
        conflicts_with = "grid"
    )]
    pub header: Option<YesOrNo>,
    /// Every edge also goes the other way
    #[arg(long, requires = "file")]
    pub undirected: bool,
    /// Whether the file lists the way back of a row whose oneway is no, or it is to be added
    #[arg(
        long,
        value_name = "listed|add",
        value_enum,
        hide_possible_values = true,
        requires = "file",
        conflicts_with = "grid"
    )]
    pub way_back: Option<WayBackName>,
    /// The ends are text, such as Seoul, and the table stores them
    #[arg(long, requires = "file", conflicts_with_all = ["grid", "min", "max"])]
    pub labels: bool,
    /// Round each cost to D decimals [default: what the costs need, up to five digits of their median]
    #[arg(long, value_name = "D", requires = "file", conflicts_with = "scale")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(limits::DECIMALS)))]
    pub decimals: Option<u32>,
    /// Multiply each cost by N and round it, for whole distances [default: 1000 with --diagonals]
    #[arg(long, value_name = "N", requires = "file", value_parser = count_up_to(limits::COST as usize))]
    pub scale: Option<usize>,
    /// A map: a MovingAI file, rows with . for open and # for a wall, or a tile layer of numbers
    #[arg(long, value_name = "FILE", conflicts_with_all = ["min", "max"], help_heading = "Maps")]
    pub grid: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Maps")]
    pub map: MapFlags,
}

#[derive(Args)]
pub struct MapFlags {
    /// These characters are open, and all others are walls; in a tile layer, numbers such as 0,7
    #[arg(long, value_name = "MARKS", requires = "file", allow_hyphen_values = true)]
    pub open: Option<String>,
    /// These marks are walls, and all others are open
    #[arg(
        long,
        value_name = "MARKS",
        requires = "file",
        allow_hyphen_values = true,
        conflicts_with = "open"
    )]
    pub walls: Option<String>,
    /// This mark is open, and a step into such a cell costs so much; it may be repeated
    #[arg(long, value_name = "MARK=COST", requires = "file", allow_hyphen_values = true, value_parser = terrain)]
    pub terrain: Vec<Terrain>,
    /// Give each cell eight neighbours
    #[arg(long, requires = "file")]
    pub diagonals: bool,
    /// A diagonal step may pass so many walls [default: 0]
    #[arg(long, value_name = "0|1|2", requires = "diagonals", value_parser = clap::value_parser!(u32).range(..=2))]
    pub corners: Option<u32>,
    /// A diagonal step costs so many straight ones; with 1, no scale applies [default: the square root of 2]
    #[arg(long, value_name = "C", requires = "diagonals", allow_negative_numbers = true)]
    pub diagonal_cost: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum YesOrNo {
    Yes,
    No,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum WayBackName {
    Listed,
    Add,
}
