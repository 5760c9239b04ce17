//! The `verify` command, which hands its flags to the library's `Verifier` and says what was
//! proved.

use hideseek::{Kernel, Pair, Verifier, VerifyError};

use crate::args::Verify;
use crate::failure::Failure;
use crate::output;
use crate::progress::Progress;
use crate::puzzle::Workload;
use crate::window::describe;

const HOW_TO_NARROW: &str = "--sample, --starts or --targets checks less";

pub fn run(args: &Verify) -> Result<(), Failure> {
    args.window.check_for(&args.subject)?;
    let puzzle = args.subject.open(Workload::WholeTable, args.threads.count())?;
    let kernel = args.kernel.unwrap_or_else(Kernel::best);
    let unsupported = || Failure::usage(format!("this CPU cannot run the {kernel} kernel"));
    let table = puzzle.table().with_kernel(kernel).ok_or_else(unsupported)?;
    let progress = Progress::new("verifying");
    let mut verifier = Verifier::new(&table)
        .threads(args.threads.count())
        .progress(|done, total| progress.update_and_warn(done, total, HOW_TO_NARROW));
    let Pair { start: starts, target: targets } = args.window.within(&table)?;
    let is_window = args.window.starts.is_some() || args.window.targets.is_some();
    if is_window {
        verifier = verifier.starts(starts.clone()).targets(targets.clone());
    }
    if let Some(pairs) = args.sample {
        verifier = verifier.sample(pairs);
    }
    let report = verifier.report().map_err(|error| match error {
        VerifyError::TooManyPairs { .. } => {
            args.subject.failure(format_args!("{error}; {HOW_TO_NARROW}"))
        }
        _ => args.subject.failure(error.with_naming(table.naming())),
    })?;
    progress.clear();
    let place = if is_window || starts != targets {
        format!(" (starts {}, targets {})", describe(&table, &starts), describe(&table, &targets))
    } else {
        String::new()
    };
    output::print(format!("ok: {report}{place}\n").as_bytes())
}
