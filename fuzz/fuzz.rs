//! Feeds libFuzzer's inputs to the check that `FUZZ_TARGET` names. `fuzz/run` builds and starts it.

#![no_main]
#![allow(dead_code, reason = "the tests use the rest of the shared modules")]

#[path = "../tests/common/format_reader/mod.rs"]
mod format_reader;
#[path = "../tests/common/fuzz.rs"]
mod fuzz;
#[path = "../tests/common/pieces.rs"]
mod pieces;

use std::sync::LazyLock;

static TARGET: LazyLock<String> =
    LazyLock::new(|| std::env::var("FUZZ_TARGET").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match TARGET.as_str() {
    "table" => fuzz::table(bytes),
    "moves" => fuzz::moves(bytes),
    "text" => fuzz::text(bytes),
    "labels" => fuzz::labelled_text(bytes),
    "cells" => fuzz::cell_text(bytes),
    "ids" => fuzz::id_text(bytes),
    "nodes" => fuzz::node_list(bytes),
    format => {
        let known = fuzz::GRAPH_SIGNATURES.iter().find(|(name, _)| *name == format);
        fuzz::graph(known.expect("fuzz/run lists the values of FUZZ_TARGET").1, bytes);
    }
});
