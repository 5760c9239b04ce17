//! Feeds libFuzzer's inputs to the check that `FUZZ_TARGET` names. `fuzz/run` builds and starts it.

#![no_main]
#![allow(dead_code, reason = "the tests use the rest of the shared modules")]

#[path = "../tests/common/format_reader.rs"]
mod format_reader;
#[path = "../tests/common/fuzz.rs"]
mod fuzz;
#[path = "../tests/common/pieces.rs"]
mod pieces;

use std::sync::LazyLock;

static CHECK: LazyLock<fn(&[u8])> =
    LazyLock::new(|| match std::env::var("FUZZ_TARGET").as_deref() {
        Ok("table") => fuzz::table,
        Ok("moves") => fuzz::moves,
        Ok("text") => fuzz::text,
        Ok("edges") => fuzz::edges,
        _ => panic!("set FUZZ_TARGET to table, moves, text or edges"),
    });

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| CHECK(bytes));
