//! `generate`.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bytesize::ByteSize;
use hideseek::{GenerateError, Generator, Rules, Table};
use signal_hook::consts::signal;

use crate::args::Generate;
use crate::failure::{Failure, note};
use crate::progress::Progress;

pub fn run(args: &Generate) -> Result<(), Failure> {
    let rules = match (&args.moves, args.max) {
        (Some(moves), Some(max)) => Rules::new(moves, args.min.unwrap_or(0)..=max),
        _ => Rules::preset(args.preset.as_deref().unwrap_or("classic")),
    };
    let rules = rules.map_err(Failure::usage)?;
    check_folder(&args.output)?;
    let table = search(rules, args).map_err(|error| match error {
        GenerateError::TooLarge { within_limit: true, .. } => {
            Failure::data(format!("{error}, or raise --max-size"))
        }
        _ => Failure::data(error),
    })?;
    save(&table, &args.output).map_err(Failure::data)?;
    if io::stderr().is_terminal() {
        let size = ByteSize(table.as_bytes().len() as u64);
        note(format_args!("wrote {}: {rules}, {size}", args.output.display()));
    }
    Ok(())
}

/// Catches a mistyped path before the search rather than after it.
fn check_folder(output: &Path) -> Result<(), Failure> {
    match output.parent() {
        Some(folder) if folder != Path::new("") && !folder.is_dir() => Err(Failure::in_file(
            output.display(),
            format_args!("cannot write the table: there is no folder {}", folder.display()),
        )),
        _ => Ok(()),
    }
}

fn search(rules: Rules, args: &Generate) -> Result<Table<'static>, GenerateError> {
    let progress = Progress::new("searching");
    Generator::new(rules)
        .threads(args.threads.count())
        .max_size(args.max_size.as_u64())
        .progress(|done, total| progress.update(done, total))
        .generate()
}

/// Until now a signal could simply end the process. From here on there is a temporary file to
/// remove first.
fn save(table: &Table<'_>, path: &Path) -> io::Result<()> {
    let caught = Arc::new(AtomicUsize::new(0));
    for signal in [signal::SIGINT, signal::SIGTERM] {
        signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
    }
    // A hang-up lets the write finish, as `nohup` expects. A file size limit becomes an error.
    #[cfg(unix)]
    for signal in [signal::SIGHUP, signal::SIGXFSZ] {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    let saved = table.save_unless(path, || caught.load(Ordering::Relaxed) != 0);
    match caught.load(Ordering::Relaxed) {
        0 => saved,
        signal => signal_hook::low_level::emulate_default_handler(signal as i32).and(saved),
    }
}
