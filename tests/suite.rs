//! Every integration test apart from the pins. They are one program, so that it is built once and
//! keeps all cores busy.

#[cfg(feature = "cli")]
mod cli;
mod common;
#[cfg(all(feature = "files", feature = "generate", feature = "stream"))]
mod library;
mod reader;
