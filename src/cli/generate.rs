//! `generate`.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::Bound;
use std::path::Path;

use bytesize::ByteSize;
use hideseek::stream::StreamError;
use hideseek::{Edges, GenerateError, Generator};
use same_file::Handle;

use crate::args::{Generate, RuleFlags};
use crate::failure::{Failure, note};
use crate::output::{self, Output};
use crate::progress::Progress;

const NARROW: &str = "--starts or --targets stores only a part";

pub fn run(args: &Generate) -> Result<(), Failure> {
    let edge_file = args
        .edges
        .as_deref()
        .and_then(|path| output::identity(output::named(Some(path)), Handle::stdin));
    let output =
        Output::open(Some(&args.output), &[("edge file", edge_file)])?.off_the_terminal()?;
    let progress = Progress::new("searching");
    let generator = match &args.edges {
        Some(path) => Generator::listed(&read_edges(path, &args.rules)?),
        None => Generator::new(args.rules.rules()?),
    };
    let generator = match (args.window.starts.clone(), args.window.targets.clone()) {
        (Some(_), Some(_)) => {
            return Err(Failure::usage("a part has either --starts or --targets"));
        }
        (Some(starts), _) => generator.starts(starts),
        (_, Some(targets)) => generator.targets(targets),
        _ => generator,
    };
    let generator = generator
        .threads(args.threads.count())
        .max_size(args.max_size.as_u64())
        .progress(|done, total| progress.update_and_warn(done, total, NARROW));
    let table = generator.generate().map_err(|error| match error {
        GenerateError::TooLarge { within_limit: true, .. } => {
            Failure::data(format!("{error}; raise --max-size, or {NARROW}"))
        }
        GenerateError::TooManyPairs { .. } => {
            Failure::data(format!("{error}, with --starts or --targets"))
        }
        GenerateError::BadPart { .. } => Failure::usage(error),
        _ => Failure::data(error),
    })?;
    progress.clear();
    output.write_whole(table.as_bytes())?;
    if io::stderr().is_terminal() {
        let size = ByteSize(table.as_bytes().len() as u64);
        note(format_args!("wrote {}: {}, {size}", output.name, table.rules()));
    }
    Ok(())
}

fn read_edges(path: &Path, flags: &RuleFlags) -> Result<Edges, Failure> {
    if let Some((min, max)) = flags.min.zip(flags.max).filter(|(min, max)| min > max) {
        return Err(Failure::usage(format!("min {min} is above max {max}")));
    }
    let path = output::named(Some(path));
    let name = path.map_or_else(|| "standard input".into(), |path| path.display().to_string());
    let input: Box<dyn Read + Send> = match path.map(File::open) {
        Some(file) => {
            Box::new(file.map_err(|error| Failure::in_file(&name, StreamError::Read(error)))?)
        }
        None => Box::new(io::stdin()),
    };
    let [min, max] =
        [flags.min, flags.max].map(|end| end.map_or(Bound::Unbounded, Bound::Included));
    Edges::read(input, (min, max), |remark| note(format_args!("{name}: {remark}")))
        .map_err(|error| Failure::in_file(&name, error))
}
