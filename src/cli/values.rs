//! Parses the values of flags. Each error says what was expected, and clap adds the name of the
//! flag.

use std::ops::RangeInclusive;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use hideseek::{Cell, Grid, Pair, limits};

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("expected a number of seconds above 0, such as 2 or 0.5")
}

pub fn distance(text: &str) -> Result<f64, &'static str> {
    let distance = text.trim().parse().ok().filter(|&distance| distance >= 0.0);
    distance.ok_or("expected a distance from 0 up, such as 600 or 12.5")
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

/// This takes `A..B`, `A..=B` or one end alone. Both ends are always included.
pub fn window<T: PartialOrd>(
    text: &str,
    end: impl Fn(&str) -> Result<T, String>,
) -> Result<RangeInclusive<T>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let window = end(first)?..=end(last.strip_prefix('=').unwrap_or(last))?;
    if window.is_empty() { Err("the first position is above the last".into()) } else { Ok(window) }
}

pub fn id(text: &str) -> Result<i64, String> {
    text.trim().parse().map_err(|_| "an id is a whole number of 64 bits".into())
}

/// This takes a cell `x,y` too.
pub fn position_on(grid: Grid<'_>, text: &str) -> Result<u32, String> {
    let Some((x, y)) = text.split_once(',') else { return position(text) };
    let inside = || grid.position(Cell { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? });
    inside().ok_or_else(|| format!("{text:?} is no cell of the map, which is {grid}"))
}

#[derive(Clone)]
pub enum PairColumns {
    Ends(Pair<String>),
    /// The x and the y of each end.
    Cells(Pair<[String; 2]>),
}

pub fn pair_columns(text: &str) -> Result<PairColumns, &'static str> {
    let columns: Vec<String> = text.split(',').map(|column| column.trim().into()).collect();
    let are_named = !columns.iter().any(String::is_empty);
    match &columns[..] {
        [start, target] if are_named => {
            Ok(PairColumns::Ends(Pair { start, target }.map(String::clone)))
        }
        [start_x, start_y, target_x, target_y] if are_named => {
            let cells = Pair { start: [start_x, start_y], target: [target_x, target_y] };
            Ok(PairColumns::Cells(cells.map(|cell| cell.map(String::clone))))
        }
        _ => Err("expected two names or positions, as in from,to or 2,3, or four for two cells"),
    }
}

#[derive(Clone)]
pub struct Terrain {
    pub mark: String,
    pub cost: f64,
}

/// The mark may be `=` itself.
pub fn terrain(text: &str) -> Result<Terrain, &'static str> {
    let parsed = text.rsplit_once('=').and_then(|(mark, cost)| {
        Some(Terrain { mark: mark.into(), cost: cost.trim().parse().ok()? })
    });
    parsed
        .filter(|terrain| !terrain.mark.is_empty())
        .ok_or("expected one mark and its cost, as in '~=2.5'")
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
