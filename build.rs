//! Generates the classic table, writes it, and maps it back to check it. The library embeds it.
//!
//! A build script cannot depend on its own crate, so this one compiles some of the library's files
//! again. Everyone who depends on the crate pays for that, so it takes only what a table by digits
//! needs: no other layout, and no vector kernel.

#![allow(dead_code, unused_imports, reason = "only part of the shared modules is needed here")]

#[path = "src/bytes/mod.rs"]
mod bytes;
#[path = "src/format/mod.rs"]
mod format;
#[path = "src/graph/mod.rs"]
mod graph;
#[path = "src/limits.rs"]
mod limits;
#[path = "src/memory.rs"]
mod memory;
#[path = "src/pair.rs"]
mod pair;
#[path = "src/parallel.rs"]
mod parallel;
#[path = "src/part.rs"]
mod part;
#[path = "src/products.rs"]
mod products;
#[path = "src/rules/mod.rs"]
mod rules;
#[path = "src/search/mod.rs"]
mod search;
#[path = "src/span.rs"]
mod span;
#[path = "src/task/mod.rs"]
mod task;
#[path = "src/units.rs"]
mod units;

#[path = "src/layout"]
mod layout {
    pub mod digits {
        pub mod build;
        pub mod lookup;
        pub mod shape;
    }
    pub mod public;
    pub mod shared;
}

/// Stands in for the library's module, with the portable kernel alone.
#[path = "src/kernel"]
mod kernel {
    pub mod permuting;
    mod routine;
    pub mod vector;

    pub(crate) use routine::Routine;

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Kernel {
        Portable,
    }

    impl Kernel {
        pub fn best() -> Self {
            Self::Portable
        }

        pub(crate) fn run<R: Routine>(self, routine: R) -> R::Output {
            routine::run_portable(routine)
        }

        pub(crate) fn try_permuting<R>(self, _: R) -> Option<bool> {
            None
        }
    }

    impl std::fmt::Display for Kernel {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("portable")
        }
    }
}

use std::error::Error;
use std::fs::{self, File};
use std::path::PathBuf;

use part::Part;
use rules::band::BandRules;
use task::{Contents, Settings, Task};

fn main() -> Result<(), Box<dyn Error>> {
    // Cargo also runs the script again when a module above changes.
    println!("cargo::rerun-if-changed=build.rs");

    let rules = rules::Rules::preset("classic")?;
    let settings = Settings::default();
    let task = Task::new(Contents::written(&rules, Part::whole(&rules)), &rules, &settings)?;
    let band_rules = BandRules::of(&rules).ok_or("the classic rules have no bands")?;
    let filled = layout::digits::build::fill(&task, band_rules)?;
    let bytes = task.seal(filled.ok_or("digits disagree with the search")?);
    let path = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("no OUT_DIR")?).join("classic.hst");
    fs::write(&path, &bytes)?;

    #[allow(unsafe_code)]
    // SAFETY: the file is in this build's own folder, which Cargo has locked.
    let mapped = unsafe { memmap2::Mmap::map(&File::open(&path)?)? };
    format::prefix::check_checksum(&mapped)?;
    if format::read_header(&mapped)?.rules != rules || *mapped != *bytes {
        return Err(format!("{} does not read back as it was written", path.display()).into());
    }
    Ok(())
}
