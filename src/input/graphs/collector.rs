//! Turns the cells of each edge into moves, whichever format they came from.
//!
//! Each edge is first one move. Any way back is added at the end, and the counts for the
//! [`Reading`] are kept on the way.

use std::borrow::Cow;

use super::cells::{Cells, Direction, Roles};
use super::costs::{self, Costs};
use super::field::{Field, Number};
use super::labels::NodeLabels;
use super::lookalikes;
use super::numbers::NodeNumbers;
use super::reading::{GraphFile, Reading, shown_column};
use super::settings::Settings;
use super::way_back::{self, Streets, WayBack};
use super::ways::{Vocabulary, Way, is_about_directions};
use crate::graph::edges::{Edge, Edges};
use crate::graph::listing::listed::ListedMove;
use crate::graph::naming::NodeName;
use crate::input::doubt::{Doubt, Message};
use crate::input::error::StreamError;
use crate::input::place::Place;
use crate::input::report::Note;
use crate::input::text::excerpt;
use crate::input::text::quotes::unquote;
use crate::input::text::syntax::Syntax;
use crate::limits;
use crate::pair::Pair;

const NO_MEMORY: &str = "the edges do not fit in memory";

pub struct Collector<'a> {
    pub settings: &'a Settings,
    on_note: &'a mut dyn FnMut(&Note),
    pub syntax: Syntax,
    pub costs: Costs,
    pub numbers: NodeNumbers,
    pub labels: NodeLabels,
    pub edges: Edges,
    pub reading: Reading,
    /// The way of an edge that says nothing about it.
    pub usual_way: Way,
    /// Which way each move so far is to go. None is [`Way::Backward`], since such an edge is turned.
    ways: Vec<Way>,
    /// The line or the index of each move, as far as the last whose way was given in words.
    places: Vec<u32>,
    /// The first cell of a column of directions that gave none.
    other_word: Option<Place<'static>>,
    has_direction_word: bool,
}

impl<'a> Collector<'a> {
    pub fn new(settings: &'a Settings, on_note: &'a mut dyn FnMut(&Note)) -> Self {
        Self {
            settings,
            on_note,
            syntax: Syntax::Csv,
            costs: Costs::new(settings.scale, settings.decimals),
            numbers: NodeNumbers::new(settings),
            labels: NodeLabels::default(),
            edges: Edges::anywhere(),
            reading: Reading::default(),
            usual_way: Way::Forward,
            ways: Vec::new(),
            places: Vec::new(),
            other_word: None,
            has_direction_word: false,
        }
    }

    pub fn note(&mut self, note: &Note) {
        (self.on_note)(note);
    }

