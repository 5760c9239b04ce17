//! What the marks of a map mean.
//!
//! The caller may name the open marks or the walls, and every other mark is then the opposite.
//! Otherwise only the format's usual marks and the caller's terrain are known.

use std::collections::BTreeMap;
use std::fmt;

use crate::input::doubt::{Doubt, Message};
use crate::input::graphs::map::WALL;
use crate::input::graphs::settings::{MapSettings, Terrain};
use crate::input::text::excerpt;

const OPEN: f64 = 1.0;
/// This only asks that the character before it be drawn as an emoji.
const EMOJI_SELECTOR: char = '\u{FE0F}';

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Letter(char),
    Number(i64),
}

/// The marks that a format has without being told.
#[derive(Clone, Copy)]
pub struct UsualMarks {
    pub open: &'static str,
    pub walls: &'static str,
}

pub struct Legend {
    meanings: BTreeMap<Mark, Meaning>,
    /// The cost of any other mark, if that is known.
    other_cost: Option<f64>,
    usual: UsualMarks,
}

struct Meaning {
    cost: f64,
    /// Whether the caller has named the mark, and no cell has had it so far.
    is_awaited: bool,
}

pub fn letters(text: &str) -> impl Iterator<Item = Mark> {
    text.chars().filter(|&letter| letter != EMOJI_SELECTOR).map(Mark::Letter)
}

impl Legend {
    pub fn new(map: &MapSettings, usual: UsualMarks, has_numbers: bool) -> Result<Self, Message> {
        let mut legend = Self { meanings: BTreeMap::new(), other_cost: None, usual };
        let mut set =
            |mark, cost, is_awaited| legend.meanings.insert(mark, Meaning { cost, is_awaited });
        let named =
            |marks: &Option<String>| parse_marks(marks.as_deref().unwrap_or(""), has_numbers);
        let walls = named(&map.walls)?;
        if map.open.is_none() && map.walls.is_none() {
            letters(usual.open).for_each(|mark| _ = set(mark, OPEN, false));
            letters(usual.walls).for_each(|mark| _ = set(mark, WALL, false));
        }
        named(&map.open)?.into_iter().for_each(|mark| _ = set(mark, OPEN, true));
        walls.iter().for_each(|&mark| _ = set(mark, WALL, true));

        let mut terrain_costs = BTreeMap::new();
        for Terrain { mark, cost } in &map.terrain {
            let [mark] = parse_marks(mark, has_numbers)?[..] else {
                return Err(format!("a terrain has one mark, and {mark:?} is not one").into());
            };
            if walls.contains(&mark) {
                return Err(format!("the mark {mark} is both a wall and a terrain").into());
            }
            if terrain_costs.insert(mark, cost).is_some_and(|earlier| earlier != cost) {
                return Err(format!("the terrain {mark} has two costs").into());
            }
            set(mark, *cost, true);
        }
        legend.other_cost = map.open.as_ref().map(|_| WALL).or(map.walls.as_ref().map(|_| OPEN));
        Ok(legend)
    }

    /// The cost of a step into a cell, which is in column `x`.
    #[inline]
    pub fn cost_of(&mut self, mark: Mark, x: usize) -> Result<f64, Message> {
        if let Some(meaning) = self.meanings.get_mut(&mark) {
            meaning.is_awaited = false;
            return Ok(meaning.cost);
        }
        self.other_cost.ok_or_else(|| {
            let [open, walls] = [self.usual.open, self.usual.walls].map(str::as_bytes).map(excerpt);
            let known = match mark {
                Mark::Letter(_) => format!("{open} is open, and {walls} is a wall"),
                Mark::Number(_) => "nothing says which numbers are walls".into(),
            };
            Doubt::Marks.saying(format!("cell {} is {mark}; {known}", x + 1))
        })
    }

    /// A level need not use every mark of its game, but one that uses none points to a slip.
    pub fn note_on_unused_marks(&self) -> Option<&'static str> {
        let is_unused = self.meanings.values().all(|meaning| meaning.is_awaited);
        is_unused.then_some("no cell has any of the marks that were named")
    }
}

fn parse_marks(text: &str, are_numbers: bool) -> Result<Vec<Mark>, Message> {
    if !are_numbers || text.is_empty() {
        return Ok(letters(text).collect());
    }
    let number = |number: &str| number.trim().parse().map(Mark::Number);
    text.split(',').map(number).collect::<Result<_, _>>().map_err(|_| {
        let cause = "the rows are numbers, so the marks are whole numbers with commas between them";
        format!("{cause}, and {text:?} is not").into()
    })
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letter(letter) => write!(f, "{:?}", letter.to_string()),
            Self::Number(number) => number.fmt(f),
        }
    }
}
