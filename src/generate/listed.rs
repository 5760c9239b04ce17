//! Turns [`Edges`] into the bytes that stand between a table's header and its payload.
//!
//! Those are a plain listing of the moves, and then any index of nodes or labels.

use crate::format::sections::Section;
use crate::graph::edges::Edges;
use crate::graph::gaps::Nodes;
use crate::graph::gaps::build::{NodeIndex, needs_index, touched};
use crate::graph::listing::plain;
use crate::graph::listing::sort::plain_listing;
use crate::limits;
use crate::memory::with_room;
use crate::part::Part;
use crate::span::Span;
use crate::task::GenerateError;

pub(super) struct Encoded {
    pub listing: Vec<u8>,
    /// That of a whole table.
    section: Section,
    pub section_bytes: Vec<u8>,
}

impl Encoded {
    pub fn nodes(&self) -> Option<Nodes<'_>> {
        let Section::Nodes(shape) = &self.section else { return None };
        Some(Nodes::new(shape, &self.section_bytes))
    }

    pub fn section_for(&self, part: Part) -> Section {
        let Some(nodes) = self.nodes() else { return self.section };
        let mut shape = *nodes.shape;
        // A payload cannot be empty, so a part that lies in a gap stores a node that nobody asks
        // for.
        shape.anchors = nodes.within(part.anchors).unwrap_or(Span { first: 0, last: 0 });
        Section::Nodes(shape)
    }
}

impl Edges {
    pub(super) fn encode(&self) -> Result<Encoded, GenerateError> {
        let rules = self.rules();
        let bytes = plain::length(&rules) as u64;
        let out_of_memory = |_| GenerateError::OutOfMemory { bytes };
        let range = self.range;
        let in_place = || {
            plain_listing(&self.moves, &self.names, &rules, range, |position| position)
                .map_err(out_of_memory)
        };
        if let Some(labels) = &self.labels {
            let shape = labels.shape();
            let mut section_bytes = with_room(shape.bytes() as usize).map_err(out_of_memory)?;
            labels.write(&mut section_bytes);
            let section = Section::Labels(shape);
            return Ok(Encoded { listing: in_place()?, section, section_bytes });
        }
        let mut positions = touched(range, &self.moves).map_err(out_of_memory)?;
        if positions.len() > limits::VISITED_POSITIONS {
            return Err(GenerateError::TooWide { reason: "moves may join at most 16777216 nodes" });
        }
        if !needs_index(range, positions.len()) && range.len() <= limits::VISITED_POSITIONS as u64 {
            drop(positions);
            return Ok(Encoded {
                listing: in_place()?,
                section: Section::None,
                section_bytes: Vec::new(),
            });
        }
        if positions.is_empty() {
            positions.push(range.first);
        }
        let index = NodeIndex::of(range, &positions).map_err(out_of_memory)?;
        let nodes = index.nodes();
        let node_at = |position| nodes.node_at(position).expect("a move touches it");
        let listing =
            plain_listing(&self.moves, &self.names, &rules, index.shape.numbers(), node_at)
                .map_err(out_of_memory)?;
        Ok(Encoded { listing, section: Section::Nodes(index.shape), section_bytes: index.bytes })
    }
}
