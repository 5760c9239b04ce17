//! Writes a route or a count.

use super::{Answers, Drain};
use crate::route::{Path, Step};
use crate::stream::formats::{OutputFormat, Question};
use crate::stream::messages::StreamError;

impl Answers<'_> {
    pub(super) fn route(
        &mut self,
        start: u32,
        target: u32,
        drain: Drain<'_>,
    ) -> Result<(), StreamError> {
        if self.question == Question::Count {
            let count = self.solver.count(start, target).map_err(StreamError::Table)?;
            let quote =
                if count.is_infinite() && self.format == OutputFormat::Json { "\"" } else { "" };
            self.key("\"count\":");
            self.text(&format!("{quote}{count}{quote}"));
            return Ok(());
        }
        let has_names = self.format == OutputFormat::Csv && self.columns.len() > 2;
        let Some(path) = self.solver.path(start, target).map_err(StreamError::Table)? else {
            self.key("\"path\":null,\"moves\":null");
            self.buffer.append(if self.format == OutputFormat::Steps {
                b"unreachable\n"
            } else {
                b""
            });
            self.buffer.append(&[self.separator][..usize::from(has_names)]);
            return Ok(());
        };
        if self.format == OutputFormat::Steps {
            let mut cost = 0;
            return self.each_step(path, drain, |_, step, name| {
                cost += step.by.cost();
                let name = harmless(name);
                format!("{name}\t{}\t{cost}\n", step.position)
            });
        }
        // The route is followed a second time for its moves, rather than kept in memory.
        let (between, quote) = (
            if self.format == OutputFormat::Json { b',' } else { b' ' },
            if self.separator == b' ' { "\"" } else { "" },
        );
        self.key("\"path\":[");
        self.text(quote);
        self.number(start, between);
        for step in path.clone() {
            self.drain_if_full(drain)?;
            self.number(step.map_err(StreamError::Table)?.position, between);
        }
        self.buffer.len -= 1;
        self.text(quote);
        if self.format == OutputFormat::Json {
            self.text("],\"moves\":[");
            self.each_step(path, drain, |is_first, _, name| {
                format!("{}{}", if is_first { "" } else { "," }, serde_json::Value::from(name))
            })?;
            self.text("]");
        } else if has_names {
            self.buffer.append(&[self.separator, b'"']);
            self.each_step(path, drain, |is_first, _, name| {
                // A spreadsheet would run a cell that begins like a formula.
                let lead = if !is_first {
                    " "
                } else if name.trim_start().starts_with(['=', '+', '-', '@'])
                    || name.starts_with(char::is_whitespace)
                {
                    "'"
                } else {
                    ""
                };
                let name = harmless(name);
                format!("{lead}{}", name.replace('"', "\"\""))
            })?;
            self.text("\"");
        }
        Ok(())
    }

    /// Writes what `show` makes of each step and its name. It is told which step is the first.
    fn each_step(
        &mut self,
        path: Path<'_>,
        drain: Drain<'_>,
        mut show: impl FnMut(bool, Step, &str) -> String,
    ) -> Result<(), StreamError> {
        let (mut last_move, mut name) = (None, String::new());
        for step in path {
            let (step, is_first) = (step.map_err(StreamError::Table)?, last_move.is_none());
            if last_move.replace(step.by) != Some(step.by) {
                name =
                    self.solver.name_of(step.by).map_or_else(|| step.by.to_string(), String::from);
            }
            self.text(&show(is_first, step, &name));
            self.drain_if_full(drain)?;
        }
        Ok(())
    }
}

/// Escapes what a terminal would obey: control characters, and those that reorder text.
fn harmless(name: &str) -> String {
    let is_obeyed = |letter: char| {
        letter.is_control() || matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    name.chars()
        .map(
            |letter| {
                if is_obeyed(letter) { letter.escape_default().to_string() } else { letter.into() }
            },
        )
        .collect()
}
