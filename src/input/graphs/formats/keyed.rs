//! Reads rows that name their own cells: JSON objects, and the edge lists of networkx.
//!
//! The keys stand for the names of columns. Any row may bring a new key, such as the first `weight`
//! of a file, so the roles are found again whenever one does.

use std::collections::HashMap;

use super::marked::MarkedRows;
use super::networkx;
use crate::input::columns::{Column, named_ends};
use crate::input::doubt::{Doubt, Message};
use crate::input::error::StreamError;
use crate::input::graphs::cells::{Direction, Member, Roles};
use crate::input::graphs::collector::Collector;
use crate::input::graphs::reading::{GraphFile, shown_column};
use crate::input::graphs::roles::{Columns, has_number, unclear_header};
use crate::input::graphs::settings::Settings;
use crate::input::graphs::source::{Line, Source};
use crate::input::line::members;
use crate::input::place::Place;
use crate::input::text::comments::is_comment;
use crate::input::text::excerpt;
use crate::input::text::spaces::trim;
use crate::input::text::syntax::Syntax;

/// Each new key has all the others looked at again.
const MOST_KEYS: usize = 1024;

struct Reader<'a> {
    collector: Collector<'a>,
    /// The caller's settings, without any chosen column whose key has yet to occur.
    settings: Settings,
    names: Vec<String>,
    columns: HashMap<String, usize>,
    roles: Roles,
    /// For each suspect, the first row in which it had a number. A later key may clear it.
    first_numbers: Vec<Option<Place<'static>>>,
    first_row: Place<'static>,
    rows: u64,
    marked_rows: MarkedRows,
}

