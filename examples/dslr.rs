//! Baekjoon 9019: four commands on a register of four digits, which no move list can describe.

use hideseek::{Edge, Edges, Generator};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let commands = Edges::from_fn(0..=9999, |x| {
        [
            Edge::to(2 * x % 10_000).named("D"),
            Edge::to((x + 9999) % 10_000).named("S"),
            Edge::to(x % 1000 * 10 + x / 1000).named("L"),
            Edge::to(x % 10 * 1000 + x / 10).named("R"),
        ]
    })?;
    let table = Generator::listed(&commands).generate()?;
    for (start, target) in [(1234, 3412), (1000, 1), (1, 16)] {
        let mut letters = String::new();
        for step in table.path(start, target)?.ok_or("no route")? {
            letters.extend(table.name_of(step?.by));
        }
        println!("{start} {target} {letters}");
    }
    Ok(())
}
