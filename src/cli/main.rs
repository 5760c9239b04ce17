//! The `hideseek` command, which is a thin front end to the library.
//!
//! `args` parses the command line, and each command has a module with a `run` function. They share
//! `puzzle` to find their table, `input` and `output` for files, and `failure` to end with a
//! message and an exit status.

mod advice;
mod answer;
mod args;
mod check;
mod export;
mod failure;
mod generate;
mod graph_file;
mod graph_flags;
mod info;
mod input;
mod matrix;
mod matrix_flags;
mod output;
mod plot;
mod progress;
mod puzzle;
mod resources;
mod shared_flags;
mod signals;
mod stats;
mod values;
mod verify;
mod window;

use std::env;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use hideseek::escape_controls;
use hideseek::stream::Question;

use args::{Cli, Command};
use failure::Failure;

fn main() -> ExitCode {
    run(parse_arguments().command).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// An error repeats the argument that it is about, so it is worded from escaped ones.
fn parse_arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let escaped =
            env::args_os().map(|argument| escape_controls(&argument.to_string_lossy()).to_string());
        Cli::try_parse_from(escaped).err().unwrap_or(error).exit()
    })
}

fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Query(args) => answer::run(Question::Distance, &args),
        Command::Path(args) => answer::run(Question::Path, &args),
        Command::Count(args) => answer::run(Question::Count, &args),
        Command::Matrix(args) => matrix::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Info(args) => info::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Stats(args) => stats::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Plot(args) => plot::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "hideseek", &mut script);
            output::print(&script)
        }
    }
}
