//! The `export` command, which writes a table as one C header.
//!
//! The name and the output are checked first, so that neither is refused after a long search.

use std::env;

use crate::args::Export;
use crate::failure::{Failure, note};
use crate::output::{Contents, Output, unless_standard};
use crate::puzzle::Workload;

pub fn run(args: &Export) -> Result<(), Failure> {
    let name = name(args)?;
    let output = Output::open(Some(&args.output), Contents::Other, &[args.subject.as_source()])?;
    let puzzle = args.subject.open(Workload::Header, 0)?;
    let table = puzzle.table();
    let header = table.c_header(&name, &command()).map_err(|error| args.subject.failure(error))?;
    output.write_whole(header.as_bytes())?;
    if table.has_labels() {
        note(
            "the header works with positions, and has no labels; positions count from 0, in the \
             order in which the labels first occur in the graph",
        );
    }
    if table.has_ids() {
        note(
            "the header works with positions, and has no ids; positions count from 0, in the rising \
             order of the ids",
        );
    }
    Ok(())
}

/// The library judges a name, and the classic table is small enough to ask it with.
fn if_identifier(name: &str) -> Option<String> {
    hideseek::classic().c_header(name, "").is_ok().then(|| name.into())
}

fn name(args: &Export) -> Result<String, Failure> {
    const RULE: &str = "is no C identifier: use ASCII letters, digits and _, and no digit first";
    if let Some(name) = &args.name {
        return if_identifier(name)
            .ok_or_else(|| Failure::usage(format!("--name {name:?} {RULE}")));
    }
    let Some(stem) = unless_standard(Some(&args.output)).and_then(|path| path.file_stem()) else {
        return Err(Failure::usage("the output has no name to give the functions; add --name"));
    };
    if_identifier(&stem.to_string_lossy()).ok_or_else(|| {
        Failure::usage(format!("the file's name {stem:?} {RULE}, or give another with --name"))
    })
}

/// This command, as one would type it to a shell.
fn command() -> String {
    let mut command = String::from("hideseek");
    for argument in env::args_os().skip(1) {
        let argument = argument.to_string_lossy();
        // Quoting fails only for a zero byte, which no argument can hold.
        command = command + " " + &shlex::try_quote(&argument).unwrap_or_default();
    }
    command
}
