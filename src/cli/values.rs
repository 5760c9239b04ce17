//! Parses the values of flags. Each error says what was expected, and clap adds the name of the
//! flag.

use std::ops::RangeInclusive;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use hideseek::{Pair, limits};

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("expected a number of seconds above 0, such as 2 or 0.5")
}

pub fn count_up_to(limit: usize) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| {
        let count = text.parse().ok().filter(|count| (1..=limit).contains(count));
        count.ok_or_else(|| format!("expected a whole number from 1 to the limit, {limit}"))
    }
}

pub fn position(text: &str) -> Result<u32, String> {
    let position = text.trim().parse().ok().filter(|&position| position <= limits::POSITION);
    position.ok_or_else(|| {
        format!("a position is a whole number from 0 to the limit, {}", limits::POSITION)
    })
}

/// This takes `A..B`, `A..=B` or one position. Both ends are always included.
pub fn window(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let window = position(first)?..=position(last.strip_prefix('=').unwrap_or(last))?;
    if window.is_empty() { Err("the first position is above the last".into()) } else { Ok(window) }
}

pub fn two_columns(text: &str) -> Result<Pair<String>, &'static str> {
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [start, target] if !start.is_empty() && !target.is_empty() => {
            Ok(Pair { start: start.into(), target: target.into() })
        }
        _ => Err("expected two names or positions, as in from,to or 2,3"),
    }
}

/// Takes one of the library's own choices by its name.
pub fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name_of: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(all.iter().copied().map(name_of));
    names
        .try_map(move |name| all.iter().copied().find(|&one| name_of(one) == name).ok_or("unknown"))
}
