//! The starts and the targets that a command works on.
//!
//! `verify`, `stats`, `plot` and `check` take a *window* of a table. Without flags, it is all that
//! the table holds.

use std::ops::RangeInclusive;

use hideseek::{Grid, Naming, NodeName, Pair, Table};

use crate::failure::Failure;
use crate::shared_flags::{Subject, WindowFlags};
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
        self.by_names(Naming::default())
    }

    pub fn by_names(&self, naming: Naming<'_>) -> Result<Asked, Failure> {
        self.read(|flag, text| {
            let invalid = |cause| {
                Failure::usage(format!("invalid value {text:?} for --{flag} <A..B>: {cause}"))
            };
            match (naming.name(0), naming.grid()) {
                (NodeName::Label(_), _) => one_label(naming, flag, text),
                (NodeName::Id(_), _) => {
                    let ids = values::window(text, values::id).map_err(invalid)?;
                    let none =
                        || Failure::data(format!("--{flag} {text} holds no id of the graph"));
                    naming.positions_between_ids(ids).ok_or_else(none)
                }
                (_, Some(grid)) if text.contains(',') => cells(grid, flag, text),
                _ => values::window(text, values::position).map_err(invalid),
            }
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

    /// Refuses a malformed window before any table is made. Only a file can have other names for
    /// its nodes.
    pub fn check_for(&self, subject: &Subject) -> Result<(), Failure> {
        if subject.table.is_none() { self.by_positions().map(drop) } else { Ok(()) }
    }

    /// The window, if the table holds it.
    pub fn within(&self, table: &Table<'_>) -> Result<Window, Failure> {
        let asked = self.by_names(table.naming())?;
        narrow(asked, whole(table), "the table's").map_err(|failure| match table.naming().name(0) {
            NodeName::Label(_) => {
                Failure::data("that label is outside the part that the table holds")
            }
            NodeName::Id(_) => Failure::data("an id is outside the part that the table holds"),
            _ => failure,
        })
    }

    /// The window, if it lies within `held`. A message calls that `whose` starts or targets.
    pub fn narrow(&self, held: Window, whose: &str) -> Result<Window, Failure> {
        narrow(self.by_positions()?, held, whose)
    }
}

/// Labels have no order that a person could know, so each flag gives just one.
fn one_label(naming: Naming<'_>, flag: &str, text: &str) -> Result<RangeInclusive<u32>, Failure> {
    naming.position_of(text).map(|position| position..=position).ok_or_else(|| {
        Failure::data(format!(
            "with labels, --{flag} takes one label, and {text:?} is none; labels form no range"
        ))
    })
}

fn cells(grid: Grid<'_>, flag: &str, text: &str) -> Result<RangeInclusive<u32>, Failure> {
    let refuse = |cause| Failure::data(format!("--{flag}: {cause}"));
    let cells = values::window(text, |end| values::position_on(grid, end)).map_err(refuse)?;
    if position_count(&cells) == 1 && grid.is_wall(*cells.start()) {
        return Err(refuse(format!("the cell {text} is a wall, so it has no routes")));
    }
    Ok(cells)
}

/// One side of a window, in the names of its nodes.
pub fn describe(table: &Table<'_>, side: &RangeInclusive<u32>) -> String {
    match table.naming().name(*side.start()) {
        NodeName::Label(_) if position_count(side) > 1 => {
            format!("{} labels", position_count(side))
        }
        label @ NodeName::Label(_) => label.as_word().into(),
        first => format!("{first}..={}", table.naming().name(*side.end())),
    }
}

/// Two nodes as a JSON array.
pub fn as_json(table: &Table<'_>, positions: [u32; 2]) -> String {
    let [first, second] = positions.map(|position| table.naming().name(position).to_json());
    format!("[{first},{second}]")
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
