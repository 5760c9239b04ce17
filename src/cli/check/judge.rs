//! Compares what a program printed with the answer.
//!
//! The output is read as words, so white space does not matter. A route need not be the one that
//! hideseek gives: any legal route of the right cost will do.

use hideseek::{Pair, QueryError, Solver};

use super::program::{Ending, OUTPUT_BYTES, Run};
use crate::args::Answer;

/// A report shows no more of the expected route than this.
const SHOWN_STEPS: usize = 40;
const SHOWN_LETTERS: usize = 120;

/// How a program failed on a pair.
pub struct Verdict {
    pub pair: Pair,
    pub kind: &'static str,
    pub expected: String,
    pub got: String,
    /// Further lines of the report.
    pub details: Vec<String>,
}

struct Comparison {
    is_right: bool,
    expected_words: Vec<String>,
    /// What is wrong with the route, if one was printed.
    fault_in_route: Option<String>,
    /// Whether so much or so little was printed that another form of answer may be meant.
    has_other_length: bool,
}

/// A position of a printed route, and the cost of the route so far.
struct Reached {
    position: u32,
    cost: u64,
}

/// This gives `None` if the program is right.
pub fn judge(
    solver: Solver<'_>,
    answer: Answer,
    pair: Pair,
    run: &Run,
) -> Result<Option<Verdict>, QueryError> {
    let printed = String::from_utf8_lossy(&run.output);
    let comparison = compare(solver, answer, pair, &printed)?;
    let verdict = |kind: &'static str, details: Vec<String>| Verdict {
        pair,
        kind,
        expected: shown(comparison.expected_words.iter().map(String::as_str)),
        got: shown(printed.split_whitespace()),
        details,
    };
    Ok(Some(match &run.ending {
        Ending::Success if comparison.is_right => return Ok(None),
        Ending::Success => {
            let advice = comparison.has_other_length.then(|| advice_on_length(answer));
            verdict("wrong answer", comparison.fault_in_route.into_iter().chain(advice).collect())
        }
        Ending::Crash { status, last_errors } => {
            let errors = String::from_utf8_lossy(last_errors);
            let last_line = errors.lines().map(str::trim).rfind(|line| !line.is_empty());
            let saying =
                last_line.map(|line| format!(", saying: {}", shown([line]))).unwrap_or_default();
            verdict("crash", vec![format!("it ended with {status}{saying}")])
        }
        Ending::TimeOut(limit) => verdict(
            "time-out",
            vec![format!("it was stopped after {limit:?}; --timeout allows more")],
        ),
        Ending::Flood => {
            verdict("endless output", vec![format!("it was stopped after {OUTPUT_BYTES} bytes")])
        }
    }))
}

fn advice_on_length(answer: Answer) -> String {
    let expected = match answer {
        Answer::Distance => "the distance alone",
        Answer::Path => "the distance and a route",
        Answer::Count => "the distance and the number of routes",
    };
    format!("it should print {expected}; --answer distance, path or count says what it prints")
}

fn compare(
    solver: Solver<'_>,
    answer: Answer,
    pair: Pair,
    printed: &str,
) -> Result<Comparison, QueryError> {
    let Pair { start, target } = pair;
    let words = || printed.split_whitespace();
    let distance = solver.distance(start, target)?;
    let mut expected_words = vec![distance.map_or(-1, i64::from).to_string()];
    let mut fault_in_route = None;
    let is_right = match (answer, distance) {
        (Answer::Path, Some(distance)) => {
            expected_words.push(start.to_string());
            for step in solver.path(start, target)?.into_iter().flatten().take(SHOWN_STEPS) {
                expected_words.push(step?.position.to_string());
            }
            fault_in_route = find_fault(solver, pair, distance, words().skip(1))?;
            words().next() == Some(&expected_words[0]) && fault_in_route.is_none()
        }
        (Answer::Count, _) => {
            expected_words.push(solver.count(start, target)?.to_string());
            // With no route, a judge may or may not want the 0.
            words().eq(&expected_words) || (distance.is_none() && words().eq(["-1"]))
        }
        _ => words().eq(&expected_words),
    };
    // Routes differ in length, but each has at least its ends.
    let has_other_length = match (answer, distance) {
        (Answer::Path, Some(_)) => words().count() < if start == target { 2 } else { 3 },
        _ => words().count() != expected_words.len(),
    };
    Ok(Comparison { is_right, expected_words, fault_in_route, has_other_length })
}

/// Names the first bad step, if there is one.
fn find_fault<'a>(
    solver: Solver<'_>,
    pair: Pair,
    distance: u32,
    mut words: impl Iterator<Item = &'a str>,
) -> Result<Option<String>, QueryError> {
    let Pair { start, target } = pair;
    if words.next().and_then(|word| word.parse().ok()) != Some(start) {
        return Ok(Some(format!("the route does not begin at {start}")));
    }
    let mut route = vec![Reached { position: start, cost: 0 }];
    let fault = loop {
        let Reached { position, cost } = route[route.len() - 1];
        let Some(word) = words.next() else {
            if position == target && cost == u64::from(distance) {
                return Ok(None);
            }
            break format!("the route ends at {position}, not at {target}");
        };
        let moves = solver.moves_from(position).filter(|&(_, next)| word.parse() == Ok(next));
        let Some((step, next)) = moves.min_by_key(|(step, _)| step.cost()) else {
            let number = route.len();
            break format!("step {number}, from {position} to {}, is no legal move", shown([word]));
        };
        route.try_reserve(1).map_err(|_| QueryError::OutOfMemory)?;
        route.push(Reached { position: next, cost: cost + u64::from(step.cost()) });
    };
    // Every step after a detour is one too, so a few questions find the first.
    let number =
        1 + route[1..].partition_point(|reached| !is_detour(solver, pair, distance, reached));
    let Some(detour) = route.get(number) else { return Ok(Some(fault)) };
    let from = route[number - 1].position;
    let to = detour.position;
    Ok(Some(format!("step {number}, from {from} to {to}, is on no shortest route")))
}

/// Whether reaching that position at that cost is known to be on no shortest route of the pair.
fn is_detour(solver: Solver<'_>, pair: Pair, distance: u32, reached: &Reached) -> bool {
    let Reached { position, cost } = *reached;
    if let Ok(rest) = solver.distance(position, pair.target) {
        return rest.map(|rest| cost + u64::from(rest)) != Some(distance.into());
    }
    // A part of a table may not know what remains, but then it knows the least cost so far.
    let least_so_far = solver.distance(pair.start, position).ok().flatten();
    cost > least_so_far.map_or(distance, |least| least.min(distance)).into()
}

/// Joins words for a report, cut short and with nothing that a terminal would obey.
fn shown<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let mut letters = words.into_iter().flat_map(|word| [" ", word]).skip(1).flat_map(str::chars);
    let escape = |letter: char| {
        if letter.is_control() { letter.escape_debug().to_string() } else { letter.into() }
    };
    let text: String = letters.by_ref().take(SHOWN_LETTERS).map(escape).collect();
    if text.is_empty() {
        "(nothing)".into()
    } else {
        text + if letters.next().is_some() { "..." } else { "" }
    }
}
