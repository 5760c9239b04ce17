//! Generating, verifying and summing up band tables.

use hideseek::{Preset, Table, limits};
use serde_json::Value;

use crate::lookups::{Rival, race};
use crate::measure::{hideseek, processes, scratch, time_and_peak};
use crate::peers::search::{classic_moves, every_start};
use crate::peers::{MAX, OUT_OF_CACHE, Pairs, Spread, weighted};
use crate::report::{self, Chart};

pub fn classic_table(_: &mut Chart) {
    let plain = every_start(hideseek::classic(), classic_moves);
    let summary: Value =
        serde_json::from_slice(&hideseek("stats --format json").output().unwrap().stdout).unwrap();
    assert_eq!(summary["sum"], 194_459_611_340_418_u64);
    report::heading(&[
        "Classic table",
        "seconds, one thread",
        "times as fast as plain BFS",
        "seconds, all cores",
    ]);
    report::numbers("plain BFS from every start", [plain, 1.0]);
    for (name, rounds) in [("generate --output bench.hst", 30), ("verify", 2), ("stats", 2)] {
        let [alone, together] =
            processes(rounds, [hideseek(&format!("{name} --threads 1")), hideseek(name)]);
        report::numbers(
            &format!("`{}`", name.split(' ').next().unwrap()),
            [alone, plain / alone, together],
        );
    }
}

pub fn relatives(_: &mut Chart) {
    report::heading(&[
        "Rules",
        "KB",
        "generate, ms",
        "peak MB",
        "single, ns",
        "batch, uniform, ns",
        "batch, far, ns",
    ]);
    let presets = Preset::ALL[1..].iter().map(|preset| (preset.moves, preset.min, preset.max));
    let others = [
        "+1:3,-1:5,*2:2",
        "+1:700,-1:1001,*2:9",
        "+1,-1,*3",
        "+1,-1,/10",
        "+1,-1,*2:1000",
        "+1,-1,*2,*3,*5",
    ];
    let ranges = [(0, 99_999), (1, MAX), (0, 10_000_000), (0, limits::POSITION)];
    let classic_moves = ranges.map(|(min, max)| ("+1,-1,*2", min, max));
    for (moves, min, max) in presets.chain(others.map(|moves| (moves, 0, MAX))).chain(classic_moves)
    {
        let arguments =
            format!("generate --output bench.hst --moves {moves} --min {min} --max {max}");
        let (time, peak) = (processes(3, [hideseek(&arguments)])[0], time_and_peak(&arguments).1);
        let open = || Table::read(scratch("bench.hst")).unwrap();
        // The widest table meets the halving loop instead.
        if max < limits::POSITION {
            weighted::check_rows(&open());
        }
        let [uniform, far] = [Spread::Uniform, Spread::Far].map(|spread| {
            let pairs = Pairs::new(spread, OUT_OF_CACHE / 4, max).at_least(min);
            race(&mut [Rival::single("single", open()), Rival::batch("batch", open())], &pairs)
        });
        let size = open().as_bytes().len() as f64 / 1e3;
        report::numbers(
            &format!("`{moves}` on {min}..={max}"),
            [size, time * 1e3, peak, uniform[0], uniform[1], far[1]],
        );
    }
}
