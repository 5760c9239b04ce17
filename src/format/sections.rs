//! What a table may hold between its listed moves and its payload.
//!
//! A *section* has a *record* in the header, with its kind and four fields, and any number of bytes
//! in the file. Since format version 4, the record also gives that length, and says whether a
//! reader that does not know the kind may pass over it.

use super::error::LoadError;
use super::prefix::ALIGNMENT;
use crate::bytes::numbers::Cursor;
use crate::graph::gaps::NodeShape;
use crate::graph::naming::NameShape;
use crate::graph::naming::grid::GridShape;
use crate::graph::naming::ids::IdShape;
use crate::graph::naming::labels::LabelShape;
use crate::limits;
use crate::part::Part;
use crate::rules::Rules;
use crate::units::Units;

// The kinds of section.
const NODES: u32 = 1;
const LABELS: u32 = 2;
const IDS: u32 = 3;
const MAP: u32 = 4;
const UNITS: u32 = 5;

/// The one flag of a record. A reader that passes over such a section still answers rightly.
const MAY_BE_SKIPPED: u32 = 1;
/// This keeps the time to open a table constant.
const MOST_SECTIONS: u64 = 64;

const BAD_SECTION: LoadError = LoadError::Malformed { part: "sections" };
const UNKNOWN_SECTION: LoadError = LoadError::NewerFeature { feature: "sections" };

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "generate"), allow(dead_code, reason = "only the generator writes"))]
pub(crate) struct SectionRecord {
    pub kind: u32,
    pub flags: u32,
    pub bytes: u64,
    pub fields: [u64; 4],
}

/// The shape of a section, and how far after the first section it begins.
#[derive(Clone, Copy)]
pub(crate) struct Placed<Shape> {
    pub shape: Shape,
    pub offset: u64,
}

/// All the sections of a file.
#[derive(Clone, Copy)]
pub(crate) struct Sections {
    pub nodes: Option<Placed<NodeShape>>,
    pub names: Option<Placed<NameShape>>,
    pub units: Option<Units>,
    /// The length of all, with their padding, and with those that were skipped.
    pub bytes: u64,
}

impl Sections {
    pub const NONE: Self = Self { nodes: None, names: None, units: None, bytes: 0 };

    pub(super) const fn read(cursor: &mut Cursor<'_>, rules: &Rules) -> Result<Self, LoadError> {
        let mut sections = Self::NONE;
        let mut records_left = cursor.u64();
        if records_left > MOST_SECTIONS {
            return Err(BAD_SECTION);
        }
        while records_left > 0 {
            let kind = cursor.u32();
            let flags = cursor.u32();
            let bytes = cursor.u64();
            let fields = read_fields(cursor);
            if bytes > limits::DENSE_TABLE_BYTES {
                return Err(BAD_SECTION);
            }
            match sections.add(kind, fields, rules) {
                _ if flags > MAY_BE_SKIPPED => return Err(UNKNOWN_SECTION),
                Ok(Some(implied_bytes)) if implied_bytes == bytes => {}
                Ok(Some(_)) => return Err(BAD_SECTION),
                Ok(None) if flags == MAY_BE_SKIPPED => _ = sections.reserve(bytes),
                Ok(None) => return Err(UNKNOWN_SECTION),
                Err(error) => return Err(error),
            }
            records_left -= 1;
        }
        sections.checked()
    }

    /// Version 3 has at most one section, and its record is only a kind and the fields.
    pub(super) const fn read_version_3(
        cursor: &mut Cursor<'_>,
        rules: &Rules,
    ) -> Result<Self, LoadError> {
        let mut sections = Self::NONE;
        let count = cursor.u64();
        if count == 0 {
            return Ok(sections);
        }
        let kind = cursor.u64();
        if count > 1 || kind > LABELS as u64 {
            return Err(UNKNOWN_SECTION);
        }
        const_try!(sections.add(kind as u32, read_fields(cursor), rules));
        Ok(sections)
    }

