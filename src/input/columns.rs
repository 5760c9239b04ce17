//! Finds the start's column and the target's among the names of a header.
//!
//! The known names come in *families* of two, such as `from` and `to`. Names are first tried as
//! they stand, and then *bare*, without the *fillers* that say nothing about which end they mean.
//! Where no family is found, the ends may go by their position.

use std::fmt;

use crate::pair::{End, Pair};

/// The columns of the two ends, where nothing says otherwise.
pub const FIRST_TWO: Pair<usize> = Pair { start: 0, target: 1 };

pub const fn family(start: &'static str, target: &'static str) -> Pair<&'static str> {
    Pair { start, target }
}

/// Two names from one family outrank a mix, so that in `n,from,to` the `n` is just an index.
pub const FAMILIES: [Pair<&str>; 11] = [
    family("n", "k"),
    family("start", "target"),
    family("from", "to"),
    family("source", "destination"),
    family("source", "target"),
    family("start", "end"),
    family("start", "goal"),
    family("origin", "dest"),
    family("src", "dst"),
    family("시작", "목표"),
    family("출발", "도착"),
];

/// These say less, so they count only without the others. They are given bare: `node_1` is `1`.
const WEAK_FAMILIES: [Pair<&str>; 5] = [
    family("u", "v"),
    family("node1", "node2"),
    family("id1", "id2"),
    family("1", "2"),
    family("row", "col"),
];

/// A pair such as `start_time` and `end_time` describes an edge, and is not its nodes.
const MEASURES: [&str; 12] = [
    "time",
    "timestamp",
    "date",
    "year",
    "x",
    "y",
    "z",
    "lat",
    "latitude",
    "lon",
    "lng",
    "longitude",
];

const FILLERS: [&str; 14] = [
    "pos", "position", "id", "node", "point", "value", "index", "vertex", "number", "location",
    "위치", "점", "지", "지점",
];

/// What pandas and others call a column of row numbers.
const INDEX_NAMES: [&str; 4] = ["#", "index", "level_0", "unnamed: 0"];
const ID_NAMES: [&str; 5] = ["id", "key", "gid", "fid", "osmid"];

/// Korean writes a filler straight after these, with no space or capital between.
const KOREAN_NAMES: [&str; 4] = ["시작", "목표", "출발", "도착"];

/// The names speak of a start or a target, but do not settle which column is which.
pub struct Unclear;

/// A column that the caller has chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Column {
    /// This counts from 1, as people do.
    Position(usize),
    /// This is in lower case.
    Name(String),
}

impl Column {
    /// Digits are a position, and any other text is a name.
    pub(crate) fn new(text: &str) -> Self {
        let text = text.trim();
        text.parse().map_or_else(|_| Self::Name(text.to_lowercase()), Self::Position)
    }

    /// The index from 0, if the column is chosen by position.
    pub(crate) fn index(&self) -> Option<usize> {
        match self {
            Self::Position(position) => position.checked_sub(1),
            Self::Name(_) => None,
        }
    }

    /// The index of each column that this could mean, in a header with these names.
    pub(crate) fn candidates(&self, names: &[String]) -> Vec<usize> {
        match self {
            Self::Name(wanted) => indices_where(names, |name| name.to_lowercase() == *wanted),
            Self::Position(_) => self.index().into_iter().collect(),
        }
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Position(position) => position.fmt(f),
            Self::Name(name) => f.write_str(name),
        }
    }
}

/// The columns of the two ends, if their names give both.
pub fn named_ends(names: &[String]) -> Result<Option<Pair<usize>>, Unclear> {
    let Some(usual) = usual_ends(names)? else { return weak_ends(names) };
    // `start` and `end` may be times, and beside `u` and `v` a `source` may be that of the data.
    let name_of_start = |ends: Pair<usize>| names[ends.start].to_lowercase();
    let is_rival = |weak: Pair<usize>| match name_of_start(usual).as_str() {
        "n" => false,
        start if start.contains("start") => !name_of_start(weak).contains("start"),
        _ => name_of_start(weak) == "u",
    };
    let has_rival = weak_ends(names).is_ok_and(|weak| weak.is_some_and(is_rival));
    if has_rival { Err(Unclear) } else { Ok(Some(usual)) }
}

