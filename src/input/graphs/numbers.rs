//! Reads the ends of edges as numbers, which are positions or ids.
//!
//! They are positions until one is negative or too large for that. From then on all of them are
//! ids, those before it too. Until the last is known, each is numbered as it first occurs.

use std::collections::HashMap;

use super::field::{Field, Number};
use super::labels::is_missing;
use super::settings::Settings;
use crate::graph::edges::Edges;
use crate::input::doubt::{Doubt, Message};
use crate::input::id::{id, may_be_rounded};
use crate::input::position::{outside_range, position};
use crate::input::text::excerpt;
use crate::input::text::number::{Comma, is_numeric, plain_number};
use crate::limits;
use crate::pair::Pair;
use crate::span::Span;

const NO_MEMORY: &str = "the nodes do not fit in memory";

pub struct NodeNumbers {
    allowed: Span,
    /// This is false if the caller or the file has given a range.
    pub may_be_ids: bool,
    /// The lowest and the highest position so far.
    pub seen: Option<Span>,
    /// The positions of nodes that may have no move. As ids they must not be forgotten.
    lone_positions: Vec<u32>,
    /// These are in the order of their numbers. There are none while the ends are positions.
    pub ids: Vec<i64>,
    numbers_of_ids: HashMap<i64, u32>,
}

impl NodeNumbers {
    pub fn new(settings: &Settings) -> Self {
        let first = settings.min.unwrap_or(0);
        Self {
            allowed: Span { first, last: settings.max.unwrap_or(limits::POSITION).max(first) },
            may_be_ids: settings.min.or(settings.max).is_none(),
            seen: None,
            lone_positions: Vec::new(),
            ids: Vec::new(),
            numbers_of_ids: HashMap::new(),
        }
    }

    /// Reads both ends, and makes them nodes. `edges` has the moves so far.
    #[inline(always)]
    pub fn ends(
        &mut self,
        edges: &mut Edges,
        fields: Pair<Field<'_>>,
        comma: impl Fn() -> Option<Comma>,
    ) -> Result<Pair, Message> {
        let start = self.read(fields.start, &comma)?;
        let target = self.read(fields.target, &comma)?;
        let is_position = |number: i64| (0..=limits::POSITION.into()).contains(&number);
        if !is_position(start) || !is_position(target) || !self.ids.is_empty() {
            return self.as_ids(edges, Pair { start, target });
        }
        self.include(Span { first: start.min(target) as u32, last: start.max(target) as u32 });
        Ok(Pair { start: start as u32, target: target as u32 })
    }

    /// Keeps a node that has just been read, though it may get no move.
    pub fn keep(&mut self, node: u32) -> Result<(), Message> {
        if self.ids.is_empty() {
            self.lone_positions.try_reserve(1).map_err(|_| NO_MEMORY)?;
            self.lone_positions.push(node);
        }
        Ok(())
    }

    /// Makes some positions part of the range, as far as the caller's own range allows.
    #[inline]
    pub fn include(&mut self, positions: Span) {
        let Span { first, last } = self.seen.unwrap_or(positions);
        self.seen =
            Some(Span { first: first.min(positions.first), last: last.max(positions.last) });
    }

    #[inline(always)]
    fn read(&self, field: Field<'_>, comma: impl Fn() -> Option<Comma>) -> Result<i64, Message> {
        let plain = match field {
            Field::Text(text) => plain_number(text).map(i64::from),
            Field::Number(Number::Whole(number)) => Some(number),
            Field::Number(Number::Real(value)) if value.fract() == 0.0 => {
                return Err(may_be_rounded(&field.with_text(excerpt)));
            }
            Field::Number(Number::Real(_)) => {
                return field.with_text(|text| self.read_unusual(text, Some(Comma::Grouping)));
            }
        };
        let allowed = i64::from(self.allowed.first)..=i64::from(self.allowed.last);
        match plain {
            Some(number) if self.may_be_ids || allowed.contains(&number) => Ok(number),
            _ => field.with_text(|text| self.read_unusual(text, comma())),
        }
    }

    #[inline(never)]
    fn read_unusual(&self, field: &[u8], comma: Option<Comma>) -> Result<i64, Message> {
        let read = match self.may_be_ids {
            true => id(field, comma),
            false => position(field, comma, self.allowed).map(i64::from),
        };
        let number = read.map_err(|cause| {
            // As labels, none of these would be the node that was meant.
            let is_ambiguous = cause.doubt.is_some();
            let is_rounded = is_numeric(field) && field.iter().any(|byte| b"eE".contains(byte));
            if is_ambiguous || is_rounded || is_missing(field) {
                cause.text.into()
            } else {
                Doubt::Labels.saying(cause.text)
            }
        })?;
        if !self.may_be_ids && !self.allowed.contains(number as u32) {
            return Err(outside_range(number as u64, self.allowed));
        }
        Ok(number)
    }

    #[inline(never)]
    fn as_ids(&mut self, edges: &mut Edges, ids: Pair<i64>) -> Result<Pair, Message> {
        if self.ids.is_empty() {
            edges.renumber(|position| self.number_of(position.into()))?;
            for position in std::mem::take(&mut self.lone_positions) {
                self.number_of(position.into())?;
            }
        }
        Ok(Pair { start: self.number_of(ids.start)?, target: self.number_of(ids.target)? })
    }

    fn number_of(&mut self, id: i64) -> Result<u32, Message> {
        self.numbers_of_ids.try_reserve(1).map_err(|_| NO_MEMORY)?;
        let next_number = self.ids.len();
        let number = *self.numbers_of_ids.entry(id).or_insert(next_number as u32);
        if number as usize == next_number {
            if next_number == limits::VISITED_POSITIONS {
                return Err(format!("too many ids; the limit is {next_number}").into());
            }
            self.ids.try_reserve(1).map_err(|_| NO_MEMORY)?;
            self.ids.push(id);
        }
        Ok(number)
    }
}