    /// Returns the length of the section, or `None` if its kind is not known.
    const fn add(
        &mut self,
        kind: u32,
        fields: [u64; 4],
        rules: &Rules,
    ) -> Result<Option<u64>, LoadError> {
        macro_rules! or_bad {
            ($shape:expr) => {
                match $shape {
                    Some(shape) if rules.listed.is_some() => shape,
                    _ => return Err(BAD_SECTION),
                }
            };
        }
        let range = rules.range();
        let names = match kind {
            NODES if self.nodes.is_none() => {
                let shape = or_bad!(NodeShape::from_fields(range, fields));
                self.add_nodes(shape);
                return Ok(Some(shape.bytes() as u64));
            }
            UNITS if self.units.is_none() => {
                self.units = Some(or_bad!(Units::from_fields(fields)));
                return Ok(Some(0));
            }
            LABELS => NameShape::Labels(or_bad!(LabelShape::from_fields(range, fields))),
            IDS => NameShape::Ids(or_bad!(IdShape::from_fields(range, fields))),
            MAP => NameShape::Grid(or_bad!(GridShape::from_fields(range, fields))),
            0 | NODES | UNITS => return Err(BAD_SECTION),
            _ => return Ok(None),
        };
        if self.names.is_some() {
            return Err(BAD_SECTION);
        }
        self.add_names(names);
        Ok(Some(names.bytes()))
    }

    /// Positions that have labels or ids have no gaps.
    const fn checked(self) -> Result<Self, LoadError> {
        match (self.nodes, self.names) {
            (Some(_), Some(Placed { shape: NameShape::Labels(_) | NameShape::Ids(_), .. })) => {
                Err(BAD_SECTION)
            }
            _ => Ok(self),
        }
    }

    pub const fn add_nodes(&mut self, shape: NodeShape) {
        self.nodes = Some(Placed { shape, offset: self.reserve(shape.bytes() as u64) });
    }

    pub const fn add_names(&mut self, shape: NameShape) {
        self.names = Some(Placed { shape, offset: self.reserve(shape.bytes()) });
    }

    /// Makes room for one more section, and returns its offset.
    const fn reserve(&mut self, bytes: u64) -> u64 {
        let offset = self.bytes;
        self.bytes += bytes.next_multiple_of(ALIGNMENT as u64);
        offset
    }

    /// The generator adds the sections in this order.
    #[cfg_attr(not(feature = "generate"), allow(dead_code, reason = "only the generator writes"))]
    pub fn records(&self) -> impl Iterator<Item = SectionRecord> {
        let record = |kind, flags, bytes, fields| SectionRecord { kind, flags, bytes, fields };
        let nodes = self
            .nodes
            .map(|Placed { shape, .. }| record(NODES, 0, shape.bytes() as u64, shape.fields()));
        let names = self.names.map(|Placed { shape, .. }| match shape {
            NameShape::Labels(labels) => record(LABELS, 0, shape.bytes(), labels.fields()),
            NameShape::Ids(_) => record(IDS, 0, shape.bytes(), [0; 4]),
            NameShape::Grid(grid) => record(MAP, MAY_BE_SKIPPED, shape.bytes(), grid.fields()),
        });
        let units = self.units.map(|units| {
            let flags = if units.decimals == 0 { MAY_BE_SKIPPED } else { 0 };
            record(UNITS, flags, 0, units.fields())
        });
        [nodes, names, units].into_iter().flatten()
    }

    /// The pairs that the payload holds. With an index they are pairs of nodes, not of positions.
    pub const fn stored_part(&self, part: Part) -> Part {
        match &self.nodes {
            Some(Placed { shape, .. }) => {
                Part { range: shape.numbers(), anchors: shape.anchors, ..part }
            }
            None => part,
        }
    }

    /// The rules with the range in which the listed moves and the payload are stored.
    pub const fn stored_rules(&self, rules: &Rules) -> Rules {
        rules.on_range(self.stored_part(Part::whole(rules)).range)
    }
}

const fn read_fields(cursor: &mut Cursor<'_>) -> [u64; 4] {
    [cursor.u64(), cursor.u64(), cursor.u64(), cursor.u64()]
}
