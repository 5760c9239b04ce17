//! Turns [`Edges`] into the bytes that stand between a table's header and its payload.
//!
//! Those are a plain listing of the moves, and then the sections.

use crate::format::sections::{Placed, Sections};
use crate::graph::edges::Edges;
use crate::graph::gaps::Nodes;
use crate::graph::gaps::build::{NodeIndex, needs_index, touched};
use crate::graph::listing::plain;
use crate::graph::listing::sort::plain_listing;
use crate::graph::naming::Scheme;
use crate::limits;
use crate::part::Part;
use crate::rules::Rules;
use crate::span::Span;
use crate::task::GenerateError;
use crate::units::Units;

pub(super) struct Encoded {
    pub rules: Rules,
    pub listing: Vec<u8>,
    /// Those of a whole table.
    sections: Sections,
    pub section_bytes: Vec<u8>,
}

impl Encoded {
    pub fn nodes(&self) -> Option<Nodes<'_>> {
        let Placed { shape, offset } = self.sections.nodes.as_ref()?;
        Some(Nodes::new(shape, &self.section_bytes[*offset as usize..]))
    }

    pub fn sections_for(&self, part: Part) -> Sections {
        let mut sections = self.sections;
        if let Some((placed, nodes)) = sections.nodes.as_mut().zip(self.nodes()) {
            // A payload cannot be empty, so a part that lies in a gap stores a node that nobody
            // asks for.
            placed.shape.anchors = nodes.within(part.anchors).unwrap_or(Span { first: 0, last: 0 });
        }
        sections
    }
}

impl Edges {
    pub(super) fn encode(&self) -> Result<Encoded, GenerateError> {
        let rules = self.rules();
        let out_of_memory = |_| self.lack_of_memory();
        let index = self.index_of_nodes()?;
        let nodes = index.as_ref().map(NodeIndex::nodes);
        let stored = nodes.map_or(self.range, |nodes| nodes.shape.numbers());
        let number_of = |position| match nodes {
            Some(nodes) => nodes.node_at(position).expect("a move touches it"),
            None => position,
        };
        let listing = plain_listing(&self.moves, &self.names, &rules, stored, number_of)
            .map_err(out_of_memory)?;

        let mut sections = Sections::NONE;
        let mut section_bytes = Vec::new();
        if let Some(NodeIndex { shape, bytes }) = index {
            sections.add_nodes(shape);
            section_bytes = bytes;
            let padding = sections.bytes as usize - section_bytes.len();
            section_bytes.try_reserve_exact(padding).map_err(out_of_memory)?;
            section_bytes.resize(sections.bytes as usize, 0);
        }
        if let Some(shape) = self.node_names.write(&mut section_bytes).map_err(out_of_memory)? {
            sections.add_names(shape);
        }
        sections.units = (self.units != Units::AS_GIVEN).then_some(self.units);
        Ok(Encoded { rules, listing, sections, section_bytes })
    }

    /// This is `None` unless the gaps between the nodes would cost much.
    fn index_of_nodes(&self) -> Result<Option<NodeIndex>, GenerateError> {
        if matches!(self.naming().scheme, Scheme::Labels(_) | Scheme::Ids(_)) {
            return Ok(None);
        }
        let range = self.range;
        let mut positions = touched(range, &self.moves).map_err(|_| self.lack_of_memory())?;
        if positions.len() > limits::VISITED_POSITIONS {
            return Err(GenerateError::TooWide { reason: "moves may join at most 16777216 nodes" });
        }
        if !needs_index(range, positions.len()) && range.len() <= limits::VISITED_POSITIONS as u64 {
            return Ok(None);
        }
        if positions.is_empty() {
            positions.push(range.first);
        }
        NodeIndex::of(range, &positions).map(Some).map_err(|_| self.lack_of_memory())
    }

    pub(super) fn lack_of_memory(&self) -> GenerateError {
        GenerateError::OutOfMemory { bytes: plain::length(&self.rules()) as u64 }
    }
}
