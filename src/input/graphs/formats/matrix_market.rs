//! Reads a sparse matrix in the Matrix Market format.
//!
//! A *banner* names the kind of matrix, and a line of sizes gives its rows, columns and entries.
//! Each entry is an edge from its row to its column, with both counted from 1. A symmetric matrix
//! lists only one triangle, and a pattern has no values. Repeated entries add up, as in SciPy.

use crate::graph::listing::listed::ListedMove;
use crate::input::doubt::Message;
use crate::input::error::StreamError;
use crate::input::graphs::cells::Row;
use crate::input::graphs::collector::Collector;
use crate::input::graphs::reading::GraphFile;
use crate::input::graphs::repeats::{Repeat, repeats};
use crate::input::graphs::source::{HeadLine, Line, Source};
use crate::input::graphs::ways::Way;
use crate::input::place::Place;
use crate::input::text::number::plain_number;
use crate::input::text::spaces::trim;
use crate::limits;
use crate::memory::filled;
use crate::span::Span;

#[derive(Clone, Copy)]
struct Kind {
    has_values: bool,
    is_symmetric: bool,
}

#[derive(Clone, Copy)]
struct Sizes {
    nodes: u32,
    entries: u32,
}

/// The banner is looked for in all the lines above the first number, and with any quote or number
/// of `%` before it. Taken for an edge table, the file would lose half of its edges.
fn banner<'a>(source: &'a Source<'_>) -> Option<HeadLine<'a>> {
    const WORD: &[u8] = b"MatrixMarket";
    let is_above_numbers = |head: &HeadLine<'_>| !trim(head.line.text)[0].is_ascii_digit();
    source.head_lines().take_while(is_above_numbers).find(|head| {
        let text = trim(head.line.text);
        let marks = text.iter().take_while(|byte| b"\"%".contains(byte)).count();
        marks > 0
            && text[marks..].get(..WORD.len()).is_some_and(|word| word.eq_ignore_ascii_case(WORD))
    })
}

pub fn is_signed(source: &Source<'_>) -> bool {
    banner(source).is_some()
}

pub fn read(source: Source<'_>, mut collector: Collector<'_>) -> Result<GraphFile, StreamError> {
    if collector.settings.columns.is_some() {
        return Err(StreamError::Settings {
            conflict: "a Matrix Market file has no columns to pick",
        });
    }
    let banner = banner(&source).expect("the file is signed");
    let kind = Kind::of(banner.line).map_err(|cause| banner.line.place().refuse(cause))?;
    let is_content = |head: &HeadLine<'_>| head.at > banner.at && !is_passed_over(head.line);
    let Some(HeadLine { line, next_at, .. }) = source.head_lines().find(is_content) else {
        return Err(banner.line.place().refuse("no line of sizes follows"));
    };
    let sizes_place = line.place().kept();
    let sizes = Sizes::of(line).map_err(|cause| sizes_place.refuse(cause))?;
    collector.numbers.include(Span { first: 1, last: sizes.nodes });
    source.for_each_line(next_at, |line| {
        if is_passed_over(line) { Ok(()) } else { read_entry(line, kind, sizes, &mut collector) }
    })?;
    let entries = collector.reading.edges;
    if entries != u64::from(sizes.entries) {
        let cause = format!("this states {} entries, and {entries} follow", sizes.entries);
        return Err(sizes_place.refuse(cause));
    }
    add_up_repeats(kind, &mut collector).map_err(|cause| Place::Whole.refuse(cause))?;
    collector.finish("a Matrix Market file, whose ids count from 1")
}

