//! The lookup of an exported header, compiled by `cc -O2`, beside the library's single lookup.

use std::fs;
use std::process::Command;

use hideseek::Table;

use crate::maps::rooms;
use crate::measure::{best, command, hideseek, scratch, seconds};
use crate::peers::{Pairs, Spread};
use crate::report::{self, Chart};

pub const PAIRS: usize = 1 << 20;

pub fn beside_the_library(_: &mut Chart) {
    fs::write(scratch("rooms.txt"), rooms(200)).unwrap();
    report::heading(&[
        "Table",
        "header, KB",
        "compiling, s",
        "header, ns",
        "library, ns",
        "times as long as the library",
    ]);
    for (name, rules) in [
        ("Classic", ""),
        ("`+1,-1,*3` on 0..=100000", "--moves +1,-1,*3 --max 100000"),
        ("`+1,-1,*2,*3` on 0..=20000", "--moves +1,-1,*2,*3 --max 20000"),
        ("`+1,-1,*2,-10` on 0..=10000", "--moves +1,-1,*2,-10 --max 10000"),
        ("Rooms, 200 x 200", "--grid rooms.txt"),
    ] {
        let compiling = export_and_compile(rules);
        let table = Table::read(scratch("exported.hst")).unwrap();
        let pairs = Pairs::new(Spread::Uniform, PAIRS, table.rules().max());
        let mut out = vec![0; PAIRS];
        let times = best(5, 2, |rival| match rival {
            0 => best(3, 1, |_| seconds(|| pairs.look_up_singly(&table, &mut out)))[0],
            _ => seconds_in_header(&pairs, &out),
        });
        let library = times[0] * 1e9 / PAIRS as f64;
        let header = times[1] * 1e9 / PAIRS as f64;
        let size = fs::metadata(scratch("exported.h")).unwrap().len() as f64 / 1e3;
        report::numbers(name, [size, compiling, header, library, header / library]);
    }
}

fn run(mut command: Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Makes the program that times the header for these flags. Returns the compiler's seconds.
pub fn export_and_compile(rules: &str) -> f64 {
    fs::write(scratch("header.c"), include_str!("header.c")).unwrap();
    run(hideseek(&format!("generate {rules} --output exported.hst")));
    run(hideseek("export --table exported.hst --output exported.h"));
    let compile = command("cc", &format!("-O2 -DPAIRS={PAIRS} header.c -o exported"));
    seconds(|| drop(run(compile)))
}

/// Runs that program, whose answers must add up to the same as `expected`.
pub fn seconds_in_header(pairs: &Pairs, expected: &[u32]) -> f64 {
    let ends = pairs.starts.iter().chain(&pairs.targets);
    let bytes: Vec<u8> = ends.flat_map(|end| end.to_ne_bytes()).collect();
    fs::write(scratch("exported.pairs"), bytes).unwrap();
    let printed = run(command(scratch("exported"), ""));
    let (time, sum) = printed.trim().split_once(' ').unwrap();
    assert_eq!(sum.parse(), Ok(expected.iter().copied().map(u64::from).sum::<u64>()));
    time.parse().unwrap()
}