    /// Adds the edge of a row whose columns have these roles.
    #[inline]
    pub fn add_row<'f>(
        &mut self,
        place: &Place<'_>,
        roles: &Roles,
        row: &Cells<Option<impl Into<Field<'f>> + Copy>>,
    ) -> Result<(), Message> {
        let way = match roles.direction {
            Direction::Unsaid => self.usual_way,
            Direction::Words(vocabulary) => {
                let field = row.direction.map_or(Field::MISSING, Into::into);
                field.with_text(|word| self.way_in_words(place, vocabulary, word))?
            }
            Direction::ReverseCost => return self.add_with_reverse(row, row.cost, row.direction),
            Direction::Signs => return self.add_with_reverse(row, row.forward_sign, row.cost),
        };
        self.add(row, way)
    }

    #[inline]
    pub fn add<'f>(
        &mut self,
        row: &Cells<Option<impl Into<Field<'f>> + Copy>>,
        way: Way,
    ) -> Result<(), Message> {
        let ends = self.ends(row)?;
        let way = if self.settings.is_undirected { Way::Undirected } else { way };
        let ends = if way == Way::Backward { ends.swapped() } else { ends };
        let way = if way == Way::Backward { Way::Forward } else { way };
        self.add_move(ends, row.cost, row.name, way)?;
        self.count_edge(row, way != Way::Forward);
        Ok(())
    }

    /// A negative `forward_sign` closes the way there, and a negative direction the way back.
    fn add_with_reverse<'f, F: Into<Field<'f>> + Copy>(
        &mut self,
        row: &Cells<Option<F>>,
        forward_sign: Option<F>,
        cost_back: Option<F>,
    ) -> Result<(), Message> {
        let ends = self.ends(row)?;
        let forward_sign = forward_sign.map(F::into);
        let sign_back = row.direction.map(F::into);
        let is_blank = |sign| matches!(sign, Some(Field::Text(text)) if self.syntax.is_blank(text));
        if is_blank(forward_sign) || is_blank(sign_back) {
            return Err("a cost is missing; write -1 for a way that is closed".into());
        }
        let goes_forward = !forward_sign.is_some_and(costs::is_negative);
        let goes_back = sign_back.is_some_and(|sign| !costs::is_negative(sign));
        let way = if self.settings.is_undirected { Way::Undirected } else { Way::Forward };
        if goes_forward {
            self.add_move(ends, row.cost, row.name, way)?;
        }
        if goes_back {
            self.add_move(ends.swapped(), cost_back, row.name, way)?;
        }
        if goes_forward || goes_back {
            self.count_edge(row, (goes_forward && goes_back) || way != Way::Forward);
            return Ok(());
        }
        self.keep_nodes(ends)
    }

    #[inline]
    fn count_edge<F>(&mut self, row: &Cells<Option<F>>, is_two_way: bool) {
        self.reading.edges += 1;
        self.reading.two_way_edges += u64::from(is_two_way);
        self.reading.edges_without_cost += u64::from(row.cost.is_none());
    }

    /// A key that says which way has first occurred, so the edges so far have had no value for it.
    pub fn reconsider_ways(&mut self, first_row: &Place<'_>, vocabulary: Vocabulary) {
        match vocabulary.way(b"") {
            _ if self.ways.is_empty() => {}
            None => self.other_word = Some(first_row.kept()),
            Some(way) => {
                self.ways.fill(way);
                self.reading.two_way_edges =
                    if way == Way::Forward { 0 } else { self.reading.edges };
            }
        }
    }

    fn way_in_words(
        &mut self,
        place: &Place<'_>,
        vocabulary: Vocabulary,
        field: &[u8],
    ) -> Result<Way, Message> {
        if let Some(way) = vocabulary.way(field) {
            self.has_direction_word = true;
            self.places
                .try_reserve(self.ways.len() + 1 - self.places.len())
                .map_err(|_| NO_MEMORY)?;
            self.places.resize(self.ways.len(), 0);
            self.places.push(place.ordinal());
            return Ok(way);
        }
        if vocabulary < Vocabulary::Direction {
            let word = excerpt(unquote(field));
            return Err(
                format!("{word} does not say which way the edge goes; write yes or no").into()
            );
        }
        self.has_direction_word |= is_about_directions(field);
        self.other_word.get_or_insert_with(|| place.kept());
        Ok(self.usual_way)
    }

    #[inline(always)]
    fn add_move<'f, F: Into<Field<'f>>>(
        &mut self,
        ends: Pair,
        cost: Option<F>,
        name: Option<F>,
        way: Way,
    ) -> Result<(), Message> {
        let cost = cost.map_or(Field::Number(Number::Whole(1)), F::into);
        let cost = self.costs.read(cost).map_err(|cause| self.or_missing_cost(cost, cause))?;
        let mut edge = Edge::to(ends.target);
        match name.map(F::into) {
            None | Some(Field::Text([])) => {}
            Some(Field::Text(name)) => edge = edge.named(self.name(name)?),
            Some(number) => {
                edge = edge.named(number.with_text(|name| self.name(name).map(Cow::into_owned))?)
            }
        }
        self.ways.try_reserve(1).map_err(|_| NO_MEMORY)?;
        cost.add_move(&mut self.edges, ends.start, edge).map_err(|error| error.to_string())?;
        self.ways.push(way);
        Ok(())
    }

    #[cold]
    fn or_missing_cost(&self, cost: Field<'_>, cause: Message) -> Message {
        match cost {
            Field::Text(text) if self.syntax.is_blank(text) => {
                "the cost is missing; fill it in, or delete the edge".into()
            }
            _ => cause,
        }
    }

    /// A name changes no distance, so one that the caller has not asked for is cut to fit.
    fn name<'n>(&self, field: &'n [u8]) -> Result<Cow<'n, str>, Message> {
        const ELLIPSIS: &str = "…";
        let name =
            self.syntax.text(field).ok_or("the name is not UTF-8; save the file as UTF-8")?;
        if name.len() <= limits::NAME_BYTES {
            return Ok(name);
        }
        if self.settings.columns.is_some() {
            return Err(Doubt::EdgeColumns.saying(format!(
                "the name has {} bytes, and the limit is {}; moves need no names",
                name.len(),
                limits::NAME_BYTES
            )));
        }
        let kept = (0..=limits::NAME_BYTES - ELLIPSIS.len()).rev().find_map(|end| name.get(..end));
        Ok(format!("{}{ELLIPSIS}", kept.unwrap_or_default()).into())
    }

    /// Reads both ends, which makes them nodes of the graph.
    #[inline(always)]
    pub fn ends<'f>(
        &mut self,
        row: &Cells<Option<impl Into<Field<'f>> + Copy>>,
    ) -> Result<Pair, Message> {
        let from = row.from.map_or(Field::MISSING, Into::into);
        let to = row.to.map_or(Field::MISSING, Into::into);
        if !self.settings.has_labels {
            let fields = Pair { start: from, target: to };
            return self.numbers.ends(&mut self.edges, fields, || self.costs.marks.comma());
        }
        // Most files list a node's edges together, and finding a label afresh waits on memory.
        let repeats = |&start: &u32| {
            let Field::Text(label) = from else { return false };
            self.edges.has_label(start, label) && self.labels.is_literal(self.syntax, label)
        };
        let start = match self.edges.moves().last().map(|last| last.from).filter(repeats) {
            Some(start) => start,
            None => self.label(from)?,
        };
        Ok(Pair { start, target: self.label(to)? })
    }

    #[inline(always)]
    fn label(&mut self, field: Field<'_>) -> Result<u32, Message> {
        field.with_text(|label| self.labels.label(&mut self.edges, self.syntax, label))
    }

    /// Keeps ends that have just been read in the graph, though they may get no move.
    pub fn keep_nodes(&mut self, ends: Pair) -> Result<(), Message> {
        self.numbers.keep(ends.start)?;
        self.numbers.keep(ends.target)
    }

    /// Whether the nodes are numbered from 0 as they first occur, as labels and ids are.
    pub fn numbers_nodes_itself(&self) -> bool {
        self.settings.has_labels || !self.numbers.ids.is_empty()
    }

    /// Keeps only the moves for which `is_kept` holds.
    pub fn retain(&mut self, is_kept: &[bool]) {
        self.edges.retain(is_kept);
        let mut is_kept = is_kept.iter();
        self.ways.retain(|_| is_kept.next() == Some(&true));
    }

    /// Finishes a graph that has columns.
    pub fn finish_columns(
        mut self,
        format: &str,
        mut roles: Roles,
        names: &[String],
    ) -> Result<GraphFile, StreamError> {
        if let (Some(place), Some(column)) = (self.other_word.take(), roles.columns.direction) {
            let cause = format!(
                "{} does not say which way this edge goes; write forward, backward or both, or \
                 rename a column that is about something else",
                shown_column(names, column)
            );
            let is_settled = roles.direction == Direction::Words(Vocabulary::Type)
                || self.settings.way_back == Some(WayBack::Listed);
            if self.has_direction_word || roles.direction == Direction::Words(Vocabulary::Directed)
            {
                return Err(place.refuse(cause));
            } else if !is_settled {
                return Err(place.refuse(Doubt::Undirected.saying(cause)));
            }
            roles.drop_direction();
        }
        roles.describe(names, &mut self.reading);
        self.finish(format)
    }

    pub fn finish(mut self, format: &str) -> Result<GraphFile, StreamError> {
        let refuse = |cause: String| Place::Whole.refuse(cause);
        let out_of_memory = |_| refuse(NO_MEMORY.into());
        let no_range = || refuse("there are no moves, so there is no range".into());
        if self.settings.has_labels {
            self.edges.label_of(0).ok_or_else(no_range)?;
            // A program that passes its own labels has already told them apart.
            if self.syntax != Syntax::Plain
                && let Some(text) = lookalikes::note(&self.edges).map_err(out_of_memory)?
            {
                self.note(&Place::Whole.note(0, text));
            }
        } else if !self.numbers.ids.is_empty() {
            self.edges.name_by_ids(&self.numbers.ids).map_err(|error| refuse(error.to_string()))?;
            self.reading.has_ids = true;
        } else {
            let seen = self.numbers.seen;
            let min = self.settings.min.or(seen.map(|seen| seen.first)).ok_or_else(no_range)?;
            let max = self.settings.max.or(seen.map(|seen| seen.last)).ok_or_else(no_range)?;
            self.edges.set_range(min..=max).map_err(|error| refuse(error.to_string()))?;
        }
        let nodes = self.edges.node_count().map_err(out_of_memory)? as u64;
        let rounded = self.costs.finish(&mut self.edges, &mut self.reading);
        rounded.map_err(|error| refuse(error.to_string()))?;
        self.add_ways_back()?;
        let reading = Reading { format: format.into(), nodes, ..self.reading };
        Ok(GraphFile { edges: self.edges, reading })
    }

    fn add_ways_back(&mut self) -> Result<(), StreamError> {
        let out_of_memory = |_| Place::Whole.refuse(NO_MEMORY);
        let has_two_way_edges = self.reading.two_way_edges > 0;
        match self.settings.way_back {
            Some(WayBack::Add) if !has_two_way_edges && self.reading.direction.is_none() => {
                let cause = "no column says which edges have a way back to add";
                return Err(Place::Whole.refuse(Doubt::Undirected.saying(cause)));
            }
            _ if !has_two_way_edges => return Ok(()),
            Some(WayBack::Add) => {}
            Some(WayBack::Listed) => {
                self.reading.lists_ways_back = true;
                return Ok(());
            }
            None => match way_back::judge_streets(self.edges.moves(), &self.ways)
                .map_err(out_of_memory)?
            {
                Streets::NoneListed => {}
                Streets::AllListed => {
                    self.reading.lists_ways_back = true;
                    let streets = self.ways.iter_mut().filter(|way| **way == Way::Street);
                    streets.for_each(|way| *way = Way::Forward);
                }
                Streets::Mixed { unlisted } => return Err(self.refuse_unlisted(unlisted)),
            },
        }
        way_back::keep_listed(self.edges.moves(), &mut self.ways).map_err(out_of_memory)?;
        way_back::add(&mut self.edges, &self.ways)
            .map_err(|error| Place::Whole.refuse(error.to_string()))
    }

    fn refuse_unlisted(&self, index: usize) -> StreamError {
        let ListedMove { from, to, .. } = self.edges.moves()[index];
        let [from, to] = [from, to].map(|end| match self.edges.naming().name(end) {
            NodeName::Label(label) => excerpt(label.as_bytes()),
            name => name.to_string(),
        });
        let place = match self.places.get(index).copied().unwrap_or(0) {
            index if self.syntax == Syntax::Plain => {
                Place::Item { noun: "edge", index: index as usize }
            }
            0 => Place::Whole,
            number => Place::PastLine { number: number.into() },
        };
        place.refuse(Doubt::WayBack.saying(format!(
            "the edge from {from} to {to} goes both ways, and no row has its way back, though \
             those of other such edges are listed"
        )))
    }
}
