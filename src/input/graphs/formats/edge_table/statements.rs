//! What the top of a file states about its graph: which way the edges go, and how many there are.
//!
//! SNAP and KONECT say both in comments. A judge's file begins with a line of counts.

use std::ops::Range;

use crate::graph::listing::listed::ListedMove;
use crate::input::doubt::Doubt;
use crate::input::error::StreamError;
use crate::input::graphs::collector::Collector;
use crate::input::graphs::source::Source;
use crate::input::graphs::ways::Way;
use crate::input::place::Place;
use crate::input::text::spaces::trim;
use crate::input::top::Top;
use crate::input::top::looks::whole_numbers;

#[derive(Default)]
pub struct Statements {
    counts: Vec<Count>,
    /// A line that speaks of an undirected graph without saying that this is one.
    hint: Option<Place<'static>>,
}

struct Count {
    place: Place<'static>,
    kind: CountKind,
}

enum CountKind {
    /// A comment gives the number of edges. Some files then list each of them both ways.
    InComment(u64),
    /// These are the numbers of the lines of counts. There is at least one.
    Lines(Vec<u64>),
}

impl Statements {
    /// The rows are made to begin after each comment that is understood here.
    pub fn read(
        source: &Source<'_>,
        top: &mut Top,
        collector: &mut Collector<'_>,
    ) -> Result<Self, StreamError> {
        let mut statements = Self::default();
        let mut is_konect = false;
        for line in top.comments.iter().chain(&top.titles) {
            let text = String::from_utf8_lossy(trim(source.head.line(line))).to_lowercase();
            let words: Vec<&str> = text
                .split(|mark: char| !mark.is_alphanumeric())
                .filter(|word| !word.is_empty())
                .collect();
            let is_percent = text.starts_with('%');
            let is_comment = is_percent || text.starts_with('#');
            let stated_edges = match words[..] {
                ["bip", ..] if is_percent => {
                    let cause = "in this bipartite graph the two columns number different things; \
                                 give them different ids, and delete this line";
                    return Err(source.head.refuse(line, cause));
                }
                [kind @ ("sym" | "asym"), ..] if is_percent => {
                    is_konect = true;
                    collector.usual_way =
                        if kind == "sym" { Way::Undirected } else { Way::Forward };
                    None
                }
                ["undirected"] | ["undirected", "graph" | "network", ..] if is_comment => {
                    collector.usual_way = Way::Undirected;
                    None
                }
                ["nodes", _, "edges", edges] if is_comment => edges.parse().ok(),
                [edges, _] | [edges, _, _] if is_konect && is_percent => edges.parse().ok(),
                ["directed", ..] => continue,
                _ => {
                    if words.contains(&"undirected") && statements.hint.is_none() {
                        statements.hint = Some(source.place(line));
                    }
                    continue;
                }
            };
            // Only the first is kept, since finding its place takes time.
            if let Some(edges) = stated_edges.filter(|_| statements.counts.is_empty()) {
                statements
                    .counts
                    .push(Count { place: source.place(line), kind: CountKind::InComment(edges) });
            }
            let first_row = top.first_row.as_ref().map_or(usize::MAX, |row| row.start);
            top.rows_at = top.rows_at.max(source.head.after(line).min(first_row));
        }
        statements.read_counts(source, &top.counts, collector)?;
        Ok(statements)
    }

    fn read_counts(
        &mut self,
        source: &Source<'_>,
        lines: &[Range<usize>],
        collector: &Collector<'_>,
    ) -> Result<(), StreamError> {
        let Some(first) = lines.first() else { return Ok(()) };
        let numbers: Vec<u64> = lines
            .iter()
            .filter_map(|line| whole_numbers(source.head.line(line)))
            .flatten()
            .collect();
        if numbers.len() > 1 && collector.settings.header != Some(true) {
            let cause = "only the number of edges may stand alone above them";
            return Err(source.head.refuse(first, Doubt::MayBeCounts.saying(cause)));
        }
        // pandas heads unnamed columns with their numbers.
        if numbers.len() < 2 || !numbers.iter().copied().eq(0..numbers.len() as u64) {
            self.counts.push(Count { place: source.place(first), kind: CountKind::Lines(numbers) });
        }
        Ok(())
    }

    /// Compares the statements with the graph, which had so many rows.
    pub fn check(&self, rows: u64, collector: &Collector<'_>) -> Result<(), StreamError> {
        let moves = collector.edges.moves();
        let settings = collector.settings;
        let counts_from_zero = collector.numbers_nodes_itself();
        for Count { place, kind } in &self.counts {
            let mismatch =
                |edges: u64| format!("this count states {edges} edges, and {rows} follow");
            match *kind {
                CountKind::InComment(edges) => {
                    let loops =
                        moves.iter().filter(|listed| listed.from == listed.to).count() as u64;
                    if edges != rows && ![rows, rows + loops].contains(&edges.saturating_mul(2)) {
                        return Err(place.refuse(mismatch(edges)));
                    }
                }
                CountKind::Lines(ref numbers) if numbers.len() == 1 => {
                    let nodes = least_nodes(moves, counts_from_zero);
                    let counts_nodes =
                        (nodes..=nodes + u64::from(!counts_from_zero)).contains(&numbers[0]);
                    if numbers[0] != rows && !counts_nodes {
                        return Err(place.refuse(mismatch(numbers[0])));
                    } else if numbers[0] != rows && settings.header.is_none() {
                        return Err(place.refuse(Doubt::MayBeCounts.saying(mismatch(numbers[0]))));
                    }
                }
                CountKind::Lines(ref numbers) if !counts_rows(numbers, rows) => {
                    return Err(place.refuse(mismatch(numbers[1])));
                }
                CountKind::Lines(ref numbers) => {
                    let nodes = least_nodes(moves, counts_from_zero);
                    if nodes > numbers[0] {
                        let cause = format!(
                            "this count states {} nodes, and the edges need {nodes}",
                            numbers[0]
                        );
                        return Err(place.refuse(cause));
                    }
                }
            }
        }
        let is_settled = settings.way_back.is_some() || collector.reading.two_way_edges > 0;
        if let Some(place) = self.hint.as_ref().filter(|_| !is_settled) {
            let cause = "this speaks of an undirected graph, and nothing says whether this is one";
            return Err(place.refuse(Doubt::Undirected.saying(cause)));
        }
        Ok(())
    }
}

/// Whether these are the numbers of nodes and rows, or the sizes of a square matrix and its entries.
pub fn counts_rows(numbers: &[u64], rows: u64) -> bool {
    matches!(*numbers, [_, second, ..] if second == rows)
        || matches!(*numbers, [height, width, entries] if height == width && entries == rows)
}

/// The lowest number of nodes that a graph with these moves could state.
pub fn least_nodes(moves: &[ListedMove], counts_from_zero: bool) -> u64 {
    let ends = moves.iter().flat_map(|listed| [listed.from, listed.to]);
    // Labels and ids are numbered from 0, and positions may count from 1.
    ends.max().map_or(0, |highest| u64::from(highest) + u64::from(counts_from_zero))
}
