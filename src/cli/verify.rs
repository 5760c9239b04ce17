//! `verify`.

use hideseek::{Kernel, Verifier};

use crate::args::Verify;
use crate::failure::Failure;
use crate::files;
use crate::progress::Progress;

pub fn run(args: &Verify) -> Result<(), Failure> {
    let table = args.table.open()?;
    let kernel = args.kernel.unwrap_or_else(Kernel::best);
    let unsupported = || Failure::usage(format!("this CPU cannot run the {kernel} kernel"));
    let table = table.with_kernel(kernel).ok_or_else(unsupported)?;
    let progress = Progress::new("verifying");
    let verified = Verifier::new(&table)
        .threads(args.threads.count())
        .progress(|done, total| progress.update(done, total))
        .verify();
    drop(progress);
    let pairs = verified.map_err(|error| Failure::in_file(args.table.name(), error))?;
    files::print(format!("ok: all {pairs} pairs are right\n").as_bytes())
}
