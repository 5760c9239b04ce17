//! What a table of listed moves may hold between those moves and its payload.
//!
//! A *section* is either an index of nodes or the labels. The header of format version 3 has the
//! number of sections, and a record for each.

use super::error::LoadError;
use crate::bytes::numbers::Cursor;
use crate::graph::gaps::NodeShape;
use crate::graph::naming::labels::LabelShape;
use crate::part::Part;
use crate::rules::Rules;

// The kinds of section.
const NODES: u64 = 1;
const LABELS: u64 = 2;

const BAD_SECTION: LoadError = LoadError::Malformed { part: "sections" };

/// A kind, and then four fields.
pub(crate) type SectionRecord = [u64; 5];

/// Labelled positions have no gaps, so a table has at most one of the two.
#[derive(Clone, Copy)]
pub(crate) enum Section {
    None,
    Nodes(NodeShape),
    Labels(LabelShape),
}

impl Section {
    pub(super) const fn read(cursor: &mut Cursor<'_>, rules: &Rules) -> Result<Self, LoadError> {
        let count = cursor.u64();
        if count == 0 {
            return Ok(Self::None);
        }
        let kind = cursor.u64();
        let fields = [cursor.u64(), cursor.u64(), cursor.u64(), cursor.u64()];
        if kind == 0 || rules.listed.is_none() {
            return Err(BAD_SECTION);
        }
        match (count, kind) {
            (1, NODES) => match NodeShape::from_fields(rules.range(), fields) {
                Some(shape) => Ok(Self::Nodes(shape)),
                None => Err(BAD_SECTION),
            },
            (1, LABELS) => match LabelShape::from_fields(rules.range(), fields) {
                Some(shape) => Ok(Self::Labels(shape)),
                None => Err(BAD_SECTION),
            },
            _ => Err(LoadError::NewerFeature { feature: "sections" }),
        }
    }

    #[cfg_attr(not(feature = "generate"), allow(dead_code, reason = "only the generator writes"))]
    pub fn record(&self) -> Option<SectionRecord> {
        let record = |kind: u64, [a, b, c, d]: [u64; 4]| [kind, a, b, c, d];
        match self {
            Self::None => None,
            Self::Nodes(shape) => Some(record(NODES, shape.fields())),
            Self::Labels(shape) => Some(record(LABELS, shape.fields())),
        }
    }

    pub const fn bytes(&self) -> u64 {
        match self {
            Self::None => 0,
            Self::Nodes(shape) => shape.bytes() as u64,
            Self::Labels(shape) => shape.bytes(),
        }
    }

    /// The pairs that the payload holds. With an index they are pairs of nodes, not of positions.
    pub const fn stored_part(&self, part: Part) -> Part {
        match self {
            Self::Nodes(shape) => Part { range: shape.numbers(), anchors: shape.anchors, ..part },
            Self::None | Self::Labels(_) => part,
        }
    }

    /// The rules with the range in which the listed moves and the payload are stored.
    pub const fn stored_rules(&self, rules: &Rules) -> Rules {
        rules.on_range(self.stored_part(Part::whole(rules)).range)
    }
}