/// `syntax` is that of JSON or of Python. The rows begin at `at`. `check` is given their number at
/// the end.
pub fn read(
    source: Source<'_>,
    at: usize,
    syntax: Syntax,
    mut collector: Collector<'_>,
    check: impl FnOnce(u64, &Collector<'_>) -> Result<(), StreamError>,
) -> Result<GraphFile, StreamError> {
    collector.syntax = syntax;
    let chosen = collector.settings.columns.as_deref().unwrap_or_default();
    let is_by_position = |column: &Column| column.index().is_some();
    if chosen.iter().skip(if syntax == Syntax::Json { 0 } else { 2 }).any(is_by_position) {
        return Err(StreamError::Settings { conflict: "keys have no order, so pick them by name" });
    }
    let mut reader = Reader {
        settings: Settings {
            is_undirected: collector.settings.is_undirected,
            ..Settings::default()
        },
        collector,
        // The ends of networkx have no keys.
        names: vec![String::new(); if syntax == Syntax::Python { 2 } else { 0 }],
        columns: HashMap::new(),
        roles: Roles::default(),
        first_numbers: Vec::new(),
        first_row: Place::Whole,
        rows: 0,
        marked_rows: MarkedRows::default(),
    };
    source.for_each_batch(at, None, |batch| reader.read_batch(batch.lines))?;
    let Reader { collector, names, roles, first_numbers, rows, marked_rows, .. } = reader;
    if let Some(Column::Name(name)) =
        chosen.iter().find(|column| column.candidates(&names).is_empty())
    {
        return Err(Place::Whole.refuse(format!("no row has the key {}", excerpt(name.as_bytes()))));
    }
    let first_number = |column: usize| first_numbers.get(column)?.as_ref();
    let with_numbers =
        roles.suspects.iter().copied().filter(|&column| first_number(column).is_some());
    if let Some(place) = with_numbers.clone().find_map(first_number) {
        return Err(place.refuse(roles.unclear_cost(&names, with_numbers)));
    }
    marked_rows.check(rows)?;
    check(rows, &collector)?;
    let format = if syntax == Syntax::Json { "JSON objects" } else { "a networkx edge list" };
    collector.finish_columns(format, roles, &names)
}

impl Reader<'_> {
    fn read_batch(&mut self, lines: &[Line<'_>]) -> Result<(), StreamError> {
        let is_networkx = self.collector.syntax == Syntax::Python;
        let rows: Vec<Option<networkx::Row<'_>>> =
            lines.iter().map(|line| is_networkx.then(|| networkx::Row::of(line.text))).collect();
        let ends = rows.iter().flatten().filter_map(|row| row.ends);
        self.collector.edges.expect_labels(ends.flatten());
        let mut values = Vec::new();
        for (line, row) in lines.iter().zip(rows) {
            line.read_with(|line| self.read_line(line, row, &mut values))?;
        }
        Ok(())
    }

    /// A line of JSON has no `row`. The caller lends `values` to spare each line an allocation.
    fn read_line<'l>(
        &mut self,
        line: Line<'l>,
        row: Option<networkx::Row<'l>>,
        values: &mut Vec<Option<&'l [u8]>>,
    ) -> Result<(), Message> {
        let text = trim(line.text);
        if text.is_empty() {
            return Ok(());
        }
        let has_labels = self.collector.settings.has_labels;
        if is_comment(text)
            && !(has_labels && networkx::is_row(text) && self.marked_rows.admit(line)?)
        {
            return Ok(());
        }
        let names_before = self.names.len();
        values.clear();
        values.resize(names_before, None);
        let mut next_column = if row.is_some() { 2 } else { 0 };
        let mut take = |Member { key, value }| {
            // Rows mostly have their keys in the same order.
            let is_next = self.names.get(next_column).is_some_and(|name| *name == key);
            let mut column = next_column;
            if !is_next {
                column = self.column_for(&key)?;
                values.resize(self.names.len(), None);
            }
            next_column = column + 1;
            values[column] = Some(value);
            Ok(())
        };
        if let Some(row) = row {
            let [from, to] = row.read(take)?;
            self.marked_rows.has_hashtag |= matches!(to, [b'#', ..] | [b'"', b'#', ..]);
            values[0] = Some(from);
            values[1] = Some(to);
        } else {
            json_members(text)?.try_for_each(&mut take)?;
        }
        if self.names.len() > names_before || self.roles.columns.from.is_none() {
            self.find_roles(line)?;
        }
        self.rows += 1;
        self.add_row(line, values)
    }

    #[inline(always)]
    fn add_row(&mut self, line: Line<'_>, values: &[Option<&[u8]>]) -> Result<(), Message> {
        let Roles { columns, suspects, rivals, .. } = &self.roles;
        let is_missing = |&column: &usize| values[column].is_none_or(<[u8]>::is_empty);
        if let Some(column) = [columns.from, columns.to].into_iter().flatten().find(is_missing) {
            return Err(format!("{} is null or missing", shown_column(&self.names, column)).into());
        }
        let row = columns.map(|column| values[column?]);
        let has_number = |&&column: &&usize| values[column].is_some_and(has_number);
        for &column in suspects.iter().filter(has_number) {
            self.first_numbers[column].get_or_insert_with(|| line.place().kept());
        }
        if row.cost.is_none() && rivals.iter().any(|rival| has_number(&rival)) {
            return Err(self
                .roles
                .unclear_cost(&self.names, rivals.iter().filter(has_number).copied()));
        }
        // For networkx, an edge whose cost is `None` is not there.
        if row.cost == Some(b"") && self.collector.syntax == Syntax::Python {
            let ends = self.collector.ends(&row)?;
            return self.collector.keep_nodes(ends);
        }
        self.collector.add_row(&line.place(), &self.roles, &row)
    }

    #[inline(never)]
    fn column_for(&mut self, key: &str) -> Result<usize, Message> {
        if let Some(&column) = self.columns.get(key) {
            return Ok(column);
        }
        if self.columns.len() == MOST_KEYS {
            return Err(format!("too many different keys; the limit is {MOST_KEYS}").into());
        }
        self.columns.insert(key.into(), self.names.len());
        self.names.push(key.into());
        self.first_numbers.resize(self.names.len(), None);
        Ok(self.names.len() - 1)
    }

    #[cold]
    fn find_roles(&mut self, line: Line<'_>) -> Result<(), Message> {
        if self.rows == 0 {
            self.first_row = line.place().kept();
        }
        let are_attributes = self.collector.syntax == Syntax::Python;
        if let Some(chosen) = &self.collector.settings.columns {
            let has_occurred = |column: &Column| !column.candidates(&self.names).is_empty();
            let known = chosen.iter().skip(2).take_while(|column| has_occurred(column)).count();
            self.settings.columns = Some(chosen[..2 + known].to_vec());
        } else if !are_attributes && !named_ends(&self.names).is_ok_and(|ends| ends.is_some()) {
            return Err(unclear_header());
        }
        let columns = Columns { names: &self.names, index_levels: 0, are_attributes, sample: &[] };
        let mut roles = columns.find_roles(&self.settings)?;
        // A chosen name may occur before the chosen cost does.
        if let Some([_, _, _, name]) = self.collector.settings.columns.as_deref() {
            roles.columns.name = name.candidates(&self.names).first().copied();
        }
        self.check_change(&roles)?;
        if let (Direction::Unsaid, Direction::Words(vocabulary)) =
            (self.roles.direction, roles.direction)
        {
            self.collector.reconsider_ways(&self.first_row, vocabulary);
        }
        self.roles = roles;
        Ok(())
    }

    /// Earlier rows are not read again, so a role that decides distances must keep its key.
    fn check_change(&self, roles: &Roles) -> Result<(), Message> {
        let old = self.roles.columns;
        let new = roles.columns;
        let changes = [
            (old.from, new.from),
            (old.to, new.to),
            (old.cost, new.cost),
            (old.direction, new.direction),
        ];
        for change in changes {
            if let (Some(old), Some(new)) = change
                && old != new
            {
                let [old, new] = [old, new].map(|column| shown_column(&self.names, column));
                let text = format!("{new} could mean what {old} has meant in the rows above");
                return Err(Doubt::EdgeColumns.saying(text));
            }
        }
        Ok(())
    }
}

fn json_members(line: &[u8]) -> Result<impl Iterator<Item = Member<'_>>, Message> {
    Ok(members(line)?.into_iter().map(|(key, value)| {
        let value = if value.get() == "null" { "" } else { value.get() };
        Member { key: key.into(), value: value.as_bytes() }
    }))
}