fn add_up_repeats(kind: Kind, collector: &mut Collector<'_>) -> Result<(), Message> {
    const NO_MEMORY: &str = "the entries do not fit in memory";
    let mut repeats = repeats(collector.edges.moves(), |_| true).map_err(|_| NO_MEMORY)?;
    let entry = |repeat: &Repeat| repeat.goes_up() && !kind.is_symmetric;
    let mut is_kept = filled(true, collector.edges.moves().len()).map_err(|_| NO_MEMORY)?;
    for between_two in repeats.chunk_by_mut(|one, other| one.nodes() == other.nodes()) {
        between_two.sort_unstable_by_key(|repeat| (entry(repeat), repeat.index));
        for same in between_two.chunk_by(|one, other| entry(one) == entry(other)) {
            let first = same[0].index as usize;
            if same.len() == 1 {
                continue;
            }
            let summed = same.iter().map(|repeat| repeat.index as usize);
            let limit = collector.costs.highest;
            if !collector.edges.add_up_costs(first, summed, limit).map_err(|_| NO_MEMORY)? {
                let ListedMove { from, to, .. } = collector.edges.moves()[first];
                return Err(
                    format!("the entries from {from} to {to} add up to more than {limit}").into()
                );
            }
            same[1..].iter().for_each(|repeat| is_kept[repeat.index as usize] = false);
        }
    }
    if is_kept.contains(&false) {
        collector.retain(&is_kept);
    }
    Ok(())
}

fn is_passed_over(line: Line<'_>) -> bool {
    matches!(trim(line.text), [] | [b'%', ..])
}

fn read_entry(
    line: Line<'_>,
    kind: Kind,
    sizes: Sizes,
    collector: &mut Collector<'_>,
) -> Result<(), Message> {
    let mut words = line.words();
    let [from, to, cost, extra] = [(); 4].map(|()| words.next().unwrap_or_default());
    if to.is_empty() || cost.is_empty() == kind.has_values || !extra.is_empty() {
        let last = if kind.has_values { ", a column and a value" } else { " and a column" };
        return Err(format!("an entry of this matrix is a row{last}").into());
    }
    let is_id = |id: &[u8]| whole(id).is_some_and(|id| (1..=sizes.nodes).contains(&id));
    if !is_id(from) || !is_id(to) {
        return Err(format!("the rows and the columns go from 1 to {}", sizes.nodes).into());
    }
    let way = if kind.is_symmetric { Way::Undirected } else { Way::Forward };
    let cost = kind.has_values.then_some(cost);
    collector.add(&Row { from: Some(from), to: Some(to), cost, ..Row::default() }, way)
}

/// A size or an id, which is written in plain digits.
#[inline]
pub fn whole(word: &[u8]) -> Option<u32> {
    let number = plain_number(word).or_else(|| str::from_utf8(word).ok()?.parse().ok());
    number.filter(|&number| number <= limits::POSITION)
}

impl Kind {
    fn of(banner: Line<'_>) -> Result<Self, &'static str> {
        let text = String::from_utf8_lossy(banner.text).to_lowercase();
        let words: Vec<&str> = text.split_whitespace().skip(1).collect();
        let ["matrix", layout, values, symmetry] = words[..] else {
            return Err(
                "a banner has the words matrix, coordinate, the kind of value and the symmetry",
            );
        };
        if layout != "coordinate" {
            return Err(
                "a dense matrix cannot tell a free edge from none; save it as a sparse one",
            );
        }
        let has_values = match values {
            "pattern" => false,
            "real" | "double" | "integer" | "unsigned-integer" => true,
            _ => return Err("only a pattern, or real or integer values, can be a graph"),
        };
        match symmetry {
            "general" | "symmetric" => {
                Ok(Self { has_values, is_symmetric: symmetry == "symmetric" })
            }
            _ => Err("only a general or a symmetric matrix can be a graph"),
        }
    }
}

impl Sizes {
    fn of(line: Line<'_>) -> Result<Self, Message> {
        let numbers: Option<Vec<u32>> = line.words().map(whole).collect();
        let Some(&[rows @ 1..=u32::MAX, columns, entries]) = numbers.as_deref() else {
            return Err("expected the numbers of rows, columns and entries".into());
        };
        if rows != columns {
            return Err(
                "the matrix is not square, so its rows and its columns are not the same nodes"
                    .into(),
            );
        }
        if entries as usize > limits::EDGES {
            return Err(format!("too many entries; the limit is {} moves", limits::EDGES).into());
        }
        Ok(Self { nodes: rows, entries })
    }
}
