//! Tests your own solution against the table, and prints a smallest pair that it gets wrong.
//!
//! The solution reads `N K` from standard input and prints the distance:
//!
//! ```sh
//! cargo run --example stress_test -- python3 examples/greedy_solution.py
//! ```

use std::error::Error;
use std::io::{self, Write};
use std::process::{Command, ExitCode, Stdio};

const MAX: u32 = 100_000;
/// Every pair whose ends add up to at most this is tried, in order of that sum.
const SMALL: u32 = 50;
const RANDOM_PAIRS: usize = 500;

struct Failure {
    pair: (u32, u32),
    expected: String,
    found: String,
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let solution: Vec<String> = std::env::args().skip(1).collect();
    let small = (0..=SMALL).flat_map(|sum| (0..=sum).map(move |n| (n, sum - n)));
    let edges = [0, 1, MAX / 2, MAX / 2 + 1, MAX - 1, MAX];
    let edges = edges.into_iter().flat_map(|n| edges.map(|k| (n, k)));
    let mut random = fastrand::Rng::with_seed(1697);
    let random =
        (0..RANDOM_PAIRS).map(|_| (random.u32(..=MAX) >> random.u8(..17), random.u32(..=MAX)));

    let Some(mut failure) = first_failure(&solution, small.chain(edges).chain(random))? else {
        println!("every pair tried was right");
        return Ok(ExitCode::SUCCESS);
    };
    while let Some(smaller) = first_failure(&solution, smaller_pairs(failure.pair))? {
        failure = smaller;
    }
    let Failure { pair: (n, k), expected, found } = failure;
    println!("{n} {k}: expected {expected}, got {found}");
    Ok(ExitCode::FAILURE)
}

/// Large cuts first, down to single steps.
fn smaller_pairs((n, k): (u32, u32)) -> impl Iterator<Item = (u32, u32)> {
    let cuts = (1..18).map(move |shift| (n.div_ceil(1 << shift), k.div_ceil(1 << shift)));
    cuts.flat_map(move |(a, b)| [(n - a, k - b), (n - a, k), (n, k - b)])
        .filter(move |&pair| pair != (n, k))
}

fn first_failure(
    solution: &[String],
    pairs: impl Iterator<Item = (u32, u32)>,
) -> Result<Option<Failure>, Box<dyn Error>> {
    for pair in pairs {
        let expected =
            hideseek::classic().distance(pair.0, pair.1)?.map_or(-1, i64::from).to_string();
        let found =
            ask(solution, pair).map_err(|error| format!("cannot run {solution:?}: {error}"))?;
        if found != expected {
            return Ok(Some(Failure { pair, expected, found }));
        }
    }
    Ok(None)
}

fn ask(solution: &[String], (n, k): (u32, u32)) -> io::Result<String> {
    let (program, arguments) =
        solution.split_first().ok_or(io::Error::other("give its command"))?;
    let mut child = Command::new(program)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    // A solution that ends without reading is judged by its output like any other.
    let _ = child.stdin.take().map(|mut input| input.write_all(format!("{n} {k}\n").as_bytes()));
    let output = child.wait_with_output()?;
    let text = String::from_utf8_lossy(&output.stdout);
    Ok(if output.status.success() { text.trim().into() } else { output.status.to_string() })
}
