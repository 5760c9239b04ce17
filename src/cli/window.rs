//! The starts and the targets that a command works on.
//!
//! `verify`, `stats`, `plot` and `check` take a *window* of a table. Without flags, it is all that
//! the table holds.

use std::ops::RangeInclusive;

use hideseek::{NodeName, Pair, Table};

use crate::args::{Subject, WindowFlags};
use crate::failure::Failure;
use crate::values;

pub type Window = Pair<RangeInclusive<u32>>;

pub fn whole(table: &Table<'_>) -> Window {
    Pair { start: table.starts(), target: table.targets() }
}

pub fn position_count(side: &RangeInclusive<u32>) -> u64 {
    u64::from(side.end() - side.start()) + 1
}

pub fn pair_count(window: &Window) -> u64 {
    position_count(&window.start) * position_count(&window.target)
}

/// The sides that the flags give.
pub type Asked = Pair<Option<RangeInclusive<u32>>>;

impl WindowFlags {
    pub fn by_positions(&self) -> Result<Asked, Failure> {
        self.read(|flag, text| {
            values::window(text).map_err(|cause| {
                Failure::usage(format!("invalid value {text:?} for --{flag} <A..B>: {cause}"))
            })
        })
    }

    /// Labels have no order that a person could know, so each flag gives just one.
    pub fn by_labels(&self, position_of: impl Fn(&str) -> Option<u32>) -> Result<Asked, Failure> {
        self.read(|flag, text| match position_of(text) {
            Some(position) => Ok(position..=position),
            None => Err(Failure::data(format!(
                "with labels, --{flag} takes one label, and {text:?} is none; labels form no range"
            ))),
        })
    }

    fn read(
        &self,
        read: impl Fn(&str, &str) -> Result<RangeInclusive<u32>, Failure>,
    ) -> Result<Asked, Failure> {
        Ok(Pair {
            start: self.starts.as_deref().map(|text| read("starts", text)).transpose()?,
            target: self.targets.as_deref().map(|text| read("targets", text)).transpose()?,
        })
    }

    /// Refuses a malformed window before any table is made. Only a file can have labels.
    pub fn check_for(&self, subject: &Subject) -> Result<(), Failure> {
        if subject.table.is_none() { self.by_positions().map(drop) } else { Ok(()) }
    }

    /// The window, if the table holds it.
    pub fn within(&self, table: &Table<'_>) -> Result<Window, Failure> {
        if !table.has_labels() {
            return self.narrow(whole(table), "the table's");
        }
        let asked = self.by_labels(|label| table.position_of(label))?;
        let outside = |_| Failure::data("that label is outside the part that the table holds");
        narrow(asked, whole(table), "").map_err(outside)
    }

    /// The window, if it lies within `held`. A message calls that `whose` starts or targets.
    pub fn narrow(&self, held: Window, whose: &str) -> Result<Window, Failure> {
        narrow(self.by_positions()?, held, whose)
    }
}

/// One side of a window, in positions or in labels.
pub fn describe(table: &Table<'_>, side: &RangeInclusive<u32>) -> String {
    match table.naming().name(*side.start()) {
        NodeName::Position(_) => format!("{side:?}"),
        name if position_count(side) == 1 => name.as_word().into(),
        _ => format!("{} labels", position_count(side)),
    }
}

/// A position as a JSON number, or the name of its node as a string.
pub fn as_json(table: &Table<'_>, position: u32) -> serde_json::Value {
    match table.naming().name(position) {
        NodeName::Position(position) => position.into(),
        name => name.to_string().into(),
    }
}

fn narrow(asked: Asked, held: Window, whose: &str) -> Result<Window, Failure> {
    Ok(Pair {
        start: side("starts", asked.start, held.start, whose)?,
        target: side("targets", asked.target, held.target, whose)?,
    })
}

fn side(
    flag: &str,
    asked: Option<RangeInclusive<u32>>,
    held: RangeInclusive<u32>,
    whose: &str,
) -> Result<RangeInclusive<u32>, Failure> {
    let Some(asked) = asked else { return Ok(held) };
    let (first, last) = asked.into_inner();
    if held.contains(&first) && held.contains(&last) {
        return Ok(first..=last);
    }
    Err(Failure::data(format!("--{flag} {first}..{last} is outside {whose} {flag}, {held:?}")))
}