/// The first two of `columns`, under a header that names no ends, unless it speaks against that.
pub fn by_position(names: &[String], columns: &[usize]) -> Result<Pair<usize>, Unclear> {
    let (&[start, target] | &[start, target, _]) = columns else { return Err(Unclear) };
    let bare = all_bare(names);
    let speaks_of = |column: usize, end| bare[column].split(' ').any(|word| is_word_for(end, word));
    let is_doubtful = match columns.get(2) {
        // In `id,k` the first column is no start.
        None => is_id(&names[start]) && speaks_of(target, End::Target),
        // In `link_id,a,b` and in `line,stop1,stop2` the ends come last.
        Some(&third) => {
            let first_likeness = likeness(&names[start], &names[target]);
            (is_id(&names[start]) && !is_id(&names[target]))
                || likeness(&names[target], &names[third]) > first_likeness.max(2)
                || is_name_of_end(&names[third])
        }
    };
    if is_doubtful || speaks_of(start, End::Target) || speaks_of(target, End::Start) {
        return Err(Unclear);
    }
    Ok(Pair { start, target })
}

/// The number of bytes that two names share at their beginnings and their ends.
fn likeness(one: &str, other: &str) -> usize {
    let are_equal = |(one, other): &(u8, u8)| one == other;
    let prefix = one.bytes().zip(other.bytes()).take_while(are_equal).count();
    prefix + one.bytes().rev().zip(other.bytes().rev()).take_while(are_equal).count()
}

/// How many columns at the beginning only number the rows.
pub fn index_columns(names: &[String]) -> usize {
    names.iter().position(|name| !name.is_empty() && !is_index(name)).unwrap_or(0)
}

pub fn is_index(name: &str) -> bool {
    let name = name.to_lowercase();
    INDEX_NAMES.contains(&name.as_str()) || name.starts_with("unnamed: 0.")
}

/// Whether a column identifies something, and so measures nothing.
pub fn is_id(name: &str) -> bool {
    let lower = name.to_lowercase();
    ID_NAMES.contains(&lower.as_str())
        || name.ends_with("Id")
        || ["_id", " id", ".id"].iter().any(|ending| lower.ends_with(ending))
}

fn usual_ends(names: &[String]) -> Result<Option<Pair<usize>>, Unclear> {
    // Names as they stand come first, so that `n,k,start_id` keeps its meaning.
    let exact: Vec<String> = names.iter().map(|name| name.to_lowercase()).collect();
    match find_known_names(&exact)? {
        Some(ends) => Ok(Some(ends)),
        None => find_known_names(&all_bare(names)),
    }
}

/// These are `u` and `v` or the like, or two that differ only in a word of a family, such as
/// `from_city` and `to_city`.
fn weak_ends(names: &[String]) -> Result<Option<Pair<usize>>, Unclear> {
    // A number is data, though a name such as `node_1` is a number once it is bare.
    let is_word = |name: &String| name.contains(char::is_alphabetic);
    let bare = |name: &String| if is_word(name) { without_fillers(name) } else { String::new() };
    let bare: Vec<String> = names.iter().map(bare).collect();
    let mut found = Vec::new();
    for family in WEAK_FAMILIES {
        found
            .extend(one_of_each(family.map(|wanted| indices_where(&bare, |name| name == wanted)))?);
    }
    if found.is_empty() {
        found = ends_with_shared_words(&bare);
    }
    match found[..] {
        [] => Ok(None),
        [ends] => Ok(Some(ends)),
        _ => Err(Unclear),
    }
}

