//! Programs that follow the user docs of the last release. `README.md` lists them.

mod rust;
#[cfg(all(unix, feature = "cli"))]
mod shell;
