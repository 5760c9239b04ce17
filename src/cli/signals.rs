//! An unfinished output has no name, so a signal may nearly always just end the process, and one
//! that was inherited as ignored stays ignored. These are the exceptions.

use std::io;
use std::sync::Arc;

use signal_hook::consts::signal;

#[cfg(unix)]
const ENDING: [i32; 4] = [signal::SIGINT, signal::SIGTERM, signal::SIGHUP, signal::SIGQUIT];
#[cfg(not(unix))]
const ENDING: [i32; 2] = [signal::SIGINT, signal::SIGTERM];

/// A limit on the size of files becomes an error of the write.
pub fn survive_size_limit() -> io::Result<()> {
    #[cfg(unix)]
    signal_hook::flag::register(signal::SIGXFSZ, Arc::default())?;
    Ok(())
}

/// For the last step, when a whole output has a temporary name: the command finishes instead.
pub fn outlast() -> io::Result<()> {
    ENDING
        .into_iter()
        .try_for_each(|signal| signal_hook::flag::register(signal, Arc::default()).map(drop))
}

/// Calls `tidy` before a signal ends the process, and holds on to what it returns.
#[cfg(unix)]
pub fn before_ending<T>(tidy: impl Fn() -> T + Send + 'static) -> io::Result<()> {
    // Only Linux tells, without `unsafe`, which signals are ignored.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let heeded = ENDING.into_iter().filter(|signal| ignored.unwrap_or(0) >> (signal - 1) & 1 == 0);
    let mut signals = signal_hook::iterator::Signals::new(heeded)?;
    let watch = move || {
        for signal in signals.forever() {
            let _held = tidy();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}
