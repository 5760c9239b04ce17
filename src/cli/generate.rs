//! The `generate` command, which writes the table for some rules or for a graph.
//!
//! The output is opened first, so that a bad path is refused before a long search.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;

use bytesize::ByteSize;
use hideseek::{Edges, GenerateError, Generator, Naming, NodeName};

use crate::args::Generate;
use crate::failure::{Failure, note};
use crate::graph_file;
use crate::input::Input;
use crate::output::{Contents, Output};
use crate::progress::Progress;

const HOW_TO_NARROW: &str = "--starts or --targets stores only a part";

pub fn run(args: &Generate) -> Result<(), Failure> {
    if args.window.starts.is_some() && args.window.targets.is_some() {
        return Err(Failure::usage("a part has either --starts or --targets"));
    }
    let path = args.graph.edges.as_deref().or(args.graph.grid.as_deref());
    let is_graph = path.is_some();
    if !is_graph {
        args.window.by_positions()?;
    }
    let edge_file = path.map(|path| Input::new(Some(path)));
    let source = edge_file.as_ref().and_then(|input| input.as_source("edge file"));
    let output =
        Output::open(Some(&args.output), Contents::Table, &[source])?.refusing_terminal()?;
    let progress = Progress::new("searching");
    let choice = OnceLock::new();
    let read = |input| graph_file::read(input, &args.graph, &args.rules);
    let graph = edge_file.as_ref().map(read).transpose()?;
    let decimals_as_read = graph.as_ref().map_or(0, |graph| graph.reading.decimals);
    let edges = graph.map(|graph| graph.edges);
    let part = args.window.by_names(edges.as_ref().map(Edges::naming).unwrap_or_default())?;
    let generator = match &edges {
        Some(edges) => Generator::listed(edges),
        None => Generator::new(args.rules.rules()?),
    };
    // From here on only labels and ids are needed, and the moves may take much memory.
    let named = edges.filter(|edges| !matches!(edges.naming().name(0), NodeName::Position(_)));
    let generator = match (part.start, part.target) {
        (Some(starts), _) => generator.starts(starts),
        (_, Some(targets)) => generator.targets(targets),
        _ => generator,
    };
    let generator = match args.layout {
        Some(layout) => generator.layout(layout),
        None => generator,
    };
    let generator = generator
        .on_choice(|line| _ = choice.set(line.to_owned()))
        .distances_only(args.distances_only)
        .threads(args.threads.count())
        .max_size(args.max_size.as_u64())
        .progress(|done, total| progress.update_and_warn(done, total, HOW_TO_NARROW));
    let naming = named.as_ref().map(Edges::naming).unwrap_or_default();
    let table = generator.generate().map_err(|error| with_advice(error, naming, is_graph))?;
    progress.clear();
    let is_watched = io::stderr().is_terminal();
    if let Some(line) = choice.get().filter(|_| is_graph || is_watched) {
        note(line);
    }
    if table.decimals() < decimals_as_read {
        note(format_args!(
            "the distances do not fit with so many decimals, so the table keeps {}, and costs are \
             rounded by at most {}",
            table.decimals(),
            table.rounding()
        ));
    }
    output.write_whole(table.as_bytes())?;
    if is_watched {
        let size = ByteSize(table.as_bytes().len() as u64);
        note(format_args!("wrote {}: {}, {size}", output.name, table.rules()));
    }
    Ok(())
}

/// A graph has no range that could be narrowed.
fn with_advice(error: GenerateError, naming: Naming<'_>, is_graph: bool) -> Failure {
    let advice = match error {
        GenerateError::BadPart { .. } => return Failure::usage(error),
        GenerateError::TooLarge { within_limit: true, .. } => {
            &format!("; raise --max-size, or {HOW_TO_NARROW}")
        }
        GenerateError::TooLarge { .. } => &format!("; {HOW_TO_NARROW}"),
        GenerateError::OutOfMemory { .. } if is_graph => &format!("; {HOW_TO_NARROW}"),
        GenerateError::OutOfMemory { .. } => "; narrow the range",
        GenerateError::DistanceTooLong { .. } if !is_graph => " or narrow the range",
        GenerateError::TooManyPairs { .. } => ", with --starts or --targets",
        GenerateError::WrongLayout { .. } => "; leave out --layout",
        _ => "",
    };
    Failure::data(format!("{}{advice}", error.with_naming(naming)))
}
