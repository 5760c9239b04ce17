//! Writes a route, or the number of routes, after a pair's distance.
//!
//! A route may have millions of steps, so it is written as it is followed and never kept. Where its
//! moves come after its positions, it is followed twice. Labels and the names of moves are users'
//! text, and each format escapes them in its own way.

use std::iter;

use super::escape::{cell_guard, double_quotes};
use super::{Answers, Drain};
use crate::answer::formats::OutputFormat;
use crate::escape::{escape_controls, formula_guard};
use crate::graph::naming::Scheme;
use crate::input::error::StreamError;
use crate::pair::Pair;
use crate::route::Path;
use crate::table::Step;
use crate::units::Decimal;

struct NamedStep<'a> {
    step: Step,
    /// What its move is called.
    name: &'a str,
    is_first: bool,
}

impl Answers<'_> {
    pub(super) fn count(&mut self, Pair { start, target }: Pair) -> Result<(), StreamError> {
        let count = self.solver.count(start, target).map_err(StreamError::Table)?;
        // JSON has no number for infinity.
        let quote =
            if count.is_infinite() && self.format == OutputFormat::Json { "\"" } else { "" };
        self.json_only("\"count\":");
        self.text(&format!("{quote}{count}{quote}"));
        Ok(())
    }

    pub(super) fn route(
        &mut self,
        Pair { start, target }: Pair,
        drain: Drain<'_>,
    ) -> Result<(), StreamError> {
        let has_column_of_moves = self.format == OutputFormat::Csv && self.columns.len() > 2;
        let Some(path) = self.solver.path(start, target).map_err(StreamError::Table)? else {
            match self.format {
                OutputFormat::Json => self.text("\"path\":null,\"moves\":null"),
                OutputFormat::Steps => self.text("unreachable\n"),
                _ if has_column_of_moves => self.buffer.append(&[self.separator]),
                _ => {}
            }
            return Ok(());
        };
        if self.format == OutputFormat::Steps {
            return self.lines_of_steps(path, drain);
        }
        match self.naming.scheme {
            Scheme::Labels(_) | Scheme::Ids(_) | Scheme::MapCells(_) => {
                self.words(start, path.clone(), drain)?
            }
            Scheme::Positions | Scheme::MapPositions(_) => {
                self.positions(start, path.clone(), drain)?
            }
        }
        if self.format == OutputFormat::Json {
            self.moves_as_json(path, drain)?;
        } else if has_column_of_moves {
            self.moves_as_cell(path, drain)?;
        }
        Ok(())
    }

    fn lines_of_steps(&mut self, path: Path<'_>, drain: Drain<'_>) -> Result<(), StreamError> {
        let naming = self.naming;
        let decimals = self.decimals;
        let mut cost = 0;
        self.each_step(path, drain, |NamedStep { step, name, .. }| {
            cost += u128::from(step.by.cost());
            let node = naming.name(step.position).text();
            let cost = Decimal::new(cost, decimals);
            format!("{}\t{}\t{cost}\n", escape_controls(name), escape_controls(&node))
        })
    }

    fn positions(
        &mut self,
        start: u32,
        path: Path<'_>,
        drain: Drain<'_>,
    ) -> Result<(), StreamError> {
        let between = if self.format == OutputFormat::Json { b',' } else { b' ' };
        // Where spaces also part the columns, quotes keep the route in one.
        let quote = if self.separator == b' ' { "\"" } else { "" };
        self.json_only("\"path\":[");
        self.text(quote);
        self.number(start, between);
        for step in path {
            self.drain_if_full(drain)?;
            self.number(step.map_err(StreamError::Table)?.position, between);
        }
        self.buffer.remove_back(1);
        self.text(quote);
        self.json_only("]");
        Ok(())
    }

    /// In CSV, the cell holds what the text format writes on its line.
    fn words(&mut self, start: u32, path: Path<'_>, drain: Drain<'_>) -> Result<(), StreamError> {
        let naming = self.naming;
        let between = if self.format == OutputFormat::Json { "," } else { " " };
        let quote = if self.format == OutputFormat::Csv { "\"" } else { "" };
        self.json_only("\"path\":[");
        self.text(quote);
        if self.format == OutputFormat::Csv {
            let has_steps = path.clone().next().is_some();
            let guard = if has_steps { formula_guard } else { cell_guard };
            self.text(guard(&naming.name(start).as_word()));
        }
        for position in iter::once(Ok(start)).chain(path.map(|step| Ok(step?.position))) {
            self.drain_if_full(drain)?;
            let name = naming.name(position.map_err(StreamError::Table)?);
            match self.format {
                OutputFormat::Json => self.text(&name.to_json()),
                OutputFormat::Csv => self.text(&double_quotes(&name.as_word())),
                _ => self.text(&name.as_word()),
            }
            self.text(between);
        }
        self.buffer.remove_back(between.len());
        self.text(quote);
        self.json_only("]");
        Ok(())
    }

    fn moves_as_json(&mut self, path: Path<'_>, drain: Drain<'_>) -> Result<(), StreamError> {
        self.text(",\"moves\":[");
        self.each_step(path, drain, |NamedStep { name, is_first, .. }| {
            format!("{}{}", if is_first { "" } else { "," }, serde_json::Value::from(name))
        })?;
        self.text("]");
        Ok(())
    }

    fn moves_as_cell(&mut self, path: Path<'_>, drain: Drain<'_>) -> Result<(), StreamError> {
        self.buffer.append(&[self.separator, b'"']);
        self.each_step(path, drain, |NamedStep { name, is_first, .. }| {
            let lead = if is_first { formula_guard(name) } else { " " };
            format!("{lead}{}", double_quotes(&escape_controls(name)))
        })?;
        self.text("\"");
        Ok(())
    }

    /// Writes what `show` makes of each step.
    fn each_step(
        &mut self,
        path: Path<'_>,
        drain: Drain<'_>,
        mut show: impl FnMut(NamedStep<'_>) -> String,
    ) -> Result<(), StreamError> {
        let mut last_move = None;
        let mut name = String::new();
        for step in path {
            let step = step.map_err(StreamError::Table)?;
            let is_first = last_move.is_none();
            // A long route mostly repeats one move, so its name is kept.
            if last_move.replace(step.by) != Some(step.by) {
                name = self.solver.graph.display_move(step.by).to_string();
            }
            self.text(&show(NamedStep { step, name: &name, is_first }));
            self.drain_if_full(drain)?;
        }
        Ok(())
    }
}
