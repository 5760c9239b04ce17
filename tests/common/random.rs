//! Seeded rule sets that lean towards the awkward.

use std::ops::{Range, RangeInclusive};

use fastrand::Rng;
use hideseek::Generator;

use super::reference::Puzzle;

/// Multiplies the number of cases, for a longer run by hand or a shorter one under emulation.
pub fn cases(usual: u64) -> Range<u64> {
    let factor = std::env::var("HIDESEEK_CASES").map_or(1.0, |factor| factor.parse().unwrap());
    0..(usual as f64 * factor).ceil() as u64
}

fn cost(random: &mut Rng) -> &'static str {
    let costs = ["", "", "", "", "", ":0", ":0", ":2", ":3", ":7", ":50", ":1000", ":70000"];
    costs[random.usize(..costs.len())]
}

fn puzzle(random: &mut Rng, mut names: Vec<String>, widest: u32) -> Puzzle {
    random.shuffle(&mut names);
    let unit_costs = random.u8(..4) == 0;
    let moves: Vec<String> =
        names.into_iter().map(|name| name + if unit_costs { "" } else { cost(random) }).collect();
    let min = [0, 0, 0, 1, 2, random.u32(..20), random.u32(..widest)][random.usize(..7)];
    let span =
        [0, random.u32(..6), random.u32(..widest), random.u32(..widest), widest][random.usize(..5)];
    Puzzle::new(&moves.join(","), min, min + span)
}

/// Steps of one, with multipliers or with divisors.
pub fn band_puzzle(random: &mut Rng, widest: u32) -> Puzzle {
    let steps = [&["+1", "-1"][..], &["+1", "-1"], &["+1"], &["-1"]][random.usize(..4)];
    let sign = if random.u8(..3) == 0 { '/' } else { '*' };
    let mut factors = vec![2, 3, 4, 5, 6, 7, 10, 11, 1000];
    if random.bool() {
        random.shuffle(&mut factors);
    }
    factors.truncate([0, 1, 1, 1, 1, 2, 2, 3, 5][random.usize(..9)]);
    let steps = steps.iter().map(|step| step.to_string());
    puzzle(random, steps.chain(factors.iter().map(|by| format!("{sign}{by}"))).collect(), widest)
}

pub fn any_puzzle(random: &mut Rng, widest: u32) -> Puzzle {
    let mut names = [
        "+1", "-1", "+2", "-3", "+7", "-10", "+0", "*2", "*3", "/2", "/3", "*2+1", "*2-3", "*10+1",
        "*3-4",
    ];
    random.shuffle(&mut names);
    let names = names[..random.usize(1..6)].iter().map(|name| name.to_string()).collect();
    puzzle(random, names, widest)
}

/// The whole table, or some starts, or some targets.
pub fn any_part<'a>(
    generator: Generator<'a>,
    range: RangeInclusive<u32>,
    random: &mut Rng,
) -> Generator<'a> {
    let (a, b) = (random.u32(range.clone()), random.u32(range));
    match random.u8(..5) {
        0 | 1 => generator,
        2 => generator.starts(a.min(b)..=a.max(b)),
        3 => generator.targets(a.min(b)..=a.max(b)),
        _ => generator.starts(a..=a),
    }
}

/// One multiplier that is no dearer than the steps it saves, or the reverse of such rules.
#[derive(Clone, Copy, Debug)]
pub struct DigitRules {
    pub base: u64,
    pub up: Option<u64>,
    pub down: Option<u64>,
    pub multiply: u64,
    pub reversed: bool,
}

impl DigitRules {
    pub fn new(random: &mut Rng, dearest: u64) -> Self {
        let base = if random.bool() { 2 } else { random.u64(2..=16) };
        let mut cost = || {
            Some(
                [1, 1, 1, 0, random.u64(..9), random.u64(..=dearest)][random.usize(..6)]
                    .min(dearest),
            )
        };
        let (up, down) = (cost(), cost());
        let (up, down) = [(up, None), (None, down), (up, down), (up, down)][random.usize(..4)];
        let multiply = random.u64(..=up.map_or(dearest, |up| (base - 1) * up));
        Self { base, up, down, multiply, reversed: random.u8(..3) == 0 }
    }

    pub fn moves(&self) -> String {
        let [up, down, sign] = if self.reversed { ["-1", "+1", "/"] } else { ["+1", "-1", "*"] };
        let steps = [(up, self.up), (down, self.down)]
            .into_iter()
            .filter_map(|(name, cost)| Some(format!("{name}:{},", cost?)));
        steps.collect::<String>() + &format!("{sign}{}:{}", self.base, self.multiply)
    }
}
