//! Reads a graph in the format of the DIMACS challenges.
//!
//! Each line begins with a letter: `c` for a comment, `p` for the *problem* with its numbers of
//! nodes and edges, `a` for an arc that goes one way, and `e` for an edge that goes both. The PACE
//! challenges leave the `e` out. Many files have no problem line, and some count from 0.

use super::matrix_market::whole;
use crate::input::doubt::Message;
use crate::input::error::StreamError;
use crate::input::graphs::cells::Row;
use crate::input::graphs::collector::Collector;
use crate::input::graphs::reading::{GraphFile, Reading};
use crate::input::graphs::settings::Settings;
use crate::input::graphs::source::{Line, Source};
use crate::input::graphs::ways::Way;
use crate::input::place::Place;
use crate::input::text::comments::is_comment;
use crate::input::text::number::is_numeric;
use crate::span::Span;

/// The kinds of problem whose file is a plain graph. Others list sets, capacities or two sides.
const GRAPH_PROBLEMS: [&[u8]; 12] =
    [b"sp", b"edge", b"edges", b"col", b"clq", b"tw", b"td", b"tdp", b"tww", b"cep", b"ds", b"vc"];

struct Problem {
    place: Place<'static>,
    is_about_paths: bool,
    nodes: u32,
    edges: u32,
}

fn is_passed_over(first_word: &[u8]) -> bool {
    matches!(first_word, b"" | b"c") || is_comment(first_word)
}

pub fn is_signed(source: &Source<'_>, settings: &Settings) -> bool {
    let words_of = |line| Line::words(line).take(5).collect::<Vec<_>>();
    let mut lines = source.head_lines().map(|head| words_of(head.line));
    let Some(words) = lines.find(|words| !is_passed_over(words[0])) else { return false };
    // With labels, `a 1 2` is an edge from `a`, and `c a 5` is no comment.
    let is_signature = match words[..] {
        [b"p", problem, nodes, edges, ..] => {
            !is_numeric(problem) && [nodes, edges].into_iter().all(is_numeric)
        }
        [b"a" | b"e", from, to, cost] => [from, to, cost].into_iter().all(is_numeric),
        [b"a" | b"e", from, to] => !settings.has_labels && is_numeric(from) && is_numeric(to),
        _ => false,
    };
    is_signature && settings.columns.is_none()
}

pub fn read(source: Source<'_>, collector: Collector<'_>) -> Result<GraphFile, StreamError> {
    let mut reader = Reader { collector, problem: None };
    source.for_each_line(0, |line| reader.read_line(line))?;
    let Reader { mut collector, problem } = reader;
    if let Some(Problem { place, nodes, edges, .. }) = problem {
        let listed = collector.reading.edges;
        // Files disagree on whether an edge that goes both ways counts twice.
        let counts_twice = collector.reading.two_way_edges > 0 && 2 * listed == u64::from(edges);
        if listed != u64::from(edges) && !counts_twice {
            return Err(place.refuse(format!("this states {edges} edges, and {listed} follow")));
        }
        collector.numbers.include(Span { first: nodes.min(1), last: nodes });
    }
    collector.finish("a DIMACS file")
}

struct Reader<'a> {
    collector: Collector<'a>,
    problem: Option<Problem>,
}

impl Reader<'_> {
    fn read_line(&mut self, line: Line<'_>) -> Result<(), Message> {
        let mut words = line.words().peekable();
        let first = words.peek().copied().unwrap_or_default();
        let way = match (first, &self.problem) {
            _ if is_passed_over(first) => return Ok(()),
            (b"p", None) if self.collector.reading.edges == 0 => {
                self.problem = Some(Problem::of(line)?);
                self.collector.numbers.may_be_ids = false;
                return Ok(());
            }
            (b"a", _) => Way::Forward,
            (b"e", _) => Way::Undirected,
            ([b'0'..=b'9', ..], Some(Problem { is_about_paths: true, .. })) => Way::Forward,
            ([b'0'..=b'9', ..], Some(_)) => Way::Undirected,
            _ => return Err("expected an arc, as in a 1 2 5, or an edge, as in e 1 2".into()),
        };
        words.next_if(|word| word[0].is_ascii_alphabetic());
        let [from, to, cost, extra] = [(); 4].map(|()| words.next().unwrap_or_default());
        if to.is_empty() || !extra.is_empty() {
            return Err("an arc or an edge has a from, a to, and at most a cost".into());
        }
        if let Some(Problem { nodes, .. }) = self.problem
            && [from, to].into_iter().any(|id| whole(id).is_some_and(|id| id > nodes))
        {
            return Err(format!("the problem line states only {nodes} nodes").into());
        }
        let Reading { edges, edges_without_cost, .. } = self.collector.reading;
        if edges > 0 && cost.is_empty() != (edges_without_cost > 0) {
            return Err("some edges have a cost and some have none; give one to all".into());
        }
        let cost = Some(cost).filter(|cost| !cost.is_empty());
        self.collector.add(&Row { from: Some(from), to: Some(to), cost, ..Row::default() }, way)
    }
}

impl Problem {
    fn of(line: Line<'_>) -> Result<Self, Message> {
        let malformed = "a problem line is p, its kind, and the numbers of nodes and edges";
        let words: Vec<&[u8]> = line.words().collect();
        if words.get(1).is_some_and(|kind| !GRAPH_PROBLEMS.contains(kind)) {
            return Err(
                "this kind of problem has no graph with lengths; shortest paths are p sp".into()
            );
        }
        let [_, kind, nodes, edges] = words[..] else { return Err(malformed.into()) };
        Ok(Self {
            place: line.place().kept(),
            is_about_paths: kind == b"sp",
            nodes: whole(nodes).ok_or(malformed)?,
            edges: whole(edges).ok_or(malformed)?,
        })
    }
}
