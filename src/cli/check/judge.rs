//! Compares what a program printed with the answer. White space does not matter.

use hideseek::{QueryError, Solver};

use super::cases::Pair;
use super::program::{Ending, OUTPUT_BYTES, Run};
use crate::args::Answer;

pub struct Verdict {
    pub kind: &'static str,
    pub expected: String,
    pub got: String,
    pub detail: Option<String>,
}

/// `None` if the program is right.
pub fn judge(
    solver: Solver<'_>,
    answer: Answer,
    (n, k): Pair,
    run: &Run,
) -> Result<Option<Verdict>, QueryError> {
    const SHOWN: usize = 40;
    let distance = solver.distance(n, k)?;
    let mut expected = vec![distance.map_or(-1, i64::from).to_string()];
    let text = String::from_utf8_lossy(&run.output);
    let words = || text.split_whitespace();
    let (mut detail, has_distance) = (None, words().next() == Some(&expected[0]));
    let is_right = match (answer, distance) {
        (Answer::Path, Some(distance)) => {
            let steps =
                solver.path(n, k)?.into_iter().flatten().take(SHOWN).map(|step| Ok(step?.position));
            expected.extend(
                [Ok(n)]
                    .into_iter()
                    .chain(steps)
                    .collect::<Result<Vec<_>, _>>()?
                    .iter()
                    .map(u32::to_string),
            );
            detail = first_bad_step(solver, (n, k), distance, words().skip(1)).err();
            has_distance && detail.is_none()
        }
        (Answer::Count, _) => {
            expected.push(solver.count(n, k)?.to_string());
            // With no route, a judge may or may not want the 0.
            words().eq(&expected) || (distance.is_none() && words().eq(["-1"]))
        }
        _ => words().eq(&expected),
    };
    let (kind, detail) = match &run.ending {
        Ending::Success if is_right => return Ok(None),
        Ending::Success => ("wrong answer", detail),
        Ending::Crash(status, last_words) => {
            let said = String::from_utf8_lossy(last_words);
            let said = said
                .lines()
                .rfind(|line| !line.trim().is_empty())
                .map(|line| format!(", saying: {}", shown([line.trim()])));
            ("crash", Some(format!("it ended with {status}{}", said.unwrap_or_default())))
        }
        Ending::TimeOut(limit) => {
            ("time-out", Some(format!("it was stopped after {limit:?}; --timeout allows more")))
        }
        Ending::Flood => {
            ("endless output", Some(format!("it was stopped after {OUTPUT_BYTES} bytes")))
        }
    };
    Ok(Some(Verdict {
        kind,
        expected: shown(expected.iter().map(String::as_str)),
        got: shown(words()),
        detail,
    }))
}

/// Short, and with nothing that a terminal would obey.
fn shown<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    const LONGEST: usize = 120;
    let mut letters = words.into_iter().flat_map(|word| [" ", word]).skip(1).flat_map(str::chars);
    let escape = |letter: char| {
        if letter.is_control() { letter.escape_debug().to_string() } else { letter.into() }
    };
    let text: String = letters.by_ref().take(LONGEST).map(escape).collect();
    if text.is_empty() {
        "(nothing)".into()
    } else {
        text + if letters.next().is_some() { "..." } else { "" }
    }
}

/// Any legal route of the right cost will do.
fn first_bad_step<'a>(
    solver: Solver<'_>,
    (n, k): Pair,
    distance: u32,
    mut words: impl Iterator<Item = &'a str>,
) -> Result<(), String> {
    if words.next().and_then(|word| word.parse().ok()) != Some(n) {
        return Err(format!("the route does not begin at {n}"));
    }
    let (mut position, mut cost) = (n, 0);
    for (number, word) in (1..).zip(words) {
        let place = || format!("step {number}, from {position} to {}", shown([word]));
        let moves = solver.moves_from(position).filter(|&(_, next)| word.parse() == Ok(next));
        let (step, next) = moves
            .min_by_key(|(step, _)| step.cost())
            .ok_or_else(|| format!("{}, is no legal move", place()))?;
        cost += u64::from(step.cost());
        // A part of a table may not know what remains, but then it knows the cost so far.
        let is_detour = match solver
            .table()
            .map(|table| (table.distance(next, k), table.distance(n, next)))
        {
            Some((Ok(rest), _)) => rest.map(|rest| cost + u64::from(rest)) != Some(distance.into()),
            Some((_, Ok(Some(least)))) if cost > least.into() => true,
            _ => cost > distance.into(),
        };
        if is_detour {
            return Err(format!("{}, is on no shortest route", place()));
        }
        position = next;
    }
    if position == k { Ok(()) } else { Err(format!("the route ends at {position}, not at {k}")) }
}