fn ends_with_shared_words(bare: &[String]) -> Vec<Pair<usize>> {
    let others_beside = |end: End| -> Vec<(usize, String)> {
        let others = |(column, name): (usize, &String)| {
            let mut words: Vec<&str> = name.split(' ').collect();
            words.remove(words.iter().position(|word| is_word_for(end, word))?);
            words.iter().all(|word| !MEASURES.contains(word)).then(|| (column, words.join(" ")))
        };
        bare.iter().enumerate().filter_map(others).collect()
    };
    let targets = others_beside(End::Target);
    let partners = |(start, others): (usize, String)| {
        let alike = targets.iter().filter(move |(_, target_others)| *target_others == others);
        alike.map(move |&(target, _)| Pair { start, target })
    };
    // Two are enough to be unclear.
    others_beside(End::Start).into_iter().flat_map(partners).take(2).collect()
}

pub fn is_name_of_end(name: &str) -> bool {
    End::BOTH.iter().any(|&end| is_word_for(end, &without_fillers(name)))
}

pub fn is_word_for(end: End, word: &str) -> bool {
    FAMILIES.iter().any(|family| family.get(end) == word)
}

fn find_known_names(names: &[String]) -> Result<Option<Pair<usize>>, Unclear> {
    let mut found = Vec::new();
    for family in FAMILIES {
        found
            .extend(one_of_each(family.map(|wanted| indices_where(names, |name| name == wanted)))?);
    }
    match found[..] {
        [] => one_of_each(candidates_from_any_family(names)),
        [ends] => Ok(Some(ends)),
        _ => Err(Unclear),
    }
}

fn candidates_from_any_family(names: &[String]) -> Pair<Vec<usize>> {
    let ends = Pair { start: End::Start, target: End::Target };
    ends.map(|end| indices_where(names, |name| is_word_for(end, name)))
}

pub fn one_of_each(candidates: Pair<Vec<usize>>) -> Result<Option<Pair<usize>>, Unclear> {
    match (&candidates.start[..], &candidates.target[..]) {
        ([], _) | (_, []) => Ok(None),
        (&[start], &[target]) => Ok(Some(Pair { start, target })),
        _ => Err(Unclear),
    }
}

pub fn all_bare(names: &[String]) -> Vec<String> {
    names.iter().map(|name| without_fillers(name)).collect()
}

/// Makes a name bare. `targetPos`, `Target Position` and `'targets'` all become `target`.
fn without_fillers(name: &str) -> String {
    let mut spaced = String::new();
    let mut previous = ' ';
    for letter in name.chars() {
        let begins_word = letter.is_uppercase() && previous.is_lowercase();
        if begins_word || KOREAN_NAMES.contains(&spaced.as_str()) {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
        previous = letter;
    }
    let words = spaced.split(|letter: char| !letter.is_alphanumeric()).map(singular);
    let kept: Vec<&str> =
        words.filter(|word| !word.is_empty() && !FILLERS.contains(word)).collect();
    kept.join(" ")
}

/// A short word such as `pos` keeps its `s`.
fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|_| word.len() > 3).unwrap_or(word)
}

fn indices_where(names: &[String], holds: impl Fn(&str) -> bool) -> Vec<usize> {
    (0..names.len()).filter(|&index| holds(&names[index])).collect()
}

/// Whether a column of this name would hold nodes, as `node_id`, `targets` or `label` would.
pub fn is_name_of_nodes(name: &str) -> bool {
    const NAMES: [&str; 7] = ["osmid", "label", "labels", "name", "names", "cell", "cells"];
    let is_word = |letter: char| letter.is_alphabetic() || " _-".contains(letter);
    let bare = without_fillers(name);
    name.starts_with(char::is_alphabetic)
        && name.chars().all(is_word)
        && (bare.is_empty() || NAMES.contains(&bare.as_str()) || is_name_of_end(name))
}
